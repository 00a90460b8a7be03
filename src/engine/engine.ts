/** Schedules a job on the worker pool: open, scan, diagnose. */
import type { RuleMatch } from '../analysis/explain-message.ts';
import type { JobGrouping } from '../batch/grouping/group-jobs.ts';
import type { JobMetadata } from './diagnose.ts';
import type { Details, Diagnosis, LearntValues } from '../model/diagnosis.ts';
import type { StoredFile, Job, Source } from '../input/source.ts';
import type { RulePack } from '../rules/rule.ts';
import { omitProcessSets, type TaskResult } from '../scan/task-result.ts';
import { planTasks } from '../scan/plan.ts';
import type { LearningInput } from '../share/redact/learn-from-scan.ts';
import { PROVISIONAL_INTERVAL_MS, type AnalyzeOptions, type Analysis } from './analysis.ts';
import { markTransferable } from './transfer.ts';
import type { WorkerPool } from './pool.ts';
import { throttleProgress } from '../model/throttle.ts';
import { createJobMetadata, scanWithCrDetection, type Terminators } from './scan-job.ts';
import type { DiagnosisResult } from './services/analysis-service.ts';

/** A smaller task finishes too quickly to need progress callbacks. */
const MIN_PROGRESS_TASK_BYTES = 1 << 20;
const EMPTY_DETAILS: Details = { messages: [], moreMessages: 0, backtraces: [], slices: [] };

export class Engine {
  readonly pool: WorkerPool;

  constructor(pool: WorkerPool) {
    this.pool = pool;
  }

  loadRules(packs: RulePack[]): void {
    this.pool.loadRules(packs);
  }

  /** Rejects with an `InputError` if `inputFiles` contains no log. */
  openJob(inputFiles: StoredFile[], signal?: AbortSignal): Promise<Job> {
    return this.pool.run(({ api }) => api.analysis.openJob(inputFiles), signal);
  }

  /** Like `openJob`, but partitions the files into the jobs that wrote them. There is at least one job. */
  groupJobs(inputFiles: StoredFile[], signal?: AbortSignal): Promise<JobGrouping> {
    return this.pool.run(({ api }) => api.batch.groupJobs(inputFiles), signal);
  }

  /** Returns the rules that apply to a pasted message, with its verdict first. */
  explainMessage(text: string): Promise<RuleMatch[]> {
    return this.pool.run(({ api }) => api.rules.explainMessage(text));
  }

  findMatchingRules(text: string): Promise<RuleMatch[]> {
    return this.pool.run(({ api }) => api.rules.findMatchingRules(text));
  }

  validatePack(pack: RulePack): Promise<string[]> {
    return this.pool.run(({ api }) => api.rules.validatePack(pack));
  }

  async analyzeJob(job: Job, options: AnalyzeOptions = {}): Promise<Analysis> {
    const { sources } = job;
    const metadata = { ...createJobMetadata(job, options.baseline), isPrivate: options.isPrivate };
    // Cancels the remaining tasks when one fails.
    const controller = new AbortController();
    const { signal } = controller;
    const forwardAbort = (): void => controller.abort(options.signal?.reason);
    options.signal?.throwIfAborted();
    options.signal?.addEventListener('abort', forwardAbort);
    try {
      const taskResults = await scanWithCrDetection((terminators) =>
        this.scanInPool(job, metadata, { ...options, signal }, terminators),
      );
      const {
        diagnosis,
        details = EMPTY_DETAILS,
        indexes,
        ...comparisonData
      } = await this.diagnoseInPool(taskResults, metadata, sources, { ...options, signal });
      const logs = indexes.flatMap((index, file) =>
        sources[file] ? [{ source: sources[file], index }] : [],
      );
      return { diagnosis, details, logs, ...comparisonData };
    } finally {
      options.signal?.removeEventListener('abort', forwardAbort);
      controller.abort('finished');
    }
  }

  /** A second worker, if one is idle, learns the private values while the first completes the diagnosis. */
  private async diagnoseInPool(
    taskResults: TaskResult[],
    metadata: JobMetadata,
    sources: Source[],
    { signal, verdictOnly }: AnalyzeOptions,
  ): Promise<DiagnosisResult> {
    let learning: Promise<LearntValues> | undefined;
    const delegateLearning = (input: LearningInput): void => {
      learning = this.pool.run(({ api }) => api.analysis.learnValues(input), signal);
      // It is awaited only if the diagnosis succeeds.
      learning.catch(() => undefined);
    };
    const result = await this.pool.run(
      ({ api, proxyCallback }) =>
        api.analysis.diagnoseResults(
          markTransferable(taskResults, taskResults),
          metadata,
          !verdictOnly,
          sources,
          this.pool.hasIdleWorker() ? proxyCallback(delegateLearning) : undefined,
        ),
      signal,
      true,
    );
    if (learning) result.diagnosis.learntValues = await learning;
    return result;
  }

  private async scanInPool(
    { sources }: Job,
    metadata: JobMetadata,
    options: AnalyzeOptions,
    terminators?: Terminators,
  ): Promise<TaskResult[]> {
    const { signal, onProgress, onProvisional, taskBytes } = options;
    const tasks = planTasks(sources, { workers: this.pool.size, terminators, taskBytes });
    const doneBytesByTask = tasks.map(() => 0);
    const taskResults: TaskResult[] = [];
    const provisionalMetadata = { ...metadata, provisional: true };
    const hasFewTasks = tasks.length <= this.pool.size;
    let lastProvisionalTime = -Infinity;
    const totalBytes = tasks[0]?.storedInJob ?? 0;
    const reportProgress = (): void => {
      if (!signal?.aborted)
        onProgress?.({ doneBytes: doneBytesByTask.reduce((sum, bytes) => sum + bytes, 0), totalBytes });
    };
    const reportProgressThrottled = throttleProgress(reportProgress);
    reportProgress();
    await Promise.all(
      tasks.map((task, index) =>
        this.pool.run(
          async ({ api, proxyCallback }) => {
            const onTaskProgress = (bytes: number, provisional?: Diagnosis): void => {
              if (provisional && !signal?.aborted) onProvisional?.(provisional);
              doneBytesByTask[index] = Math.max(doneBytesByTask[index] ?? 0, bytes);
              reportProgressThrottled();
            };
            const listener =
              onProgress && task.storedBytes > MIN_PROGRESS_TASK_BYTES
                ? proxyCallback(onTaskProgress)
                : undefined;
            taskResults.push(
              await api.analysis.scanTask(
                task,
                listener,
                hasFewTasks && onProvisional ? provisionalMetadata : undefined,
              ),
            );
            onTaskProgress(task.storedBytes);
            const isDue = performance.now() - lastProvisionalTime > PROVISIONAL_INTERVAL_MS;
            if (!onProvisional || !isDue || taskResults.length > tasks.length - this.pool.size) return;
            lastProvisionalTime = performance.now();
            onProvisional(
              await api.analysis.diagnosePartialResults(
                taskResults.map(omitProcessSets),
                provisionalMetadata,
              ),
            );
          },
          signal,
          index === 0,
        ),
      ),
    );
    reportProgress();
    return taskResults;
  }
}
