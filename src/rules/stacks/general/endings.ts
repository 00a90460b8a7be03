/** What it means when a process ends in a certain way, whichever launcher or shell reports it. */
import { LOCATE_CRASH, RAISE_STACK_LIMIT } from '../../advice/debugging.ts';
import type { Rule, RulePack } from '../../rule.ts';

const defineTerminationRule = (rule: Omit<Rule, 'role' | 'match' | 'examples'> & Partial<Rule>): Rule => ({
  role: 'origin',
  match: [],
  fatal: true,
  examples: [],
  ...rule,
});

export default {
  stack: 'Signals and exit statuses',
  emitter: 'application',
  rules: [
    {
      id: 'general.signal-named',
      role: 'origin',
      cause: 'unknown',
      match: [
        '(?i)crash(?:es|ed) with signal:? (?<signal>illegal instruction|segmentation fault|bus error|floating point exception)',
        '(?i)(?:caught|received|killed by|terminated by|terminated with|died from|died with|exited with|got) signal:? (?:number )?(?<signal>4|6|7|8|9|11|SIG(?:SEGV|BUS|FPE|ILL|ABRT|KILL))\\b',
        '(?i)\\b(?:caught|received|killed by|terminated by) (?:an? )?(?<signal>SIG(?:SEGV|BUS|FPE|ILL|ABRT))\\b',
        'libc\\.so\\.6\\((?<signal>abort)\\+0x',
      ],
      unless: '(?i)trapping|enabl|handler for|\\bif\\b|\\bmay\\b',
      ending: 'exit',
      fatal: true,
      title: 'A process ended with {signal|signal}',
      explanation: 'The program or its runtime reports the signal that ended it.',
      examples: [
        '*** SOLVER CRASHES WITH SIGNAL ILLEGAL INSTRUCTION',
        'worker 2 caught signal 11',

        'Caught SIGBUS at 0x7f00',
        '[cn01:311] [ 2] /lib64/libc.so.6(abort+0x175) [0x3a4de33e05]',
      ],
      counterExamples: ['Installing a handler for caught signal 11'],
    },
    defineTerminationRule({
      id: 'general.segv',
      cause: 'app.crash',
      tier: 'crash',
      confidence: 'certain',
      title: '{who} crashed with a segmentation fault',
      explanation:
        'The process touched memory that is not its own (SIGSEGV). The usual reasons are an array index out of bounds, a null or freed pointer, and a full stack.',
      unproved: 'Which statement is at fault: memory may have been damaged long before the crash.',
    }),
    defineTerminationRule({
      id: 'general.bus',
      cause: 'app.crash',
      tier: 'crash',
      priority: 1,
      title: '{who} crashed with a bus error',
      explanation:
        'The process touched mapped memory that nothing stands behind (SIGBUS). A full /dev/shm, a program rebuilt while it ran and a stray pointer all do that.',
      unproved: 'Whether the program or the node is at fault.',
      advice: [
        {
          text: 'Check inside the job that shared memory has room (in a container, raise --shm-size), and that nobody rebuilt or replaced the program while it ran.',
          command: 'df -h /dev/shm',
        },
        { ...RAISE_STACK_LIMIT, when: { language: '?' } },
      ],
    }),
    defineTerminationRule({
      id: 'general.fpe',
      cause: 'app.crash',
      tier: 'crash',
      priority: 2,
      confidence: 'certain',
      title: '{who} crashed with an arithmetic fault',
      explanation:
        'The process divided an integer by zero, or made a NaN or an overflow while such results were trapped (SIGFPE). In a simulation it often means that the solution blew up.',
      unproved: 'Whether the code or its input made the bad number.',
      advice: [
        {
          text: 'Look at the last steps before the crash for values that grow. If they do, shorten the time step or check the mesh and the boundary values.',
        },
        {
          text: 'If it fails at once, look for a division by a size or count that is zero on some rank. Build with -g to get the source line.',
        },
      ],
      replacesCauseAdvice: true,
    }),
    defineTerminationRule({
      id: 'general.ill',
      cause: 'env.cpu',
      tier: 'specific-fault',
      priority: -5,
      title: '{who} hit an instruction that the processor lacks',
      explanation:
        'SIGILL nearly always means that the program or a library was built for a newer processor than the one that it ran on.',
      unproved: 'Which library holds the instruction. A damaged stack can end in SIGILL too.',
    }),
    defineTerminationRule({
      id: 'general.abort',
      cause: 'app.crash',
      tier: 'wrapper',
      priority: -5,
      marks: 'abort',
      title: '{who} aborted',
      explanation:
        'The process called abort() (SIGABRT), as a failed assertion, an uncaught exception or damaged memory makes it do. The reason is usually printed just before.',
      advice: [
        {
          text: 'Read the lines just before the abort: a failed assertion or a library names its reason there.',
        },
        ...LOCATE_CRASH,
      ],
      unproved: 'Why it aborted.',
    }),
    defineTerminationRule({
      id: 'general.launcher-crashed',
      cause: 'runtime.bug',
      title: 'The launcher itself crashed[[ on {host}]][[ ({signal|signal})]]',
      explanation: 'The process that died is mpirun or one of its daemons, not your program.',
      unproved: 'Whether it is a bug, or two MPI installations that were mixed.',
    }),
    defineTerminationRule({
      id: 'general.killed',
      cause: 'memory.host',
      tier: 'weak',
      priority: 6,
      title: '{who} was killed, most likely for lack of memory',
      explanation:
        'SIGKILL comes from outside, and no error precedes it. On a compute node the usual sender is the kernel or the scheduler, when memory runs out.',
      unproved:
        'Who sent the signal: the log has no out-of-memory line. A time limit, a person or the launcher’s own clean-up can send it too.',
    }),
    defineTerminationRule({
      id: 'general.cpu-limit',
      cause: 'limit.time',
      tier: 'specific-fault',
      priority: 5,
      confidence: 'certain',
      // The limit applies to every rank, and one of them only reaches it first.
      blame: 'nobody',
      title: 'A process used up its CPU-time limit',
      explanation:
        'The kernel sends SIGXCPU when a process has used the CPU time that its limit allows. Login nodes often set one.',
      advice: [
        {
          text: 'Lift the CPU-time limit where the program runs. On a login node it is fixed: run the program as a batch job.',
          command: 'ulimit -t unlimited',
        },
      ],
      replacesCauseAdvice: true,
    }),
    defineTerminationRule({
      id: 'general.file-size-limit',
      cause: 'storage.full',
      tier: 'root-cause',
      priority: -5,
      confidence: 'certain',
      title: '{who} wrote past the file-size limit',
      explanation:
        'The kernel sends SIGXFSZ when a file would grow beyond what the limit of the process allows.',
      advice: [
        {
          text: 'Raise the limit in the job script, or write smaller files.',
          command: 'ulimit -f unlimited',
        },
      ],
      replacesCauseAdvice: true,
    }),
    defineTerminationRule({
      id: 'general.stopped',
      role: 'teardown',
      title: 'Processes were told to stop[[ ({signal|signal})]]',
      explanation:
        'A launcher, a scheduler or a person sends this signal to end a job. It is not a fault of the process that gets it.',
    }),
    defineTerminationRule({
      id: 'general.not-runnable',
      cause: 'env.executable',
      tier: 'wrapper',
      priority: -7,
      confidence: 'possible',
      title: '{who} could not be started (exit status {status})',
      explanation:
        'A shell returns 127 when it cannot find a program or one of its libraries, and 126 when it may not run it.',
      unproved: 'What is missing. That message went to standard error.',
    }),
    defineTerminationRule({
      id: 'general.exit-status',
      cause: 'app.error',
      tier: 'weak',
      confidence: 'possible',
      marks: 'abort',
      title: '{who} exited with status {status}',
      explanation:
        'The program ended itself with a status that means failure. Its reason, if it gave one, is in its own output.',
      unproved: 'Why the program gave up.',
    }),
  ],
} satisfies RulePack;
