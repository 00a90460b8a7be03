/** Merges the task results of a job. The result does not depend on how the job was split into tasks. */
import type { Collector, MergeContext, MergeOutput } from './collectors/collector.ts';
import { COLLECTORS, type Collectors } from './collectors/registry.ts';
import type { TaskResult } from './task-result.ts';

export type { FileStats } from './collectors/files.ts';
export { SLICE_COUNT } from './collectors/slices.ts';
export type { Template } from './collectors/templates.ts';

type UnionToIntersection<Union> = (Union extends unknown ? (value: Union) => void : never) extends (
  value: infer Intersection,
) => void
  ? Intersection
  : never;

/** The `statistics` of all collectors, in one object. */
export type ScanResult = UnionToIntersection<ReturnType<Collectors[keyof Collectors]['merge']>['statistics']>;

/** For a provisional diagnosis, `results` may lack some tasks; line numbers are then too low. */
export function mergeTaskResults(results: TaskResult[], fileCount: number): ScanResult {
  const sortedResults = results.toSorted((a, b) => a.position - b.position);
  const names = new Map<object, keyof Collectors>(
    Object.entries(COLLECTORS).map(([name, collector]) => [collector, name as keyof Collectors]),
  );
  const outputs = new Map<object, MergeOutput>();
  const context: MergeContext = { fileCount, getOutput };

  function getOutput<Output extends MergeOutput>(collector: Collector<object, Output>): Output {
    const name = names.get(collector);
    if (!name) throw new Error('getOutput: the collector is not listed in COLLECTORS.');
    if (!outputs.has(collector))
      outputs.set(
        collector,
        collector.merge(
          sortedResults.map(({ partials }) => partials[name]),
          context,
        ),
      );
    return outputs.get(collector) as Output;
  }

  const statistics = Object.values(COLLECTORS).map(
    (collector) => getOutput<MergeOutput>(collector).statistics,
  );
  return Object.assign({}, ...statistics) as ScanResult;
}
