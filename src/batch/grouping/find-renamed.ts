/** Recognises a job's output that was renamed, and so lost its id, beside outputs that kept theirs. */
import { groupBy } from '../../model/collections.ts';
import type { InspectedFile } from './inspect-files.ts';
import { readText } from './read-text.ts';

const HEAD_BYTES = 2048;
const MAX_REFERENCE_FILES = 16;
const MIN_SHARED_TEMPLATES = 3;

async function readHeadLines({ source }: InspectedFile): Promise<string[]> {
  const text = await readText(source, 0, HEAD_BYTES);
  return text.split('\n').filter((line, index, { length }) => index < length - 1 && /[a-z]/i.test(line));
}

const getTemplates = (lines: string[]): Set<string> =>
  new Set(lines.map((line) => line.replace(/[\d.\s]+/g, ' ')));

/** Whether most messages of either file are in both. */
function hasSameMessages(lines: string[], referenceLines: string[]): boolean {
  const [templates, referenceTemplates] = [getTemplates(lines), getTemplates(referenceLines)];
  const sharedCount = [...templates].filter((template) => referenceTemplates.has(template)).length;
  return (
    sharedCount >= MIN_SHARED_TEMPLATES && 2 * sharedCount > Math.max(templates.size, referenceTemplates.size)
  );
}

/** Sets `isRenamed`. A redirected stream has other messages than a job's own output, and a copy from `tee` has its lines. */
export async function markRenamedOutputs(files: InspectedFile[]): Promise<void> {
  const outputs = files.filter(
    ({ role, stream, isPerProcess }) => role === 'output' && stream === 'out' && !isPerProcess,
  );
  for (const members of groupBy(outputs, ({ directory }) => directory).values()) {
    const namedFiles = members.filter(({ nameId }) => nameId);
    const candidates = members.filter(({ id, isPaired }) => !id && !isPaired);
    // With one candidate for each job, each is more probably that job's log.
    if (namedFiles.length < 2 || [0, namedFiles.length].includes(candidates.length)) continue;
    const references = await Promise.all(namedFiles.slice(-MAX_REFERENCE_FILES).map(readHeadLines));
    const referenceLines = new Set(references.flat());
    for (const file of candidates) {
      const lines = await readHeadLines(file);
      file.isRenamed =
        !lines.every((line) => referenceLines.has(line)) &&
        references.some((reference) => hasSameMessages(lines, reference));
    }
  }
}
