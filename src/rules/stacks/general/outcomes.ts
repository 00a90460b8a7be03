/** Verdicts and remarks that follow from the log as a whole, and from no single message. */
import { READ_OWN_MESSAGE } from '../../advice/debugging.ts';
import { defineDerivedRule } from '../../derived-rule.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'The log as a whole',
  emitter: 'application',
  rules: [
    defineDerivedRule({
      id: 'general.finished',
      cause: 'none',
      title: 'No failure found: the job ran to its end',
      explanation: 'The log shows a normal end, and no message that is only printed when a process dies.',
      advice: [
        {
          text: "Nothing needs to be changed. If results are missing, look in the job's other files: errors often go to a separate .err file.",
        },
      ],
      unproved: 'That the results are right.',
    }),
    defineDerivedRule({
      id: 'general.script-ended',
      cause: 'none',
      title: 'No failure found: the job reached its closing lines',
      explanation:
        'Nothing here shows that a process died. A script goes on after a failed step, though, unless it is told not to.',
      unproved: 'That the program itself finished. Its errors may have gone to another file.',
    }),
    defineDerivedRule({
      id: 'general.several-runs',
      title: 'The log seems to hold several runs',
      explanation:
        'The launcher reports a failure more than once, with ordinary output in between. The verdict is about the first; to judge one run, open its lines alone.',
    }),
    defineDerivedRule({
      id: 'general.no-failure',
      cause: 'none',
      title: 'No failure found, but no sign of a normal end either',
      explanation:
        'Nothing here shows that a process died. If the program should have printed more, the log just stops: the job may have been killed without a word.',
      unproved: 'That the job finished. It may still run, hang, or have sent its error to another file.',
    }),
    defineDerivedRule({
      id: 'general.only-warnings',
      cause: 'none',
      title: 'No failure found, only harmless warnings',
      explanation:
        'Healthy jobs print these warnings too, and nothing else in the log shows a failure. If the job did fail, the reason is in another part of its output.',
      unproved: 'How the job ended.',
    }),
    defineDerivedRule({
      id: 'general.end-missing',
      cause: 'unknown',
      title: 'The program stopped before its end, without an error in this log',
      explanation:
        'This program prints a closing message when it finishes, and that is missing. It was killed from outside, its error went to another file, or it is still running.',
      unproved: 'Why it stopped. A time limit is the commonest reason.',
    }),
    defineDerivedRule({
      id: 'general.output-cut',
      cause: 'unknown',
      title: 'The output stops in the middle of a line',
      explanation:
        'The file ends exactly at the end of an output buffer, so the program never wrote the rest. It was killed, or it is still running.',
      unproved: 'Why it stopped.',
    }),
    defineDerivedRule({
      id: 'general.closing-backtrace',
      cause: 'unknown',
      title: 'The log ends in a backtrace',
      explanation: 'A program prints one when it crashes or aborts. The reason usually stands just above it.',
    }),
    defineDerivedRule({
      id: 'general.only-script',
      cause: 'none',
      title: 'This is a job script, not the output of a job',
      explanation: 'A script says what to run. Only the files that the job wrote show how it ended.',
      advice: [
        {
          text: 'Open the files that the script’s -o and -e options name. By default they are in the directory where you submitted the job: slurm-123.out (Slurm), or NAME.o123 and NAME.e123 (PBS, Grid Engine). You can add the script to them.',
        },
      ],
      replacesCauseAdvice: true,
    }),
    defineDerivedRule({
      id: 'general.only-source',
      cause: 'none',
      title: 'This is source code, not the output of a job',
      explanation:
        'Its error messages are only strings. The files that the job wrote show which were printed.',
      advice: [
        { text: 'Open the job’s standard output and standard error, such as slurm-123.out or NAME.e123.' },
      ],
      replacesCauseAdvice: true,
    }),
    defineDerivedRule({
      id: 'general.not-all-read',
      cause: 'unknown',
      title: 'No failure in the part that could be read',
      explanation: 'Some of the input could not be read, and a job’s error usually stands at the end.',
      advice: [{ text: 'Copy the log again, once the job has ended, and open the whole of it.' }],
      replacesCauseAdvice: true,
    }),
    defineDerivedRule({
      id: 'general.closing-complaint',
      cause: 'app.error',
      title: 'The log ends with an error message[[: {firstEvidence}]]',
      advice: [READ_OWN_MESSAGE],
      explanation: 'Nothing follows the message, so it may be why the job stopped.',
      unproved: 'That the job failed at all.',
    }),
    defineDerivedRule({
      id: 'general.only-consequences',
      cause: 'unknown',
      title: 'The job failed, but the log shows only the consequences',
      explanation:
        'The messages come from processes that lost a peer or were told to stop. What failed first printed nothing in this log.',
      unproved: 'What failed first, and where. The processes that report are usually not at fault.',
    }),
    defineDerivedRule({
      id: 'general.idle-until-limit',
      cause: 'hang',
      title: 'The job sat idle until its time ran out',
      explanation:
        'It used almost no CPU time before the limit ended it, so more time would not have helped.',
    }),
    defineDerivedRule({
      id: 'general.absent-rank',
      title: '{who} alone is missing from the reports',
      explanation: 'Every other rank timed out while waiting, or was killed by the launcher.',
    }),
    defineDerivedRule({
      id: 'general.low-cpu',
      title: 'Only {cpuTime|duration} of CPU time in {elapsed|duration}[[ on {cpus} CPUs]]',
      explanation: 'That suggests that the program never ran.',
      unproved:
        'Ranks that were started through ssh can escape the scheduler’s accounting, so low CPU time is only a hint.',
    }),
    defineDerivedRule({
      id: 'general.silence',
      title: 'Nothing was printed in the last {silence|duration} before the kill',
      explanation: 'A job that falls silent has usually hung. Find out why before you ask for more time.',
    }),
    defineDerivedRule({
      id: 'general.busy-to-the-end',
      title: 'The job was still printing {silence|duration} before the kill',
      explanation: 'So it was slow, or its limit too short, and it had not hung.',
    }),
    defineDerivedRule({
      id: 'general.slow-or-hung',
      title: 'Slow and hung cannot be told apart',
      explanation:
        'The output has no time stamps. Compare when the output files were last written with when the job ended.',
    }),
    defineDerivedRule({
      id: 'general.later-success',
      title: 'A sign of success follows the failure',
      explanation:
        'The log may hold several runs or steps, of which a later one went well, or the script went on regardless.',
    }),
    defineDerivedRule({
      id: 'general.earlier-success',
      title: 'An earlier run or step in this log ended well',
      explanation: 'The verdict is about what came after it.',
    }),
    defineDerivedRule({
      id: 'general.all-alike',
      title: '{count|count} processes report the same error',
      explanation: 'The fault lies in what they share, so no single rank or host is blamed.',
    }),
    defineDerivedRule({
      id: 'general.repeated',
      title: 'The same error is printed {count|count} times',
      explanation: 'It names no process, so no single rank or host is blamed.',
    }),
    defineDerivedRule({
      id: 'general.discounted',
      title: 'Messages that the good run also printed were discounted ({count})',
      explanation: 'They did not stop that run, so they count for less here.',
    }),
  ],
} satisfies RulePack;
