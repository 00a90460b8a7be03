/** The choice of a transport between ranks, and TCP. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { CHECK_PORTS, LIST_UCX_DEVICES, REQUEST_VNI, UNSET_UCX_CHOICES } from '../../advice/fabric.ts';
import { CLEAR_MCA_SETTINGS, PICK_TCP_INTERFACE, USE_UCX } from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Open MPI',
  emitter: 'library',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.unreachable',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'At least one pair of MPI processes are unable to reach each other',
        'MPI_INIT has failed because at least one MPI process is unreachable',
        'is unable to reach \\S+ for MPI communication',
        'PML add procs failed',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'Two ranks have no transport in common',
      explanation:
        'None of the transports left to Open MPI joins the two. A btl list may lack self, shared memory or tcp, or the fast network did not start on one node.',
      advice: [
        {
          text: 'Remove your own btl setting, or give a complete one (Open MPI 5 calls vader sm).',
          command: 'mpirun --mca btl self,vader,tcp {program}',
        },
        USE_UCX,
      ],
      replacesCauseAdvice: true,
      examples: [
        'At least one pair of MPI processes are unable to reach each other for\nMPI communications.',
        '  PML add procs failed\n  --> Returned "Unreachable" (-12) instead of "Success" (0)',
        'MPI_INIT has failed because at least one MPI process is unreachable from another',
        'Process 0.1.0 is unable to reach 0.1.1 for MPI communication',
      ],
    },
    {
      id: 'open-mpi.no-transport',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'No components were able to be opened in the (?:pml|mtl|btl|spml|osc) framework',
        'PML \\w+ cannot be selected',
        'mca_(?:pml|bml)_base_(?:open|select)\\(\\) failed',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'The transport asked for cannot be used here',
      explanation:
        'A setting such as --mca pml ucx forces one transport. This build lacks it, or it found no device on the node.',
      advice: [
        CLEAR_MCA_SETTINGS,
        {
          text: 'To use UCX without InfiniBand, let it take any device.',
          command: 'mpirun --mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any {program}',
        },
        {
          text: 'As a test, use the built-in transports.',
          command: "mpirun --mca pml ob1 --mca btl '^openib' {program}",
          remedy: 'tcp-fallback',
        },
      ],
      examples: [
        'No components were able to be opened in the pml framework.',
        '[cn001:40] PML ucx cannot be selected',
        '  mca_pml_base_open() failed\n  --> Returned "Not found" (-13) instead of "Success" (0)',
      ],
    },
    {
      id: 'open-mpi.transport-missing',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'A requested component was not found, or was unable to be opened[\\s\\S]{0,400}?Framework: (?:btl|pml|mtl) Component: %{component:word}',
      ],
      tier: 'specific-fault',
      priority: -2,
      fatal: true,
      blame: 'nobody',
      title: 'This Open MPI has no usable transport called {component}',
      explanation:
        'A setting names a transport that was not built, or whose libraries are missing. Open MPI 5 has no openib.',
      advice: [
        {
          text: 'List the transports of this build, and remove the rest from your btl, pml and mtl settings.',
          command: "ompi_info | grep -E 'MCA (btl|pml|mtl)'",
        },
        CLEAR_MCA_SETTINGS,
      ],
      replacesCauseAdvice: true,
      examples: [
        'A requested component was not found, or was unable to be opened.\n\nHost:      cn001\nFramework: btl\nComponent: openib',
      ],
    },
    {
      id: 'open-mpi.transports-differ',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'selected pml \\w+, but peer',
        'receive queue configuration for the OpenFabrics devices on two nodes are incompatible',
        'two different OpenFabrics transport types',
      ],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      blame: 'nobody',
      title: 'The nodes chose different transports',
      explanation:
        'Their adapters differ, or the fast network did not start on one of them. All ranks must use the same kind.',
      advice: [
        {
          text: 'Force one kind. The node on which it cannot start will then say so.',
          command: 'mpirun --mca pml ucx {program}',
        },
      ],
      examples: [
        '[cn002:40] [[7,1],8] selected pml ob1, but peer [[7,1],0] on cn001 selected pml ucx',
        'The Open MPI receive queue configuration for the OpenFabrics devices on two nodes are incompatible',
        'Open MPI detected two different OpenFabrics transport types',
      ],
    },
    {
      id: 'open-mpi.endpoint-failed',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '(?:PSM2?|MXM) was unable to open an endpoint',
        'MXM was unable to create an endpoint',
        'Initialization of (?:PSM2?|MXM) library failed',
        'Error obtaining unique transport key from',
      ],
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      blame: 'host',
      title: 'A rank could not open the network adapter[[ on {host}]]',
      explanation:
        "The link is down, the driver is missing, or all the adapter's contexts are taken by other ranks or jobs.",
      advice: [
        {
          text: 'Start no more ranks on a node than it has cores. As a test, leave this transport out.',
          command: 'mpirun --mca pml ob1 {program}',
          remedy: 'tcp-fallback',
        },
        CHECK_PORTS,
      ],
      examples: [
        'PSM2 was unable to open an endpoint. Please make sure that the network link is',
        'MXM was unable to create an endpoint',
        'Initialization of PSM library failed',
        'Error obtaining unique transport key from',
      ],
    },
    {
      id: 'open-mpi.progress-failed',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'occurred in attempting to make network progress',
        'Unable to post application (?:receive|send) buffer',
        'Error returned from fi_cq_read',
      ],
      tier: 'program-error',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      title: 'The network library failed while it carried a message',
      explanation:
        'PSM, MXM or libfabric returned an error that Open MPI cannot recover from. A peer that has died causes this too.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'Error Operation timed out occurred in attempting to make network progress (psm2_mq_ipeek).',
        '[cn001:40] mtl_ofi.h:130: Error returned from fi_cq_read: Input/output error(-5).',
        'Unable to post application receive buffer',
      ],
    },
    {
      id: 'open-mpi.libfabric-call-failed',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'Open MPI failed an OFI Libfabric library call(?: \\(%{call:word})?',
        'mtl_ofi\\w*\\.c:\\d+: (?<call>fi_\\w+) failed',
        'does not have enough free bits in its tag',
        'Open MPI failed to register your buffer',
      ],
      tier: 'program-error',
      priority: 4,
      blame: 'nobody',
      title: 'Open MPI could not set up libfabric[[: {call} failed]]',
      explanation:
        'The provider that was chosen does not work on this node, or has run out of endpoints or memory to register.',
      advice: [
        { ...REQUEST_VNI, unless: { nodes: '>1' } },
        {
          text: 'If the cluster does not need libfabric, leave it out.',
          command: "mpirun --mca mtl '^ofi' --mca btl '^ofi' {program}",
          remedy: 'tcp-fallback',
        },
        {
          text: 'List the providers, and name the right one in FI_PROVIDER.',
          command: 'fi_info -l',
          remedy: 'clear-settings',
        },
      ],
      examples: [
        'Open MPI failed an OFI Libfabric library call (fi_endpoint).  This is highly',
        '[cn001:40] mtl_ofi_component.c:610: fi_domain failed: No such device',
        'OFI provider "psm2" does not have enough free bits in its tag',
        'Open MPI failed to register your buffer',
      ],
    },
    {
      id: 'open-mpi.ucx-not-started',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'Error: Failed to create UCP worker',
        'Error: ucp_ep_create\\(proc=\\d+\\) failed',
        'Failed to resolve UCX endpoint for rank',
      ],
      tier: 'crash',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'Open MPI could not connect through UCX',
      explanation:
        'UCX could not open its devices or reach another rank. Its own lines, just before, say why.',
      advice: [UNSET_UCX_CHOICES, LIST_UCX_DEVICES],
      examples: [
        '[cn001:40] pml_ucx.c:309  Error: Failed to create UCP worker',
        '[cn001:40] pml_ucx.c:424  Error: ucp_ep_create(proc=9) failed: Destination is unreachable',
        '[cn001:40] pml_ucx.c:472  Error: Failed to resolve UCX endpoint for rank 9',
      ],
    },
    {
      id: 'open-mpi.tcp-connect-failed',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'Open MPI failed to TCP connect to a peer MPI process(?:[\\s\\S]{0,300}?Error: .{1,40})?',
        '_connect\\] connect\\(\\) to %{address:token} failed',
        'Unable to connect to the peer %{address:token} on port',
        '_connect\\] connect\\(\\) failed with errno=(?:101|110|113|60|65)\\b',
      ],
      unless: 'Connection re(?:fused|set)',
      tier: 'crash',
      priority: -2,
      blame: 'nobody',
      title: 'A rank could not connect to another over TCP[[, at {address}]]',
      explanation:
        'Open MPI tries every interface that is up, also virtual ones that lead nowhere. A firewall has the same effect.',
      advice: [PICK_TCP_INTERFACE],
      examples: [
        'WARNING: Open MPI failed to TCP connect to a peer MPI process.  This',
        '[cn001][[7,1],0][btl_tcp_endpoint.c:638:mca_btl_tcp_endpoint_complete_connect] connect() to 192.168.122.1 failed: No route to host (113)',
        '[cn001][[7,1],0][btl_tcp_endpoint.c:799:start] Unable to connect to the peer 10.1.0.2 on port 1024: Network is unreachable',
        '[cn1][0,1,0][btl_tcp_endpoint.c:572:mca_btl_tcp_endpoint_complete_connect] connect() failed with errno=113',
      ],
    },
    {
      id: 'open-mpi.tcp-refused',
      role: 'origin',
      cause: 'network.tcp',
      // Lighter than any sign that a rank has died, which is the other reason for a refusal.
      match: [
        'Open MPI failed to TCP connect to a peer MPI process[\\s\\S]{0,300}?Error: Connection re(?:fused|set)',
        '_connect\\] connect\\(\\) to \\S+ failed: Connection re(?:fused|set)',
        'Unable to connect to the peer \\S+ on port \\d+: Connection refused',
        'mca_btl_tcp_\\w*recv_blocking\\] recv\\(\\d+\\) failed',
        'Open MPI failed to handshake with a connecting peer',
        '_connect\\] connect\\(\\) failed with errno=(?:111|61)\\b',
      ],
      tier: 'weak',
      priority: 4,
      blame: 'nobody',
      title: 'A TCP connection between two ranks was refused or reset',
      explanation:
        'Nobody was listening at that address: it belongs to a virtual interface, a firewall rejects it, or the other rank had died.',
      unproved: 'That the other rank was still alive.',
      advice: [PICK_TCP_INTERFACE, FIND_DEAD_PEER],
      examples: [
        'WARNING: Open MPI failed to TCP connect to a peer MPI process.\n\n  Message:    connect() to 172.17.0.1:1024 failed\n  Error:      Connection refused (111)',
        '[cn001][[7,1],0][btl_tcp_endpoint.c:638:mca_btl_tcp_endpoint_complete_connect] connect() to 172.17.0.1 failed: Connection refused (111)',
        '[cn001][[7,1],0][btl_tcp_endpoint.c:799:start] Unable to connect to the peer 10.1.0.2 on port 1024: Connection refused',
        '[cn001][[7,1],0][btl_tcp_endpoint.c:457:mca_btl_tcp_endpoint_recv_blocking] recv(20) failed: Connection reset by peer (104)',
        'WARNING: Open MPI failed to handshake with a connecting peer',
        '[cn1][0,1,0][btl_tcp_endpoint.c:572:mca_btl_tcp_endpoint_complete_connect] connect() failed with errno=111',
      ],
    },
    {
      id: 'open-mpi.tcp-wrong-peer',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'received unexpected process identifier',
        'detected an inbound MPI TCP connection request from a peer',
        'but cannot find a corresponding process entry for that peer',
        'but the peer process did not complete the initial handshake',
      ],
      tier: 'specific-fault',
      priority: -7,
      blame: 'nobody',
      title: 'A TCP connection reached the wrong process, or came from an unexpected address',
      explanation:
        'This happens when several nodes have the same address on a virtual interface such as docker0, or one node has two in one subnet.',
      advice: [PICK_TCP_INTERFACE],
      examples: [
        '[cn001][[7,1],0][btl_tcp_endpoint.c:626:recv_connect_ack] received unexpected process identifier [[7,1],2]',
        'Open MPI detected an inbound MPI TCP connection request from a peer',
        'appears to be a another Open MPI process but cannot find a corresponding process entry for that peer',
        'appears to be a another Open MPI process but the peer process did not complete the initial handshake properly',
      ],
    },
    {
      id: 'open-mpi.tcp-no-port',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'bind on local address \\(\\S+\\) failed',
        'bind6?\\(\\) failed: no port available in the range',
        'mca_btl_tcp_\\w+\\] bind\\(\\) failed',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'Open MPI could not get a local TCP port',
      explanation:
        'Every pair of ranks that talks needs a connection. Large jobs, or a narrow port range, use up the ports of a node.',
      advice: [
        {
          text: 'Use the fast network if there is one, or fewer ranks on each node. Widen btl_tcp_port_range_v4 if it is set.',
          command: 'cat /proc/sys/net/ipv4/ip_local_port_range',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cn001][[7,1],0][btl_tcp_endpoint.c:730:start_connect] bind on local address (10.1.0.1:0) failed: Address already in use (98)',
        '[cn001][[7,1],0][btl_tcp_component.c:900:create_listen] bind() failed: no port available in the range [2000..2010]',
        '[cn001][[7,1],0][btl_tcp_component.c:900:mca_btl_tcp_component_create_listen] bind() failed: Permission denied (13)',
      ],
    },
    {
      id: 'open-mpi.tcp-link-lost',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'mca_btl_tcp_frag_(?:recv: readv|send: writev) failed: (?:Connection timed out|No route to host)',
      ],
      tier: 'crash',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'A TCP connection between ranks stopped answering',
      explanation: 'The other node went down, or the network between the two did.',
      advice: [FIND_DEAD_PEER],
      examples: [
        '[cn001][[7,1],0][btl_tcp_frag.c:215:recv] mca_btl_tcp_frag_recv: readv failed: Connection timed out (110)',
      ],
    },
    {
      id: 'open-mpi.peer-disconnected',
      role: 'knock-on',
      match: ['peer process has unexpectedly disconnected(?:[\\s\\S]{0,700}?Peer host: %{peer})?'],
      blame: 'peer',
      title: 'A peer[[ on {peer}]] hung up',
      explanation: 'A rank there ended or crashed. The rank that prints this is a victim.',
      examples: [
        'An MPI communication peer process has unexpectedly disconnected.\n\n  Local host: cn001\n  Local PID:  40\n  Peer host:  cn002',
      ],
    },
    {
      id: 'open-mpi.transfer-failed',
      role: 'knock-on',
      match: [
        'mca_btl_tcp_frag_(?:recv: readv|send: writev) (?:error|failed: (?:Connection reset|Broken pipe|Bad file)|failed with errno)',
        '(?:Read|Wrote) -1, expected \\d+, errno = 3\\b',
        'Error: (?:ucx (?:send|recv) failed|ucp_\\w+ failed: (?:Connection reset|Endpoint timeout))',
        'pml_ob1_\\w+\\.c:\\d+ FATAL',
      ],
      title: 'A transfer to another rank failed',
      explanation: 'Most often the other rank had already ended.',
      examples: [
        '[cn001][[7,1],0][btl_tcp_frag.c:215:recv] mca_btl_tcp_frag_recv: readv failed: Connection reset by peer (104)',
        '[cn001:40] Read -1, expected 65536, errno = 3',
        '[cn001:40] pml_ucx.c:863  Error: ucx send failed: Endpoint timeout',
        '[cn001:40] pml_ob1_sendreq.c:189 FATAL',
      ],
    },
    {
      id: 'open-mpi.pami-failed',
      role: 'origin',
      cause: 'network.setup',
      match: ['Unable to create (?:\\d+ )?PAMI (?:client|communication context)'],
      tier: 'program-error',
      priority: 2,
      fatal: true,
      blame: 'nobody',
      title: 'Spectrum MPI could not start its PAMI transport',
      explanation:
        'PAMI found no usable InfiniBand adapter, or the program was started outside the launcher.',
      advice: [
        { text: 'On a node without InfiniBand, turn that part off.', command: 'mpirun -pami_noib {program}' },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cn001:40] Error: common_pami.c:1056 - ompi_common_pami_init() Unable to create PAMI client (rc=1)',
      ],
    },
  ],
} satisfies RulePack;
