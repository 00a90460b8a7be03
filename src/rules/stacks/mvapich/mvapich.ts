/** MVAPICH2's InfiniBand channel and its launcher, mpirun_rsh. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { RAISE_TRANSPORT_TIMEOUT } from '../../advice/fabric.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'MVAPICH',
  emitter: 'library',
  implies: { mpi: 'mvapich' },
  rules: [
    {
      id: 'mvapich.signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        'Caught error: [A-Za-z /]{3,40}\\(signal %{signal}\\)',
        'MPI process \\(rank: %{rank}, pid: %{pid}\\) terminated with signal %{signal}',
        'MPI process \\(rank: %{rank}, pid: %{pid}\\) exited with status %{status}',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended abnormally',
      explanation:
        'MVAPICH reports how the rank ended. With MV2_DEBUG_SHOW_BACKTRACE=1 it prints a backtrace too.',
      examples: [
        '[cn042:mpi_rank_9][error_sighandler] Caught error: Segmentation fault (signal 11)',
        '[cn042:mpispawn_1][child_handler] MPI process (rank: 9, pid: 7120) terminated with signal 11 -> abort job',
        '[cn042:mpispawn_1][child_handler] MPI process (rank: 9, pid: 7120) exited with status 2',
      ],
    },
    {
      id: 'mvapich.process-died',
      emitter: 'launcher',
      role: 'knock-on',
      match: [
        '(?:MPI process died\\?|mpispawn_\\d+ from node \\S+ aborted|\\[report_error\\] connect\\(\\) failed|MPI process terminated unexpectedly|Exit code -?\\d+ signaled from|\\[handle_mt_peer\\] Error while reading)',
      ],
      title: 'The launcher noticed that a process had gone',
      explanation: 'mpispawn, the helper on each node, prints this after any failure.',
      advice: [FIND_DEAD_PEER],
      examples: [
        '[cn042:mpispawn_1][readline] Unexpected End-Of-File on file descriptor 6. MPI process died?',
      ],
    },
    {
      id: 'mvapich.launch-failed',
      emitter: 'launcher',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'Error in init phase(?:, aborting|\\.\\.\\.wait for cleanup)',
        '(?:Timeout during client startup|Child exited abnormally!)',
      ],
      tier: 'crash',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'mpirun_rsh could not start its helpers on all nodes',
      explanation: 'It starts mpispawn on each node through ssh, and not all of them called back.',
      advice: [
        {
          text: 'Check that ssh reaches every host in the host file without a password, and that MVAPICH has the same path there.',
        },
        { text: 'If start-up is merely slow, allow more seconds.', command: 'export MV2_MPIRUN_TIMEOUT=300' },
      ],
      examples: [
        '[cn001:mpirun_rsh][child_handler] Error in init phase, aborting! (1/4 mpispawn connections)',
        'Timeout during client startup.',
      ],
    },
    {
      id: 'mvapich.completion-error',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'Got completion with error (?:[1-46-9]|[12]\\d|IBV_WC_\\w+), (?:vendor )?code=\\w+, dest rank=%{peerRank}',
        'Msg from %{peerRank}: wc\\.status=(?:[1-46-9]|[12]\\d)\\b',
        '(?:Got FATAL event \\d|UD reliability error|Exee?ce+de?d? max retries)',
      ],
      tier: 'crash',
      priority: -2,
      fatal: true,
      blame: 'link',
      title: 'A transfer over InfiniBand failed[[ on its way to rank {peerRank}]]',
      explanation:
        'The adapter gave up on a message. Status 12 means that the other side never answered: a bad link, congestion, or a rank that had died.',
      unproved: 'That the other rank was still alive.',
      advice: [FIND_DEAD_PEER, ...RAISE_TRANSPORT_TIMEOUT],
      examples: [
        '[cn042:mpi_rank_9][handle_cqe] ibv_channel_manager.c:587: [] Got completion with error 12, vendor code=0x81, dest rank=40',
        '[cn042:mpi_rank_9][handle_cqe] Msg from 40: wc.status=12, wc.wr_id=0x1c2, wc.opcode=0',
        '[cn042:mpi_rank_9][async_thread] Got FATAL event 3',
      ],
    },
    {
      id: 'mvapich.flushed',
      role: 'knock-on',
      match: ['(?:Got completion with error 5,|Send desc error in msg to|Recv desc error in msg from)'],
      title: 'A transfer was dropped after an earlier error',
      explanation: 'Once a connection has failed, the adapter returns all that was queued on it.',
      examples: ['[cn042:mpi_rank_9][handle_cqe] Send desc error in msg to 40, wc_opcode=0'],
    },
    {
      id: 'mvapich.cannot-register',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '(?:[Cc]annot register vbuf region|[Uu]nable to register vbuf|vbuf pool allocation failed|VBUF reagion allocation failed)',
        '\\(\\d+\\)\\.*: cannot create cq',
      ],
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      confidence: 'certain',
      title: 'MVAPICH could not lock memory for InfiniBand[[ on {hosts}]]',
      explanation: 'Its buffers and queues must be locked in place, and the system refused.',
      advice: [...RAISE_MEMLOCK],
      examples: [
        '[cn042:mpi_rank_9][allocate_vbuf_pool] vbuf.c:788: Cannot register vbuf region',
        'rdma_iba_hca_init(883)....: cannot create cq',
      ],
    },
    {
      id: 'mvapich.out-of-queues',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        '(?:Failed to create qp for rank|\\[cm_qp_\\w+\\].{0,120}Failed to create QP|Couldn.t create RC QP)',
      ],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      title: 'MVAPICH could not create another InfiniBand connection',
      explanation: 'Each pair of ranks needs queues on the adapter and in locked memory.',
      advice: [
        ...RAISE_MEMLOCK,
        { text: 'At large scale, use the connectionless transport.', command: 'export MV2_USE_UD_HYBRID=1' },
      ],
      examples: ['rdma_iba_hca_init(1105): Failed to create qp for rank 12'],
    },
    {
      id: 'mvapich.no-adapter',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '(?:No (?:active )?HCAs found on the system|\\(\\d+\\)\\.*: (?:No IB device found|Failed to open HCA)|\\[rdma_(?:open_hca|find_network_type|get_control_parameters)\\].{0,120}(?:No IB device|Failed to open|Unknown HCA type))',
        '(?:Abort: |\\(\\d+\\)\\.*: )(?:No IB device found|Error getting HCA context|No active ports found)',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      title: 'MVAPICH found no usable InfiniBand adapter[[ on {hosts}]]',
      explanation: 'This build needs InfiniBand, and the node has no adapter with an active port.',
      advice: [
        {
          text: 'Run on nodes with InfiniBand, and name the adapter in MV2_IBA_HCA if there are several. For RoCE, set MV2_USE_RoCE=1.',
          command: 'ibv_devinfo',
        },
      ],
      examples: [
        'rdma_open_hca(575)........: No IB device found',
        'rdma_setup_startup_ring(389): Error getting HCA context',
      ],
    },
    {
      id: 'mvapich.cannot-connect',
      role: 'origin',
      cause: 'network.setup',
      match: ['rdma_(?:connect|resolve_addr|resolve_route) error -?\\d+ after \\d+ attempts'],
      tier: 'program-error',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      title: 'Ranks could not connect through the RDMA connection manager',
      explanation: 'It needs working IP addresses on the InfiniBand or RoCE ports of both nodes.',
      advice: [{ text: 'On InfiniBand, connect without it.', command: 'export MV2_USE_RDMA_CM=0' }],
      replacesCauseAdvice: true,
      examples: [
        '[cn002:mpi_rank_4][ib_cma_event_handler] rdma_cm.c:210: rdma_connect error -1 after 20 attempts',
      ],
    },
    {
      id: 'mvapich.affinity',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        '(?:Error parsing CPU mapping string|Core id -?\\d+ does not exist on this architecture|in (?:MPIDI_CH3I_set_affinity|smpi_setaffinity):\\d)',
      ],
      tier: 'specific-fault',
      priority: -3,
      blame: 'nobody',
      title: 'MVAPICH could not bind ranks to cores',
      explanation: 'Its own binding asks for cores that the job does not have.',
      advice: [
        {
          text: 'Leave binding to the scheduler, or correct MV2_CPU_MAPPING.',
          command: 'export MV2_ENABLE_AFFINITY=0',
        },
      ],
      examples: ['Warning! : Core id 48 does not exist on this architecture!'],
    },
    {
      id: 'mvapich.notice',
      role: 'harmless',
      match: [
        '(?:Error in initializing MVAPICH2? ptmalloc library|suppress this warning (?:message )?(?:by setting|, set) MV|Please set MV2?P?_SUPPRESS_|Process to core binding is enabled and OMP_NUM_THREADS)',
      ],
      title: 'A performance warning from MVAPICH',
      explanation: 'The job runs on, perhaps more slowly.',
      examples: [
        'WARNING: Error in initializing MVAPICH2 ptmalloc library.Continuing without InfiniBand registration cache support.',
      ],
    },
    {
      id: 'mvapich.version',
      role: 'context',
      match: [
        'MVAPICH2? Version ?: %{mpiVersion:version}',
        'mvapich2?[-/](?<mpiVersion>[1-4]\\.\\d+(?:\\.\\d+)?)',
      ],
      unless: 'replacing "mvapich',
      counterExamples: ['Lmod is automatically replacing "mvapich2/2.3.7" with "openmpi/4.1.2".'],
      title: 'MVAPICH {mpiVersion}',
      explanation: 'A banner, a module or a path shows the release.',
      examples: ['MVAPICH2 Version      : 2.3.7', 'module load mvapich2/2.3.6'],
    },
  ],
} satisfies RulePack;
