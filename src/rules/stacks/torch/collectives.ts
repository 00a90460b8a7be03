/** Collectives of torch.distributed that time out, disagree or lose a peer. */
import { FIND_FIRST_RANK, LONGER_TIMEOUT, RECORD_COLLECTIVES, SAME_COLLECTIVES } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'PyTorch',
  rules: [
    {
      id: 'torch.watchdog-timeout',
      role: 'origin',
      cause: 'hang',
      match: [
        '(?:Rank %{rank}\\] )?Watchdog caught collective operation timeout(?:: WorkNCCL\\((?:SeqNum=%{sequence:int}, )?OpType=%{operation:word},.{0,120}?Timeout\\(ms\\)=(?<seconds>\\d+)\\d\\d\\d\\))?',
        '(?:Rank %{rank}\\] )?Caught collective operation timeout',
      ],
      weight: 55,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      explains: ['cxx.uncaught-exception'],
      title: 'A collective[[ ({operation})]] did not complete[[ in {seconds|duration}]]',
      explanation:
        "Ranks waited for one that never made the same call: it was stuck, slow, in another call, or cut off. PyTorch's watchdog then aborted them. Those that report the time-out are the ones that waited.",
      unproved: 'Why the missing rank did not arrive.',
      advice: [
        SAME_COLLECTIVES,
        RECORD_COLLECTIVES,
        {
          text: 'If even the first collective hangs, test the paths: set NCCL_P2P_DISABLE=1 on one node, and name the right NCCL_SOCKET_IFNAME across nodes.',
          command: 'export NCCL_DEBUG=INFO',
        },
        LONGER_TIMEOUT,
      ],
      examples: [
        '[rank3]:[E ProcessGroupNCCL.cpp:563] [Rank 3] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=88, OpType=ALLREDUCE, NumelIn=1, NumelOut=1, Timeout(ms)=600000) ran for 600012 milliseconds before timing out.',
        'RuntimeError: [Rank 2] Caught collective operation timeout: WorkNCCL(OpType=ALLREDUCE, Timeout(ms)=600000)',
      ],
    },
    {
      id: 'torch.watchdog-stuck',
      role: 'origin',
      cause: 'hang',
      match: [
        'ProcessGroupNCCL.s watchdog got stuck for %{seconds:int} seconds',
        'Heartbeat monitor timed out! Process will be terminated',
      ],
      weight: 53,
      fatal: true,
      blame: 'nobody',
      title: "PyTorch's watchdog itself stopped responding",
      explanation:
        "It was blocked in a CUDA or NCCL call, or by a thread that holds Python's lock, so a second monitor ended the process.",
      advice: [
        {
          text: 'While the job hangs, take the stack of each rank to see what it waits for.',
          command: 'py-spy dump --native --pid {pid}',
        },
        { text: 'If the pause is expected, raise TORCH_NCCL_HEARTBEAT_TIMEOUT_SEC.' },
      ],
      examples: [
        "[rank3]:[F ProcessGroupNCCL.cpp:1169] [PG 0 Rank 3] ProcessGroupNCCL's watchdog got stuck for 600 seconds without making progress",
        '[rank3]:[E ProcessGroupNCCL.cpp:1182] [Rank 3] Heartbeat monitor timed out! Process will be terminated after dumping debug info.',
      ],
    },
    {
      id: 'torch.gloo-timeout',
      role: 'origin',
      cause: 'hang',
      match: ['Timed out waiting \\d+ms for (?:recv|send) operation to complete'],
      weight: 59,
      fatal: true,
      blame: 'nobody',
      title: 'A transfer between ranks timed out in Gloo',
      explanation: 'This rank waited for another that never made the matching call.',
      unproved: 'Which rank was missing, and why.',
      advice: [SAME_COLLECTIVES, LONGER_TIMEOUT],
      examples: [
        'RuntimeError: [../third_party/gloo/gloo/transport/tcp/unbound_buffer.cc:81] Timed out waiting 1800000ms for recv operation to complete',
      ],
    },
    {
      id: 'torch.barrier-missed',
      role: 'origin',
      cause: 'hang',
      match: ['Ranks? %{peerRank}(?:, \\d+)* failed to pass monitoredBarrier'],
      weight: 66,
      fatal: true,
      blame: 'peer',
      title: 'Rank {peerRank} did not reach a barrier in time',
      explanation: 'The other ranks arrived. That one was stuck, slow, or had ended.',
      advice: [{ text: 'Read the last output of rank {peerRank}.' }, SAME_COLLECTIVES],
      examples: ['RuntimeError: [Rank 0]: Ranks 5 failed to pass monitoredBarrier in 30000 ms'],
    },
    {
      id: 'torch.mismatch',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'Detected mismatch between collectives on ranks',
        'op\\.preamble\\.length <= op\\.nbytes',
        'DDP expects same model across all ranks',
        'appears not to match (?:sizes|strides) of the same param in process',
      ],
      weight: 72,
      fatal: true,
      blame: 'nobody',
      title: 'The ranks made collective calls that do not match',
      explanation: 'They differ in the call, the size of a tensor or the model.',
      advice: [
        SAME_COLLECTIVES,
        {
          text: 'Have PyTorch compare each collective before it runs.',
          command: 'export TORCH_DISTRIBUTED_DEBUG=DETAIL',
        },
      ],
      examples: [
        'RuntimeError: Detected mismatch between collectives on ranks. Rank 1 is running collective: CollectiveFingerPrint(OpType=BARRIER)',
        '  what():  [enforce fail at gloo/transport/tcp/pair.cc:446] op.preamble.length <= op.nbytes. 4096 vs 4',
        'RuntimeError: DDP expects same model across all ranks, but Rank 1 has 62 params, while rank 0 has inconsistent 60 params.',
        'RuntimeError: params[3] in this process with sizes [10, 64] appears not to match sizes of the same param in process 0.',
      ],
    },
    {
      id: 'torch.unused-parameters',
      role: 'origin',
      cause: 'app.error',
      match: [
        'Expected to have finished reduction in the prior iteration',
        'Expected to mark a variable ready only once',
      ],
      weight: 68,
      fatal: true,
      confidence: 'certain',
      title: 'DistributedDataParallel did not get exactly one gradient for each parameter',
      explanation:
        'Some parameters took no part in the loss, or were reached twice, as with re-entrant checkpointing.',
      advice: [
        { text: 'Have PyTorch name the parameters.', command: 'export TORCH_DISTRIBUTED_DEBUG=DETAIL' },
        {
          text: 'Freeze the unused ones, or pass find_unused_parameters=True. With checkpointing, pass use_reentrant=False.',
        },
      ],
      examples: [
        'RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one.',
        'RuntimeError: Expected to mark a variable ready only once.',
      ],
    },
    {
      id: 'torch.watchdog-abort',
      role: 'knock-on',
      cause: 'hang',
      match: [
        'Some NCCL operations have failed or timed out',
        'To avoid data inconsistency, we are taking the entire process down',
        'Exception \\(either an error or timeout\\) detected by watchdog',
        '(?:Timeout at NCCL work|failure detected by watchdog at work sequence id)',
        '(?:Received a|Observed flight recorder) dump signal',
      ],
      title: 'PyTorch took the process down after a failed collective',
      explanation: 'Its GPU data could be incomplete, so it aborts. The signal 6 that follows is only that.',
      advice: [FIND_FIRST_RANK],
      examples: [
        '[rank3]:[E ProcessGroupNCCL.cpp:577] [Rank 3] Some NCCL operations have failed or timed out.\n[rank3]:[E ProcessGroupNCCL.cpp:583] [Rank 3] To avoid data inconsistency, we are taking the entire process down.',
        '[rank3]:[E ProcessGroupNCCL.cpp:1664] [PG 0 Rank 3] Exception (either an error or timeout) detected by watchdog at work: 88\n[rank3]:[E ProcessGroupNCCL.cpp:1709] [PG 0 Rank 3] Timeout at NCCL work: 88',
        '[rank3]:[E ProcessGroupNCCL.cpp:1484] [PG 0 Rank 3] Received a dump signal due to a collective timeout from rank 2',
      ],
    },
    {
      id: 'torch.watchdog-error',
      role: 'origin',
      cause: 'unknown',
      match: [
        'Rank %{rank}\\] (?:NCCL|Process group) watchdog thread terminated with exception: (?:CUDA|HIP) error',
      ],
      weight: 21,
      fatal: true,
      marks: 'abort',
      title: '{who} was aborted after a GPU error',
      explanation:
        "PyTorch's watchdog found the GPU in error while it checked a collective. This is no time-out.",
      examples: [
        '[E ProcessGroupNCCL.cpp:916] [Rank 6] NCCL watchdog thread terminated with exception: CUDA error',
      ],
    },
    {
      id: 'torch.peer-gone',
      role: 'knock-on',
      match: [
        'Connection closed by peer \\[',
        'gloo/transport/tcp/\\w+\\.cc:\\d+\\] (?:Read error|writev|Socket closed|Connection (?:reset|closed))',
        '\\[c10d\\] (?:recvValue|sendBytes|recvValueWithTimeout) failed',
        'Failed to check the .should dump. flag on TCPStore',
        'store->get\\(.{1,40}\\) got error: (?:Connection reset|Broken pipe|[Ff]ailed to recv)',
        '(?:DistNetworkError|DistStoreError): (?:Connection reset|Broken pipe|[Ff]ailed to recv|Connection was likely closed)',
      ],
      title: 'PyTorch lost the rank at the other end',
      explanation: 'That rank, or rank 0 with its store, had ended. The one that prints this is a victim.',
      advice: [FIND_FIRST_RANK],
      examples: [
        'RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.2.0.8]:4411',
        '[rank3]:[W TCPStore.cpp:125] [c10d] recvValue failed on SocketImpl(fd=30): failed to recv, got 0 bytes',
        '[rank3]:[W ProcessGroupNCCL.cpp:1659] [PG ID 0 Rank 3] Failed to check the "should dump" flag on TCPStore',
        "RuntimeError: [3] is setting up NCCL communicator, but store->get('0') got error: Connection reset by peer",
        'torch.distributed.DistNetworkError: Connection reset by peer',
      ],
    },
    {
      id: 'torch.notice',
      role: 'harmless',
      match: [
        'destroy_process_group\\(\\) was not called before program exit',
        'process group has NOT been destroyed before we destruct',
        'using GPU \\d+ (?:to perform barrier )?as devices? used by this process (?:is|are) currently unknown',
        'Environment variable NCCL_\\w+ is deprecated',
        'Setting OMP_NUM_THREADS environment variable for each process',
        '\\[c10d\\] The (?:client|server) socket (?:cannot be initialized|has failed to (?:connect to|listen on)).{0,120}errno: 97',
        '\\[c10d\\] The hostname of the client socket cannot be retrieved',
        'find_unused_parameters=True was specified in DDP constructor',
      ],
      title: 'PyTorch made a remark',
      explanation: 'Jobs that work print it too.',
      examples: [
        '[rank0]:[W ProcessGroupNCCL.cpp:1496] Warning: WARNING: destroy_process_group() was not called before program exit',
        '[rank0]:[W ProcessGroupNCCL.cpp:1250] Warning: WARNING: process group has NOT been destroyed before we destruct ProcessGroupNCCL.',
        '[rank0]:[W ProcessGroupNCCL.cpp:4115] [PG ID 0 Rank 0] using GPU 0 to perform barrier as devices used by this process are currently unknown.',
        '[W Utils.hpp:133] Warning: Environment variable NCCL_BLOCKING_WAIT is deprecated; use TORCH_NCCL_BLOCKING_WAIT instead',
        'Setting OMP_NUM_THREADS environment variable for each process to be 1 in default',
        '[W socket.cpp:601] [c10d] The client socket cannot be initialized to connect to [gpu01]:29500 (errno: 97 - Address family not supported by protocol).',
        '[W socket.cpp:200] [c10d] The hostname of the client socket cannot be retrieved. err=-3',
        '[W reducer.cpp:1300] Warning: find_unused_parameters=True was specified in DDP constructor, but did not find any unused parameters',
      ],
    },
    {
      id: 'torch.world-size',
      role: 'context',
      match: [
        '\\b(?:world[_ ]size|WORLD_SIZE)(?: ?[=:] ?| is )(?<worldSize>[1-9]\\d{0,5})\\b',
        'NCCL INFO comm \\S+ rank %{rank} n[rR]anks (?<worldSize>\\d+) .{0,120}Init COMPLETE',
      ],
      title: 'The job has {worldSize} ranks',
      explanation: 'The log gives the size of the process group.',
      examples: [
        'initialising process group: rank=0, world_size=16',
        'gpu01:410:455 [0] NCCL INFO comm 0x55a0 rank 3 nranks 16 cudaDev 3 busId 7000 - Init COMPLETE',
      ],
      counterExamples: ['local_world_size=8'],
    },
  ],
} satisfies RulePack;
