/** Replaces the open job's sample of backtraces with all of them, on the page and in its session. */
import { completeBacktraces } from '../../../engine/complete-backtraces.ts';
import { engine } from '../../../hosts/browser/engine.ts';
import type { Details } from '../../../model/diagnosis.ts';
import { yieldToEventLoop } from '../../common/yield-to-event-loop.ts';
import { saveJobSession } from '../../sessions/save-session.ts';
import { sessions } from '../../sessions/sessions.svelte.ts';
import { app } from '../../state/app.svelte.ts';
import { showError } from '../../state/intake.svelte.ts';
import type { Investigation } from '../../state/investigation.ts';

class BacktracePass {
  /** The samples that are being completed. Reassign it; never mutate it. */
  private runs = $state.raw<{ sample: Details; completion: Promise<void> }[]>([]);

  private get completion(): Promise<void> | undefined {
    return this.runs.find(({ sample }) => sample === app.investigation?.details)?.completion;
  }

  get isRunning(): boolean {
    return this.completion !== undefined;
  }

  /** Resolves once the open job has its final tree. Never rejects. */
  async waitForCompletion(): Promise<void> {
    await this.completion;
  }

  /** The pass goes on if the user leaves the job, so that its session gets the whole tree. */
  start(investigation: Investigation): void {
    const { details: sample, logs } = investigation;
    if (!sample?.backtraceFilter || !logs || this.runs.some((run) => run.sample === sample)) return;
    const completion = this.complete({ ...investigation, logs, details: sample })
      .catch(showError)
      .finally(() => (this.runs = this.runs.filter((run) => run.sample !== sample)));
    this.runs = [...this.runs, { sample, completion }];
  }

  private async complete(
    job: Investigation & Required<Pick<Investigation, 'logs' | 'details'>>,
  ): Promise<void> {
    const savedTime = sessions.find(job.id)?.saved;
    // The verdict renders first.
    await yieldToEventLoop();
    const details = await completeBacktraces(engine.pool, job);
    const current = app.investigation;
    const isOpen = current?.details === job.details;
    const updated = { ...(isOpen ? current : job), details };
    if (isOpen) app.investigation = updated;
    // Meanwhile the session may have been deleted, or saved with other inputs.
    const session = sessions.find(job.id);
    if (job.inputFiles && session && (isOpen || session.saved === savedTime)) await saveJobSession(updated);
  }
}

export const backtracePass = new BacktracePass();
