/** Splits a file that several jobs appended to into one source for each job. */
import { formatSegmentName } from '../../input/names.ts';
import { canSeek, MAX_FILES, type Source } from '../../input/source.ts';
import { findJobMarkers, type JobMarker } from './job-markers.ts';
import { readText, sliceSource, type TextSample } from './read-text.ts';

export interface Segment {
  source: Source;
  id?: string;
}

/** A larger file is not searched, since that would double the time to its verdict. */
const MAX_SEARCHED_BYTES = 32 << 20;
/** Bounds the search for the first line of a prologue, and for the last line of an epilogue. */
const MAX_BLOCK_LENGTH = 1 << 15;
const LSF_REPORT_END =
  /^The output \(if any\) (?:follows:|(is above this job summary\.\s*(?:PS:\s+.*\s*)?))/m;
/** The lines of a prologue that precede its job id. */
const PROLOGUE_START = /(?:^(?:[-=*#+]{8,}|Sender: .*|Begin .*Prolog.*|at \w{3} \w{3} .*)\r?\n){1,4}(?![^])/m;
/** What a scheduler prints after the message that ends a job. */
const TEARDOWN_LINES = /^.*\n?(?:(?:srun|slurmstepd)\b.*\n?)*/;
/** The fields of an epilogue that reports on a finished job, as seff's does. */
const EPILOGUE =
  /^(?:.*\n){1,12}?\W*(?:State|Exit ?(?:Code|Status)|Resources[ _]?Used|CPU Utilized)\b.*\n(?:[ \t]*\w[\w /-]{0,30}: .*\n)*(?:[-=*#+]{8,}\n)?/i;

const getLineStart = (text: string, offset: number): number => text.lastIndexOf('\n', offset) + 1;

/** The offset after the epilogue or final message that `marker` belongs to, if it belongs to one. */
function findJobEnd(text: string, { offset, position }: JobMarker): number | undefined {
  const block = text.slice(offset, offset + MAX_BLOCK_LENGTH);
  if (block.startsWith('Subject: ')) {
    const match = LSF_REPORT_END.exec(block);
    return match?.[1] ? offset + match.index + match[0].length : undefined;
  }
  const match =
    position === 'end' ? TEARDOWN_LINES.exec(block) : position === 'start' && EPILOGUE.exec(block);
  return match ? offset + match[0].length : undefined;
}

/** The offset between the jobs with the markers `previous` and `next`, if a prologue or an epilogue shows it. */
function findBoundary(text: string, previous: JobMarker[], next: JobMarker[]): number | undefined {
  const [first] = next;
  const last = previous.at(-1);
  if (!first || !last) return undefined;
  const lineStart = getLineStart(text, first.offset);
  if (first.position === 'start' && findJobEnd(text, first) === undefined) {
    const precedingText = text.slice(Math.max(last.offset, lineStart - 512), lineStart);
    return lineStart - (PROLOGUE_START.exec(precedingText)?.[0].length ?? 0);
  }
  const finalMarker = previous.findLast(({ position }) => position !== 'inner');
  const end = finalMarker && findJobEnd(text, finalMarker);
  if (end === undefined) return undefined;
  return Math.min(lineStart, Math.max(end, text.indexOf('\n', last.offset) + 1));
}

/** Groups consecutive markers with one id. Returns nothing if ids alternate, as in a workflow's own log. */
function groupConsecutiveMarkers(markers: JobMarker[]): JobMarker[][] {
  const groups: JobMarker[][] = [];
  for (const marker of markers) {
    const group = groups.at(-1);
    if (group?.[0]?.id === marker.id) group.push(marker);
    else groups.push([marker]);
  }
  return new Set(markers.map(({ id }) => id)).size === groups.length ? groups : [];
}

function countLines(text: string, start: number, end: number): number {
  let lineCount = 0;
  for (let offset = start; (offset = text.indexOf('\n', offset) + 1) > 0 && offset <= end;) lineCount++;
  return lineCount;
}

/** Returns a segment for each job, or nothing unless `source` holds several. `sample` must have a job marker. */
export async function splitAppendedJobs(source: Source, sample: TextSample): Promise<Segment[]> {
  if (source.blob.size > MAX_SEARCHED_BYTES / (canSeek(source) ? 1 : 8)) return [];
  const text = sample.isComplete ? sample.head : await readText(source, 0, MAX_SEARCHED_BYTES + 1);
  if (text.length > MAX_SEARCHED_BYTES) return [];
  const groups = groupConsecutiveMarkers(findJobMarkers(text));
  if (groups.length > MAX_FILES) return [];
  const starts = groups.map((group, index) =>
    index === 0 ? 0 : findBoundary(text, groups[index - 1] ?? [], group),
  );
  if (starts.length < 2 || !starts.every((start) => start !== undefined)) return [];
  const ends = [...starts.slice(1), text.length];
  const lineCounts = starts.map((start, index) => countLines(text, start, ends[index] ?? start));
  // Ids in adjacent lines are a list of jobs, or several ids of one array task.
  if (
    lineCounts
      .slice(0, -1)
      .some((lineCount, index) => lineCount < 2 && groups[index]?.[0]?.position !== 'end')
  )
    return [];
  let firstLine = 1;
  return starts.map((start, index) => {
    const name = formatSegmentName(source.name, firstLine);
    firstLine += lineCounts[index] ?? 0;
    return {
      source: { ...sliceSource(source, start, ends[index] ?? start), name },
      id: groups[index]?.[0]?.id,
    };
  });
}
