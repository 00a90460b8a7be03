/** The old InfiniBand transports, openib and mvapi. Open MPI 5 has neither. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { CHECK_BUFFER_LIFETIME, CHECK_PORTS, INSPECT_LINKS } from '../../advice/fabric.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import { USE_UCX } from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

/** The two ends of a failed transfer. Ranks write the line in pieces, so these may be missing. */
const ENDS = '(?:from %{host} to: %{peer} )?';
const POLLING = 'error polling \\w+ CQ with status';

export default {
  stack: 'Open MPI',
  emitter: 'library',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.mvapi-retry-exceeded',
      role: 'origin',
      cause: 'network.fabric',
      match: [`${ENDS}${POLLING} VAPI_RETRY_EXC_ERR`],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      confidence: 'certain',
      blame: 'link',
      defaults: { exponent: '10' },
      title: 'InfiniBand retries ran out[[ at {hosts}]]',
      explanation:
        'A sender got no acknowledgement in seven retries, each of {exponent|ibTimeout} by default. The hosts are the ends of the failed paths. Separate pairs point to congestion; a host in every pair, to that host.',
      unproved: 'Whether the cause is congestion or a bad link or switch.',
      advice: [
        {
          text: 'Wait longer for each acknowledgement. The time is 4.096 µs times 2 to the power of this setting: 10 gives 4.19 ms, 12 gives 16.8 ms, 14 gives 67.1 ms.',
          command: 'mpirun --mca btl_mvapi_ib_timeout 14 {program}',
          remedy: 'transport-timeout',
        },
        ...INSPECT_LINKS,
      ],
      examples: [
        '[0,1,4][btl_mvapi_component.c:854:mca_btl_mvapi_component_progress] from n011 to: n020 error polling HP CQ with status VAPI_RETRY_EXC_ERR status number 12 for Frag : 0x2aa100',
      ],
    },
    {
      id: 'open-mpi.retry-exceeded',
      role: 'origin',
      cause: 'network.fabric',
      match: [`${ENDS}${POLLING} RETRY EXCEEDED ERROR`],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      blame: 'link',
      title: 'InfiniBand retries ran out[[ at {hosts}]]',
      explanation:
        'A sender got no acknowledgement, however often it tried. Separate pairs of hosts point to congestion; a host in every pair, to that host.',
      unproved: 'Whether the path is congested or broken, or the peer had died.',
      advice: [
        {
          text: 'Wait longer for each acknowledgement: 4.096 µs times 2 to the power of this setting. Old releases use 10 (4.19 ms), later ones 20 (4.3 s).',
          command: 'mpirun --mca btl_openib_ib_timeout 22 {program}',
          remedy: 'transport-timeout',
        },
        FIND_DEAD_PEER,
        ...INSPECT_LINKS,
      ],
      examples: [
        '[[7,1],4][btl_openib_component.c:3369:handle_wc] from n011 to: n020 error polling LP CQ with status RETRY EXCEEDED ERROR status number 12 for wr_id 1a80 opcode 0',
      ],
    },
    {
      id: 'open-mpi.retry-help',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'The InfiniBand retry count between two MPI processes has been exceeded',
        'The retry count is a down counter initialized on creation',
        'Local host: %{host} Local device: \\S+ Peer host: %{peer} You may need to consult',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'link',
      title: 'InfiniBand retries ran out[[ at {hosts}]]',
      explanation:
        'A sender got no acknowledgement, however often it tried. This box explains the error; it is not a second one.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'The InfiniBand retry count between two MPI processes has been\nexceeded.',
        '  Local host:   n011\n  Local device: mlx4_0\n  Peer host:    n020\n\nYou may need to consult with your system administrator to get this',
        'The retry count is a down counter initialized on creation of the QP',
      ],
    },
    {
      id: 'open-mpi.completion-error',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        `${ENDS}${POLLING} (?<message>(?:REMOTE|LOCAL|INVALID|RECEIVER NOT|RNR|BAD|FATAL|GENERAL|RESPONSE)[A-Z ]{0,40}?) status number`,
        `${ENDS}${POLLING} (?<message>VAPI_(?:REM|LOC|RNR)\\w+)`,
        'The OpenFabrics .receiver not ready. retry count',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      blame: 'link',
      title: 'An InfiniBand transfer failed[[: {message}]]',
      explanation:
        'The adapter refused or lost a transfer. Access, protection and length errors can also come from memory that was freed while in use.',
      advice: [CHECK_BUFFER_LIFETIME, USE_UCX],
      examples: [
        '[[7,1],4][btl_openib_component.c:3369:handle_wc] from n011 to: n020 error polling LP CQ with status LOCAL LENGTH ERROR status number 1 for wr_id 1a80',
        '[0,1,4][btl_mvapi_component.c:854:progress] from n011 to: n020 error polling HP CQ with status VAPI_LOC_PROT_ERR status number 4',
        'The OpenFabrics "receiver not ready" retry count',
      ],
    },
    {
      id: 'open-mpi.work-flushed',
      role: 'knock-on',
      cause: 'network.fabric',
      match: [
        `${POLLING} (?:WORK REQUEST FLUSHED|VAPI_WR_FLUSH)`,
        'The OpenFabrics driver in Open MPI tried to raise a fatal error',
      ],
      title: 'Waiting transfers were thrown away',
      explanation:
        'Once a connection has failed, the adapter returns everything still queued on it with this status.',
      examples: [
        '[[7,1],4][btl_openib_component.c:3369:handle_wc] from n011 to: n020 error polling LP CQ with status WORK REQUEST FLUSHED ERROR status number 5',
        'The OpenFabrics driver in Open MPI tried to raise a fatal error',
      ],
    },
    {
      id: 'open-mpi.network-event',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'The OpenFabrics stack has reported an? (?:unknown )?network error event(?:[\\s\\S]{0,120}?Local host: %{host})?',
        'The RDMA CM returned that the device Open MPI was trying to use has been removed',
      ],
      tier: 'specific-fault',
      priority: -9,
      blame: 'host',
      title: 'The InfiniBand adapter[[ of {host}]] reported an error',
      explanation: 'A port went down or a queue failed while the job ran.',
      advice: [CHECK_PORTS, ...INSPECT_LINKS],
      examples: [
        'The OpenFabrics stack has reported a network error event.  Open MPI\nwill try to continue, but your job may end up failing.\n\n  Local host:        n011',
        'The RDMA CM returned that the device Open MPI was trying to use has been removed',
      ],
    },
    {
      id: 'open-mpi.connection-failed',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'The RDMA CM returned an event error while attempting to make a connection',
        'too many retries sending message to 0x',
        'error modifing QP to RT[RS]',
        'Open MPI tried to use a GID index that was too large',
      ],
      tier: 'crash',
      priority: 2,
      blame: 'nobody',
      title: 'Two ranks could not set up their InfiniBand connection',
      explanation:
        'The request was not answered. The ports may be on different fabrics, IP over InfiniBand may be missing, or the peer had died.',
      advice: [
        CHECK_PORTS,
        {
          text: 'Name the one port that joins all nodes, in place of mlx5_0:1.',
          command: 'mpirun --mca btl_openib_if_include mlx5_0:1 {program}',
        },
        USE_UCX,
      ],
      examples: [
        '[n011][[7,1],4][connect/btl_openib_connect_udcm.c:1575:udcm_wait] too many retries sending message to 0x0014:0x0000a1, giving up',
        '[n011][[7,1],4][connect/btl_openib_connect_oob.c:325:qp_connect_all] error modifing QP to RTR errno says Invalid argument',
        'The RDMA CM returned an event error while attempting to make a connection',
        'Open MPI tried to use a GID index that was too large',
      ],
    },
    {
      id: 'open-mpi.locked-memory',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        'BTL failed to initialize while trying to allocate some locked memory(?:[\\s\\S]{0,300}?(?:Local host|Host): %{host})?',
        'BTL failed to register memory in the driver',
        'Failed to register memory region \\(MR\\)',
      ],
      tier: 'specific-fault',
      priority: 5,
      blame: 'host',
      title: 'Open MPI could not lock memory for InfiniBand[[ on {host}]]',
      explanation:
        "The adapter needs memory that is pinned in place. Jobs often inherit a low limit from the scheduler's daemon or sshd.",
      advice: [...RAISE_MEMLOCK],
      examples: [
        'The OpenFabrics (openib) BTL failed to initialize while trying to\nallocate some locked memory.\n\n  Local host:    n011',
        'The OpenFabrics (openib) BTL failed to register memory in the driver',
        'Failed to register memory region (MR)',
      ],
    },
    {
      id: 'open-mpi.out-of-queue-pairs',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        'A process failed to create a queue pair(?:[\\s\\S]{0,600}?Local host: %{host})?',
        'error creating qp errno says Cannot allocate memory',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      blame: 'host',
      title: 'The InfiniBand adapter[[ of {host}]] could not make another connection',
      explanation:
        'openib opens several queue pairs for every pair of ranks. A large job runs out of them, or of the locked memory that they need.',
      advice: [
        USE_UCX,
        ...RAISE_MEMLOCK,
        {
          text: 'With openib, use shared queues only in btl_openib_receive_queues, or fewer ranks on each node.',
        },
      ],
      examples: [
        'A process failed to create a queue pair. This usually means either',
        '[n011][[7,1],4][connect/btl_openib_connect_oob.c:463:qp_create_one] error creating qp errno says Cannot allocate memory',
      ],
    },
    {
      id: 'open-mpi.openib-not-used',
      role: 'harmless',
      match: [
        'There was an error initializing an OpenFabrics device',
        'No (?:preset|HCA) parameters were found for the',
        'infiniband ports on a device are not used by default',
        'No OpenFabrics connection schemes reported that they were able',
        'but there (?:are|is) no active ports detected',
        'default subnet GID prefix was detected',
        'nonexistent OpenFabrics devices/ports were specified',
        'Open MPI failed to (?:open|query) an OpenFabrics device',
        'There were errors during IB HCA initialization',
        'UD-capable Verbs devices on your system',
        'Failed to create a (?:queue pair \\(QP\\)|completion queue \\(CQ\\)):',
        'configured to only allow registering part of your physical memory',
        'error obtaining device (?:attributes|context) for',
      ],
      title: 'Open MPI skipped its old openib transport',
      explanation:
        'Open MPI goes on with another transport, usually UCX. The option --mca btl ^openib silences this.',
      examples: [
        'WARNING: There was an error initializing an OpenFabrics device.',
        '[n011][[7,1],4][btl_openib_component.c:1670:init_one_device] error obtaining device attributes for mlx5_0 errno says Success',
        'WARNING: No preset parameters were found for the',
        'By default, for Open MPI 4.0 and later, infiniband ports on a device are not used by default',
        'No OpenFabrics connection schemes reported that they were able',
        'non-excluded one OpenFabrics device found, but there are no active ports detected',
        "There are more than one active ports on host 'cn002', but the default subnet GID prefix was detected",
        'One or more nonexistent OpenFabrics devices/ports were specified',
        'Open MPI failed to open an OpenFabrics device',
        'WARNING: There were errors during IB HCA initialization',
        'Open MPI has detected that there are UD-capable Verbs devices on your system',
        'Failed to create a completion queue (CQ): Hostname',
        'It appears that your OpenFabrics subsystem is configured to only allow registering part of your physical memory',
      ],
    },
  ],
} satisfies RulePack;
