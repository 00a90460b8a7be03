/** PSM (TrueScale), PSM2 (Omni-Path) and PSM3 (Ethernet and InfiniBand). The first two glue host.pid to the message. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { INSPECT_LINKS, TRY_TCP } from '../../advice/fabric.ts';
import { FREE_SHARED_MEMORY, RAISE_MEMLOCK } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'PSM',
  emitter: 'library',
  rules: [
    {
      id: 'psm.cannot-open',
      role: 'origin',
      cause: 'network.setup',
      match: [
        "(?:%{host}\\.\\d+ ?)?(?:PSM[23]? )?[Cc]an't open (?:hfi unit|nic unit|/dev/(?:ipath|hfi1))",
        '(?:%{host}\\.\\d+ ?)?PSM[23]? no (?:hfi|nic) units are (?:active|available)',
        '(?:PSM Could not find an InfiniPath Unit|PSM2? can.t open unit|Could not find an? (?:HFI|InfiniPath) [Uu]nit)',
      ],
      tier: 'specific-fault',
      priority: -7,
      // The provider passes every failure to open a device up as ENOMEM.
      explains: ['mpich.endpoint-no-memory'],
      blame: 'host',
      title: 'A process could not open the network adapter[[ on {hosts}]]',
      explanation:
        'The adapter is missing, its link is down, or all its hardware contexts are taken by other ranks.',
      advice: [
        {
          text: 'Start no more ranks on a node than it has cores. On one node, do without the adapter.',
          command: 'export PSM2_DEVICES=self,shm PSM3_DEVICES=self,shm',
        },
        {
          text: 'Check in a job that the port is active (opainfo for Omni-Path, ibv_devinfo otherwise), and that ulimit -l is unlimited.',
        },
        ...TRY_TCP,
      ],
      examples: [
        "cn042.7120PSM2 can't open hfi unit: -1 (err=23)",
        'cn042.7120PSM2 no hfi units are active (err=23)',
        'PSM Could not find an InfiniPath Unit on device /dev/ipath (30s elapsed) (err=21)',
      ],
    },
    {
      id: 'psm.no-contexts',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        '(?:%{host}\\.\\d+ ?)?(?:No free InfiniPath contexts available|(?:hfi|ipath)_userinit(?:_internal)?: assign_context command failed: Device or resource busy)',
      ],
      tier: 'specific-fault',
      priority: 3,
      title: 'The adapter[[ on {hosts}]] has no free hardware context',
      explanation:
        'Each rank needs one of a fixed number of contexts. Too many ranks, another job or left-over processes hold them all.',
      advice: [
        {
          text: 'Start fewer ranks on the node, or let them share contexts (TrueScale: PSM_RANKS_PER_CONTEXT).',
          command: 'export PSM2_SHAREDCONTEXTS=1 PSM2_RANKS_PER_CONTEXT=4',
        },
        {
          who: 'admin',
          text: 'Look for left-over processes that hold the device.',
          command: 'fuser -v /dev/hfi1_0',
        },
      ],
      examples: ['cn042.7120hfi_userinit: assign_context command failed: Device or resource busy'],
    },
    {
      id: 'psm.cannot-map',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '_userinit(?:_internal)?: mmap of \\w+ (?:at \\w+ )?(?:\\(size \\w+\\) )?failed: (?:Resource temporarily|Cannot allocate)',
        '(?:Unable to alloc (?:send|recv) buffer MR on|reg_mr failed for too many times|Failed to update \\d+ tids|Unhandled error in TID Update)',
        'Unable to create (?:UD QP|(?:send|recv) CQ of size \\d+|SRQ) on \\S+ Cannot allocate memory',
      ],
      tier: 'specific-fault',
      priority: 5,
      blame: 'host',
      title: "The adapter's queues could not be locked in memory",
      explanation:
        'PSM locks its queues and buffers in place, and the system refused. The locked-memory limit is nearly always the reason.',
      advice: [...RAISE_MEMLOCK],
      examples: [
        'cn042.7120hfi_userinit: mmap of rcvhdrq at dabbad0004030000 failed: Resource temporarily unavailable',
        'cn042:rank3: Unable to alloc send buffer MR on mlx5_0: Cannot allocate memory',
        'cn042:rank3: Unable to create UD QP on mlx5_0: Cannot allocate memory',
      ],
    },
    {
      id: 'psm.wrong-adapter',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '(?:Unable to create UD QP on|Unable to initialize verbs|Unable to alloc PD on|Failed to modify UD QP to INIT on|Failed to get \\S+ \\(unit \\d+\\) cpu set)',
        'Trying to connect (?:from .{1,80})?to a (?:node|HFI) .{0,120}different subnet',
        '(?:Mismatched (?:address format|protocol): remote EP|Connect protocol \\S+ is (?:obsolete and )?incompatible|please use PSM[23]?_PKEY|get a valid pkey value|Service Level mismatch)',
      ],
      tier: 'specific-fault',
      priority: -9,
      explains: ['mpich.endpoint-no-memory'],
      title: 'PSM cannot use the adapter that it chose',
      explanation:
        'The adapter, its subnet or its partition key does not suit PSM, or differs between nodes. libfabric often picks PSM3 for Ethernet cards that cannot run it.',
      advice: [
        {
          text: 'Choose another provider: tcp anywhere, verbs or mlx on InfiniBand.',
          command: 'export FI_PROVIDER=tcp',
          remedy: 'tcp-fallback',
        },
        {
          text: 'To keep PSM3, name the adapter in PSM3_NIC. If nodes are in different subnets with a router between, set PSM3_ALLOW_ROUTERS=1.',
        },
      ],
      examples: [
        'cn042:rank0: Unable to create UD QP on irdma0: Invalid argument',
        'cn042:rank0: Trying to connect from eth0 port 1 (subnet 10.1.0.0/16) to a node (10.2.0.4) on a different subnet 10.2.0.0/16',
        'cn042.7120Wrong pkey 0x8001, please use PSM2_PKEY to specify a valid pkey',
      ],
    },
    {
      id: 'psm.connect-timeout',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'psm[23]?_ep_connect (?:returned|failed with) error',
        '(?:Detected connection timeout|Couldn.t connect to \\S+ \\(and \\d+ others\\))',
      ],
      unless: 'set up shared memory',
      tier: 'crash',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      title: 'A connection to another rank timed out',
      explanation:
        'The other side did not answer in time. It was slow to start, is unreachable on the fabric, or had died.',
      unproved: 'That the other rank was still alive.',
      advice: [
        {
          text: 'Allow more seconds for connecting.',
          command: 'export FI_PSM2_CONN_TIMEOUT=120 FI_PSM3_CONN_TIMEOUT=120 PSM2_CONNECT_TIMEOUT=120',
          remedy: 'transport-timeout',
        },
        FIND_DEAD_PEER,
        ...INSPECT_LINKS,
      ],
      examples: [
        'libfabric:77:psm2:av:psmx2_epid_to_epaddr():231<warn> psm2_ep_connect returned error Operation timed out, remote epid=1a0b02.',
        '[cn042:mpi_rank_9][mv2_psm_err_handler] PSM error handler: Operation timed out : Detected connection timeout: cn007:12.0.',
      ],
    },
    {
      id: 'psm.network-down',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        '(?:Could not detect network connectivity|Network connectivity problem|Too many send context reset|SDMA completion error|(?:HFI|InfiniPath) [Ll]ink (?:is )?down|Fatal \\w+ Async Event on|failed RDMA Write )',
      ],
      tier: 'crash',
      priority: -5,
      blame: 'nobody',
      title: 'PSM lost the network',
      explanation: 'The link went down, the adapter reported a fault, or the rank at the other end had died.',
      unproved: 'That all other ranks were alive.',
      advice: [FIND_DEAD_PEER, ...INSPECT_LINKS],
      examples: [
        '[cn042:mpi_rank_9][mv2_psm_err_handler] PSM error handler: Could not detect network connectivity : Network down',
      ],
    },
    {
      id: 'psm.out-of-descriptors',
      role: 'origin',
      cause: 'limit.mpi',
      match: ['Exhausted \\d+ MQ \\w+ request descriptors', "Ran out of 'getreq' descriptors"],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      title: '{who} has too many unfinished messages',
      explanation:
        'PSM keeps a descriptor for each send and receive in progress. The program starts them faster than it completes them, or never waits for some.',
      advice: [
        { text: 'Complete every MPI_Isend and MPI_Irecv with a wait or a test.' },
        {
          text: 'If so many are needed, raise the limit that the message names (PSM_, PSM2_ or PSM3_).',
          command: 'export PSM2_MQ_RECVREQS_MAX=8388608 PSM2_MQ_SENDREQS_MAX=8388608',
        },
      ],
      examples: [
        'cn042.7120Exhausted 1048576 MQ irecv request descriptors, which usually indicates a user program error or insufficient request descriptors (PSM2_MQ_RECVREQS_MAX=1048576)',
        "cn042.7120Ran out of 'getreq' descriptors",
      ],
    },
    {
      id: 'psm.shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        'Error (?:creating shared memory object|mmapping (?:remote )?shared memory|setting size of shared memory object)',
        'Unable to allocate shared memory for intra-node messaging',
      ],
      tier: 'specific-fault',
      priority: 5,
      title: 'PSM could not set up shared memory',
      explanation:
        'Ranks on one node talk through files in /dev/shm, which is full, too small or cluttered by crashed jobs.',
      advice: [...FREE_SHARED_MEMORY],
      examples: [
        'cn042.7120Error creating shared memory object in shm_open: Permission denied',
        'solver: Unable to allocate shared memory for intra-node messaging.',
      ],
    },
    {
      id: 'psm.peer-gone',
      role: 'knock-on',
      cause: 'limit.shm',
      match: ['Error opening remote shared memory object'],
      title: 'The shared memory of another rank is gone',
      explanation: 'That rank had ended, or it runs in another container with a /dev/shm of its own.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'cn042:rank2: Error opening remote shared memory object /psm3_shm.1000.0x1 in shm_open: No such file or directory (err=9)',
      ],
    },
    {
      id: 'psm.gpu-support',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        '(?:Unable to initialize PSM[23] (?:CUDA|OneAPI Level Zero) support|Requires hfi1 driver with GPU-Direct|PSM3_GPUDIRECT requires rv module|CUDA version of hfi1 driver is loaded with non-CUDA)',
      ],
      tier: 'specific-fault',
      priority: 1,
      title: "PSM's GPU support does not fit the node",
      explanation:
        'The library, the kernel driver and the GPU driver must all be built for direct GPU transfers.',
      advice: [
        {
          text: 'If MPI is given no GPU buffers, switch the support off.',
          command: 'export PSM2_CUDA=0 PSM2_GPUDIRECT=0 PSM3_CUDA=0 PSM3_GPUDIRECT=0',
        },
      ],
      examples: ['cn042.7120Unable to initialize PSM2 CUDA support.'],
    },
    {
      id: 'psm.signal',
      role: 'origin',
      cause: 'unknown',
      match: ['[:.](?:pid)?%{pid} terminated with signal %{signal} at PC='],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with {signal|signal}',
      explanation:
        'PSM installs a signal handler that prints a backtrace. That does not make the network the cause.',
      examples: ['solver:7120 terminated with signal 11 at PC=4031a2 SP=7ffd1c20.  Backtrace:'],
    },
    {
      id: 'psm.notice',
      role: 'harmless',
      match: [
        '(?:_wait_for_device: The /dev/\\w+ device failed to appear|hfi_userinit(?:_internal)?: failed, trying again|Non-fatal temporary exhaustion of send|Disabling CMA support|Received \\w* ?message\\(s\\) .{0,60}from an unknown process)',
      ],
      title: 'PSM warned about its adapter or settings and continued',
      explanation: 'PSM looked for an adapter, tried again or fell back. Alone, that ends nothing.',
      examples: [
        'cn042.7120hfi_wait_for_device: The /dev/hfi1_0 device failed to appear after 15.0 seconds: Connection timed out',
      ],
    },
  ],
} satisfies RulePack;
