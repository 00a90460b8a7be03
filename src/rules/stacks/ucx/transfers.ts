/** UCX failing while it carries messages, its crash handler, and its harmless warnings. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import {
  CHECK_BUFFER_LIFETIME,
  CHECK_PORTS,
  INSPECT_LINKS,
  PICK_INTERFACE,
  RAISE_TRANSPORT_TIMEOUT,
} from '../../advice/fabric.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'UCX',
  emitter: 'library',
  rules: [
    {
      id: 'ucx.caught-signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        'Caught signal %{signal} \\((?:Segmentation fault|Bus error|Floating point exception|Illegal instruction|Aborted)',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} received {signal|signal}',
      explanation: 'UCX catches the signal and prints a backtrace. That does not mean that UCX caused it.',
      examples: [
        '[cn001:40:0:40] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x18)',
      ],
    },
    {
      id: 'ucx.retry-exceeded',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        '[Tt]ransport retry (?:count|counter) exceeded(?: on %{device:token}| \\(synd)',
        'send completion with error: transport retry counter exceeded',
      ],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      blame: 'link',
      title: 'InfiniBand retries ran out[[ on {device}]]',
      explanation:
        'A sender got no acknowledgement, however often it tried. The host that says so is only one end of the path.',
      unproved: 'Whether the path is congested or broken, or the peer had died.',
      advice: [FIND_DEAD_PEER, ...RAISE_TRANSPORT_TIMEOUT],
      examples: [
        '[cn001:40:0:40] ib_mlx5_log.c:171  Transport retry count exceeded on mlx5_0:1/IB (synd 0x15 vend 0x81 hw_synd 0/0)',
        '[cn001:40:0:40] rc_verbs_iface.c:116 send completion with error: transport retry counter exceeded [qpn 0x11]',
      ],
    },
    {
      id: 'ucx.completion-error',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        '(?<message>(?:Remote|Local) (?:access|protection|length|operation|QP operation|QP|OP)(?: error)?|Invalid request|Receive-no-ready retry count exceeded|Bad response|Remote side aborted) (?:on \\S+ )?\\(synd',
        'send completion with error: (?<message>(?:remote|local|RNR) [a-zA-Z ]{5,30})',
      ],
      tier: 'program-error',
      fatal: true,
      blame: 'nobody',
      title: 'An InfiniBand transfer failed: {message}',
      explanation:
        'The adapter refused a transfer. Besides a fault of the fabric, the cause can be a buffer that was freed while in use, or a peer that was ending.',
      advice: [
        FIND_DEAD_PEER,
        CHECK_BUFFER_LIFETIME,
        {
          text: "As a test, turn off UCX's cache of registered memory.",
          command: 'export UCX_RCACHE_ENABLE=n',
        },
      ],
      examples: [
        '[cn001:40:0:40] ib_mlx5_log.c:171  Remote access on mlx5_0:1/IB (synd 0x13 vend 0x88 hw_synd 0/0)',
        '[cn001:40:0:40] rc_verbs_iface.c:116 send completion with error: local protection error',
      ],
    },
    {
      id: 'ucx.endpoint-timeout',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'Fatal: (?:transport error: Endpoint timeout|UD endpoint \\S+ to .{1,80}unhandled timeout)',
        'error .Endpoint timeout. on .{1,60}will not be handled',
        'Error Endpoint timeout was not handled',
      ],
      tier: 'crash',
      priority: 2,
      fatal: true,
      blame: 'nobody',
      title: 'UCX gave up waiting for another rank',
      explanation:
        'The peer stopped answering. It may have died or left MPI early, or the path to it failed.',
      unproved: 'Which peer it was, and whether it was still alive.',
      advice: [
        FIND_DEAD_PEER,
        {
          text: 'If the peer was only busy for a long time, wait longer.',
          command: 'export UCX_UD_TIMEOUT=10m',
          remedy: 'transport-timeout',
        },
      ],
      examples: [
        '[cn001:40:0:40] ud_ep.c:278  Fatal: UD endpoint 0x1a0 to <no debug data>: unhandled timeout error',
        "[1700000000.1] [cn001:40:0] ucp_ep.c:1100 UCX  ERROR ep 0x7f10: error 'Endpoint timeout' on rc_mlx5/mlx5_0:1 will not be handled since no error callback is installed",
        '[1700000000.1] [cn001:40:0] ucp_worker.c:500 UCX  ERROR Error Endpoint timeout was not handled for ep 0x7f10',
      ],
    },
    {
      id: 'ucx.adapter-event',
      role: 'origin',
      cause: 'network.fabric',
      match: ['IB Async event on %{device:token}:? (?:.{0,30}?)(?:[Ff]atal|port error|catastrophic|overrun)'],
      tier: 'specific-fault',
      priority: -5,
      blame: 'host',
      title: 'The adapter[[ of {host}]] reported an error',
      explanation: 'A port went down, or the device or one of its queues failed, while the job ran.',
      advice: [CHECK_PORTS, ...INSPECT_LINKS],
      examples: [
        '[1700000000.1] [cn001:40:a] ib_device.c:520 UCX  WARN  IB Async event on mlx5_0: port error on port 1',
      ],
    },
    {
      id: 'ucx.tcp-connect-failed',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'UCX ERROR connect\\(fd=\\d+, dest_addr=%{address:token}\\) failed',
        'tcp_ep \\S+ reached maximum number of connection retries',
        'connection establishment for socket fd .{1,80}was unsuccessful',
      ],
      tier: 'crash',
      priority: -2,
      blame: 'nobody',
      title: 'UCX could not connect over TCP[[ to {address}]]',
      explanation:
        'UCX tries every interface, also virtual ones that lead nowhere. A firewall, or a peer that has died, has the same effect.',
      advice: [...PICK_INTERFACE],
      examples: [
        '[1700000000.1] [cn001:40:0] sock.c:325 UCX  ERROR connect(fd=40, dest_addr=172.17.0.1:50011) failed: Connection refused',
        '[1700000000.1] [cn001:40:0] tcp_cm.c:705 UCX  ERROR tcp_ep 0x1a0: reached maximum number of connection retries (25)',
        '[1700000000.1] [cn001:40:0] tcp_cm.c:705 UCX  ERROR tcp_ep 0x1a0: connection establishment for socket fd 40 was unsuccessful',
      ],
    },
    {
      id: 'ucx.copy-bad-address',
      role: 'origin',
      cause: 'app.crash',
      match: ['cma_ep\\.c:\\d+ .{0,20}process_vm_(?:readv|writev).{0,200}Bad address'],
      tier: 'crash',
      priority: 5,
      fatal: true,
      title: 'A copy between two ranks hit an invalid address',
      explanation:
        'The buffer was shorter than its count, was freed too early, or lies on a GPU that this UCX cannot read.',
      advice: [CHECK_BUFFER_LIFETIME],
      examples: [
        '[cn001:40:0:40] cma_ep.c:88 process_vm_readv(pid=41 {0x7f00,65536}-->{0x7e00,65536}) returned -1: Bad address',
      ],
    },
    {
      id: 'ucx.assertion',
      role: 'origin',
      cause: 'runtime.bug',
      // glibc's form names a function between the line number and the word.
      match: [
        '\\w\\.(?:c|inl|h):\\d+ Assertion .(?<message>.{1,120}?). failed',
        '\\w\\.(?:c|inl|h):\\d+ Fatal: (?<message>(?:unexpected|unknown|invalid) .{1,100})',
      ],
      from: ['process', 'rank'],
      tier: 'program-error',
      priority: -3,
      fatal: true,
      title: 'An internal check failed in UCX: {message}',
      explanation:
        'UCX found its own data in a state that it does not expect: a bug in it, an earlier failure, or memory that the program overwrote.',
      advice: [
        {
          text: 'Try a newer UCX. Until then, leave out the transport that the source file belongs to, with UCX_TLS.',
          command: 'ucx_info -v',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        "[cn001:40:0:40]  rc_ep.c:310  Assertion `ep->fc.fc_wnd > 0' failed",
        '[cn003:4411:0:4411] wireup.c:871 Fatal: invalid wireup message type 12',
      ],
      counterExamples: ["[cn001:40] solver: grid.c:31: split: Assertion `n > 0' failed."],
    },
    {
      id: 'ucx.peer-gone',
      role: 'knock-on',
      match: [
        'UCX (?:ERROR|WARN|DIAG) .{0,160}(?:Connection reset by (?:remote )?peer|Broken pipe|error during flush|disconnect failed)',
        'process_vm_(?:readv|writev).{0,200}No such process',
        'WR flushed because QP in error state',
        'UCX ERROR (?:shm_)?open\\(file_name=\\S+ flags=\\w+\\) failed: No such file',
      ],
      fatal: false,
      title: 'UCX lost the rank at the other end',
      explanation: 'That rank had ended or crashed. The one that prints this is a victim.',
      examples: [
        '[1700000000.1] [cn001:40:0] sock.c:451 UCX  ERROR recv(fd=52) failed: Connection reset by peer',
        '[cn001:40:0:40] cma_ep.c:88 process_vm_readv(pid=41 {0x7f00,65536}-->{0x7e00,65536}) returned -1: No such process',
        '[cn001:40:0:40] ib_mlx5_log.c:171 WR flushed because QP in error state on mlx5_0:1/IB (synd 0x5 vend 0xf9)',
        '[1700000000.1] [cn001:40:0] mm_posix.c:206 UCX  ERROR open(file_name=/proc/41/fd/20 flags=0x0) failed: No such file or directory',
      ],
    },
    {
      id: 'ucx.left-over',
      role: 'harmless',
      match: [
        'was not returned to mpool',
        'unexpected tag-receive descriptor \\S+ was not matched',
        'UCX (?:ERROR|WARN) (?:shm_unlink|unlink|shmctl|ibv_dealloc_pd|ibv_destroy_\\w+|ibv_dereg_mr)\\(.{0,160}',
        'UCX WARN .{0,60}(?:were not (?:flushed|destroyed)|destroying inuse|remained on lru list)',
      ],
      title: 'UCX found unreleased objects at exit',
      explanation:
        'A message was never received, a request never completed, or a file was already gone. The results are not affected.',
      examples: [
        '[1700000000.1] [cn001:40:0] mpool.c:54 UCX  WARN  object 0x1a00 was not returned to mpool ucp_requests',
        '[1700000000.1] [cn001:40:0] tag_match.c:61 UCX  WARN  unexpected tag-receive descriptor 0x1a00 was not matched',
        '[1700000000.1] [cn001:40:0] mm_posix.c:270 UCX  ERROR shm_unlink(/ucx_shm_posix_1a) failed: No such file or directory',
        '[1700000000.1] [cn001:40:0] ucp_worker.c:2700 UCX  WARN  worker 0x1a00: 2 pending operations were not flushed',
      ],
    },
    {
      id: 'ucx.notice',
      role: 'harmless',
      match: [
        'UCX WARN (?:unused env(?:ironment)? variable|IB: (?:ibv_fork_init|data corruption might)|Conflicting CPU frequencies)',
        'MXM WARN (?:Conflicting CPU frequencies|Could not open the KNEM|The .ulimit -s. on the system)',
        'UCX (?:INFO|DIAG|DEBUG|TRACE) .{1,200}',
      ],
      title: 'UCX or MXM warned about a setting or device and continued',
      explanation: 'It concerns a setting or a choice of transport, and the job goes on.',
      examples: [
        '[1700000000.1] [cn001:40:0] parser.c:1895 UCX  WARN  unused env variable: UCX_HOME',
        '[1700000000.1] [cn001:40:0] sys.c:744 MXM  WARN  Conflicting CPU frequencies detected, using: 2600.00',
        '[1700000000.1] [cn001:40:0] ucp_worker.c:1783 UCX  INFO  ep_cfg[0]: tag(self/memory)',
      ],
    },
    {
      id: 'ucx.collectives-offload',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '\\[LOG_CAT_\\w+\\] .{0,120}(?:[Ff]ailed|[Ee]rror|Cannot|not available)',
        'Error: (?:Hcol library init failed|mca_coll_hcoll_\\w+ failed|UCC \\w+ .{0,30}failed)',
        '\\b(?:UCC|TL_UCP|TL_SHARP|CL_BASIC) ERROR',
      ],
      tier: 'crash',
      priority: -6,
      confidence: 'possible',
      blame: 'nobody',
      title: 'The library that speeds up collectives failed',
      explanation:
        'HCOLL, UCC or SHARP could not start or complete an operation. Open MPI can do without them, and often falls back by itself.',
      advice: [
        {
          text: 'Run without them.',
          command: 'mpirun --mca coll_hcoll_enable 0 --mca coll_ucc_enable 0 {program}',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cn001:40] [LOG_CAT_ML] component basesmuma is not available but requested in hierarchy',
        '[cn001:40] Error: coll_hcoll_module.c:301 - mca_coll_hcoll_comm_query() Error: Hcol library init failed',
        '[1700000000.1] [cn001:40:0] ucc_context.c:812 UCC  ERROR failed to create tl context for ucp',
      ],
    },
    {
      id: 'ucx.mxm-failed',
      role: 'origin',
      cause: 'network.setup',
      match: ['MXM ERROR .{0,20}(?<message>[Ff]ailed to .{1,80}|ibv_\\w+.{1,80})'],
      tier: 'program-error',
      blame: 'nobody',
      title: 'The MXM transport failed: {message}',
      explanation: 'MXM, which came before UCX, could not use the InfiniBand device.',
      advice: [
        CHECK_PORTS,
        { text: 'Run without MXM.', command: 'mpirun --mca pml ob1 --mca coll_hcoll_enable 0 {program}' },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[1500000000.1] [cn001:40:0] ib_dev.c:533 MXM  ERROR ibv_query_device() returned 38: Function not implemented',
      ],
    },
  ],
} satisfies RulePack;
