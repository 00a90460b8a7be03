/** DAPL and OFA, the InfiniBand layers of Intel MPI up to 2018. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { INSPECT_LINKS } from '../../advice/fabric.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'DAPL',
  emitter: 'library',
  rules: [
    {
      id: 'dapl.transfer-failed',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        '(?:\\[%{rank}:%{host}\\]\\S* (?:Intel MPI fatal error: )?\\S+ )?DTO operation (?:posted for \\[%{peerRank}:%{peer}\\] )?completed with error',
        '(?:DTO completion ERR|dapl_evd_qp_async_error_callback|DAPL async_event:? (?:QP|CQ|PORT)|Error code in polled desc)',
      ],
      tier: 'crash',
      priority: -2,
      fatal: true,
      blame: 'link',
      title: 'A transfer over InfiniBand failed[[ on its way to {peer}]]',
      explanation:
        'The adapter reported an error for a message. The link is faulty or congested, or the other rank had already died.',
      unproved: 'That the other rank was still alive.',
      advice: [
        FIND_DEAD_PEER,
        {
          text: 'At large scale, try connectionless DAPL, or the ofa fabric (I_MPI_FABRICS=shm:ofa).',
          command: 'export I_MPI_DAPL_UD=1',
        },
        ...INSPECT_LINKS,
      ],
      examples: [
        '[6:cn002][../../dapl_poll_rc.c:1360] Intel MPI fatal error: ofa-v2-mlx4_0-1 DTO operation posted for [40:cn007] completed with error. status=0x8. cookie=0x0',
        'cn002:SCM:4f1a: 512 us: DTO completion ERR: status 12, op OP_RDMA_WRITE',
      ],
    },
    {
      id: 'dapl.peer-gone',
      role: 'knock-on',
      match: [
        'unexpected disconnect completion event from',
        'unexpected DAPL (?:connection )?event 0x400[56]',
        'Assertion failed in file \\S*dapl_\\w+\\.c at line \\d+: 0',
      ],
      implies: { mpi: 'intel-mpi' },
      title: 'Another rank closed its connection without warning',
      explanation: 'That rank had died. The failed assertion that follows is only how the library stops.',
      advice: [FIND_DEAD_PEER],
      examples: [
        '[3:cn001] unexpected disconnect completion event from [19:cn002]',
        '[3:cn001] unexpected DAPL connection event 0x4006 from 19',
        'Assertion failed in file ../../dapl_conn_rc.c at line 1179: 0',
      ],
    },
    {
      id: 'dapl.cannot-connect',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'unexpected DAPL (?:connection )?event 0x400[23478]',
        '(?:dapl_cma_active: (?:ARP_ERR|PATH_RECORD_ERR|CM ADDR ERROR|CONN_ERR)|CM_REQ retries exhausted|could not connect DAPL endpoints|dapl_cma_connect: rdma_\\w+ ERR|CONN_RTU read: ERR)',
      ],
      tier: 'crash',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'Ranks could not connect over InfiniBand',
      explanation:
        'A connection request was refused or timed out. That happens when thousands are made at once, or when nodes use different DAPL providers.',
      advice: [
        {
          text: 'Name the same provider from /etc/dat.conf on all nodes with I_MPI_DAPL_PROVIDER. At large scale, use connectionless DAPL.',
          command: 'export I_MPI_DAPL_UD=1',
        },
        ...INSPECT_LINKS,
      ],
      examples: [
        '[8:cn002] unexpected DAPL connection event 0x4008 from 130',
        'cn002:UCM:3e1: 9 us: CM_REQ retries exhausted',
      ],
    },
    {
      id: 'dapl.cannot-register',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '(?:DAPL ERR reg_mr|could not register memory for internal RDMA buffers|dapls_ib_mr_register.{0,40}(?:fail|ERR)|dat_lmr_create (?:failed|error))',
      ],
      tier: 'specific-fault',
      priority: 7,
      blame: 'host',
      title: 'Memory could not be registered for InfiniBand[[ on {hosts}]]',
      explanation:
        'The adapter can only use memory that is locked in place, and the system would lock no more.',
      advice: [
        ...RAISE_MEMLOCK,
        {
          text: 'If the limit is unlimited already, stop the library from keeping memory registered.',
          command: 'export I_MPI_DAPL_TRANSLATION_CACHE=0',
          remedy: 'memlock-unlimited',
        },
      ],
      examples: ['DAPL ERR reg_mr Cannot allocate memory'],
    },
    {
      id: 'dapl.out-of-queues',
      role: 'origin',
      cause: 'limit.mpi',
      match: ['DAPL ERR create_(?:qp|cq)', '[Cc]ould not create DAPL endpoint'],
      tier: 'specific-fault',
      priority: 3,
      blame: 'host',
      title: 'The InfiniBand adapter could not create another connection',
      explanation: 'Each pair of ranks needs queues in locked memory, so large jobs run out.',
      advice: [
        {
          text: 'Use connectionless DAPL, which needs one queue for each rank.',
          command: 'export I_MPI_DAPL_UD=1',
        },
        ...RAISE_MEMLOCK,
      ],
      examples: [
        'DAPL ERR create_qp Cannot allocate memory',
        'error(0x30000): ofa-v2-ib0: could not create DAPL endpoint: DAT_INSUFFICIENT_RESOURCES()',
      ],
    },
    {
      id: 'dapl.probe',
      role: 'harmless',
      match: [
        '(?:DAT: library load failure|open_hca: (?:device \\S+ not found|getaddr_netdev ERROR|rdma_bind ERR|get lid ERR|ibv_get_device_list)|dat_ia_openv? .{0,40}failed|DAT Registry: |cannot open dynamic library libdat)',
      ],
      title: 'A DAPL provider could not be opened',
      explanation: 'The library tries each entry of /etc/dat.conf in turn. That matters only if none works.',
      examples: [
        'DAT: library load failure: libdaplomcm.so.2: cannot open shared object file: No such file or directory',
      ],
    },
  ],
} satisfies RulePack;
