/** Runs the engine on the command's input, with the steps that the page takes. */
import type { JobGrouping, NamedJob } from '../batch/grouping/group-jobs.ts';
import type { JobResult } from '../batch/job-result.ts';
import type { Comparison, Run } from '../compare/compare-runs.ts';
import type { Analysis, AnalyzeOptions } from '../engine/analysis.ts';
import { diagnoseJobs } from '../engine/batch-run.ts';
import { compareWithGoodRun } from '../engine/compare-jobs.ts';
import type { Engine } from '../engine/engine.ts';
import { groupClassifiedLogs, openClassifiedLogs } from '../engine/open-logs.ts';
import { compareByName } from '../input/names.ts';
import type { SkippedFile } from '../input/source.ts';
import type { SharePayload } from '../share/payload.ts';
import type { ClassifiedInput } from '../share/shared-input.ts';
import type { ProgressBar } from './progress-bar.ts';

export interface CommandResult extends JobResult, SharePayload {
  comparison?: Comparison;
}

export interface Diagnoses {
  /** Sorted by name. */
  results: CommandResult[];
  /** Jobs that could not be diagnosed. */
  failures: SkippedFile[];
}

export interface DiagnosisOptions {
  progressBar: ProgressBar;
  goodRun?: Run & { title: string };
  needsDetails: boolean;
  needsTimes: boolean;
  /** Nothing will be redacted, so the engine need not learn private names. */
  isPrivate: boolean;
}

export async function findJobs(
  engine: Engine,
  input: ClassifiedInput,
  isOneJob: boolean,
): Promise<JobGrouping> {
  if (!isOneJob) return groupClassifiedLogs(engine, input);
  const job = await openClassifiedLogs(engine, input);
  return { jobs: [{ ...job, name: job.sources[0]?.name ?? '' }], unassigned: { skipped: [], unread: [] } };
}

async function diagnoseJob(engine: Engine, job: NamedJob, options: DiagnosisOptions): Promise<CommandResult> {
  const { progressBar, goodRun, needsDetails, needsTimes, isPrivate } = options;
  const analyze = (analyzeOptions: AnalyzeOptions): Promise<Analysis & { comparison?: Comparison }> =>
    engine.analyzeJob(job, { ...analyzeOptions, isPrivate, onProgress: progressBar.onScanProgress });
  const { diagnosis, details, comparison } = await (goodRun
    ? compareWithGoodRun(analyze, goodRun, goodRun.title)
    : analyze({ verdictOnly: !needsDetails }));
  return {
    name: job.name,
    id: job.id,
    diagnosis,
    details: needsDetails ? details : undefined,
    times: needsTimes
      ? await engine.pool.run(({ api }) => api.batch.findTimeRange(job.sources, diagnosis))
      : undefined,
    comparison,
  };
}

export async function diagnoseAll(
  engine: Engine,
  jobs: NamedJob[],
  options: DiagnosisOptions,
): Promise<Diagnoses> {
  const results: CommandResult[] = [];
  const failures: SkippedFile[] = [];
  if (jobs.length === 1 || options.goodRun) {
    for (const job of jobs) results.push(await diagnoseJob(engine, job, options));
    return { results, failures };
  }
  await diagnoseJobs(engine, jobs, {
    signal: new AbortController().signal,
    isPrivate: options.isPrivate,
    onResult: (result) => options.progressBar.showJobCount(results.push(result), jobs.length),
    onFailure: (failure) => failures.push(failure),
  });
  return { results: results.sort(compareByName), failures };
}
