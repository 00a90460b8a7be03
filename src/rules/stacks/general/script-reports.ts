/** What job scripts and programs commonly print about their own failure. */
import type { RulePack } from '../../rule.ts';

const buildStatusPatterns = (status: string): string[] => [
  `(?i)\\b(?:exited|finished|ended|terminated|completed|failed) with (?:non-?zero )?(?:exit |return |error )?(?:code|status):? ${status}(?:$|[ ,;)!]|\\.(?:$| ))`,
  `(?i)^\\W{0,4}(?:[\\w./-]{1,40} ){0,2}(?:exit|return)[ _]?(?:code|status)(?: is| was)? ?[:=]? ?${status}\\W{0,4}$`,
];
const NO_FAILURE = '(?i)warn|expect|ignor|retry|\\bif\\b|\\bmeans\\b|\\bhttp|\\bdebug\\b';
const SUBJECT = '(?:run|job|simulation|model|program|calculation|training|solver|application|execution)';

export default {
  stack: 'Any program',
  emitter: 'application',
  rules: [
    {
      id: 'general.reported-signal',
      role: 'origin',
      cause: 'unknown',
      // The shell's statuses for a command that could not start, or that a fault signal or SIGKILL ended.
      match: buildStatusPatterns('(?<status>12[67]|13[24-79])'),
      unless: NO_FAILURE,
      ending: 'exit',
      blame: 'nobody',
      confidence: 'likely',
      title: 'A command ended with status {status}',
      explanation: 'The job script reports the exit status of a command that it ran.',
      examples: ['solver exited with code 139', 'mpirun exit status = 134'],
    },
    {
      id: 'general.reported-status',
      role: 'knock-on',
      match: buildStatusPatterns('(?<code>[1-9]\\d?|1[014-9]\\d|12[0-589]|13[0138]|2[0-5]\\d)'),
      unless: NO_FAILURE,
      title: 'A command ended with status {code}',
      explanation: 'The job script reports the exit status of a command that it ran, and no reason.',
      examples: ['Return code: 1', 'post.py failed with exit code 2.'],
      counterExamples: ['solver exited with code 0', 'Request failed with status 404', 'Exit code: 0'],
    },
    {
      id: 'general.reported-failure',
      role: 'origin',
      cause: 'app.error',
      match: [
        `(?i)(?<message>\\b${SUBJECT} (?:did not|failed to) (?:complete|finish)\\b.{0,120})`,
        `(?i)^\\W{0,8}(?<message>(?:the )?(?:\\w{1,20} )?${SUBJECT} (?:has )?(?:failed|crashed|aborted))\\W{0,8}$`,
      ],
      unless: '(?i)warn|\\bif\\b|\\bwhen\\b|previous|\\blast\\b',
      tier: 'weak',
      priority: -8,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'The job reports that its run failed',
      explanation: 'The job script or the program says so without a reason.',
      unproved: 'Why it failed. The program may have written that to a file of its own.',
      examples: ['*** Model run did not complete successfully ***', 'Simulation FAILED!'],
      counterExamples: ['The previous run did not finish, restarting'],
    },
  ],
} satisfies RulePack;
