import type { Conclusion } from '../model/diagnosis.ts';

const MAX_TEXT_LENGTH = 500;
/** Rank labels, and bracketed hosts, pids and times. */
const PREFIX = /^(?:\s*(?:\d+:|\[[^\]]*\](?:<std\w+>)?:?))+\s*/;
/** A source location is kept whole, since another line is another bug. Other numbers vary between jobs. */
const LOCATION_OR_NUMBER = /(\w\.(?:[ch](?:c|pp|xx|u)?|f\d*|py|jl|rs)[:(]\d+)|0x[\da-f]+|\d+(?:[-,.:]\d+)*/gi;

/** Equal for failed jobs whose first errors differ only in hosts, ranks, times and other numbers. */
export function getErrorSignature({
  outcome,
  rule,
  evidence: [first],
  hosts,
}: Conclusion): string | undefined {
  if (outcome !== 'failed' || !first) return undefined;
  const hostNames = new Set([first.host, ...hosts]);
  const text = first.text
    .slice(0, MAX_TEXT_LENGTH)
    .replace(PREFIX, '')
    .replace(/[\w.-]+/g, (word) => (hostNames.has(word) ? '0' : word))
    .replace(/\b(on|node|host|srun: error:) [a-z][\w.-]*\d[\w.-]*/gi, '$1 0')
    .replace(LOCATION_OR_NUMBER, (_, location?: string) => location ?? '0')
    .replace('*** STEP ', '*** JOB ')
    .replace(/\btasks\b/, 'task')
    .replace(/\s+/g, ' ');
  return `${rule} ${text}`;
}
