/** Finds when a job ran, from the dates at the start and the end of its output. */
import type { Source } from '../input/source.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import { parseTime } from '../parse/times.ts';
import { readSample } from './grouping/read-text.ts';
import type { TimeRange } from './job-result.ts';

const MAX_SAMPLED_FILES = 3;
/** An earlier date than this before the last one is not from the run. */
const MAX_RUN_MS = 31 * 86_400_000;
/** ISO 8601, or the output of `date` and `ctime`. */
const DATE =
  /\b(20\d\d-\d\d-\d\d[T ]\d\d:\d\d:\d\d)|\b((?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} +\d+ \d\d:\d\d:\d\d)(?: [A-Z+\d]{3,5})? (20\d\d)\b/g;
/** What precedes a date that is not the time of printing. */
const OTHER_EVENT =
  /buil[dt]|compil|version|releas|expir|submi|queue|eligible|deadline|until|modif|commit|licen|SMP|date:/i;
/** A model prints simulated dates after its own words. A run's dates start a line, or follow one of these. */
const CLOCK_CONTEXT =
  /^(?:\d+: )?\W{0,4}$|(?:start|beg[ia]n|\bend|finish|terminat|cancel|complet|^at )\D{0,20}$/i;

function listTimes(text: string): number[] {
  return Array.from(text.matchAll(DATE), ({ index, 1: iso, 2: clock, 3: year }) => {
    const context = text.slice(Math.max(0, index - 120), index).replace(/^[^]*\n/, '');
    const isClock = CLOCK_CONTEXT.test(context) && !OTHER_EVENT.test(context);
    return (isClock ? parseTime(iso ?? `${clock} ${year}`) : undefined) ?? [];
  }).flat();
}

/** `files` describes `sources`, in the same order. */
export async function findTimeRange(sources: Source[], { files }: Diagnosis): Promise<TimeRange | undefined> {
  const outputs = sources
    .filter((_, index) => !files[index]?.kind)
    .sort((a, b) => Number(a.rank !== undefined) - Number(b.rank !== undefined))
    .slice(0, MAX_SAMPLED_FILES);
  const samples = await Promise.all(outputs.map(readSample));
  const timesByFile = samples.map(({ head, tail }) => [...listTimes(head), ...listTimes(tail)]);
  const finalTimes = timesByFile.flatMap((times) => times.at(-1) ?? []);
  if (finalTimes.length > 0) {
    const last = Math.max(...finalTimes);
    const first = timesByFile
      .flat()
      .reduce((min, time) => (last - time < MAX_RUN_MS ? Math.min(min, time) : min), last);
    return { first, last };
  }
  const fileTimes = outputs.flatMap(({ blob }) => (blob as Partial<File>).lastModified ?? []);
  const latest = new Date(Math.max(...fileTimes));
  // Dates in logs are wall-clock times read as UTC, so the file's time is shifted to match.
  const last = latest.getTime() - latest.getTimezoneOffset() * 60_000;
  return fileTimes.length > 0 ? { first: last, last, isFileTime: true } : undefined;
}
