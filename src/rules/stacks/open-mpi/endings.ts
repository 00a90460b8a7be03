/** How Open MPI reports the end of a process or a job. */
import { LABEL_OUTPUT } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

/** A process name up to its rank: `[[family,job],` under ORTE, `[namespace@job,` under PRRTE. */
const NAME = '\\[(?:\\[\\d+,\\d+\\]|\\S+@\\d+),';

export default {
  stack: 'Open MPI',
  emitter: 'launcher',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.exited-on-signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        'noticed that (?:process|job) rank %{rank} with PID (?:0|%{pid}) on node %{host} exited on signal (?:10 \\()?(?<signal>Bus error|\\d+)',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with {signal|signal}',
      explanation: 'mpirun names the first process that it saw die, and then kills the rest.',
      examples: [
        'mpirun noticed that process rank 12 with PID 0 on node cn042 exited on signal 9 (Killed).',
        'mpirun noticed that job rank 0 with PID 3310 on node cn001 exited on signal 11 (Segmentation fault).',
      ],
    },
    {
      id: 'open-mpi.signal',
      role: 'origin',
      cause: 'unknown',
      // macOS numbers SIGBUS 10.
      match: [
        'Signal: (?<signal>Bus error): 10 ',
        'Signal: (?:Segmentation fault|Aborted|Abort trap|Bus error|Floating[ -]point exception|Illegal instruction|Terminated)(?:: (?:\\d|1[1-9]))? \\(%{signal}\\)',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} received {signal|signal}',
      explanation:
        'Open MPI catches the signal and prints a backtrace. That does not mean that Open MPI caused it.',
      examples: [
        '[mac:811] Signal: Bus error: 10 (10)',
        '[cn042:8812] *** Process received signal ***\n[cn042:8812] Signal: Segmentation fault (11)',
      ],
    },
    {
      id: 'open-mpi.old-signal',
      role: 'origin',
      cause: 'unknown',
      match: ['Signal:%{signal} info\\.si_errno:'],
      fatal: true,
      ending: 'exit',
      title: '{who} received {signal|signal}',
      explanation:
        'Open MPI catches the signal and prints a backtrace. That does not mean that Open MPI caused it.',
      examples: ['Signal:11 info.si_errno:0(Success) si_code:1(SEGV_MAPERR)'],
    },
    {
      id: 'open-mpi.non-zero-exit',
      role: 'origin',
      cause: 'unknown',
      match: [
        `(?:exited with non-zero status,? thus causing the job to be terminated\\. The first process to do so was: )?Process name: ${NAME}%{rank}\\] Exit code: %{status}`,
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with status {status}',
      explanation: 'mpirun ends the whole job as soon as one process exits with a status other than 0.',
      unproved: 'The process named is the first that mpirun noticed, which may be one that lost a peer.',
      examples: [
        'mpirun detected that one or more processes exited with non-zero status, thus causing\nthe job to be terminated. The first process to do so was:\n\n  Process name: [[4410,1],6]\n  Exit code:    2',
        '   Process name: [prterun-cn001-812@1,3]\n   Exit code:    127',
      ],
    },
    {
      id: 'open-mpi.abort',
      role: 'origin',
      cause: 'app.error',
      match: [
        'MPI_ABORT (?:was )?invoked on rank %{rank} in communicator MPI_COMM_WORLD(?:(?: Proc: \\S+ Errorcode:| with errorcode) %{code:int})?',
      ],
      tier: 'wrapper',
      fatal: true,
      marks: 'abort',
      unless: '[Ee]rrorcode:? (?:59|501\\d\\d059)\\b',
      title: '{who} stopped the job with MPI_Abort[[, code {code}]]',
      explanation:
        'The program chose to stop. Open MPI only carried that out: the reason is in what the program printed or logged just before.',
      advice: [
        {
          text: "Find the reason in what the program printed before it called MPI_Abort, or in its own log file[[ for rank {rank}]], and correct what it names. The error code means whatever the program's authors chose.",
        },
        ...LABEL_OUTPUT,
      ],
      examples: [
        'MPI_ABORT was invoked on rank 5 in communicator MPI_COMM_WORLD\nwith errorcode 1.',
        '[cn003:2201] MPI_ABORT invoked on rank 2 in communicator MPI_COMM_WORLD with errorcode 1',
      ],
    },
    {
      id: 'open-mpi.shmem-abort',
      role: 'origin',
      cause: 'app.error',
      match: ['SHMEM_ABORT was invoked on rank %{rank} \\(pid %{pid}, host=%{host}\\)'],
      tier: 'wrapper',
      fatal: true,
      marks: 'abort',
      title: '{who} stopped the OpenSHMEM job',
      explanation:
        'The program or the library chose to stop, and the reason is in what it printed just before.',
      examples: ['SHMEM_ABORT was invoked on rank 2 (pid 4410, host=cn002) with errorcode -1.'],
    },
    {
      id: 'open-mpi.abort-in-communicator',
      role: 'origin',
      cause: 'app.error',
      // The rank counts within that communicator. Only a copy of MPI_COMM_WORLD numbers its ranks alike.
      match: [
        'MPI_ABORT (?:was )?invoked on rank %{member:int} in communicator (?:MPI.COMMUNICATOR|MPI_COMM_SELF|<Unknown>|[^M ])(?:.{0,40} Proc:)?',
      ],
      unless: 'DUP FROM 0|Proc:',
      tier: 'wrapper',
      priority: -1,
      fatal: true,
      blame: 'nobody',
      marks: 'abort',
      title: 'The program stopped the job with MPI_Abort',
      explanation: 'The program chose to stop, and its reason is in what it printed or logged just before.',
      unproved:
        'Which rank it was: the number printed counts within another communicator than MPI_COMM_WORLD.',
      examples: [
        'MPI_ABORT was invoked on rank 0 in communicator MPI COMMUNICATOR 4 SPLIT FROM 0\nwith errorcode 1.',
      ],
      counterExamples: ['MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD\nwith errorcode 1.'],
    },
    {
      id: 'open-mpi.abort-in-world-copy',
      role: 'origin',
      cause: 'app.error',
      match: [
        'MPI_ABORT was invoked on rank %{rank} in communicator MPI.COMMUNICATOR \\d+ DUP FROM 0',
        'MPI_ABORT was invoked on rank \\d+ in communicator .{1,64} Proc: \\[(?:\\[\\d+,\\d+\\]|\\S+@\\d+),%{rank}\\]',
      ],
      tier: 'wrapper',
      fatal: true,
      marks: 'abort',
      unless: 'MPI_COMM_WORLD',
      title: '{who} stopped the job with MPI_Abort',
      explanation: 'The program chose to stop, and its reason is in what it printed or logged just before.',
      examples: [
        'MPI_ABORT was invoked on rank 7 in communicator MPI COMMUNICATOR 3 DUP FROM 0\nwith errorcode 1001.',
        'MPI_ABORT was invoked on rank 0 in communicator MPI COMM 5 SPLIT FROM 0\n  Proc: [[712,1],2]\n  Errorcode: 5',
      ],
    },
    {
      id: 'open-mpi.exit-without-finalize',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'has exited due to process rank %{rank} with PID (?:0|%{pid}) on node %{host} exiting (?:improperly|without calling)',
        'has exited due to a process exiting without calling',
      ],
      tier: 'wrapper',
      priority: -5,
      fatal: true,
      marks: 'abort',
      title: '{who} left without calling MPI_Finalize',
      explanation:
        'A process ended while MPI was still active. Often the program met an error of its own and left with exit or STOP.',
      unproved: 'Which of the reasons that mpirun lists applies. The list is always printed.',
      advice: [
        { text: 'Read what the program printed last, and its own log: an error there is the real reason.' },
        {
          text: 'Make every path out of the program call MPI_Finalize, or MPI_Abort on an error. Check too that the program was built with MPI.',
        },
      ],
      examples: [
        'mpirun has exited due to process rank 3 with PID 7120 on\nnode cn007 exiting improperly. There are three reasons this could occur:',
        'mpirun has exited due to a process exiting without calling "finalize"',
      ],
    },
    {
      id: 'open-mpi.called-abort',
      role: 'knock-on',
      match: [
        'has exited due to process rank %{rank} with PID (?:0|%{pid}) on node %{host} calling .{1,6}abort',
      ],
      title: 'The launcher saw a process abort',
      explanation: 'The rank named may be a victim: Open MPI 5 also aborts a rank whose peer has died.',
      examples: [
        'prterun has exited due to process rank 1 with PID 0 on node cn001 calling\n"abort". This may have caused other processes in the application to be',
      ],
    },
    {
      id: 'open-mpi.timeout',
      role: 'origin',
      cause: 'limit.time',
      match: [
        'The user-provided time limit for job execution has been reached:?(?: (?:MPIEXEC_TIMEOUT|Timeout): %{seconds:int})?',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpirun ended the job at its own time limit[[ of {seconds|duration}]]',
      explanation:
        'A time-out was set with --timeout or MPIEXEC_TIMEOUT, apart from any limit of the scheduler.',
      unproved: 'Whether the program was slow or hung.',
      advice: [
        {
          text: 'See where each rank is when the time runs out; this needs gstack on the nodes. If they still make progress, raise --timeout or MPIEXEC_TIMEOUT.',
          command: 'mpirun --timeout {seconds} --get-stack-traces {program}',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'The user-provided time limit for job execution has been reached:\n\n  Timeout: 300 seconds',
      ],
    },
    {
      id: 'open-mpi.interrupted',
      role: 'origin',
      cause: 'cancelled',
      match: [
        '(?:mpirun|mpiexec|orterun): killing job\\.\\.\\.',
        '[Aa]bort is (?:already )?in progress\\.\\.\\. ?hit ctrl-c again',
      ],
      tier: 'weak',
      priority: -2,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'mpirun was told to stop the job',
      explanation:
        'mpirun received an interrupt or a termination signal from outside: Ctrl-C, kill, or the scheduler.',
      unproved: 'Who sent the signal, and whether the job had hung before.',
      examples: [
        'mpirun: killing job...',
        'Abort is in progress...hit ctrl-c again within 5 seconds to forcibly terminate',
      ],
    },
    {
      id: 'open-mpi.job-aborted',
      role: 'teardown',
      match: [
        'terminated normally, (?:but )?\\d+ process(?:es)? returned',
        'Per user-direction, the job has been aborted',
        'error message you will receive is this one',
        'detected that one or more processes exited with non-zero status',
        'noticed that the job aborted(?: by signal)?, but has no info',
        '\\d+ (?:additional|total) process(?:es)? (?:aborted|killed|failed to start)',
        'invoking MPI_ABORT causes Open MPI to kill all',
        'MPI_ERRORS_ARE_FATAL(?: \\((?:processes in this|your MPI job|goodbye)|: your MPI job)',
        'not able to guarantee that all other processes were killed',
        'is aborting at a time when it cannot guarantee',
        'was unable to cleanly terminate the daemons',
        'A process refused to die',
        'FORCE-TERMINATE AT',
        'An internal error has occurred in (?:ORTE|PRTE)',
        'child job is being terminated due to',
        'Your (?:MPI )?job will now abort',
      ],
      title: 'Open MPI ended the remaining processes',
      explanation:
        'Once one process has failed, the rest are killed. "Per user-direction" names a default setting: nobody cancelled the job.',
      examples: [
        'Primary job  terminated normally, but 1 process returned\na non-zero exit code. Per user-direction, the job has been aborted.',
        'error message you will receive is this one.',
        '3 total processes killed (some possibly by mpirun during cleanup)',
        '*** MPI_ERRORS_ARE_FATAL (processes in this communicator will now abort,',
        '[cn001:44] Local abort before MPI_INIT completed successfully; not able to aggregate error messages, and not able to guarantee that all other processes were killed!',
        '[cn001:44] [[7,0],0] FORCE-TERMINATE AT (null):1 - error grpcomm_direct.c(359)',
        'mpirun detected that one or more processes exited with non-zero status',
        'mpirun noticed that the job aborted, but has no info',
        'NOTE: invoking MPI_ABORT causes Open MPI to kill all MPI processes',
        'A SHMEM process is aborting at a time when it cannot guarantee',
        'mpirun was unable to cleanly terminate the daemons',
        'WARNING: A process refused to die',
        'An internal error has occurred in ORTE',
        'At least one child job is being terminated due to',
        'Your job will now abort.',
      ],
    },
    {
      id: 'open-mpi.backtrace',
      role: 'knock-on',
      match: [
        'Process received signal',
        'Signal code: .{0,40}\\(-?\\d+\\)',
        'Failing at addr(?:ess)?:',
        'End of error message',
      ],
      title: 'Open MPI printed the backtrace of a process that got a signal',
      explanation: 'These lines frame the backtrace of a process that received a signal.',
      examples: [
        '[cn042:8812] *** Process received signal ***\n[cn042:8812] Signal code: Address not mapped (1)\n[cn042:8812] Failing at address: 0x10\n[cn042:8812] *** End of error message ***',
      ],
    },
  ],
} satisfies RulePack;
