/** Ranks of torch.distributed failing to find each other at the start. */
import { PICK_INTERFACE } from '../../advice/fabric.ts';
import { CHECK_MASTER, LONGER_TIMEOUT, SAME_COLLECTIVES } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'PyTorch',
  emitter: 'library',
  rules: [
    {
      id: 'torch.port-in-use',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'The server socket has failed to (?:listen on any local network address|bind to).{0,200}(?:[Aa]ddress already in use|EADDRINUSE)',
        '(?:RuntimeError|DistNetworkError): Address already in use',
      ],
      tier: 'specific-fault',
      priority: 5,
      confidence: 'certain',
      blame: 'nobody',
      title: "The port for PyTorch's rendezvous is already in use",
      explanation:
        'Another job, or a left-over process of yours, listens on it. Starting torchrun once for each GPU, not once for each node, does this too.',
      advice: [
        {
          text: 'Choose another port, the same on all nodes; on one node, --standalone finds a free one. torchrun ignores MASTER_PORT: set that only if the script starts without torchrun.',
          command: 'torchrun --master-port=29617 {program}',
        },
        { text: 'See what holds the port, 29500 by default.', command: 'ss -ltnp' },
      ],
      replacesCauseAdvice: true,
      examples: [
        'RuntimeError: The server socket has failed to listen on any local network address. The server socket has failed to bind to [::]:29500 (errno: 98 - Address already in use).',
        'RuntimeError: Address already in use',
      ],
    },
    {
      id: 'torch.master-unreachable',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'The client socket has (?:timed out after .{1,20} while trying to connect to|failed to connect to any network address of) \\(%{address:hostname}',
        'RendezvousConnectionError: The connection to the C10d store has failed',
        'RuntimeError: connect\\(\\) timed out',
      ],
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      blame: 'nobody',
      title: "A rank could not reach the job's first node[[, {address}]]",
      explanation:
        'All ranks first meet at the master address. The name is wrong or does not resolve, a firewall blocks the port, or rank 0 was not running.',
      advice: [
        CHECK_MASTER,
        {
          text: "Read the first node's output: if its launcher failed or ended early, that is the real fault.",
        },
        ...PICK_INTERFACE,
      ],
      examples: [
        'torch.distributed.DistNetworkError: The client socket has timed out after 900s while trying to connect to (gpu01, 29500).',
        'torch.distributed.elastic.rendezvous.api.RendezvousConnectionError: The connection to the C10d store has failed. See inner exception for details.',
        'RuntimeError: connect() timed out.',
      ],
    },
    {
      id: 'torch.master-unresolved',
      role: 'origin',
      cause: 'network.tcp',
      // c10d logs this and retries until its timeout.
      match: ['The IPv4 network addresses of \\(%{address:hostname}, \\d+\\) cannot be retrieved'],
      tier: 'specific-fault',
      priority: -8,
      blame: 'nobody',
      title: "A rank could not resolve the name of the job's first node, {address}",
      explanation: 'All ranks first meet at the master address, and the name lookup for it failed.',
      advice: [CHECK_MASTER],
      replacesCauseAdvice: true,
      examples: [
        '[W socket.cpp:697] [c10d] The IPv4 network addresses of (gpu01, 29500) cannot be retrieved (gai error: -2 - Name or service not known).',
      ],
    },
    {
      id: 'torch.ranks-missing',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'Timed out after \\d+ seconds waiting for clients\\. %{joined:int}/%{worldSize:int} clients joined',
        'Timed out initializing process group in store based barrier on rank:? %{rank}(?:.{0,80}world_size=%{worldSize:int})?',
        'rendezvous\\.api\\.RendezvousTimeoutError',
      ],
      tier: 'program-error',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      title: 'Not all ranks joined the job in time[[: {joined} of {worldSize} did]]',
      explanation:
        'The ranks that had started waited for the others until the timeout. Fewer were started than the world size says, or some failed early or looked for another address.',
      advice: [
        {
          text: 'Check that --nnodes times --nproc_per_node equals the world size, that each node starts one launcher, and that each has its own --node_rank.',
        },
        CHECK_MASTER,
      ],
      replacesCauseAdvice: true,
      examples: [
        'torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined.',
        'RuntimeError: Timed out initializing process group in store based barrier on rank: 2, for key: store_based_barrier_key:1 (world_size=8, worker_count=4, timeout=0:30:00)',
        'torch.distributed.elastic.rendezvous.api.RendezvousTimeoutError',
      ],
    },
    {
      id: 'torch.store-timeout',
      role: 'origin',
      cause: 'hang',
      match: [
        'store->get\\(.{1,40}\\) got error: (?:Socket Timeout|wait timeout)',
        '(?:RuntimeError|DistStoreError): (?:Socket Timeout|wait timeout after)',
      ],
      tier: 'program-error',
      priority: -1,
      fatal: true,
      blame: 'nobody',
      title: 'A rank timed out while waiting for another to publish its data',
      explanation:
        'Ranks exchange keys through a store when a group is first used. The rank that should have written one, often rank 0, was busy, stuck or gone.',
      advice: [SAME_COLLECTIVES, LONGER_TIMEOUT],
      examples: [
        "torch.distributed.DistBackendError: [1] is setting up NCCL communicator and retrieving ncclUniqueId from [0] via c10d key-value store by key '0', but store->get('0') got error: Socket Timeout",
        'RuntimeError: Socket Timeout',
      ],
    },
    {
      id: 'torch.gloo-connect-failed',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'Gloo connectFullMesh failed',
        'gloo/transport/tcp/\\w+\\.cc:\\d+\\] (?:connect \\[|SO_ERROR: |Connect timeout|timed out connecting)',
      ],
      unless: 'willRetry=1',
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      blame: 'nobody',
      title: 'Gloo could not connect the ranks to each other',
      explanation:
        "It uses the address that the node's own name resolves to. That is often a loopback address, which other nodes cannot reach.",
      advice: [...PICK_INTERFACE],
      counterExamples: [
        '[gloo/transport/tcp/debug_logger.cc:9] ERROR failed to connect, willRetry=1, retry=1, error=[gloo/transport/tcp/pair.cc:144] SO_ERROR: Connection refused',
      ],
      examples: [
        'RuntimeError: Gloo connectFullMesh failed with [../third_party/gloo/gloo/transport/tcp/pair.cc:144] no error',
        'RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:799] connect [127.0.1.1]:4411: Connection refused',
      ],
    },
    {
      id: 'torch.gloo-no-interface',
      role: 'origin',
      cause: 'network.setup',
      match: ['Unable to find address for:? %{device:token}'],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'Gloo found no address for {device}',
      explanation:
        "GLOO_SOCKET_IFNAME names an interface that this node lacks, or the node's name does not resolve.",
      advice: [...PICK_INTERFACE],
      examples: [
        'RuntimeError: [enforce fail at gloo/transport/tcp/device.cc:83] ifa != nullptr. Unable to find address for: eth0',
      ],
    },
    {
      id: 'torch.variable-missing',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        'env:// rendezvous: environment variable %{variable:word} expected, but not set',
        "KeyError: '(?<variable>LOCAL_RANK|WORLD_SIZE|MASTER_ADDR)'",
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The program needs {variable}, which its launcher did not set',
      explanation:
        'torchrun sets RANK, LOCAL_RANK, WORLD_SIZE, MASTER_ADDR and MASTER_PORT. Plain python, srun and mpirun do not.',
      advice: [
        {
          text: "Start the script with torchrun, or set the variables from the scheduler's own.",
          command: 'torchrun --standalone --nproc_per_node=gpu {program}',
        },
      ],
      examples: [
        'ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK expected, but not set',
        "KeyError: 'LOCAL_RANK'",
      ],
    },
    {
      id: 'torch.group-misused',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'Default process group has not been initialized',
        'trying to initialize the default process group twice',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      blame: 'nobody',
      title: 'The process group was used before it was set up, or set up twice',
      explanation: 'init_process_group must run once in each process, before any collective.',
      advice: [
        { text: 'Call it once at the start, and guard other uses with torch.distributed.is_initialized().' },
      ],
      examples: [
        'ValueError: Default process group has not been initialized, please make sure to call init_process_group.',
        'ValueError: trying to initialize the default process group twice!',
      ],
    },
    {
      id: 'torch.backend-missing',
      role: 'origin',
      cause: 'env.library',
      match: ['Distributed package doesn.t have %{backend:word} built in'],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'This PyTorch was built without {backend}',
      explanation:
        'Builds for the CPU, Windows and macOS have no NCCL, and MPI is only in builds from source.',
      advice: [{ text: 'Install a build that has it, or pass backend="gloo" to init_process_group.' }],
      replacesCauseAdvice: true,
      examples: ["RuntimeError: Distributed package doesn't have NCCL built in"],
    },
  ],
} satisfies RulePack;
