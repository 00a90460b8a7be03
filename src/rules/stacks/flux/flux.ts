/** Flux: job exceptions, and the messages of its job shell. */
import { AFTER_A_KILL } from '../../advice/scheduler.ts';
import type { Advice, RulePack } from '../../rule.ts';

/** As `flux job attach` prints an exception, and as `flux job eventlog` does in text and in JSON. */
const buildExceptionPattern = (type: string): string =>
  `exception(?: (?:\\S+ )?type="?${type}"? severity=0|","context":\\{"type":"${type}","severity":0)`;
const FIRST_TASK = 'task rank %{rank} on host %{host} (?:exited|failed)';
const EVENTLOG: Advice = {
  text: "Read the job's events, in the order in which they happened.",
  command: 'flux job eventlog -H {jobId}',
};
const ENDED = { role: 'origin', fatal: true, blame: 'nobody' } as const;

export default {
  stack: 'Flux',
  emitter: 'launcher',
  implies: { scheduler: 'flux' },
  rules: [
    {
      ...ENDED,
      id: 'flux.time-limit',
      emitter: 'scheduler',
      cause: 'limit.time',
      match: [buildExceptionPattern('timeout'), 'resource allocation expired'],
      tier: 'crash',
      confidence: 'certain',
      explains: AFTER_A_KILL,
      title: 'The job reached its time limit',
      explanation:
        'Flux ends a job when the time set by -t is used up, or when the allocation around it ends.',
      examples: ['600.012s: job.exception type=timeout severity=0 resource allocation expired'],
    },
    {
      ...ENDED,
      id: 'flux.cancelled',
      emitter: 'scheduler',
      cause: 'cancelled',
      match: [buildExceptionPattern('(?:cancel|preempt)')],
      tier: 'crash',
      priority: -5,
      explains: ['launch.daemon-lost', 'flux.tasks-ended'],
      title: 'The job was cancelled',
      explanation:
        'Someone ran flux cancel or pressed Ctrl-C. Flux may print this at the top of the output although it came last.',
      unproved: 'The log does not say why, or whether the job was stuck by then.',
      examples: ['84.310s: job.exception f3Kq9Zb type=cancel severity=0 interrupted by ctrl-C'],
    },
    {
      ...ENDED,
      id: 'flux.unsatisfiable',
      cause: 'launch.resources',
      match: [buildExceptionPattern('alloc'), 'unsatisfiable request'],
      tier: 'root-cause',
      confidence: 'certain',
      title: 'Flux can never meet the request',
      explanation:
        'The job asks for more nodes, cores or GPUs than this Flux instance has. Flux counts whole cores, not hardware threads.',
      examples: ['0.021s: job.exception type=alloc severity=0 unsatisfiable request'],
    },
    {
      ...ENDED,
      id: 'flux.start-failed',
      cause: 'env.executable',
      match: ['task \\d+(?: \\(host \\S+\\))?: start failed: %{program:filename}: %{message}'],
      tier: 'root-cause',
      priority: 1,
      confidence: 'certain',
      implies: { launcher: 'flux' },
      title: 'Flux could not run {program}: {message}',
      explanation: 'On the node, the program is missing or cannot be run.',
      examples: [
        '0.093s: flux-shell[1]: FATAL: task 4 (host cn042): start failed: solver: No such file or directory',
      ],
    },
    {
      ...ENDED,
      id: 'flux.node-failure',
      emitter: 'scheduler',
      cause: 'node.failure',
      match: ['node failure on %{host} \\((?:shell )?rank \\d+\\)'],
      // Only severity 0 ends the job; Flux reports a rank that is not critical in the same words.
      unless: 'severity"?[=:][1-7]',
      tier: 'root-cause',
      priority: 2,
      confidence: 'certain',
      blame: 'host',
      explains: AFTER_A_KILL,
      title: 'Node {host} failed while the job ran',
      explanation:
        "Flux lost its broker on the node. The rank in this line counts Flux's brokers or shells, not MPI ranks.",
      unproved: 'The node may be up, with only its broker killed.',
      counterExamples: [
        '12.345s: job.exception type=node-failure severity=2 node failure on cn018 (shell rank 3)',
      ],
      examples: ['84.310s: job.exception type=node-failure severity=0 node failure on cn042 (shell rank 3)'],
    },
    {
      ...ENDED,
      id: 'flux.shell-lost',
      cause: 'launch.daemon-lost',
      match: [
        'lost contact with job shell on (?:broker )?%{host}',
        'shell rank \\d+ (?:\\(on|on host) %{host}\\)?:? (?:Killed|exited|failed)',
      ],
      tier: 'wrapper',
      blame: 'host',
      title: 'Flux lost its job shell on {host}',
      explanation:
        "The shell starts and watches the job's tasks on one node. It was killed, or the node dropped out.",
      advice: [EVENTLOG],
      examples: [
        '84.310s: job.exception type=exec severity=0 lost contact with job shell on broker cn042 (rank 3)',
        '84.310s: flux-shell[0]: FATAL: doom: shell rank 3 on host cn042 exited and exit-timeout=30s has expired',
      ],
    },
    {
      ...ENDED,
      id: 'flux.out-of-memory',
      emitter: 'scheduler',
      cause: 'memory.host',
      match: ['Memory cgroup out of memory: killed \\d+ tasks? on %{host}'],
      tier: 'root-cause',
      priority: 3,
      confidence: 'certain',
      blame: 'host',
      explains: AFTER_A_KILL,
      title: 'A task on {host} was killed for lack of memory',
      explanation: 'The job reached the memory that it may use on the node, and the kernel killed a task.',
      examples: ['84.310s: flux-shell[3]: ERROR: oom: Memory cgroup out of memory: killed 1 task on cn042.'],
    },
    {
      ...ENDED,
      id: 'flux.first-task-signal',
      cause: 'unknown',
      match: [`${FIRST_TASK} \\((?:Exit %{status}|(?<signal>[A-Z][^)]{3,30}))\\) and exit-`],
      ending: 'exit',
      blame: 'process',
      implies: { launcher: 'flux' },
      title: '{who} ended first',
      explanation: 'Flux names the first task that ended, and how, before it stops the rest.',
      examples: [
        '34.310s: flux-shell[0]: FATAL: task-exit: solver: task rank 17 on host cn042 exited (Segmentation fault) and exit-timeout=30s has expired',
      ],
    },
    {
      ...ENDED,
      id: 'flux.first-task',
      cause: 'unknown',
      match: [
        `(?:task )?rank %{rank} (?:on host %{host} )?(?:exited|failed) and exit-(?:timeout|on-error)`,
        '\\d+s timeout after first task exit',
      ],
      unless: 'shell rank',
      tier: 'weak',
      priority: -2,
      marks: 'abort',
      blame: 'process',
      implies: { launcher: 'flux' },
      title: '{who} ended before the others, so Flux stopped the job',
      explanation:
        'By default Flux ends a job 30 seconds after its first task exits, even if that task succeeded.',
      advice: [
        {
          text: 'Read the last lines that this task printed.',
          command: 'flux job attach --label-io {jobId}',
        },
        {
          text: 'If tasks are meant to end at different times, give flux run the option -o exit-timeout=none.',
        },
      ],
      examples: [
        '34.310s: job.exception type=exec severity=0 solver: task rank 17 on host cn042 exited and exit-timeout=30s has expired',
        '34.310s: flux-shell[0]: FATAL: doom: 30s timeout after first task exit',
      ],
    },
    {
      ...ENDED,
      id: 'flux.tasks-ended',
      cause: 'unknown',
      match: [
        'task\\(s\\) exited with exit code %{status}',
        'task\\(s\\) (?<signal>Segmentation fault|Aborted|Bus error|Killed|Illegal instruction|Floating.point exception)',
      ],
      ending: 'exit',
      implies: { launcher: 'flux' },
      title: "The job's tasks ended with an error",
      explanation: 'Flux reports the highest status of all tasks, and names none of them.',
      examples: ['flux-job: task(s) exited with exit code 1', 'flux-job: task(s) Segmentation fault'],
    },
    {
      ...ENDED,
      id: 'flux.pmi',
      cause: 'launch.pmi',
      match: ['PMI-1 wire protocol error'],
      tier: 'specific-fault',
      title: "Flux's PMI server could not read a request",
      explanation: 'The MPI library speaks another kind of PMI than the job shell offers.',
      advice: [
        {
          text: 'Choose the kind that the MPI needs: -o pmi=pmix for Open MPI 5, which needs the flux-pmix plug-in, or -o pmi=simple for MPICH.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['0.310s: flux-shell[0]: FATAL: pmi-simple: PMI-1 wire protocol error'],
    },
    {
      id: 'flux.exception',
      role: 'knock-on',
      match: [
        buildExceptionPattern('(?:exec|prolog|epilog|scheduler-restart)'),
        'flux-job: task\\(s\\) (?:Terminated|Hangup|Interrupt|Alarm clock|Unknown signal)',
      ],
      title: 'Flux ended the job',
      explanation: 'An exception of severity 0 makes Flux stop every task.',
      advice: [EVENTLOG],
      examples: [
        '4.310s: job.exception type=exec severity=0 MPI_Abort: aborted',
        'flux-job: task(s) Terminated',
      ],
    },
    {
      ...ENDED,
      id: 'flux.tmpdir-failed',
      cause: 'storage.io',
      match: ['tmpdir: error creating (?<variable>TMPDIR|FLUX_JOB_TMPDIR)'],
      tier: 'specific-fault',
      title: 'Flux could not create the directory {variable}',
      explanation: 'The job shell creates it on each node before the tasks start.',
      advice: [
        {
          text: 'Set TMPDIR to a directory that exists and is writable on every compute node.',
          command: 'export TMPDIR=/tmp',
        },
      ],
      examples: ['0.061s: flux-shell[1]: FATAL: tmpdir: error creating FLUX_JOB_TMPDIR: Permission denied'],
    },
    {
      ...ENDED,
      id: 'flux.service-lost',
      cause: 'launch.daemon-lost',
      match: ['FATAL: [\\w.-]+: flux_\\w+: (?:Function not implemented|No route to host)'],
      tier: 'weak',
      priority: 2,
      confidence: 'possible',
      title: 'The job shell lost a Flux service',
      explanation:
        'A request found no service to answer it, as happens when a broker stops while the job runs.',
      advice: [EVENTLOG],
      examples: ['flux-shell[2]: FATAL: output: flux_kvs_commit: Function not implemented'],
    },
    {
      id: 'flux.job-number',
      role: 'context',
      match: ['job\\.exception (?<jobId>[fƒ]\\w+) type=', 'FLUX_JOB_ID=(?<jobId>[fƒ]\\w+)'],
      title: 'Flux job {jobId}',
      explanation: 'The id by which flux jobs and the help desk can look the job up.',
      examples: ['84.310s: job.exception f3Kq9Zb type=cancel severity=0', 'FLUX_JOB_ID=f3Kq9Zb'],
    },
    {
      id: 'flux.completed',
      emitter: 'scheduler',
      role: 'context',
      match: [
        '"name":"(?:complete|finish)","context":\\{"status":(?<exitStatus>0)\\}',
        '\\d (?:complete|finish) status=(?<exitStatus>0)\\b',
      ],
      marks: 'success',
      title: 'Flux recorded that all tasks ended well',
      explanation: "The job's event log holds the highest status of its tasks.",
      examples: [
        '{"timestamp":1740910500.25,"name":"complete","context":{"status":0}}',
        '1740910500.250113 finish status=0',
      ],
    },
    {
      id: 'flux.failed',
      emitter: 'scheduler',
      role: 'knock-on',
      match: [
        '"name":"(?:complete|finish)","context":\\{"status":[1-9]',
        '\\d (?:complete|finish) status=[1-9]',
      ],
      marks: 'end',
      title: 'Flux recorded that a task failed',
      explanation: 'The status in the event log is 256 times the exit status, or the number of a signal.',
      examples: [
        '{"timestamp":1740910500.25,"name":"complete","context":{"status":256}}',
        '1740910500.250113 finish status=256',
      ],
    },
  ],
} satisfies RulePack;
