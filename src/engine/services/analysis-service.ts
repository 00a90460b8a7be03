/** The worker-side steps of a job that `Engine` distributes over the pool: open, scan, diagnose. */
import type { RunProfile } from '../../compare/profile.ts';
import type { StoredFile, Job, Source } from '../../input/source.ts';
import type { BacktraceFilter, Details, Diagnosis, LearntValues } from '../../model/diagnosis.ts';
import { throttleProgress } from '../../model/throttle.ts';
import type { LineIndex } from '../../scan/line-index.ts';
import type { Task } from '../../scan/plan.ts';
import { mergeTaskResults } from '../../scan/scan-result.ts';
import type { TaskResult } from '../../scan/task-result.ts';
import type { BlockRun } from '../../scan/select-blocks.ts';
import { learnFromScan, type LearningInput } from '../../share/redact/learn-from-scan.ts';
import type { PartialBacktraces } from '../../summary/backtraces/assembler.ts';
import { scanBacktraces } from '../../summary/backtraces/second-pass.ts';
import { PROVISIONAL_INTERVAL_MS } from '../analysis.ts';
import { diagnoseProvisionally, diagnoseScan, type JobMetadata, type LearningDelegate } from '../diagnose.ts';
import { openJobWithWrappers } from '../scan-job.ts';
import { markTransferable } from '../transfer.ts';
import type { WorkerState } from '../worker-state.ts';

export interface DiagnosisResult {
  diagnosis: Diagnosis;
  details?: Details;
  indexes: LineIndex[];
  templateIds: number[];
  profile?: RunProfile;
}

export class AnalysisService {
  private readonly state: WorkerState;

  constructor(state: WorkerState) {
    this.state = state;
  }

  async openJob(inputFiles: StoredFile[]): Promise<Job> {
    const { lexer } = await this.state.getRuleEngine();
    return openJobWithWrappers(lexer, inputFiles);
  }

  /** With `metadata`, a long task also passes provisional diagnoses of its partial result to `onProgress`. */
  async scanTask(
    task: Task,
    onProgress?: (doneBytes: number, provisional?: Diagnosis) => void,
    metadata?: JobMetadata,
  ): Promise<TaskResult> {
    const ruleEngine = await this.state.getRuleEngine();
    let lastProvisionalTime = performance.now() - PROVISIONAL_INTERVAL_MS / 2;
    const reportProgress = throttleProgress((doneBytes: number, getPartialResult: () => TaskResult) => {
      if (!metadata || performance.now() - lastProvisionalTime < PROVISIONAL_INTERVAL_MS)
        return onProgress?.(doneBytes);
      lastProvisionalTime = performance.now();
      const scanResult = mergeTaskResults([getPartialResult()], metadata.files.length);
      onProgress?.(doneBytes, diagnoseProvisionally(ruleEngine, scanResult, metadata));
    });
    const scanner = await this.state.scanner;
    const taskResult = await scanner.scanTask(task, reportProgress);
    return markTransferable(taskResult, [taskResult]);
  }

  async scanBacktraces(runs: BlockRun[], filter: BacktraceFilter): Promise<PartialBacktraces> {
    return scanBacktraces(await this.state.scanner, runs, filter);
  }

  async diagnosePartialResults(taskResults: TaskResult[], metadata: JobMetadata): Promise<Diagnosis> {
    const scanResult = mergeTaskResults(taskResults, metadata.files.length);
    return diagnoseProvisionally(await this.state.getRuleEngine(), scanResult, metadata);
  }

  learnValues(input: LearningInput): Promise<LearntValues> {
    return Promise.resolve(learnFromScan(input));
  }

  async diagnoseResults(
    taskResults: TaskResult[],
    metadata: JobMetadata,
    withDetails: boolean,
    sources: Source[],
    delegateLearning?: LearningDelegate,
  ): Promise<DiagnosisResult> {
    const scanResult = mergeTaskResults(taskResults, metadata.files.length);
    const ruleEngine = await this.state.getRuleEngine();
    const { diagnosis, details, getProfile } = await diagnoseScan(
      ruleEngine,
      scanResult,
      metadata,
      sources,
      delegateLearning,
    );
    return {
      diagnosis,
      details: withDetails ? details() : undefined,
      indexes: scanResult.files.map(({ index }) => index),
      templateIds: [...scanResult.templates.keys()],
      profile: withDetails && metadata.baseline ? getProfile() : undefined,
    };
  }
}
