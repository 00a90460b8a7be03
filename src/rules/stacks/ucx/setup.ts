/** UCX failing to find devices, reach peers or get memory. */
import {
  CHECK_BUFFER_LIFETIME,
  CHECK_PORTS,
  LIST_UCX_DEVICES,
  UNSET_UCX_CHOICES,
} from '../../advice/fabric.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'UCX',
  emitter: 'library',
  rules: [
    {
      id: 'ucx.no-transport',
      role: 'origin',
      cause: 'network.setup',
      match: ['no usable transports/devices', 'The (?:TLs list is|device lists are) empty\\. Please specify'],
      tier: 'specific-fault',
      priority: 7,
      confidence: 'certain',
      blame: 'nobody',
      title: 'UCX has no transport or device that it may use',
      explanation: 'UCX_TLS or UCX_NET_DEVICES allows only things that this node does not have.',
      advice: [UNSET_UCX_CHOICES, LIST_UCX_DEVICES],
      examples: [
        '[1700000000.1] [cn001:40:0] ucp_context.c:1230 UCX  ERROR no usable transports/devices (asked rc on network:mlx5_0:1)',
        '[1700000000.1] [cn001:40:0] ucp_context.c:1230 UCX  ERROR The TLs list is empty. Please specify the transports',
      ],
    },
    {
      id: 'ucx.not-available',
      role: 'origin',
      cause: 'network.setup',
      match: ['UCX WARN (?:network devices?|transports?|devices?) \\S+ (?:is|are) not available'],
      tier: 'wrapper',
      priority: -5,
      confidence: 'possible',
      blame: 'nobody',
      title: 'UCX was told to use a device or transport that is not there',
      explanation: 'UCX goes on with what is left, which may be slow or may not reach the other ranks.',
      advice: [UNSET_UCX_CHOICES, LIST_UCX_DEVICES],
      replacesCauseAdvice: true,
      examples: [
        "[1700000000.1] [cn001:40:0] ucp_context.c:1014 UCX  WARN  network device 'mlx4_0:1' is not available, please use one or more of: 'eth0'(tcp)",
      ],
    },
    {
      id: 'ucx.unreachable',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '\\bno (?:active messages|auxiliary|remote [a-z ]{3,30}|atomic[a-z ]{0,30}|[a-z_ -]{2,30}) transport to .{1,80}:',
        'UCX ERROR No transports selected to',
        'no remote ep address for lane',
        'endpoint reconfiguration not supported yet',
      ],
      tier: 'specific-fault',
      priority: 1,
      blame: 'nobody',
      title: 'UCX found no transport that reaches another rank',
      explanation:
        "The two have no device in common: UCX_TLS is too narrow, their adapters differ, or one node's port is down.",
      advice: [
        UNSET_UCX_CHOICES,
        LIST_UCX_DEVICES,
        {
          text: 'If the nodes have different adapters, allow only what all support.',
          command: 'export UCX_TLS=ud,sm,self',
        },
      ],
      examples: [
        '[1700000000.1] [cn001:40:0] select.c:514 UCX  ERROR   no active messages transport to <no debug data>: self/memory - Destination is unreachable',
        '[1700000000.1] [cn001:40:0] select.c:514 UCX  ERROR No transports selected to cn002:77 (features: 0x1)',
        '[1700000000.1] [cn001:40:0] wireup.c:400 UCX  ERROR ep 0x7f10: no remote ep address for lane[1]->remote_lane[1]',
        '[1700000000.1] [cn001:40:0] wireup.c:1087 Fatal: endpoint reconfiguration not supported yet',
      ],
    },
    {
      id: 'ucx.device-failed',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'UCX ERROR .{0,60}?(?<call>ibv_(?:create_(?:cq|ah|srq|qp)|open_device|query_(?:device|port|gid)|alloc_pd|modify_qp)|mlx5dv_\\w+|rdma_create_event_channel)\\b.{0,200}(?:failed|returned)',
        'UCX ERROR .{0,40}failed to (?:create \\w+ QP|modify \\w+ QP|open ib device)',
        '(?:no valid pkey to use on|unable to find specified pkey)',
        'UCX ERROR .{0,30}[Ii]nvalid active[_ ](?:speed|width) on',
        'UCX ERROR uct_iface_open\\(\\S+\\) failed',
      ],
      unless: 'Cannot allocate memory|syndrome 0x\\w+: Remote I/O|Out of memory|Too many open',
      tier: 'specific-fault',
      priority: -1,
      blame: 'host',
      title: 'UCX could not set up the InfiniBand device[[: {call} failed]]',
      explanation:
        'The driver refused a basic call. The port may be down or misconfigured, or UCX and the driver may not fit together. On RoCE, the address may be out of reach.',
      advice: [
        {
          text: 'Name the one port that joins all nodes, in place of mlx5_0:1. On RoCE, UCX_IB_GID_INDEX chooses the address.',
          command: 'export UCX_NET_DEVICES=mlx5_0:1',
          remedy: 'clear-settings',
        },
        CHECK_PORTS,
        {
          text: "As a test, use other transports. If that works, try a UCX built against this node's driver.",
          command: 'export UCX_TLS=tcp,sm,self',
          remedy: 'tcp-fallback',
        },
      ],
      examples: [
        '[1700000000.1] [cn001:40:0] ib_device.c:1252 UCX  ERROR ibv_create_ah(dlid=49152 sl=0 port=1) on mlx5_1 failed: Connection timed out',
        '[1700000000.1] [cn001:40:0] ib_iface.c:700 UCX  ERROR iface=0x1a0: failed to create UD QP TX wr:256: Invalid argument',
        '[1700000000.1] [cn001:40:0] ib_iface.c:700 UCX  ERROR there is no valid pkey to use on mlx5_0:1',
        '[1700000000.1] [cn001:40:0] ib_iface.c:700 UCX  ERROR Invalid active_speed on mlx5_0:1: 128',
        '[1700000000.1] [cn001:40:0] ucp_worker.c:1400 UCX  ERROR uct_iface_open(rc_verbs/mlx5_0:1) failed: Input/output error',
      ],
    },
    {
      id: 'ucx.out-of-queues',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        'UCX ERROR .{0,30}?(?:(?:mlx5dv|ibv)_(?:exp_)?create_(?:qp|cq|srq)|failed to create \\w+ QP|mlx5dv_devx_obj_create).{0,160}Cannot allocate memory',
      ],
      tier: 'specific-fault',
      priority: 4,
      blame: 'host',
      title: 'The adapter[[ of {host}]] could not give UCX another queue',
      explanation:
        "Each rank needs queues on the adapter, and locked memory for them. One or the other ran out; this is not the node's ordinary memory.",
      advice: [
        ...RAISE_MEMLOCK,
        {
          text: 'Use a transport that needs few queues, or put fewer ranks on each node.',
          command: 'export UCX_TLS=ud,sm,self',
        },
      ],
      examples: [
        '[1700000000.1] [cn001:40:0] ib_iface.c:1010 UCX  ERROR ibv_create_cq(cqe=4096) failed: Cannot allocate memory',
      ],
    },
    {
      id: 'ucx.devx-refused',
      role: 'origin',
      cause: 'network.setup',
      match: ['UCX ERROR mlx5dv_devx_obj_(?:create|modify)\\(\\w+\\) failed.{0,80}Remote I/O error'],
      tier: 'specific-fault',
      blame: 'host',
      title: 'The firmware of a network adapter[[ on {host}]] refused a request of UCX',
      explanation:
        'UCX creates its queues through DEVX, a direct interface to the firmware. Old firmware can reject its requests.',
      advice: [
        { text: 'Let UCX use the verbs interface instead.', command: 'export UCX_IB_MLX5_DEVX=no' },
        {
          who: 'admin',
          text: "Check the adapter's firmware version, and update it.",
          command: 'ibv_devinfo | grep fw_ver',
        },
      ],
      examples: [
        '[1799402401.123456] [cn017:4245 :0]  ib_mlx5_dv.c:310  UCX  ERROR mlx5dv_devx_obj_create(CQ) failed, syndrome 0x1: Remote I/O error',
      ],
    },
    {
      id: 'ucx.registration-failed',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '(?:ibv_(?:exp_)?reg_mr|mlx5dv_devx_umem_reg)\\(.{0,120}\\) failed: (?:Cannot allocate memory|Resource temporarily|Operation not permitted)',
        'Please set max locked memory \\(ulimit -l\\)',
      ],
      tier: 'specific-fault',
      priority: 5,
      blame: 'host',
      title: 'UCX could not register memory with the adapter[[ on {host}]]',
      explanation:
        'The adapter needs memory that is pinned in place. The limit on locked memory is too low, or the node has no more to pin.',
      advice: [...RAISE_MEMLOCK],
      examples: [
        "[1700000000.1] [cn001:40:0] ib_md.c:349 UCX  ERROR ibv_reg_mr(address=0x7f00, length=37748736, access=0xf) failed: Cannot allocate memory. Please set max locked memory (ulimit -l) to 'unlimited' (current: 64 kbytes)",
      ],
    },
    {
      id: 'ucx.region-refused',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        'UCX (?:WARN|ERROR) failed to register (?:region|address|user buffer)',
        'UCX ERROR Failed to allocate memory pool \\(name=\\w+\\) chunk',
      ],
      tier: 'program-error',
      priority: -2,
      blame: 'host',
      title: 'UCX could not register a buffer[[ on {host}]]',
      explanation:
        '"Input/output error" here is a status of UCX, and no disk is involved. The usual reason is the limit on locked memory.',
      advice: [...RAISE_MEMLOCK],
      examples: [
        '[1700000000.1] [cn001:40:0] rcache.c:640 UCX  WARN  failed to register region 0x55a0 [0x7f00..0x7f80]: Input/output error',
        '[1700000000.1] [cn001:40:0] mpool.c:193 UCX  ERROR Failed to allocate memory pool (name=rc_recv_desc) chunk: Input/output error',
      ],
    },
    {
      id: 'ucx.bad-buffer',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: ['ibv_(?:exp_)?reg_mr\\(.{0,120}\\) failed: Bad address'],
      tier: 'program-error',
      priority: 2,
      confidence: 'possible',
      title: 'UCX was handed a buffer that the adapter cannot reach',
      explanation:
        'The address is invalid, the count is larger than the buffer, or the buffer is GPU memory and GPUDirect is not set up.',
      advice: [
        CHECK_BUFFER_LIFETIME,
        {
          text: 'For GPU buffers, copy through the host, or ask for the nvidia-peermem module to be loaded.',
          command: 'export UCX_IB_GPU_DIRECT_RDMA=no UCX_MEMTYPE_CACHE=n',
        },
      ],
      examples: [
        '[1700000000.1] [cn001:40:0] ib_md.c:349 UCX  ERROR ibv_reg_mr(address=0x7f00, length=4096, access=0xf) failed: Bad address',
      ],
    },
    {
      id: 'ucx.shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        'mm_iface failed to allocate receive FIFO',
        'Not enough memory to write total of \\d+ bytes',
        'UCX ERROR .{0,20}shmget\\(size=\\d+.{0,80}failed',
        'UCX ERROR failed to allocate \\d+ bytes with mm for',
      ],
      tier: 'specific-fault',
      priority: 9,
      fatal: true,
      blame: 'host',
      title: 'UCX could not get shared memory[[ on {host}]]',
      explanation:
        'Ranks on one node talk through /dev/shm or System V segments, and there was no room for another.',
      examples: [
        '[1700000000.1] [cn001:40:0] mm_iface.c:790 UCX  ERROR mm_iface failed to allocate receive FIFO',
        '[1700000000.1] [cn001:40:0] mm_posix.c:144 UCX  ERROR Not enough memory to write total of 4292720 bytes. Please check that /dev/shm',
        '[1700000000.1] [cn001:40:0] sys.c:915 UCX  ERROR   shmget(size=2097152 flags=0x7b0) for mm_recv_desc failed: No space left on device',
        '[1700000000.1] [cn001:40:0] mm_sysv.c:114 UCX  ERROR failed to allocate 8447 bytes with mm for mm_recv_fifo',
      ],
    },
    {
      id: 'ucx.shared-memory-denied',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        'UCX ERROR (?:shm_)?open\\(file_name=\\S+ flags=\\w+\\) failed: Permission denied',
        'UCX ERROR shmat\\(shmid=\\d+\\) failed',
        'process_vm_(?:readv|writev).{0,200}Operation not permitted',
      ],
      tier: 'specific-fault',
      priority: 3,
      blame: 'nobody',
      title: "Ranks on one node may not reach each other's memory",
      explanation:
        'They run in separate containers or user namespaces, or the kernel forbids one process to read another.',
      advice: [
        {
          text: "Make UCX share memory by file name, and without direct copies. In Apptainer, --sharens puts a node's ranks in one namespace.",
          command: "export UCX_POSIX_USE_PROC_LINK=n UCX_TLS='^cma'",
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[1700000000.1] [cn001:40:0] mm_posix.c:206 UCX  ERROR open(file_name=/proc/41/fd/20 flags=0x0) failed: Permission denied',
        '[1700000000.1] [cn001:40:0] mm_sysv.c:56 UCX  ERROR   shmat(shmid=12) failed: Invalid argument',
        '[cn001:40:0:40] cma_ep.c:88 process_vm_readv(pid=41 {0x7f00,65536}-->{0x7e00,65536}) returned -1: Operation not permitted',
      ],
    },
    {
      id: 'ucx.gpu-setup',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        'UCX ERROR .{0,20}(?<call>cuIpc(?:Open|Get)MemHandle|gdr_(?:pin_buffer|open|map)|cuCtxGetDevice)\\b.{0,160}failed',
        'Couldn.t enable GPUDirect RDMA',
        'cannot find remote protocol for:.{0,200}(?:cuda|rocm)',
      ],
      tier: 'specific-fault',
      priority: -7,
      title: 'UCX could not move GPU memory[[: {call} failed]]',
      explanation:
        "A GPU transport is missing or not permitted, or ranks on a node cannot see each other's GPU.",
      advice: [
        {
          text: 'Check that UCX has its GPU transports, and that UCX_TLS, if set, includes cuda_copy or rocm.',
          command: "ucx_info -d | grep -iE 'cuda|rocm|gdr'",
        },
        { text: 'Leave out the direct ways.', command: "export UCX_TLS='^cuda_ipc,gdr_copy'" },
      ],
      examples: [
        '[1700000000.1] [cn001:40:0] gdr_copy_md.c:139 UCX  ERROR gdr_pin_buffer failed. length :65536 ret:22',
        "[1700000000.1] [cn001:40:0] ib_md.c:1200 UCX  ERROR mlx5_0: Couldn't enable GPUDirect RDMA. Please make sure nv_peer_mem",
        '[1700000000.1] [cn001:40:0] proto_reconfig.c:48 UCX  ERROR cannot find remote protocol for: tag_send from cuda/GPU0',
      ],
    },
    {
      id: 'ucx.out-of-files',
      role: 'origin',
      cause: 'limit.files',
      match: ['the maximal number of files that could be opened simultaneously was reached'],
      tier: 'root-cause',
      priority: -2,
      confidence: 'certain',
      blame: 'nobody',
      title: 'UCX ran out of file descriptors',
      explanation: 'Its TCP and shared-memory transports keep one or more open for each peer.',
      examples: [
        '[1700000000.1] [cn001:40:0] sock.c:66 UCX  ERROR socket create failed: the maximal number of files that could be opened simultaneously was reached, try to increase the limit',
      ],
    },
    {
      id: 'ucx.bad-setting',
      role: 'origin',
      cause: 'launch.usage',
      match: ['UCX ERROR Invalid value for %{setting:word}'],
      tier: 'specific-fault',
      priority: 1,
      blame: 'nobody',
      title: 'UCX does not accept the value of its setting {setting}',
      explanation: 'A UCX_ variable is misspelt or was made for another version.',
      advice: [
        {
          text: 'Compare your settings with those that this UCX knows.',
          command: 'env | grep ^UCX_; ucx_info -f',
        },
      ],
      examples: [
        "[1700000000.1] [cn001:40:0] parser.c:1100 UCX  ERROR Invalid value for RNDV_SCHEME: 'fast'. Expected: [auto|get_zcopy]",
      ],
    },
    {
      id: 'ucx.version-mismatch',
      role: 'origin',
      cause: 'env.library',
      match: ['UCP (?:API )?version is incompatible'],
      tier: 'wrapper',
      priority: 5,
      confidence: 'possible',
      blame: 'nobody',
      title: 'The UCX that was loaded is older than the one that MPI was built with',
      explanation: 'Another copy of UCX comes first on the library path.',
      advice: [
        {
          text: 'See which copy is found, and load the module that the MPI was built with.',
          command: 'ucx_info -v',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[1700000000.1] [cn001:40:0] ucp_context.c:1533 UCX  WARN  UCP version is incompatible, required: 1.12, actual: 1.8 (release 0)',
      ],
    },
  ],
} satisfies RulePack;
