/** The ring of Python daemons that MPICH2 and Intel MPI 3 and 4 used before Hydra. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'MPD',
  emitter: 'launcher',
  rules: [
    {
      id: 'mpd.rank-ended',
      role: 'origin',
      cause: 'unknown',
      match: [
        'exit status of rank %{rank}: killed by signal %{signal}',
        'exit status of rank %{rank}: return code (?<status>[1-9]\\d{0,2})',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended abnormally',
      explanation: 'mpd reports how each rank that left early ended, including those that it killed itself.',
      examples: [
        'rank 3 in job 1  cn001_40211   caused collective abort of all ranks\n  exit status of rank 3: killed by signal 11',
        '  exit status of rank 6: return code 1',
      ],
    },
    {
      id: 'mpd.collective-abort',
      role: 'teardown',
      match: ['caused collective abort of all'],
      title: 'mpd ended the job',
      explanation: 'One rank left without MPI_Finalize, so the others were killed.',
      examples: ['rank 3 in job 1  cn001_40211   caused collective abort of all ranks'],
    },
    {
      id: 'mpd.timeout',
      role: 'origin',
      cause: 'limit.time',
      match: ['job ending due to env var MPIEXEC_TIMEOUT=%{seconds:int}'],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec ended the job at its own time limit of {seconds|duration}',
      explanation: "MPIEXEC_TIMEOUT sets a limit apart from the scheduler's.",
      unproved: 'Whether the program was slow or hung.',
      advice: [{ text: 'If the program was still making progress, raise MPIEXEC_TIMEOUT or unset it.' }],
      examples: ['mpiexec_cn001 (handle_sig_occurred 1145): job ending due to env var MPIEXEC_TIMEOUT=180'],
    },
    {
      id: 'mpd.no-ring',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'cannot connect to local mpd',
        'no msg recvd from mpd',
        'failed to (?:connect to|handshake with|ping) mpd on %{token}',
        'from mpd on %{token} invalid port info',
        '(?:These hosts are not in the mpd ring|unable to start all procs; may have invalid machine names|NOT OK to enter ring)',
        '(?:failed to connect to [lr]hs at|conn error in connect_[lr]hs|failed to obtain sock from manager|gethostbyname_ex failed for)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'The ring of mpd daemons is not running on all hosts',
      explanation:
        'This mpiexec needs an mpd on every host beforehand, each able to reach the others by name.',
      advice: [
        {
          text: 'See which hosts are in the ring, and start it with mpdboot if some are missing.',
          command: 'mpdtrace -l',
        },
        { text: 'Use mpiexec.hydra instead, if the installation has it. It needs no daemons.' },
      ],
      examples: [
        'mpiexec_cn001: cannot connect to local mpd (/tmp/mpd2.console_ada); possible causes:',
        'mpiexec_cn001 (mpiexec 392): no msg recvd from mpd when expecting ack of request',
        'mpdboot_cn001 (handle_mpd_output 407): failed to handshake with mpd on cn002; recvd output={}',
        'mpdboot_cn001 (handle_mpd_output 388): from mpd on cn002, invalid port info:',
        'mpiexec: unable to start all procs; may have invalid machine names',
        'cn002_4011 (connect_lhs 918): failed to connect to lhs at cn001 4012',
      ],
    },
    {
      id: 'mpd.bad-setup',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        '(?:unable to find mpd\\.conf file|mpd\\.conf (?:not found|is accessible by others))',
        '(?:invalid "local" arg:|unknown "local" option:|unable to open machinefile|too few entries in machinefile|unrecognized key in machinefile)',
        'there are not enough hosts on which to start all processes',
      ],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'mpd refused its options or configuration',
      explanation:
        'An option, the machine file or ~/.mpd.conf is wrong. That file must hold a line MPD_SECRETWORD=... and be readable by you alone.',
      advice: [
        {
          text: "Correct what the message names, and check the file's permissions.",
          command: 'ls -l ~/.mpd.conf',
        },
      ],
      examples: [
        'configuration file /home/ada/.mpd.conf is accessible by others',
        'invalid "local" arg: -ppn',
        'there are not enough hosts on which to start all processes',
      ],
    },
    {
      id: 'mpd.cannot-execute',
      role: 'origin',
      cause: 'env.executable',
      match: ['problem with execution of %{path} on %{host}', 'failed to find executable %{path}'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: 'The program {path} cannot be run[[ on {hosts}]]',
      explanation: 'mpd could not start the program.',
      advice: [
        { text: 'Give its absolute path, on a file system that all nodes share.', command: 'ls -l {path}' },
      ],
      examples: [
        'problem with execution of solver  on  cn002:  [Errno 2] No such file or directory',
        'failed to find executable solver',
      ],
    },
    {
      id: 'mpd.daemon-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [
        'job aborted; reason = mpd disappeared',
        '(?:lost [lr]hs; re-entering ring|failed to reenter ring)',
      ],
      tier: 'weak',
      priority: -2,
      fatal: true,
      blame: 'nobody',
      title: 'An mpd daemon disappeared',
      explanation: 'A daemon in the ring died or lost its connection while the job ran.',
      advice: [{ text: 'See which host is missing from the ring.', command: 'mpdtrace -l' }],
      examples: [
        'job aborted; reason = mpd disappeared',
        'cn002_4011 (handle_rhs_input 1209): lost rhs; re-entering ring',
      ],
    },
    {
      id: 'mpd.exit-noise',
      role: 'harmless',
      match: ["in mpd_uncaught_except_tb %{gap}'NoneType' object is not callable"],
      explains: ['app.error'],
      title: "mpd's Python stumbled while exiting",
      explanation:
        "The launcher's own error handler failed as its interpreter shut down. The program is not involved.",
      examples: [
        '  File "/opt/mpich2/bin/mpdlib.py", line 162, in mpd_uncaught_except_tb\n    print errstr\nTypeError: \'NoneType\' object is not callable',
      ],
    },
  ],
} satisfies RulePack;
