/** The text of a diagnosis's reasoning. */
import type { Effect, Reason, StepKind } from '../model/vocabulary.ts';

export const STEP_LABELS: Record<StepKind, string> = {
  'start-up': 'Start-up',
  launch: 'Parallel step',
  command: 'Command',
  teardown: 'The scheduler’s record',
};

export const EFFECT_LABELS: Record<Effect, string> = {
  cause: 'Cause',
  alternative: 'Runner-up',
  consequence: 'Consequence',
  note: 'Survived',
};

export const REASON_TEXTS: Record<Reason, string> = {
  strongest: 'It is the most specific message about the first step that failed.',
  'abort-reason': 'It is the last error that the program printed before it stopped itself.',
  weaker: 'It belongs to the failure, but tells less than the verdict’s message.',
  'in-good-run': 'The good run printed it too.',
  'earlier-run': 'It belongs to an earlier run, and the job started again after it.',
  'known-noise': 'It is part of a message that is known to be harmless.',
  quoted: 'It stands inside a sentence that the program printed, and the program went on.',
  handled: 'No process died with it, and the job went on.',
  'requested-shutdown': 'It came after the program had been asked to shut down.',
  'after-success': 'The program reached its end, and no process was reported dead.',
  'failed-set-up-command': 'A command failed before the program started, and the program ran all the same.',
  'start-up': 'The shell went on after it, and the program started.',
  'progress-followed': 'The job went on working after it.',
  'later-command': 'It comes from a command that ran after the failure.',
  'later-step': 'An earlier step had already failed.',
  explained: 'Another message in the log accounts for it.',
  victim: 'Another process had already died, which its peers see as this error.',
  teardown: 'The job was already being ended from outside.',
  'after-abort': 'The same ranks had already aborted.',
  'after-failure': 'It was printed after the first sign of the failure.',
  'ended-after-failure': 'A process had already failed when the job was ended.',
  'unchecked-record': 'Nothing ties this record to this job.',
};
