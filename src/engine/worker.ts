import type { RuleLiterals } from '../rules/literals.ts';
import { AnalysisService } from './services/analysis-service.ts';
import { BatchService } from './services/batch-service.ts';
import { RuleService } from './services/rule-service.ts';
import { ViewerService } from './services/viewer-service.ts';
import { WorkerState } from './worker-state.ts';

/** The API of one worker. Comlink exposes it in the browser; the Node host calls it in process. */
export class EngineWorker {
  readonly analysis: AnalysisService;
  readonly batch: BatchService;
  readonly viewer: ViewerService;
  readonly rules: RuleService;

  constructor(kernelBase64: string, builtInLiterals?: Record<string, RuleLiterals>) {
    const state = new WorkerState(kernelBase64, builtInLiterals);
    this.analysis = new AnalysisService(state);
    this.batch = new BatchService(state);
    this.viewer = new ViewerService(state);
    this.rules = new RuleService(state);
  }
}
