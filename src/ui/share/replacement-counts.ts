import type { PrivateKind, Replacement } from '../../share/redact/placeholders.ts';
import { formatCountWithNoun } from '../common/format.ts';

const NOUNS: Record<PrivateKind, string> = {
  secret: 'secret',
  user: 'user name',
  email: 'e-mail address',
  ip: 'IP address',
  domain: 'domain',
  home: 'home path',
  project: 'project path',
  node: 'node name',
  name: 'directory name',
  value: 'other value',
  hidden: 'hidden value',
};

/** Returns a summary such as "1 secret, 2 user names". */
export function formatReplacementCounts(replacements: Replacement[]): string {
  return Object.entries(NOUNS)
    .map(([kind, noun]) => ({
      noun,
      count: replacements.filter((replacement) => replacement.kind === kind && !replacement.isKept).length,
    }))
    .flatMap(({ noun, count }) => (count > 0 ? formatCountWithNoun(count, noun) : []))
    .join(', ');
}
