/** NCCL and RCCL failing between nodes. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import {
  CHECK_PORTS,
  CLEAR_NETWORK_SETTINGS,
  INSPECT_LINKS,
  PICK_INTERFACE,
  RAISE_TRANSPORT_TIMEOUT,
} from '../../advice/fabric.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import { FIND_FIRST_RANK, TRY_WITHOUT_IB } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

const COMPLETION = 'NET/IB ?: Got completion (?:from peer %{peer}(?:<\\d+>)? )?with (?:error |status=)';

export default {
  stack: 'NCCL',
  emitter: 'library',
  rules: [
    {
      id: 'nccl.retry-exceeded',
      role: 'origin',
      cause: 'network.fabric',
      match: [`${COMPLETION}(?:12\\b|IBV_WC_RETRY_EXC_ERR)`],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      blame: 'link',
      title: 'InfiniBand retries ran out[[ at {hosts}]]',
      explanation:
        'Status 12 means that a sender got no acknowledgement, however often it tried. The hosts are the two ends of the path.',
      unproved: 'Whether the path is congested, broken or wrongly configured, or the peer had died.',
      advice: [
        ...RAISE_TRANSPORT_TIMEOUT,
        {
          text: 'If it fails at the very first transfer, name adapters that reach each other in NCCL_IB_HCA, and on RoCE check NCCL_IB_GID_INDEX.',
          command: 'ibv_devinfo; show_gids',
        },
        FIND_DEAD_PEER,
        ...INSPECT_LINKS,
      ],
      examples: [
        'gpu01:410:455 [0] transport/net_ib.cc:1295 NCCL WARN NET/IB : Got completion from peer 10.2.0.8<40112> with error 12, opcode 0, len 0, vendor err 129 (Send)',
      ],
    },
    {
      id: 'nccl.completion-error',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        `${COMPLETION}(?<code>[1-46-9]|1[013-9]|2\\d|IBV_WC_(?:LOC|REM|RNR)\\w+)\\b`,
        'NET/OFI Request \\S+ completed with error',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'link',
      title: 'A transfer between nodes failed in NCCL[[, with status {code}]]',
      explanation:
        'The adapter refused or lost a transfer. Protection and access errors (4 and 10) often mean that it may not reach GPU memory.',
      advice: [
        {
          text: 'As a test, copy through host memory. If that helps, ask the administrators to check nvidia-peermem, ACS and the IOMMU.',
          command: 'export NCCL_NET_GDR_LEVEL=LOC',
        },
        FIND_DEAD_PEER,
      ],
      examples: [
        'gpu01:410:455 [0] transport/net_ib.cc:1295 NCCL WARN NET/IB : Got completion from peer 10.2.0.8<40112> with error 4, opcode 0, len 0, vendor err 81 (Send)',
        'gpu01:410:455 [0] process_completions:1200 NCCL WARN NET/OFI Request 0x7f00 completed with error. RC: 5. Error: 13',
      ],
    },
    {
      id: 'nccl.adapter-event',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'NET/IB ?: .{0,30}(?:Got async (?:error )?event ?: (?:port error|.{0,30}(?:catastrophic|fatal))|async fatal event)',
        'communicator encountered a fatal error \\(detected in',
      ],
      tier: 'specific-fault',
      priority: -9,
      blame: 'host',
      title: 'The adapter[[ of {host}]] reported an error',
      explanation: 'A port went down, or the device or one of its queues failed, while the job ran.',
      advice: [CHECK_PORTS, ...INSPECT_LINKS],
      examples: [
        'gpu01:410:455 [0] transport/net_ib.cc:100 NCCL WARN NET/IB : mlx5_2:1 Got async event : port error',
        'gpu01:410:455 [0] transport/net_ib.cc:100 NCCL WARN communicator encountered a fatal error (detected in ncclIbTest)',
      ],
    },
    {
      id: 'nccl.registration-failed',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        'Call to ibv_(?:reg_mr\\w*|reg_dmabuf_mr|create_cq|create_qp) failed(?: with error Cannot allocate memory|$)',
        'NET/OFI Unable to register memory.{0,80}(?:RC: -12|Cannot allocate memory)',
      ],
      tier: 'specific-fault',
      priority: 7,
      blame: 'host',
      title: 'NCCL could not lock memory for the adapter[[ on {host}]]',
      explanation:
        'The adapter needs memory that is pinned in place. Containers and batch jobs often have a low limit on it.',
      advice: [...RAISE_MEMLOCK],
      examples: [
        'gpu01:410:455 [0] misc/ibvwrap.cc:262 NCCL WARN Call to ibv_reg_mr failed with error Cannot allocate memory',
        'gpu01:410:455 [0] register_mr:600 NCCL WARN NET/OFI Unable to register memory (type = 2) for device 0. RC: -12',
      ],
    },
    {
      id: 'nccl.verbs-call-failed',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'Call to (?<call>ibv_\\w+) failed with (?:error )?(?:\\d+ )?(?:Invalid arg|No such|Connection timed|Network is unr|Bad address|Operation not|Protocol|Function not|No data)',
        'NET/IB ?: (?:Attempted to (?:connect|merge) incompatible devices|Remote \\w+ device is incompatible)',
      ],
      unless: 'ibv_(?:open|query)_device|retrying',
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      blame: 'nobody',
      title: 'NCCL could not set up its InfiniBand connection[[: {call} failed]]',
      explanation:
        'It chose an adapter or an address that does not work or does not reach the peer. On RoCE, the GID index is often the wrong one.',
      advice: [CHECK_PORTS, TRY_WITHOUT_IB],
      counterExamples: [
        'cn017:4245:4301 [0] NCCL INFO Call to ibv_modify_qp failed with 110 Connection timed out, on dev mlx5_0:1, retrying 1/35 after 100 msec of sleep',
      ],
      examples: [
        'gpu01:410:455 [0] misc/ibvwrap.cc:302 NCCL WARN Call to ibv_modify_qp failed with error Invalid argument',
        'gpu01:410:455 [0] transport/net_ib.cc:200 NCCL WARN NET/IB : Attempted to connect incompatible devices: [0]mlx5_0:1/IB and [1]mlx5_1:1/RoCE',
      ],
    },
    {
      id: 'nccl.no-interface',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '(?:Bootstrap|NET/Socket) ?: (?:no (?:socket )?interface found|No usable listening interface)',
        'NET/IB ?: No IP interface found',
        'Error: network .{1,30} not found',
        'Failed to initialize any NET plugin',
      ],
      tier: 'specific-fault',
      priority: 9,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'NCCL found no network that it may use',
      explanation:
        'NCCL_SOCKET_IFNAME or NCCL_NET names an interface or a plug-in that this node or container does not have.',
      advice: [...PICK_INTERFACE, ...CLEAR_NETWORK_SETTINGS],
      replacesCauseAdvice: true,
      examples: [
        'gpu01:410:410 [0] bootstrap.cc:45 NCCL WARN Bootstrap : no socket interface found',
        'gpu01:410:410 [0] net_ib.cc:145 NCCL WARN NET/IB : No IP interface found.',
        'gpu01:410:410 [0] net.cc:345 NCCL WARN Error: network IB not found.',
        'gpu01:410:410 [0] net.cc:345 NCCL WARN Failed to initialize any NET plugin',
      ],
    },
    {
      id: 'nccl.connect-failed',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        '[sS]ocket(?:Start|Poll)Connect: connect returned .{1,60}, exceeded error retry count',
        '(?:[sS]ocket(?:Start|Poll)Connect:|NCCL WARN(?: Net :)?) [Cc]onnect to %{peer}<\\d+> (?:failed|returned)',
        'socket(?:Start|Poll)Connect:? (?:exceeded (?:retries|timeouts)|poll\\(\\) (?:failed|returned)|to \\S+ failed)',
        'WARN Call to connect (?:failed|timeout)',
        'NCCL WARN Net : No interface found in the same subnet',
      ],
      unless: 'retrying \\(',
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      blame: 'link',
      title: 'NCCL could not connect over TCP[[ to {peer}]]',
      explanation:
        'Ranks first meet over TCP, also where InfiniBand carries the data. NCCL chose an interface that leads nowhere, a firewall is in the way, or the peer had died.',
      advice: [...PICK_INTERFACE],
      examples: [
        'cn1:1:2 [0] misc/socket.cc:544 NCCL WARN socketPollConnect: connect returned Connection refused, exceeded error retry count (35)',
        'cn1:1:2 [0] os/linux.cc:292 NCCL WARN ncclOsSocketPollConnect: connect to 10.0.0.18<41235> returned No route to host, exceeded error retry count after 35 attempts',
        'gpu01:410:455 [0] misc/socket.cc:484 NCCL WARN socketStartConnect: Connect to 172.17.0.1<50211> failed : Software caused connection abort',
        'gpu01:410:455 [0] misc/socket.cc:484 NCCL WARN socketStartConnect: exceeded retries (20000)',
        'gpu01:410:455 [0] include/socket.h:360 WARN Call to connect failed : Connection timed out',
        'gpu01:410:455 [0] include/socket.h:390 NCCL WARN Call to connect timeout : Connection refused',
        'gpu01:410:455 [0] misc/socket.cc:290 NCCL WARN Net : No interface found in the same subnet as remote address 10.2.0.8<4000>',
      ],
    },
    {
      id: 'nccl.peer-gone',
      role: 'knock-on',
      match: [
        'Connection closed by remote peer(?: %{peer}<)?',
        'remote process exited or there was a network error',
        'ncclRemoteError: A call failed possibly due to',
        `${COMPLETION}(?:5\\b|IBV_WC_WR_FLUSH_ERR)`,
        'Call to (?:recv|send)(?: from| to)? ?\\S{0,80} ?failed : (?:Connection reset|Broken pipe)',
        'NCCL communicator was aborted',
      ],
      blame: 'peer',
      explains: ['python.uncaught'],
      title: 'NCCL lost the rank at the other end[[, on {peer}]]',
      explanation:
        'That rank had ended or crashed, or its connection had failed. The one that prints this is a victim.',
      advice: [FIND_FIRST_RANK],
      examples: [
        'gpu01:410:455 [0] misc/socket.cc:50 NCCL WARN socketProgress: Connection closed by remote peer gpu02<40112>',
        'NCCL error: remote process exited or there was a network error, NCCL version 2.19.3\nncclRemoteError: A call failed possibly due to a network error or a remote process exiting prematurely.',
        'gpu01:410:455 [0] net_ib.cc:1295 NCCL WARN NET/IB : Got completion from peer 10.2.0.8<40112> with error 5, opcode 0, len 0, vendor err 249',
        'gpu01:410:455 [0] include/socket.h:416 NCCL WARN Call to recv failed : Connection reset by peer',
        'RuntimeError: NCCL communicator was aborted on rank 3.',
      ],
    },
  ],
} satisfies RulePack;
