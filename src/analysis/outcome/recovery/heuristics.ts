import type { Heuristic } from '../../heuristic.ts';
import type { JobModel } from '../../job.ts';
import { noteExitNoise } from './after-success.ts';
import { noteEarlierRuns } from './earlier-run.ts';
import { noteGoodRunMessages } from './good-run.ts';
import { noteHandledFaults } from './handled-fault.ts';
import { noteKnownNoise } from './known-noise.ts';
import { noteSurvivedErrors } from './progress-followed.ts';
import { noteQuotedText } from './quoted-text.ts';
import { noteRequestedShutdown } from './requested-shutdown.ts';
import { noteFailedSetupCommand } from './set-up-command.ts';
import { noteStartUpErrors } from './start-up-error.ts';
import { excludeUncheckedRecords } from './unchecked-record.ts';

/** They find the errors that the job survived. Those that judge fatal findings come before the last, which reads them. */
export const RECOVERY_HEURISTICS: Heuristic<JobModel>[] = [
  excludeUncheckedRecords,
  noteGoodRunMessages,
  noteEarlierRuns,
  noteKnownNoise,
  noteQuotedText,
  noteRequestedShutdown,
  noteFailedSetupCommand,
  noteHandledFaults,
  noteExitNoise,
  noteStartUpErrors,
  noteSurvivedErrors,
];
