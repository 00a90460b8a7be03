/** NCCL and RCCL failing within a node, their bare error codes, and their notices. */
import { PICK_INTERFACE } from '../../advice/fabric.ts';
import { EXPOSE_ALL_GPUS, ONE_GPU_PER_RANK } from '../../advice/gpu.ts';
import { FREE_SHARED_MEMORY } from '../../advice/limits.ts';
import { NCCL_DEBUG, SAME_COLLECTIVES, TRY_WITHOUT_IB, TRY_WITHOUT_P2P } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'NCCL',
  emitter: 'library',
  rules: [
    {
      id: 'nccl.duplicate-gpu',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        'Multiple Ranks are using the same GPU',
        'Duplicate GPU detected ?: rank %{first:int} and rank %{second:int}',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'Two ranks[[ ({first} and {second})]] use the same GPU',
      explanation:
        'NCCL needs a GPU of its own for every rank. The node has more ranks than GPUs, or the program never chose a device and all took the first.',
      advice: [...ONE_GPU_PER_RANK, EXPOSE_ALL_GPUS],
      examples: [
        'cn1:1:2 [0] init.cc:1351 NCCL WARN Multiple Ranks are using the same GPU/Partition.',
        'gpu01:410:455 [0] init.cc:745 NCCL WARN Duplicate GPU detected : rank 1 and rank 0 both on CUDA device 1a000',
      ],
    },
    {
      id: 'nccl.shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        'failed to extend /dev/shm/\\S+ to \\d+ bytes',
        'Error while (?:creating|attaching to) shared memory segment \\S*[nr]ccl',
        'Call to posix_fallocate failed',
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'NCCL could not get shared memory[[ on {host}]]',
      explanation:
        'Ranks on one node talk through files in /dev/shm. It is too small, as in a container by default, or the files were removed.',
      advice: [
        ...FREE_SHARED_MEMORY,
        {
          text: 'As a stopgap, do without shared memory. It can be much slower.',
          command: 'export NCCL_SHM_DISABLE=1',
        },
      ],
      examples: [
        'gpu01:410:455 [0] misc/shmutils.cc:72 NCCL WARN Error: failed to extend /dev/shm/nccl-a1B2c3 to 9637892 bytes',
        'Error while creating shared memory segment /dev/shm/nccl-a1B2c3 (size 9637888)',
        'gpu01:410:455 [0] include/shm.h:28 NCCL WARN Call to posix_fallocate failed : No space left on device',
      ],
    },
    {
      id: 'nccl.gpu-memory',
      role: 'origin',
      cause: 'memory.gpu',
      match: [
        'Failed to CUDA (?:calloc|malloc)(?: async)? %{bytes:int} bytes',
        '(?:Cuda|HIP) failure (?:2 )?.out of memory',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      title: 'NCCL found no free GPU memory for its buffers',
      explanation:
        "NCCL allocates outside the framework's own pool, so it fails when the framework has taken nearly everything.",
      advice: [
        {
          text: 'Leave some room on each GPU: use a smaller batch or memory fraction, or call torch.cuda.empty_cache() before the first collective.',
          remedy: 'reduce-gpu-memory',
        },
      ],
      examples: [
        'gpu01:410:455 [0] include/alloc.h:185 NCCL WARN Failed to CUDA calloc 10485760 bytes',
        "gpu01:410:455 [0] include/alloc.h:178 NCCL WARN Cuda failure 2 'out of memory'",
      ],
    },
    {
      id: 'nccl.peer-to-peer',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        'NCCL WARN (?:failed to (?:peer with device|open CUDA IPC handle)|(?:cuda|hip)IpcGetMemHandle failed)',
        'P2P is disabled between NVLINK connected GPUs',
      ],
      tier: 'specific-fault',
      priority: 1,
      blame: 'host',
      title: "GPUs on one node could not reach each other's memory",
      explanation:
        "Direct transfers are blocked, or the ranks cannot see each other's GPUs because each is confined to its own.",
      advice: [EXPOSE_ALL_GPUS, TRY_WITHOUT_P2P],
      examples: [
        'gpu01:410:455 [0] transport/p2p.cc:238 NCCL WARN failed to open CUDA IPC handle : 101 invalid device ordinal',
        'gpu01:410:455 [0] graph/paths.cc:308 NCCL WARN P2P is disabled between NVLINK connected GPUs 1 and 0.',
      ],
    },
    {
      id: 'nccl.nvlink-multicast',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        'Failed to bind NVLink SHARP \\(NVLS\\) Multicast memory',
        'nvls\\.cc:\\d+ NCCL WARN Cuda failure',
      ],
      tier: 'specific-fault',
      priority: 3,
      blame: 'host',
      title: 'NCCL could not set up NVLink multicast[[ on {host}]]',
      explanation: 'The feature needs a healthy fabric manager and NVSwitch on the node.',
      advice: [
        { text: 'Run without it.', command: 'export NCCL_NVLS_ENABLE=0' },
        {
          who: 'admin',
          text: 'Reset the GPUs and restart the fabric manager[[ on {hosts}]].',
          command: 'systemctl status nvidia-fabricmanager',
        },
      ],
      examples: [
        'gpu01:410:455 [0] transport/nvls.cc:254 NCCL WARN Failed to bind NVLink SHARP (NVLS) Multicast memory of size 2097152',
        "gpu01:410:455 [0] transport/nvls.cc:158 NCCL WARN Cuda failure 1 'invalid argument'",
      ],
    },
    {
      id: 'nccl.topology',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        'NCCL WARN (?:nvml\\w+(?:\\(\\d*\\))? failed|Failed to open libnvidia-ml)',
        'NCCL WARN Could not find (?:real path of|any local path from|local GPU)',
        'NCCL WARN (?:XML (?:Parse|Import|Topology)|Attribute \\w+ of node \\w+ not found)',
      ],
      tier: 'specific-fault',
      priority: -3,
      blame: 'host',
      title: 'NCCL could not work out how the GPUs are connected',
      explanation:
        "It reads the driver's library and /sys. One is missing or does not match, as in some containers and virtual machines, or NCCL_TOPO_FILE is wrong.",
      advice: [
        {
          text: 'Check that the driver answers inside the job, and unset NCCL_TOPO_FILE if it was made for another machine.',
          command: 'nvidia-smi topo -m',
        },
      ],
      examples: [
        'gpu01:410:455 [0] misc/nvmlwrap.cc:98 NCCL WARN nvmlInit_v2() failed: Driver Not Loaded',
        'gpu01:410:455 [0] graph/xml.cc:332 NCCL WARN Could not find real path of /sys/class/pci_bus/0000:00',
        'gpu01:410:455 [0] graph/xml.h:77 NCCL WARN Attribute busid of node nic not found',
      ],
    },
    {
      id: 'nccl.adapter-not-in-topology',
      role: 'origin',
      cause: 'network.setup',
      match: ['NCCL WARN Could not find NET with id'],
      tier: 'specific-fault',
      priority: -3,
      blame: 'nobody',
      title: 'NCCL found no network adapter for a GPU in its topology',
      explanation:
        'The adapter is hidden from the job, excluded by a setting, or missing from NCCL_TOPO_FILE.',
      advice: [
        {
          text: 'Unset NCCL_TOPO_FILE, and check that NCCL_IB_HCA and NCCL_SOCKET_IFNAME name adapters that the job can see.',
          command: 'nvidia-smi topo -m',
        },
      ],
      examples: ['gpu01:410:455 [0] graph/topo.h:219 NCCL WARN Could not find NET with id 1'],
    },
    {
      id: 'nccl.versions-differ',
      role: 'origin',
      cause: 'env.library',
      match: ['Mismatched NCCL version detected'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The ranks run different versions of NCCL',
      explanation: 'All ranks of a job must load the same NCCL library.',
      advice: [
        {
          text: 'Use one environment or container image on all nodes, and check LD_LIBRARY_PATH for a second libnccl.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'gpu01:410:455 [0] init.cc:720 NCCL WARN Mismatched NCCL version detected : rank 8 version 22105 rank 0 version 21903',
      ],
    },
    {
      id: 'nccl.ranks-disagree',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'Bootstrap Root ?: (?:mismatch in|rank \\d+ of \\d+ ranks has already checked in)',
        'NCCL WARN .{0,60}(?:[Mm]essage truncated ?: receiv|collective mismatch error)',
        'NCCL WARN (?:Invalid rank requested|\\w+ : invalid (?:root|type|reduction))',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'The ranks disagree on an NCCL call',
      explanation: 'They gave different sizes, ranks or calls, or run with different NCCL settings.',
      advice: [
        SAME_COLLECTIVES,
        {
          text: 'Check that rank and world size are right in each process, and that the NCCL_ variables are the same on all nodes.',
        },
      ],
      examples: [
        'gpu01:410:455 [0] bootstrap.cc:130 NCCL WARN Bootstrap Root : rank 0 of 8 ranks has already checked in',
        'gpu01:410:455 [0] bootstrap.cc:75 NCCL WARN Message truncated : received 1024 bytes instead of 256',
        'gpu01:410:455 [0] init.cc:1500 NCCL WARN Invalid rank requested : 8/8',
      ],
    },
    {
      id: 'nccl.cuda-error',
      role: 'origin',
      cause: 'gpu.setup',
      match: ['ncclUnhandledCudaError|NCCL (?:error|failure).{0,200}unhandled (?:cuda|hip) error'],
      tier: 'wrapper',
      priority: 1,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'A CUDA call failed inside NCCL',
      explanation:
        'NCCL does not say which unless its log is on. Common reasons are a full GPU and a driver older than the CUDA of the build.',
      advice: [NCCL_DEBUG, TRY_WITHOUT_P2P],
      examples: [
        'RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:825, unhandled cuda error, NCCL version 2.7.8',
      ],
    },
    {
      id: 'nccl.system-error',
      role: 'origin',
      cause: 'network.setup',
      match: ['ncclSystemError|NCCL (?:error|failure).{0,200}unhandled system error'],
      tier: 'wrapper',
      priority: -1,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'A system call failed inside NCCL',
      explanation:
        'NCCL does not say which unless its log is on. Common reasons are a wrong network interface, a small /dev/shm and the limit on locked memory.',
      advice: [
        ...PICK_INTERFACE,
        NCCL_DEBUG,
        TRY_WITHOUT_IB,
        {
          text: 'In a container, NCCL also fails like this when /dev/shm is too small: pass --shm-size=8g or --ipc=host.',
          when: { scheduler: '?' },
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'ncclSystemError: System call (e.g. socket, malloc) or external library call failed or device error.',
      ],
    },
    {
      id: 'nccl.invalid-usage',
      role: 'origin',
      cause: 'gpu.setup',
      match: ['ncclInvalidUsage|NCCL (?:error|failure).{0,200}invalid usage'],
      tier: 'wrapper',
      priority: -1,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'NCCL refused the way that it was called',
      explanation: 'Most often two ranks share a GPU.',
      advice: [...ONE_GPU_PER_RANK, NCCL_DEBUG],
      examples: ['ncclInvalidUsage: This usually reflects invalid usage of NCCL library.'],
    },
    {
      id: 'nccl.call-failed',
      role: 'knock-on',
      match: [
        'nccl(?:InternalError|InvalidArgument): |NCCL (?:error|failure).{0,200}internal error',
        'NCCL WARN \\[(?:Proxy Service|Service thread).{0,12}\\] (?:Failed to execute|Error encountered|Accept failed)',
      ],
      title: 'An NCCL call failed',
      explanation: 'This does not say why. The text after "Last error", or an earlier NCCL WARN line, does.',
      advice: [NCCL_DEBUG],
      examples: [
        'ncclInternalError: Internal check failed.',
        'gpu01:410:455 [0] proxy.cc:1557 NCCL WARN [Proxy Service 0] Failed to execute operation Connect from rank 0, retcode 3',
      ],
    },
    {
      id: 'nccl.internal-check',
      role: 'origin',
      cause: 'runtime.bug',
      match: ['NCCL WARN (?<message>Error : no algorithm/protocol available|Internal error.{0,80})'],
      tier: 'crash',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'NCCL failed an internal check: {message}',
      explanation:
        'It found no way to run the operation, most often because NCCL_ALGO or NCCL_PROTO rules them all out.',
      advice: [{ text: 'Unset those settings, and try a newer NCCL.', command: 'env | grep ^NCCL_' }],
      replacesCauseAdvice: true,
      examples: ['gpu03:881:902 [1] enqueue.cc:1241 NCCL WARN Error : no algorithm/protocol available'],
    },
    {
      id: 'nccl.error-trace',
      role: 'knock-on',
      match: ['NCCL INFO \\S+:\\d+ -> \\d'],
      fatal: false,
      title: 'NCCL passed an error up',
      explanation:
        'Each function that returns the error prints one such line. Some are printed on a normal shutdown too.',
      examples: ['gpu01:410:455 [0] NCCL INFO transport/net.cc:826 -> 2'],
    },
    {
      id: 'nccl.fallback',
      role: 'harmless',
      match: [
        'NCCL INFO (?:NET/Plugin|TUNER/Plugin|PROFILER/Plugin|ENV/Plugin|Plugin (?:Path|load)|Failed to open libibverbs|NET/IB ?: No device found|Could not (?:find|enable)).{0,200}',
        'NCCL WARN (?:Failed to open libibverbs|Call to ibv_(?:open|query)_device failed|NET/IB : Unable to (?:open|query) device|NET/OFI (?:aws-ofi-nccl initialization failed|Failed to initialize|Only EFA provider)|Could not find a path for pattern|Missing .iommu=pt|NUMA auto balancing)',
        'NCCL INFO .{0,160}(?:Abort|Destroy) COMPLETE',
        'NCCL INFO .{0,160}retrying',
      ],
      title: 'NCCL skipped an optional feature, or shut down',
      explanation:
        'It goes on without a plug-in or over TCP. "Abort COMPLETE" is also how it ends a run that worked.',
      examples: [
        'gpu01:410:410 [0] NCCL INFO NET/Plugin : No plugin found (libnccl-net.so), using internal implementation',
        'gpu01:410:410 [0] misc/ibvwrap.cc:63 NCCL WARN Failed to open libibverbs.so[.1]',
        'gpu01:410:455 [0] NCCL INFO comm 0x55a0 rank 0 nranks 8 cudaDev 0 busId 7000 - Abort COMPLETE',
        'gpu01:410:455 [0] NCCL INFO Call to connect returned Connection refused, retrying',
      ],
    },
  ],
} satisfies RulePack;
