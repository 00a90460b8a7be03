/** State of the running scan: progress, cancellation and error reporting. */
import { findMainName } from '../../batch/grouping/file-roles.ts';
import type { Diagnosis } from '../../model/diagnosis.ts';
import type { AnalyzeOptions, Analysis, Progress } from '../../engine/analysis.ts';
import { getErrorMessage, type InputFile, type Job } from '../../input/source.ts';
import { engine } from '../../hosts/browser/engine.ts';
import { formatCountWithNoun } from '../common/format.ts';
import { sites } from '../site/sites.svelte.ts';
import { app } from './app.svelte.ts';

export class Scan {
  readonly controller = new AbortController();
  title = $state('');
  startTime = 0;
  progress = $state.raw<Progress>();
  provisional = $state.raw<Diagnosis>();

  constructor(title: string) {
    this.restart(title);
  }

  /** Resets the progress for the next input. */
  restart(title: string): void {
    this.title = title;
    this.startTime = performance.now();
    this.progress = undefined;
  }

  async analyse(job: Job, options?: AnalyzeOptions): Promise<Analysis> {
    const { signal } = this.controller;
    const analysis = await engine.analyzeJob(job, {
      signal,
      onProgress: (progress) => (this.progress = progress),
      onProvisional: (diagnosis) => (this.provisional = diagnosis),
      ...options,
    });
    signal.throwIfAborted();
    return analysis;
  }
}

class IntakeState {
  /** The running scan. Its view replaces the current page. */
  scan = $state.raw<Scan>();
  /** The "Add to this job" dialog is open, so dropped files are added to the current job. */
  isAddingToJob = $state(false);
}

export const intake = new IntakeState();

export function cancelScan(): void {
  intake.scan?.controller.abort();
  intake.scan = undefined;
}

export function showError(error: unknown): void {
  app.errorMessage = getErrorMessage(error);
}

export function formatInputTitle(inputFiles: Pick<InputFile, 'name'>[]): string {
  const first = findMainName(inputFiles.map(({ name }) => name));
  return inputFiles.length > 1
    ? `${first} and ${formatCountWithNoun(inputFiles.length - 1, 'more file')}`
    : first;
}

/** Cancels any running scan and runs `task` with a progress view. Resolves to false if `task` fails or is cancelled; the current page then stays open. */
export async function runScan(title: string, task: (scan: Scan) => Promise<void>): Promise<boolean> {
  cancelScan();
  const scan = new Scan(title);
  intake.scan = scan;
  app.errorMessage = undefined;
  try {
    await sites.ready;
    await task(scan);
    return true;
  } catch (error) {
    if (!scan.controller.signal.aborted) showError(error);
    return false;
  } finally {
    if (intake.scan === scan) intake.scan = undefined;
  }
}
