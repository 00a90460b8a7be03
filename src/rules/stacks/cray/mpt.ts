/** HPE's other MPI, the Message Passing Toolkit that came from SGI. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'HPE MPT',
  emitter: 'launcher',
  rules: [
    {
      id: 'mpt.signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        'rank %{rank} has terminated without calling MPI_Finalize%{gap}(?<key>MP[TI]: Received signal %{signal})',
        'MPT ERROR: Rank \\d+ ?\\(g:%{rank}\\) received signal \\w+\\(%{signal}\\)(?:\\. Process ID: %{pid}, Host: %{host})?',
        '\\bMP[TI]: Received signal %{signal}',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with {signal|signal}',
      explanation: 'MPT catches the signal and prints a traceback.',
      examples: [
        'MPT ERROR: Rank 17(g:17) received signal SIGSEGV(11).\n\tProcess ID: 7120, Host: r1i0n3, Program: /work/solver',
        'MPT: Received signal 9',
      ],
    },
    {
      id: 'mpt.abort',
      role: 'origin',
      cause: 'app.error',
      match: [
        'MPT(?: ERROR)?: (?:Rank \\d+ ?\\(g:|Global rank )%{rank}\\)? is aborting with error code %{code:int}',
      ],
      tier: 'wrapper',
      fatal: true,
      marks: 'abort',
      title: '{who} stopped the job with MPI_Abort (code {code})',
      explanation:
        'The program itself decided to give up. The reason is normally in what the same rank printed just before.',
      unproved: 'Why the program gave up.',
      advice: [
        {
          text: "Find the reason in what that rank printed last, or in the program's own log files, and correct what it names.",
        },
      ],
      examples: ['MPT ERROR: Rank 4(g:4) is aborting with error code 1001.'],
    },
    {
      id: 'mpt.rank-gone',
      role: 'knock-on',
      match: [
        'MPI_COMM_WORLD rank %{rank} has terminated without calling MPI_Finalize',
        'MPT(?: ERROR)?: (?:shepherd terminated|Shepherd terminated)',
      ],
      blame: 'process',
      title: 'MPT noticed that a rank had gone',
      explanation: 'It says so after any crash, kill or early exit, and then ends the job.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'MPT ERROR: MPI_COMM_WORLD rank 17 has terminated without calling MPI_Finalize()',
        'MPT: shepherd terminated: r1i0n3 - job aborting',
      ],
    },
    {
      id: 'mpt.launch-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'MPT(?: ERROR)?: (?:could not run executable|Launch (?:network )?(?:error|accept)|xmpi_net_accept_timeo|Unable to connect to shepherd)',
      ],
      tier: 'wrapper',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'MPT could not start the program on all nodes',
      explanation:
        'The program is missing or lacks a library on some node, was not built with MPT, or a node did not answer.',
      advice: [
        {
          text: 'Check that the program finds its libraries. For a program or script that does not use MPT, set MPI_SHEPHERD=true.',
          command: 'ldd {program}',
        },
      ],
      examples: ['MPT ERROR: could not run executable. If this is a non-MPT application,'],
    },
    {
      id: 'mpt.table-full',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        'MP[TI] has run out of (?:[\\w ]{1,30}) entries',
        'MP[TI] has run out of (?:PER_\\w+ message headers|unexpected request)',
      ],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      title: 'MPT ran out of entries in one of its tables',
      explanation: 'It holds a fixed number of requests, datatypes, groups and communicators.',
      advice: [
        {
          text: 'Free what the program creates, or raise the variable that the message names: MPI_REQUEST_MAX, MPI_TYPE_MAX, MPI_GROUP_MAX, MPI_COMM_MAX or MPI_MSGS_PER_PROC.',
        },
      ],
      examples: ['MPT has run out of request entries.', 'MPI has run out of PER_PROC message headers.'],
    },
    {
      id: 'mpt.link-failed',
      role: 'origin',
      cause: 'network.fabric',
      match: ['had an IB timeout with communication to %{peer}'],
      tier: 'crash',
      priority: -4,
      blame: 'link',
      title: 'InfiniBand timed out on the way to {peer}',
      explanation: 'MPT rebuilds such a connection, and gives up if that happens too often.',
      advice: [FIND_DEAD_PEER],
      examples: ['MPT Warning: r1i2n3 HCA mlx5_0 port 1 had an IB timeout with communication to r2i0n1.'],
    },
  ],
} satisfies RulePack;
