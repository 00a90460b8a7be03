import { ASK_RECURRENCE } from '../advice/debugging.ts';
import { COMPARE_STACKS } from '../advice/launch.ts';
import { SAME_COLLECTIVES } from '../advice/nccl.ts';
import { defineRemedy, markAsFallback } from '../advice/remedy.ts';
import { LABEL_OUTPUT, buildJobRecordAdvice } from '../advice/scheduler.ts';
import type { CauseGuide } from '../rule.ts';

const ASK_SCHEDULER =
  'Ask the scheduler how the job ended. It knows of memory kills, time limits and failed nodes.';

const ASK_HOW_JOB_ENDED = defineRemedy(
  'job-record',
  ...buildJobRecordAdvice(ASK_SCHEDULER, 'ExitCode,Elapsed,MaxRSS,NodeList'),
  { text: `${ASK_SCHEDULER} The command is sacct -j in Slurm, qstat -xf in PBS and bhist -l in LSF.` },
).map((step) => ({ ...step, unless: { exitStatus: '*' } }));

/** Ways for a job to end that name no faulty part. */
export const OUTCOME_GUIDES = {
  none: {
    label: 'No failure',
    summary: 'Nothing in the log shows that the job failed, however alarming its warnings look.',
    advice: [
      ...markAsFallback(...ASK_HOW_JOB_ENDED, {
        text: "If results are missing, look in the job's other files: errors often go to a separate .err file or to one file a rank.",
      }),
    ],
  },
  unknown: {
    label: 'Cause not shown',
    summary:
      'The job failed, but the log holds only the consequences. The reason was printed elsewhere, or never.',
    advice: [
      ...ASK_HOW_JOB_ENDED,
      ...markAsFallback(
        {
          text: "Look for the first error in the job's other output: standard error from its first line, and the program's own log files, such as one for each rank.",
        },
        ...LABEL_OUTPUT,
      ),
    ],
  },
  hang: {
    label: 'Hang',
    summary:
      'The job stopped making progress. Usually the ranks wait for one that is stuck, dead or in another call.',
    advice: [
      ...COMPARE_STACKS,
      {
        ...SAME_COLLECTIVES,
        isFallback: true,
        text: 'Check that every rank makes the same collective calls in the same order, and that no rank skips one, leaves early or waits on a file. More time will not help.',
      },
      ...markAsFallback({
        ...ASK_RECURRENCE,
        text: 'Does it hang every time, and at the same point? If it hangs only on some nodes, or a minimal program hangs there too, the network or a file system is at fault.',
      }),
    ],
  },
  cancelled: {
    label: 'Cancelled',
    summary: 'A person or the scheduler ended the job from outside. The log shows no fault before that.',
    advice: [
      ...markAsFallback(
        {
          text: 'If you did not stop it yourself, check whether a workflow tool, a closed terminal, preemption or an administrator did. Then submit it again.',
        },
        ...buildJobRecordAdvice('See who ended the job, and when.', 'End,Elapsed'),
      ),
    ],
  },
} satisfies Record<string, CauseGuide>;
