/** The RDMA libraries and drivers beneath every InfiniBand transport. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'InfiniBand verbs',
  emitter: 'library',
  rules: [
    {
      id: 'verbs.low-memlock',
      role: 'origin',
      cause: 'limit.memlock',
      match: ['libibverbs: Warning: RLIMIT_MEMLOCK is %{bytes:int} bytes'],
      tier: 'specific-fault',
      priority: -9,
      blame: 'nobody',
      title: 'Only {bytes|size} of memory may be locked',
      explanation: 'InfiniBand needs far more pinned memory than this limit allows.',
      advice: [...RAISE_MEMLOCK],
      examples: ['libibverbs: Warning: RLIMIT_MEMLOCK is 32768 bytes.'],
    },
    {
      id: 'verbs.cannot-register',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '(?:ibv_(?:reg_mr|create_cq)|fi_mr_reg\\w*|\\bmlock(?:all)?)\\b.{0,160}Cannot allocate memory',
        'error creating (?:low|high) priority cq for \\S+ errno says Cannot allocate',
      ],
      tier: 'specific-fault',
      priority: -4,
      blame: 'host',
      unless: '(?i)warn|destroy',
      title: '{who} could not lock memory',
      explanation:
        'Here "Cannot allocate memory" means the limit on memory that may not be paged out, which fast networks need, and not a full node.',
      advice: [...RAISE_MEMLOCK],
      examples: [
        'ibv_reg_mr failed: Cannot allocate memory',
        'fi_mr_reg(domain, regions[index].address, regions[index].length, access_flags, 0, key, 0, &handles[index], NULL): Cannot allocate memory',
        'error creating low priority cq for mthca0 errno says Cannot allocate memory',
      ],
    },
    {
      id: 'verbs.no-device',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'IB device \\S+ not found|Unable to find the Infiniband/RoCE device|^No IB devices found|Failed to get IB devices list',
        'nvshmem initialization failed|init failed for transport: IB',
      ],
      tier: 'crash',
      priority: -6,
      blame: 'nobody',
      title: 'No usable InfiniBand adapter was found',
      explanation:
        'The node has none of that name, or its driver or device files are missing, as they often are in a container.',
      advice: [{ text: 'List the adapters, inside the job.', command: 'ibv_devinfo -l' }],
      examples: [
        ' Unable to find the Infiniband/RoCE device',
        'transport.cpp:213: init failed for transport: IBRC',
      ],
    },
    {
      id: 'verbs.probing',
      role: 'harmless',
      match: [
        'libibverbs: Warning: (?:couldn.t (?:load driver|open config directory)|no userspace device-specific driver|Driver \\S+ does not support).{0,200}',
        'libibverbs: Fatal: couldn.t read uverbs ABI version',
        'librdmacm: (?:Warning: (?:couldn.t read ABI|assuming)|Fatal: (?:unable to (?:get RDMA device list|open RDMA device)|no RDMA devices found)|couldn.t read ABI)',
        'CMA: (?:unable to get RDMA device list|no RDMA devices found)',
        'Fatal error detected by libibgni',
      ],
      title: 'The RDMA library found no device, or lacks a driver',
      explanation:
        'It prints this on any node without such an adapter, even with the word Fatal. MPI then takes another network if it has one.',
      examples: [
        "libibverbs: Warning: couldn't load driver 'libmthca-rdmav25.so': cannot open shared object file: No such file or directory",
        "libibverbs: Fatal: couldn't read uverbs ABI version.",
        'librdmacm: Fatal: unable to get RDMA device list',
        'CMA: unable to get RDMA device list',
        'Fatal error detected by libibgni.so',
      ],
    },
    {
      id: 'verbs.completion-dump',
      role: 'origin',
      cause: 'network.fabric',
      match: ['mlx5: %{host}: got completion with error', 'mlx4: local QP operation err'],
      tier: 'crash',
      blame: 'nobody',
      title: 'The adapter[[ of {host}]] completed a transfer with an error',
      explanation:
        'The driver dumps the failed entry in hexadecimal. A line from MPI or NCCL nearby usually puts it into words.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'mlx5: cn001: got completion with error:',
        'mlx4: local QP operation err (QPN 0004a1, WQE index 0, vendor syndrome 6b, opcode = 5e)',
      ],
    },
    {
      id: 'verbs.retry-exceeded',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        '(?:status|error|completion).{0,40}(?:IBV_WC_RETRY_EXC_ERR|transport retry counter exceeded)',
        'completion with error: Transport retry count',
      ],
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      blame: 'nobody',
      title: 'InfiniBand retries ran out',
      explanation: 'A sender got no acknowledgement, however often it tried.',
      unproved: 'Whether the path is congested or broken, or the peer had died.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'poll_cq: completion failed with status IBV_WC_RETRY_EXC_ERR',
        'MXM  ERROR send completion with error: Transport retry count exceeded',
      ],
    },
  ],
} satisfies RulePack;
