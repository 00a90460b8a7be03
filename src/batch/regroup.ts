/** The user's corrections to the grouping. */
import { compareByName } from '../input/names.ts';
import { groupBy } from '../model/collections.ts';
import type { NamedJob } from './grouping/group-jobs.ts';
import { getStemKey, parsePaths } from './grouping/parse-path.ts';

const listDistinct = <Item extends { name: string }>(items: Item[]): Item[] =>
  [...new Map(items.map((item) => [item.name, item])).values()].sort(compareByName);

/** The result has the name of the first job. */
export function mergeJobs(jobs: [NamedJob, ...NamedJob[]]): NamedJob {
  const [{ name, id }] = jobs;
  return {
    name,
    id: jobs.every((job) => job.id === id || job.id === undefined) ? id : undefined,
    sources: listDistinct(jobs.flatMap(({ sources }) => sources)),
    skipped: listDistinct(jobs.flatMap(({ skipped }) => skipped)),
    unread: listDistinct(jobs.flatMap(({ unread }) => unread)),
  };
}

/**
 * Returns a job for each pair of output and error files, or for each file if there is only one pair. The sources
 * that are not in `outputFiles`, such as scripts and records, stay with each part.
 */
export function splitJob(job: NamedJob, outputFiles: { name: string }[]): NamedJob[] {
  if (outputFiles.length < 2) return [job];
  const outputNames = new Set(outputFiles.map(({ name }) => name));
  const context = job.sources.filter(({ name }) => !outputNames.has(name));
  const outputs = job.sources.filter(({ name }) => outputNames.has(name));
  const paths = new Map(parsePaths(outputs).map((path, index) => [outputs[index], path]));
  const pairs = groupBy(outputs, (source) => {
    const path = paths.get(source);
    return path && getStemKey(path);
  });
  const parts = pairs.size > 1 ? [...pairs.values()] : outputs.map((source) => [source]);
  return parts.map((sources) => {
    const main = sources.find((source) => paths.get(source)?.stream === 'out') ?? sources[0];
    return {
      name: main?.name ?? job.name,
      id: paths.get(main)?.nameId,
      sources: [...sources, ...context].sort(compareByName),
      skipped: [],
      unread: job.unread,
    };
  });
}
