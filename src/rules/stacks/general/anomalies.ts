/** Verdicts and remarks that follow from the numbers in a log. */
import { buildSchedulerAdvice } from '../../advice/scheduler.ts';
import { defineDerivedRule } from '../../derived-rule.ts';
import type { Advice, RulePack } from '../../rule.ts';

const ON_HOSTS = '[[ on {oddHosts}]]';
const WHERE = `[[ in rank {oddRank}]][[ in {oddRankCount} ranks]]${ON_HOSTS}`;
const FROM_STEP = '[[ from step {onsetStep|count}]]';
const DIVERGED = `The solution diverged${FROM_STEP}`;
const DIVERGENCE =
  '[[The value of "{label}" left its range for good.]][[ It went from {goodValue} to {lastValue}.]][[ The first NaN or Inf is on line {nanLine|count}.]]';
const GROWTH = '[[ from {firstBytes|size} to {lastBytes|size}]][[ from {firstValue} to {lastValue}]]';
const GROWTH_RATE = '[[ by {bytesPerStep|size} a step]][[ by {risePerStep} a step]]';
const STOPPED_AT = 'Stopped at step {step|count}[[ of {totalSteps|count}]][[, at {secondsPerStep} s a step]]';
const SOLVERS = ['courant', 'residual', 'energy', 'other'];

const NUMERICS: Advice[] = [
  {
    remedy: 'time-step',
    text: 'Restart from a checkpoint before the divergence[[ (the last good step is {lastGoodStep|count})]] with a smaller time step or stronger under-relaxation. If it then runs on, the step was past the stability (CFL) limit.',
    when: { quantity: SOLVERS },
  },
  {
    text: 'Write the fields at the last good step and find where the extreme values first appear. Check the mesh, the boundary conditions and the initial state there.',
    when: { quantity: SOLVERS },
  },
  {
    text: 'Resume from a checkpoint before the divergence[[ (the last good step is {lastGoodStep|count})]] with a lower learning rate, a longer warm-up or gradient clipping.',
    when: { quantity: 'loss' },
  },
  {
    text: 'Look at the batches just before the onset for bad samples. If you train in fp16, try bf16 or fp32, whose range is far wider.',
    when: { quantity: 'loss' },
  },
  { text: 'Discard the results and checkpoints written after the onset: they hold the diverged values.' },
  {
    text: 'Make the program stop at the first NaN or Inf, so that a diverged run does not use up its allocation.',
  },
];

const REQUEST_TEXT =
  'At this pace the whole run needs about {neededSeconds|duration}. Ask for {requestTime}, which leaves a margin.';

export default {
  stack: 'The numbers in the log',
  emitter: 'application',
  rules: [
    defineDerivedRule({ id: 'anomaly.divergence', title: `${DIVERGED}${WHERE}`, explanation: DIVERGENCE }),
    defineDerivedRule({
      id: 'anomaly.diverged',
      cause: 'app.error',
      title: `${DIVERGED}${WHERE}`,
      explanation: `${DIVERGENCE} The run has failed, whatever its exit status.`,
      unproved: 'Why it diverged.',
      advice: NUMERICS,
      replacesCauseAdvice: true,
    }),
    defineDerivedRule({
      id: 'anomaly.failure-after-divergence',
      headline: DIVERGED,
      title: `${DIVERGED}${WHERE}, before the failure`,
      explanation: `${DIVERGENCE} The failure most likely follows from these values, so a debugger would show only the symptom.`,
      advice: NUMERICS,
      replacesCauseAdvice: true,
    }),
    defineDerivedRule({
      id: 'anomaly.hang',
      cause: 'hang',
      title: `The job hung[[ after step {onsetStep|count}]][[, waiting for rank {oddRank}]][[, waiting for {oddRankCount} ranks]]${ON_HOSTS}`,
      explanation:
        'It had stopped making progress before it was ended, so more time would not have helped.[[ No step was printed for {silence|duration}.]]',
      unproved: 'Why it stopped: a deadlock, a blocked file system and a faulty node look alike.',
    }),
    defineDerivedRule({
      id: 'anomaly.stalled-process',
      title: `Output stopped first${WHERE}[[, at step {onsetStep|count}]]`,
      explanation:
        'Other ranks reached step {peerStep|count}. They wait for a rank that is behind at their next exchange.',
    }),
    defineDerivedRule({
      id: 'anomaly.silence',
      title: 'No step was printed in the last {silence|duration}',
      explanation: 'That is far longer than any earlier step took.',
    }),
    defineDerivedRule({
      id: 'anomaly.collective-lag',
      title: `The collectives are behind${WHERE}`,
      explanation:
        'The last one enqueued there is number {enqueued}; most ranks have enqueued number {peerEnqueued} and wait for it to complete.',
    }),
    defineDerivedRule({
      id: 'anomaly.odd-backtrace',
      title: `The backtrace differs${WHERE}`,
      explanation: 'It is in {frame}, while the other ranks wait in a communication call. Start there.',
    }),
    defineDerivedRule({
      id: 'anomaly.odd-message',
      title: `The last message differs${WHERE}`,
      explanation: 'All other ranks end on the same message, so this may be what they were waiting for.',
    }),
    defineDerivedRule({
      id: 'anomaly.memory-growth',
      title: `Memory grew${GROWTH_RATE}${WHERE}`,
      explanation: `It rose${GROWTH} without levelling off. A longer run may run out of memory.`,
    }),
    defineDerivedRule({
      id: 'anomaly.kill-after-growth',
      headline: `Memory had grown steadily${GROWTH_RATE}`,
      title: `Memory grew${GROWTH_RATE}${WHERE} until it ran out`,
      explanation: `It rose${GROWTH} without levelling off, as it does with a leak. More memory would only delay the failure.`,
      advice: [
        {
          remedy: 'find-leak',
          text: 'Look for a leak: something that each step allocates and never frees, such as a growing list, an MPI request or datatype, or a tensor kept with its graph. Run a few steps under a heap profiler.',
        },
      ],
    }),
    defineDerivedRule({
      id: 'anomaly.step-time-growth',
      title: `Steps took longer and longer${WHERE}`,
      explanation:
        'The time per step rose from {firstValue} s to {lastValue} s without levelling off. Look for work that accumulates, or for a growing load imbalance.',
    }),
    defineDerivedRule({
      id: 'anomaly.slow-process',
      title: `Steps took {factor} times as long${WHERE}`,
      explanation:
        'The other ranks wait for the slowest. If the same host is slow in another job, report it; if the same rank is slow on another host, its share of the work is too large.',
    }),
    defineDerivedRule({
      id: 'anomaly.slow-phase',
      title: `Steps took {factor} times as long${FROM_STEP}`,
      explanation:
        'The time per step rose[[ from {firstValue} s to {lastValue} s]] and stayed there. Check whether the program changed phase, or a node, the network or the file system became slow.',
    }),
    defineDerivedRule({
      id: 'progress.stopped-at',
      headline: `${STOPPED_AT}[[, with a checkpoint at step {checkpointStep|count}]]`,
      title: STOPPED_AT,
      explanation:
        'That is the last step in the log.[[ Line {checkpointLine|count} names the last checkpoint.]][[ It holds step {checkpointStep|count}.]][[ Its name is {path}.]]',
      advice: [
        ...buildSchedulerAdvice(REQUEST_TEXT, {
          slurm: 'sbatch --time={requestTime} job.sh',
          pbs: 'qsub -l walltime={requestTime} job.sh',
          lsf: 'bsub -W {requestHoursMinutes} < job.sh',
          sge: 'qsub -l h_rt={requestTime} job.sh',
          flux: 'flux batch --time-limit={requestMinutes} job.sh',
        }),
        { text: REQUEST_TEXT, when: { scheduler: '?' } },
      ]
        .map((step): Advice => ({
          ...step,
          remedy: 'request-time',
          when: { ...step.when, requestTime: '*' },
        }))
        .concat({
          remedy: 'checkpoint',
          text: 'To keep the work done so far, resume from the last checkpoint[[ of step {checkpointStep|count}]][[, {path}]].',
          when: { checkpointLine: '*' },
        }),
    }),
    defineDerivedRule({
      id: 'progress.short-of-total',
      cause: 'unknown',
      title: 'The log stops at step {step|count} of {totalSteps|count}, with no error',
      explanation:
        'The program had not finished. It may still be running, or it was killed and the message went to another file.',
      unproved: 'That the job has ended.',
    }),
  ],
} satisfies RulePack;
