/** LAM/MPI and IBM's Parallel Environment, which live on inside commercial programs and old reports. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'LAM and POE',
  emitter: 'launcher',
  rules: [
    {
      id: 'lam.not-booted',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'there is no lamd running on',
        'LAM failed to execute a (?:process|LAM binary) on the remote node(?: "%{peer})?',
        'lamboot agent (?:timed out|failed)',
      ],
      tier: 'program-error',
      fatal: true,
      blame: 'peer',
      title: "LAM's daemons are not running[[ on {peer}]]",
      explanation:
        "LAM's mpirun needs daemons that lamboot has started over rsh or ssh. If you did not mean to use LAM, its mpirun comes first in your PATH.",
      advice: [
        {
          text: 'Check which mpirun you run, and boot LAM if it is the one that you want.',
          command: 'which mpirun; lamboot -v hostfile',
        },
      ],
      examples: [
        'It seems that there is no lamd running on the host cn001.',
        'LAM failed to execute a process on the remote node "cn002".',
        'The lamboot agent timed out while waiting for the newly-booted process',
      ],
    },
    {
      id: 'lam.peer-gone',
      role: 'knock-on',
      match: [
        'process in (?:local|remote) group is dead',
        'One of the processes started by mpirun has exited with a nonzero',
      ],
      title: 'Another process had ended',
      explanation: 'LAM says this after any crash or early exit.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'MPI_Recv: process in local group is dead (rank 2, MPI_COMM_WORLD)',
        'One of the processes started by mpirun has exited with a nonzero exit',
      ],
    },
    {
      id: 'legacy.wrong-call',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        '%{rank} - MPI_[A-Z_]+ : (?<message>(?:Message truncated|Invalid|Null|Negative).{0,60})',
        'MPI_\\w+: (?<message>message truncated|invalid \\w+).{0,40} \\(rank %{rank}, ',
        'ERROR: 0032-\\d+ %{message} in MPI_\\w+, task %{rank}',
        'Rank \\d+:%{rank}: MPI_\\w+: (?<message>(?:Message truncated|Invalid).{0,60})',
      ],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      title: '{who} made a wrong MPI call: {message}',
      explanation: 'The library refused an argument, or a message was longer than the buffer given for it.',
      advice: [
        {
          text: 'Find the call that the line names, and compare its counts, types and ranks with those on the other side.',
        },
      ],
      examples: [
        '2 - MPI_RECV : Message truncated',
        'MPI_Recv: message truncated (rank 1, MPI_COMM_WORLD)',
        'ERROR: 0032-117 User pack or receive buffer is too small  (64) in MPI_Recv, task 1',
        'solver: Rank 0:3: MPI_Recv: Message truncated',
      ],
    },
    {
      id: 'poe.task-ended',
      role: 'origin',
      cause: 'unknown',
      match: [
        '0031-250 task %{rank}: (?<signal>Segmentation fault|Bus error|Illegal instruction|Floating point exception|Aborted|Killed|Terminated)',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with {signal|signal}',
      explanation: 'POE reports each task that a signal ended.',
      examples: ['ERROR: 0031-250  task 3: Segmentation fault'],
    },
  ],
} satisfies RulePack;
