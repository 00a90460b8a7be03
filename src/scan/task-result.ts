/** The result of one task, as it passes between threads. */
import type { Collectors } from './collectors/registry.ts';
import { CR } from './line-index.ts';

export interface TaskResult {
  /** The job position of the task's first range. */
  position: number;
  partials: { [Name in keyof Collectors]: Parameters<Collectors[Name]['merge']>[0][number] };
}

/** Returns the buffers to transfer, instead of copy, when `result` is posted to another thread. */
export function getTransferables(result: TaskResult): ArrayBuffer[] {
  return Object.values<object>(result.partials)
    .flatMap((partial) => Object.values(partial).filter(ArrayBuffer.isView))
    .map(({ buffer }) => buffer as ArrayBuffer);
}

/** Returns `result` without its per-process data, which is most of its size and unused by a provisional diagnosis. */
export function omitProcessSets({ position, partials }: TaskResult): TaskResult {
  const processSets = {
    ...partials.processSets,
    pageOwners: new Uint32Array(),
    pages: new Int32Array(),
    hostNames: '',
  };
  return {
    position,
    partials: { ...partials, processSets, rankPositions: { positions: new Float64Array() } },
  };
}

/**
 * Returns `PlanOptions.terminators` for the files that contain CR and no LF. Only a complete scan shows that a file
 * has no LF, so a job with such a file is scanned twice.
 */
export function findCrTerminatedFiles(results: TaskResult[]): Map<number, number> {
  const ranges = results.flatMap(({ partials }) => partials.files.ranges);
  const filesWithLf = new Set(
    ranges
      .filter(({ lineCount, isUnterminated }) => lineCount > Number(isUnterminated ?? 0))
      .map(({ file }) => file),
  );
  return new Map(
    ranges.filter(({ file, hasCr }) => hasCr && !filesWithLf.has(file)).map(({ file }) => [file, CR]),
  );
}
