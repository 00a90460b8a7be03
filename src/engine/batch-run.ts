/** Diagnoses many jobs in small batches, so that other pool tasks can run between the batches. */
import pMap from 'p-map';
import type { NamedJob } from '../batch/grouping/group-jobs.ts';
import type { Job, SkippedFile } from '../input/source.ts';
import type { JobResult } from '../batch/job-result.ts';
import { createSketch } from '../batch/similar-job.ts';
import type { JobOutcome } from './services/batch-service.ts';
import type { Engine } from './engine.ts';

const MAX_BATCH_JOBS = 16;
/** A larger job is split across the pool instead of running in one worker. */
const MAX_BATCH_BYTES = 8 << 20;

export interface BatchOptions {
  signal: AbortSignal;
  /** See `AnalyzeOptions`. */
  isPrivate?: boolean;
  onResult: (result: JobResult) => void;
  /** Called for each job that could not be diagnosed. The remaining jobs continue. */
  onFailure: (failure: SkippedFile) => void;
}

const getTotalBytes = (jobs: Job[]): number =>
  jobs.flatMap(({ sources }) => sources).reduce((sum, { blob }) => sum + blob.size, 0);

function splitIntoBatches(jobs: NamedJob[]): NamedJob[][] {
  const batches: NamedJob[][] = [];
  for (const job of jobs) {
    const lastBatch = batches.at(-1);
    if (
      lastBatch &&
      lastBatch.length < MAX_BATCH_JOBS &&
      getTotalBytes([...lastBatch, job]) <= MAX_BATCH_BYTES
    )
      lastBatch.push(job);
    else batches.push([job]);
  }
  return batches;
}

/** Resolves when every job is reported, or shortly after `signal` aborts. */
export async function diagnoseJobs(
  engine: Engine,
  jobs: NamedJob[],
  { signal, isPrivate, onResult, onFailure }: BatchOptions,
): Promise<void> {
  const diagnoseLargeJob = async (job: Job): Promise<JobOutcome> => {
    const { diagnosis, templateIds } = await engine.analyzeJob(job, { signal, isPrivate, verdictOnly: true });
    const times = await engine.pool.run(({ api }) => api.batch.findTimeRange(job.sources, diagnosis), signal);
    return { diagnosis, times, sketch: createSketch(templateIds) };
  };
  const diagnoseBatch = (batch: Job[]): Promise<JobOutcome[]> =>
    getTotalBytes(batch) > MAX_BATCH_BYTES
      ? Promise.all(batch.map(diagnoseLargeJob))
      : engine.pool.run(({ api }) => api.batch.diagnoseJobs(batch, isPrivate), signal);
  const processBatch = async (batch: NamedJob[]): Promise<void> => {
    const outcomes = await diagnoseBatch(batch).catch(({ message }: Error) =>
      batch.map(() => ({ reason: message })),
    );
    for (const [index, { name, id }] of signal.aborted ? [] : batch.entries()) {
      const outcome = outcomes[index];
      if (outcome && 'diagnosis' in outcome) onResult({ name, id, ...outcome });
      else if (outcome) onFailure({ name, reason: outcome.reason });
    }
  };
  await pMap(splitIntoBatches(jobs), processBatch, { concurrency: engine.pool.size + 1 });
}
