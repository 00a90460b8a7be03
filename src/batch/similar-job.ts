/** Chooses the successful job to compare a failed one with. */
import { findMax } from '../analysis/series/statistics.ts';
import { getJobFigures } from './job-figures.ts';
import type { JobResult } from './job-result.ts';

const SKETCH_SIZE = 128;
const COMPARED_FACTS = ['program', 'worldSize', 'nodes', 'partition'] as const;
/** Shared messages decide. These weights separate the runs of one program. */
const NAME_WEIGHT = 0.2;
const FACT_WEIGHT = 0.03;
const TIME_WEIGHT = 0.01;
const HOUR_MS = 3_600_000;

/** Template ids are hashes, so the smallest are a random sample that is the same for all jobs. */
export const createSketch = (templateIds: Iterable<number>): number[] =>
  Array.from(Uint32Array.from(templateIds).sort().subarray(0, SKETCH_SIZE));

function computeJaccardIndex<Item>(a: Item[], b: Item[]): number {
  const unionSize = new Set([...a, ...b]).size;
  return unionSize && (new Set(a).size + new Set(b).size) / unionSize - 1;
}

function compareSketches(a: number[] = [], b: number[] = []): number {
  // A full sketch says nothing of the ids above its last.
  const limit = Math.min(a[SKETCH_SIZE - 1] ?? Infinity, b[SKETCH_SIZE - 1] ?? Infinity);
  const isCovered = (id: number): boolean => id <= limit;
  return computeJaccardIndex(a.filter(isCovered), b.filter(isCovered));
}

const splitName = ({ name, id }: JobResult): string[] =>
  (name.match(/\p{L}+|\d+/gu) ?? []).filter((token) => token !== id);

const hasSucceeded = ({ diagnosis }: JobResult): boolean => diagnosis.verdict.outcome === 'succeeded';

/** Many programs print no sign of a normal end, so a job without a failure serves if none is known to have succeeded. */
export const canBeBaseline = (result: JobResult): boolean =>
  hasSucceeded(result) ||
  (result.diagnosis.verdict.outcome === 'undetermined' && result.diagnosis.verdict.cause === 'none');

export function findSimilarSuccess(failed: JobResult, results: JobResult[]): JobResult | undefined {
  const { facts } = failed.diagnosis;
  const { time } = getJobFigures(failed);
  const candidates = results.filter(results.some(hasSucceeded) ? hasSucceeded : canBeBaseline);
  return findMax(candidates, (other) => {
    const equalFacts = COMPARED_FACTS.filter(
      (fact) => facts[fact] && facts[fact] === other.diagnosis.facts[fact],
    );
    const hours = Math.abs(Number(time) - Number(getJobFigures(other).time)) / HOUR_MS;
    return (
      compareSketches(failed.sketch, other.sketch) +
      NAME_WEIGHT * computeJaccardIndex(splitName(failed), splitName(other)) +
      FACT_WEIGHT * equalFacts.length +
      (TIME_WEIGHT / (1 + hours) || 0)
    );
  });
}
