import type { Diagnosis } from '../../model/diagnosis.ts';
import { redactData } from '../redact/redact.ts';
import { REDACTION_PLACEHOLDER } from '../../model/placeholder.ts';

/** Web portals serve a user's own files under their full path. */
const PERSONAL_PATH = /\/(?:home|users|scratch)\d*\/[^/]+\/.|\/files\/fs\//i;

/** Returns `pageUrl` without its query and fragment, and with private path components redacted. */
export function getLinkBaseUrl(pageUrl: string, diagnosis: Diagnosis): string {
  const { protocol, host, pathname } = new URL(pageUrl);
  const origin = protocol === 'file:' ? 'file://' : `${protocol}//${host}`;
  if (protocol !== 'file:' && !PERSONAL_PATH.test(pathname)) return origin + pathname;
  const { data, replacements } = redactData(
    pathname.replace(/^\/[a-z]:/i, '').replace(/(?:%[\da-f]{2})+/gi, '_'),
    {
      context: diagnosis,
    },
  );
  if (replacements.length === 0) return origin + pathname;
  // Angle brackets would end the link in mail and chat.
  const path = data.replace(REDACTION_PLACEHOLDER, (placeholder) => placeholder.slice(1, -1).toUpperCase());
  return origin + path.replace(/^\/?/, '/');
}
