/**
 * Diagnoses several small jobs within one worker. For a small job, transferring its files and task results between
 * threads costs as much as the diagnosis.
 */
import type { RuleEngine } from '../../analysis/context.ts';
import { groupJobs, type JobGrouping } from '../../batch/grouping/group-jobs.ts';
import type { JobResult, TimeRange } from '../../batch/job-result.ts';
import { createSketch } from '../../batch/similar-job.ts';
import { findTimeRange } from '../../batch/time-range.ts';
import { prefetchSources } from '../../input/prefetch.ts';
import type { StoredFile, Job, Source } from '../../input/source.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import { planTasks } from '../../scan/plan.ts';
import { mergeTaskResults } from '../../scan/scan-result.ts';
import type { Scanner } from '../../scan/scanner.ts';
import { diagnoseScan } from '../diagnose.ts';
import {
  createJobMetadata,
  openJobWithWrappers,
  scanSequentially,
  scanWithCrDetection,
} from '../scan-job.ts';
import type { WorkerState } from '../worker-state.ts';

export type JobOutcome = Pick<JobResult, 'diagnosis' | 'times' | 'sketch'> | { reason: string };

async function diagnoseJob(
  scanner: Scanner,
  ruleEngine: RuleEngine,
  job: Job,
  isPrivate?: boolean,
): Promise<Pick<JobResult, 'diagnosis' | 'sketch'>> {
  const { sources } = job;
  const taskResults = await scanWithCrDetection((terminators) =>
    scanSequentially(scanner, planTasks(sources, { workers: 1, terminators, taskBytes: Infinity })),
  );
  const scanResult = mergeTaskResults(taskResults, sources.length);
  const { diagnosis } = await diagnoseScan(
    ruleEngine,
    scanResult,
    { ...createJobMetadata(job), isPrivate },
    sources,
  );
  return { diagnosis, sketch: createSketch(scanResult.templates.keys()) };
}

export class BatchService {
  private readonly state: WorkerState;

  constructor(state: WorkerState) {
    this.state = state;
  }

  async groupJobs(inputFiles: StoredFile[]): Promise<JobGrouping> {
    const { lexer } = await this.state.getRuleEngine();
    return groupJobs(await openJobWithWrappers(lexer, inputFiles), async (job) => {
      const { diagnosis } = await diagnoseJob(
        await this.state.scanner,
        await this.state.getRuleEngine(),
        job,
        true,
      );
      return diagnosis.verdict;
    });
  }

  findTimeRange(sources: Source[], diagnosis: Diagnosis): Promise<TimeRange | undefined> {
    return findTimeRange(sources, diagnosis);
  }

  /** Returns one outcome per job, in order. A job that throws does not affect the others. */
  async diagnoseJobs(jobs: Job[], isPrivate?: boolean): Promise<JobOutcome[]> {
    const ruleEngine = await this.state.getRuleEngine();
    const scanner = await this.state.scanner;
    const prefetched: Source[] = [];
    const files = jobs.flatMap(({ sources }) => sources.map((source) => ({ source })));
    for await (const { source } of prefetchSources(files)) prefetched.push(source);
    const outcomes: JobOutcome[] = [];
    for (const job of jobs) {
      const sources = prefetched.splice(0, job.sources.length);
      try {
        const { diagnosis, sketch } = await diagnoseJob(scanner, ruleEngine, { ...job, sources }, isPrivate);
        outcomes.push({ diagnosis, sketch, times: await findTimeRange(sources, diagnosis) });
      } catch (error) {
        outcomes.push({ reason: (error as Error).message });
      }
    }
    return outcomes;
  }
}
