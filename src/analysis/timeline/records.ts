/** Groups the findings that belong to one message, such as the header and the last line of a traceback. */
import { getProcessKey } from '../../parse/line.ts';
import { hasMinTier } from '../../rules/tiers.ts';
import type { Finding } from '../findings.ts';
import type { JobModel } from '../job.ts';

export interface ErrorRecord {
  findings: Finding[];
  strongest: Finding;
}

const CHAINED_EXCEPTION = /^(?:During handling of the above|The above exception was|Caused by\b)/i;
/** Source excerpts and variable dumps stand between the frames of a traceback. */
const MAX_OUTPUT_LINES_IN_RECORD = 12;

function continuesRecord(
  { context, output }: JobModel,
  { findings, strongest }: ErrorRecord,
  next: Finding,
): boolean {
  const last = findings.at(-1) ?? strongest;
  if ((next.lines[0] ?? next.line).index <= (last.lines.at(-1) ?? last.line).index && !next.line.flat)
    return true;
  // A flattened line may hold several messages, but overlapping matches are of the same one.
  if (next.line === last.line && next.from < last.to) return true;
  if (getProcessKey(last.identity) !== getProcessKey(next.identity)) return false;
  if (output.countAfter(last, next).lines > MAX_OUTPUT_LINES_IN_RECORD) return false;
  const isHeader =
    strongest.role === 'origin' &&
    strongest.emitter === 'runtime' &&
    strongest.fatal &&
    !hasMinTier(strongest, 'program-error');
  return (
    (isHeader && (strongest.pack === next.pack || strongest.tier === 'weak')) ||
    context.lines.slice(last.line.index, next.line.index).some(({ body }) => CHAINED_EXCEPTION.test(body))
  );
}

/** `findings` are of one file, in printed order. */
export function groupRecords(job: JobModel, findings: Finding[]): ErrorRecord[] {
  const records: ErrorRecord[] = [];
  for (const finding of findings) {
    const record = records.at(-1);
    if (record && continuesRecord(job, record, finding)) {
      record.findings.push(finding);
      if (finding.weight > record.strongest.weight) record.strongest = finding;
    } else records.push({ findings: [finding], strongest: finding });
  }
  return records;
}
