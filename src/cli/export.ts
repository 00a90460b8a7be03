/** The formats that leave the user's terminal. They are the page's exports, with the page's redaction. */
import { toMarkdown } from '../report/markdown.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import type { Site } from '../rules/site-schema.ts';
import { toCsv } from '../share/batch-csv.ts';
import { createPermalink } from '../share/link/permalink.ts';
import { redactPayload, type SharePayload } from '../share/payload.ts';
import { toReportFile } from '../share/report-file.ts';
import type { CommandResult } from './diagnose-inputs.ts';
import type { Format, Options } from './options.ts';

export interface ExportOptions extends Pick<Options, 'shouldRedact' | 'port'> {
  registry: RuleRegistry;
  site?: Site;
}

export function createPayload(
  { diagnosis, details, leftOut }: CommandResult,
  { shouldRedact }: ExportOptions,
): SharePayload {
  if (shouldRedact) return redactPayload({ diagnosis, details, leftOut }).data;
  // These values come from lines that the report does not quote.
  const { learntValues, ...exportedDiagnosis } = diagnosis;
  return { diagnosis: exportedDiagnosis, details, leftOut };
}

/** `JSON.stringify` leaves DEL, C1 controls and bidirectional overrides unescaped, and terminals act on them. */
const escapeControls = (json: string): string =>
  json.replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, (character) =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );

export function formatExport(
  format: Exclude<Format, 'text'>,
  results: CommandResult[],
  options: ExportOptions,
): string {
  const { registry, site, port, shouldRedact } = options;
  if (format === 'csv') {
    const jobs = results.map(({ name, id, diagnosis, times }) => ({ name, id, diagnosis, times }));
    return toCsv(jobs, registry, { redact: shouldRedact });
  }
  const formatPayload = (payload: SharePayload): string => {
    if (format === 'link')
      return `${createPermalink(payload, site?.publicAddress ?? `http://127.0.0.1:${port}/`).url}\n`;
    const report = toReportFile(payload, registry);
    return format === 'json' ? `${escapeControls(JSON.stringify(report))}\n` : toMarkdown(report);
  };
  return results
    .map((result) => formatPayload(createPayload(result, options)))
    .join(format === 'markdown' ? '\n---\n\n' : '');
}
