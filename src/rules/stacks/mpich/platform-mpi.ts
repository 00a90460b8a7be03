/** Platform MPI (once HP-MPI), which commercial solvers bundle. */
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Platform MPI',
  emitter: 'library',
  rules: [
    {
      id: 'platform-mpi.rank-ended',
      emitter: 'launcher',
      role: 'origin',
      cause: 'unknown',
      match: [
        'MPI Application rank %{rank} killed before MPI_(?:Finalize|Init)\\(\\) with signal %{signal}',
        'MPI Application rank %{rank} exited before MPI_(?:Finalize|Init)\\(\\) with status (?<status>-?[1-9]\\d*)',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended abnormally',
      explanation: 'mpirun names the first rank that it saw end.',
      examples: [
        'MPI Application rank 3 killed before MPI_Finalize() with signal 11',
        'MPI Application rank 0 exited before MPI_Finalize() with status 2',
      ],
    },
    {
      id: 'platform-mpi.no-network',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'MPI_Init\\w*: (?:didn.t find active interface/port|Can.t initialize RDMA device|Internal Error: Cannot initialize RDMA|No interconnect was found)',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'Platform MPI could not set up the fast network',
      explanation: 'It found no working InfiniBand port, or its library is too old for the adapter.',
      advice: [
        {
          text: 'As a test, run with -TCP. If the program offers Intel MPI or Open MPI, use that on a newer adapter.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ["solver: Rank 0:2: MPI_Init: didn't find active interface/port"],
    },
    {
      id: 'platform-mpi.cannot-pin',
      role: 'origin',
      cause: 'limit.memlock',
      match: ['MPI_Init\\w*: (?:ibv_(?:create_cq|reg_mr)\\(\\) failed|Could not pin pre-pinned rdma region)'],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      blame: 'nobody',
      title: 'Platform MPI could not lock memory for the network',
      explanation: 'InfiniBand needs memory that cannot be paged out, and the limit on it is too low.',
      advice: [...RAISE_MEMLOCK],
      examples: ['solver: Rank 0:1: MPI_Init: Could not pin pre-pinned rdma region 0'],
    },
  ],
} satisfies RulePack;
