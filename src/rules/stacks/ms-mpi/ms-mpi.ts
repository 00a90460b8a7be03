/** Microsoft MPI, and smpd, the Windows launcher that it inherited from MPICH2. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'MS-MPI and smpd',
  emitter: 'launcher',
  rules: [
    {
      id: 'ms-mpi.crashed',
      role: 'origin',
      cause: 'app.crash',
      match: [
        '(?:\\bon %{host} )?(?<key>\\S+ ended (?:prematurely|before calling init) and may have crashed)\\. exit code (?<code>0xc0000(?:005|0fd|374|409|09[0-6]|08[c-f])|0x80000003|-10737\\d+)',
      ],
      tier: 'crash',
      fatal: true,
      confidence: 'certain',
      implies: { mpi: 'ms-mpi' },
      title: '{who} crashed with Windows status {code}',
      explanation:
        'Windows ended the process. 0xc0000005 is a bad memory access, 0xc00000fd a stack overflow, 0xc0000374 a damaged heap and 0xc0000409 a failed run-time check.',
      advice: [
        {
          text: 'Run a debug build on one rank under the debugger. For 0xc00000fd, link with a larger /STACK.',
        },
      ],
      examples: ['[2] on DESK7\nsolver.exe ended prematurely and may have crashed. exit code 0xc0000005'],
    },
    {
      id: 'ms-mpi.dll-missing',
      role: 'origin',
      cause: 'env.library',
      match: ['and may have crashed\\. exit code (?<code>0xc0000(?:135|139|07b|142))'],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      implies: { mpi: 'ms-mpi' },
      title: 'Windows could not load a DLL that the program needs ({code})',
      explanation: 'A library is not on PATH, lacks a function, or is 32-bit where 64-bit is needed.',
      advice: [
        {
          text: 'List what the program needs, and put each folder on PATH on every node.',
          command: 'dumpbin /dependents {program}',
        },
      ],
      examples: ['solver.exe ended before calling init and may have crashed. exit code 0xc0000135'],
    },
    {
      id: 'ms-mpi.exited',
      role: 'origin',
      cause: 'app.error',
      match: [
        '(?:\\bon %{host} )?(?<key>\\S+ ended (?:prematurely|before calling init) and may have crashed)\\. exit code (?<code>-?[1-9]\\d{0,3})\\b',
        '(?:\\bon %{host} )?(?<key>\\S+ aborted the job)\\. abort code %{code:int}',
        'aborting MPI_COMM_WORLD \\(comm=\\w+\\), error %{code:int}, comm rank %{rank}',
      ],
      tier: 'wrapper',
      fatal: true,
      marks: 'abort',
      implies: { mpi: 'ms-mpi' },
      title: '{who} stopped the job with code {code}',
      explanation: 'The program gave up by itself. Its reason is normally in what it printed before.',
      advice: [{ text: "Read the program's last lines of output, and its own log file." }],
      examples: [
        '[0] on DESK7\nsolver.exe ended prematurely and may have crashed. exit code 2',
        '[1] on DESK7\nsolver.exe aborted the job. abort code 1',
        'aborting MPI_COMM_WORLD (comm=0x44000000), error 1, comm rank 3',
      ],
    },
    {
      id: 'ms-mpi.no-finalize',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        '(?:\\[%{ranks}\\] |^)process exited without calling (?:finalize|init)',
        'process %{rank} exited without calling (?:finalize|init)',
      ],
      tier: 'weak',
      priority: 4,
      fatal: true,
      title: '{who} left without calling MPI_Finalize',
      explanation:
        'The process returned, stopped or crashed while the others still ran. Ranks listed as terminated, or with code 123, were killed afterwards.',
      unproved: 'Why it left.',
      advice: [
        {
          text: 'Call MPI_Finalize on every path out of the program, and MPI_Abort on errors. If the exit code is not 0, look for a crash first.',
        },
      ],
      examples: [
        'job aborted: [1] process exited without calling finalize',
        '2: DESK7: 0: process 2 exited without calling finalize',
      ],
    },
    {
      id: 'smpd.crashed',
      role: 'origin',
      cause: 'app.crash',
      match: ['(?<code>-10737\\d{5}): process %{rank} exited without calling finalize'],
      tier: 'crash',
      fatal: true,
      confidence: 'certain',
      title: '{who} crashed with Windows status {code}',
      explanation:
        'Windows ended the process. -1073741819 is a bad memory access, and -1073741571 a stack overflow.',
      advice: [
        {
          text: 'Run a debug build on one rank under the debugger. For a stack overflow, link with a larger /STACK.',
        },
      ],
      examples: ['1: DESK7: -1073741819: process 1 exited without calling finalize'],
    },
    {
      id: 'ms-mpi.job-aborted',
      role: 'teardown',
      match: [
        '(?:\\[ranks\\] message|rank: node: exit code\\[: error message|mpi has detected a fatal error and aborted)',
      ],
      title: 'mpiexec ended the job',
      explanation: 'A list follows of how each rank ended.',
      examples: ['job aborted:\n[ranks] message'],
    },
    {
      id: 'ms-mpi.interrupted',
      role: 'origin',
      cause: 'cancelled',
      match: ['ctrl-c was hit\\. job aborted by the user'],
      tier: 'wrapper',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'The job was interrupted with Ctrl-C',
      explanation: 'mpiexec passed the interrupt on to the ranks.',
      advice: [{ text: 'If you stopped it because it seemed stuck, the hang is the real fault.' }],
      examples: ['ctrl-c was hit. job aborted by the user.'],
    },
    {
      id: 'ms-mpi.timeout',
      role: 'origin',
      cause: 'limit.time',
      match: ['Timeout after %{seconds:int} seconds\\. Terminating job'],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec ended the job at its own time limit of {seconds|duration}',
      explanation: 'A time-out was set for the launcher itself.',
      unproved: 'Whether the program was slow or hung.',
      advice: [{ text: 'If the program was still making progress, raise -timeout or MPIEXEC_TIMEOUT.' }],
      examples: ['Timeout after 600 seconds. Terminating job...'],
    },
    {
      id: 'ms-mpi.cannot-execute',
      role: 'origin',
      cause: 'env.executable',
      match: [
        "failed to launch '(?<path>[^']{1,250})' on %{host} Error \\(",
        'launch failed: CreateProcess\\((?<path>.{1,250}?)\\) on .%{host}. failed',
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: 'The program {path} cannot be run on {host}',
      explanation:
        'Windows could not start it. The path must be valid on that machine, and mapped drive letters are not visible there.',
      advice: [{ text: 'Give a full local or UNC path, in quotes if it has spaces.' }],
      examples: [
        "Aborting: failed to launch 'solver.exe' on DESK7\nError (2) The system cannot find the file specified.",
        "launch failed: CreateProcess(solver.exe) on 'DESK7' failed, error 2",
      ],
    },
    {
      id: 'smpd.unreachable',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'unable to connect to (?:the )?(?:smpd|msmpi) (?:service|manager) on %{peer}',
        "Unable to connect to '%{peer}:867\\d'",
        '(?:Aborting|^abort): [Uu]nable to connect to %{peer}',
        '(?:Credentials for \\S+ rejected connecting to|Unable to manage jobs using credentials with a blank password)',
        '(?:Access denied by node .%{peer}|smpd version mismatch|No smpd passphrase specified|Error while connecting to host, No connection could be made)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'peer',
      title: 'mpiexec cannot reach the launch service[[ on {peer}]]',
      explanation:
        'On Windows, smpd or the MS-MPI launch service starts the ranks. It is not running, is blocked by a firewall, is of another version, or refused the account.',
      advice: [
        {
          text: 'Start the service on each machine, under the same account and version (MPICH2: smpd -install).',
          command: 'smpd -d',
        },
        {
          text: 'Allow smpd, mpiexec and the program through the firewall, and check that the mpiexec on PATH belongs to the same MPI.',
        },
      ],
      examples: [
        'Aborting: mpiexec on DESK1 is unable to connect to the smpd service on DESK7:8677',
        "Unable to connect to 'DESK7:8676',",
        'Aborting: Unable to connect to DESK7',
        'Credentials for ada rejected connecting to DESK7',
        'Aborting: smpd version mismatch',
      ],
    },
    {
      id: 'smpd.connection-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [
        'op_(?:read|write) error on (?:left|right|parent) context',
        '(?:Error posting (?:readv|writev),|failed to communicate with (?:child |parent )?smpd)',
      ],
      tier: 'weak',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      title: 'mpiexec lost its connection to smpd',
      explanation:
        'The launch service closed the connection without a reason: it crashed, was stopped or lost the network.',
      advice: [
        {
          text: 'Restart the service and run again. On one machine, MPICH2 can do without it: mpiexec -localonly.',
        },
      ],
      examples: [
        'op_read error on left context: generic socket failure',
        'Error posting readv, An existing connection was forcibly closed by the remote host.(10054)',
      ],
    },
    {
      id: 'smpd.trace',
      role: 'knock-on',
      match: ['unable to (?:post a (?:write|read) (?:of|for) the \\w+ command|read the cmd header on the)'],
      title: 'smpd passed an error up',
      explanation: 'These lines follow a lost connection.',
      examples: ['unable to post a write of the abort command.'],
    },
  ],
} satisfies RulePack;
