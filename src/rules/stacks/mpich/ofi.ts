/** Errors that the ch4 device passes on from libfabric, in MPICH, Intel MPI, MVAPICH and Cray MPICH. */
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { CXI_MATCH_MODE, PICK_INTERFACE, REQUEST_VNI, TRY_TCP } from '../../advice/fabric.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import { LIST_PROVIDERS, SHOW_PROVIDER_ERRORS, TRY_OTHER_RELEASE } from '../../advice/mpich.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'MPICH',
  emitter: 'library',
  rules: [
    {
      id: 'mpich.no-provider',
      role: 'origin',
      cause: 'network.setup',
      match: ['OFI (?:addrinfo|(?:fi_)?getinfo)(?:\\(\\))? fail(?:ed|ure)', 'No valid libfabric provider'],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      confidence: 'certain',
      title: 'MPI found no network provider that it can use',
      explanation:
        'MPI reaches the network through libfabric, whose plug-ins are called providers. None fits: FI_PROVIDER names one that this node lacks, the adapter or its driver is absent, or the plug-ins were not found.',
      advice: [
        {
          text: 'Unset FI_PROVIDER and I_MPI_OFI_PROVIDER if they were copied from elsewhere. With Intel MPI, source vars.sh so that FI_PROVIDER_PATH is set.',
          remedy: 'clear-settings',
        },
        ...TRY_TCP,
        LIST_PROVIDERS,
      ],
      examples: [
        'MPIDI_OFI_mpi_init_hook(901): OFI addrinfo() failed (ofi_init.c:901:MPIDI_OFI_mpi_init_hook:No data available)',
        'find_provider(115): No valid libfabric provider',
      ],
    },
    {
      id: 'mpich.endpoint-failed',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'OFI (?:fi_open domain|domain open|fi_fabric|fabric open|endpoint open|(?:EP|endpoint) enable|resource bind|event (?:queue|counter) create|address vector open|get endpoint name|scalable endpoint open) failed(?: \\([^() ]{0,200}: ?(?<reason>[^():]{1,80}))?',
        'OFI (?:call )?(?:ep_enable|opendomain|fabric|endpoint) failed',
      ],
      unless: 'No space left|Cannot allocate memory',
      tier: 'program-error',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      explains: ['storage.io'],
      title: 'MPI could not open the network adapter[[: {reason}]]',
      explanation:
        'libfabric chose a provider, but could not set it up. The adapter may be down, out of resources, or not the kind that this provider needs.',
      advice: [
        { ...REQUEST_VNI, unless: { nodes: '>1' } },
        ...SHOW_PROVIDER_ERRORS,
        ...TRY_TCP,
        LIST_PROVIDERS,
      ],
      examples: [
        'create_endpoint(2284): OFI endpoint open failed (ofi_init.c:2284:create_endpoint:Invalid argument)',
        'create_vci_context(432): OFI call ep_enable failed (default nic=cxi0: Invalid argument)',
      ],
    },
    {
      id: 'mpich.endpoint-no-memory',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        'OFI (?:fi_open domain|domain open|fi_fabric|fabric open|endpoint open|(?:EP|endpoint) enable|resource bind|event (?:queue|counter) create|address vector open|get endpoint name|scalable endpoint open) failed \\([^() ]{0,200}: ?Cannot allocate memory',
        'OFI (?:memory registration|call mr_reg) failed',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      explains: ['storage.full'],
      title: 'MPI could not get locked memory for the network',
      explanation:
        'The adapter needs its queues and buffers locked in memory, and was refused. The locked-memory limit is the usual reason; too many ranks on a node is another.',
      advice: [
        ...RAISE_MEMLOCK,
        {
          text: 'If the limit is unlimited already, try fewer ranks on each node, or switch the registration cache off.',
          command: 'export FI_MR_CACHE_MAX_COUNT=0',
          remedy: 'memlock-unlimited',
        },
      ],
      examples: [
        'create_endpoint(2593): OFI EP enable failed (ofi_init.c:2593:create_endpoint:Cannot allocate memory)',
        'win_allgather(183): OFI memory registration failed (ofi_win.c:183:win_allgather:Bad address)',
      ],
    },
    {
      id: 'mpich.adapter-exhausted',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        'OFI (?:fi_open domain|domain open|fi_fabric|fabric open|endpoint open|(?:EP|endpoint) enable|resource bind|event (?:queue|counter) create|address vector open|get endpoint name|scalable endpoint open|call \\w+|tagged \\w+) failed \\([^()]{0,200}No space left on device',
      ],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      explains: ['storage.full'],
      title: 'The network adapter has no room for another process or queue',
      explanation:
        '"No space" here concerns the adapter, not a disk. It has a fixed number of contexts, shared by all ranks and job steps on the node.',
      advice: [
        {
          text: 'Start fewer ranks, or fewer job steps at once, on each node. On Slingshot, srun --network=no_vni frees steps that stay on one node from this limit.',
        },
      ],
      examples: [
        'create_vni_domain(604): OFI fi_open domain failed (ofi_init.c:604:create_vni_domain:No space left on device)',
      ],
    },
    {
      id: 'mpich.init-hook-failed',
      role: 'origin',
      cause: 'network.setup',
      match: ['MPIDI_(?:OFI_mpi_init_hook|NM_mpi_init_hook|OFI_init_local)\\(\\d+\\)\\.*:'],
      tier: 'wrapper',
      priority: 3,
      fatal: true,
      title: 'MPI failed while setting up the network',
      explanation:
        'The error stack passes through the start-up of libfabric. Where it ends there without a reason, no usable provider was loaded.',
      unproved: 'Why the set-up failed.',
      advice: [...TRY_TCP, ...SHOW_PROVIDER_ERRORS, LIST_PROVIDERS],
      examples: ['MPIDI_OFI_mpi_init_hook(1602): '],
    },
    {
      id: 'mpich.address-exchange',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'OFI (?:get )?address vector (?:map|lookup|sync|insert) failed',
        'Assertion failed in file \\S*ofi_init\\S* at line \\d+: .{0,20}(?:FI_ADDR_NOTAVAIL|mapped_table)',
      ],
      tier: 'crash',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: "Ranks could not use each other's network addresses",
      explanation:
        'Nodes chose different providers or interfaces, or one cannot be reached on the chosen network.',
      advice: [
        {
          text: 'Set FI_PROVIDER to the same value on all nodes, and for tcp name one interface in FI_TCP_IFACE.',
        },
        ...TRY_TCP,
      ],
      examples: [
        'MPIDU_bc_table_create(340): OFI get address vector map failed',
        'Assertion failed in file src/mpid/ch4/netmod/ofi/ofi_init.c at line 1988: mapped_table[i] != FI_ADDR_NOTAVAIL',
      ],
    },
    {
      id: 'mpich.ofi-transfer-failed',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        'OFI (?:poll|peek|read|inject|send(?: handler)?|tagged \\w+(?: sync)?|rdma \\w+(?: immediate)?|Large message transfer|Counter wait|call \\w+) failed(?: \\((?:[^() ]{0,200}|default nic=\\S+): ?(?<reason>[^():]{1,80}))?',
      ],
      unless:
        'Cannot allocate memory|Truncation error|Message too long|not connected|Connection re(?:set|fused)|No route to host|Operation canceled|CANCELED|Broken pipe|call (?:ep_enable|opendomain|fabric|endpoint|mr_reg)',
      tier: 'crash',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      explains: ['storage.io'],
      title: 'The network reported a failed transfer[[: {reason}]]',
      explanation:
        'libfabric could not complete a message. "Input/output error" here concerns the interconnect, not a file. A bad link, an overloaded adapter or a peer that had died can each cause it.',
      unproved: 'That the other rank was still alive.',
      advice: [
        { ...CXI_MATCH_MODE, when: { interconnect: 'slingshot' } },
        FIND_DEAD_PEER,
        { ...CXI_MATCH_MODE, when: { mpi: ['cray-mpich', '?'] } },
        {
          text: 'Try another provider: verbs, mlx, psm3 or tcp.',
          command: 'export FI_PROVIDER=verbs',
          when: { mpi: ['intel-mpi', 'mvapich'] },
        },
      ],
      examples: [
        'MPIDI_OFI_handle_cq_error(1062): OFI poll failed (ofi_events.c:1064:MPIDI_OFI_handle_cq_error:Input/output error - UNDELIVERABLE)',
      ],
    },
    {
      id: 'mpich.ofi-no-memory',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        'OFI (?:poll|peek|read|inject|send|tagged \\w+|rdma \\w+) failed \\(.{0,200}Cannot allocate memory',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      confidence: 'possible',
      title: 'libfabric could not allocate memory for a transfer',
      explanation:
        'The provider registers buffers for transfers and for messages that arrive before their receive. That can fail while the node still has free memory.',
      unproved: 'Whether registered memory or the memory of the node ran out.',
      advice: [...RAISE_MEMLOCK, ...FEWER_RANKS_PER_NODE],
      examples: [
        'MPIDI_OFI_handle_cq_error(1062): OFI poll failed (ofi_events.c:1064:MPIDI_OFI_handle_cq_error:Cannot allocate memory)',
      ],
    },
    {
      id: 'mpich.ofi-wrong-interface',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'OFI [\\w ]{4,30} failed \\(default nic=(?<interface>(?:utun|bridge|docker|virbr|vmnet|tun|awdl|llw|wl)\\w*): ',
      ],
      tier: 'program-error',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      explains: ['storage.io'],
      title: 'MPI chose the network interface {interface}, which cannot carry its messages',
      explanation:
        'That interface belongs to a VPN, a virtual machine or a wireless link. On a laptop the error often shows only in MPI_Finalize.',
      advice: [
        {
          text: 'Name the provider and an interface. On one machine, loopback will do (lo0 on macOS).',
          command: 'export FI_PROVIDER=tcp FI_TCP_IFACE=lo',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['MPIDI_OFI_handle_cq_error(593): OFI poll failed (default nic=utun4: Input/output error)'],
    },
    {
      id: 'mpich.ofi-unreachable',
      role: 'origin',
      cause: 'network.tcp',
      match: ['OFI [\\w ]{4,30} failed \\([^()]{0,200}(?<reason>Connection refused|No route to host)'],
      tier: 'crash',
      priority: -6,
      fatal: true,
      blame: 'nobody',
      title: 'A connection to another rank could not be made: {reason}',
      explanation:
        'The provider chose an interface on which the other node cannot be reached, a firewall is in the way, or the other rank had died.',
      advice: [...PICK_INTERFACE, FIND_DEAD_PEER],
      examples: [
        'MPIDI_OFI_send_normal(352): OFI tagged send failed (ofi_send.h:352:MPIDI_OFI_send_normal:No route to host)',
      ],
    },
    {
      id: 'mpich.ofi-peer-gone',
      role: 'knock-on',
      cause: 'network.fabric',
      match: [
        'OFI [\\w ]{4,30} failed \\([^()]{0,200}(?:endpoint is not connected|Connection reset|Operation canceled|CANCELED|Broken pipe)',
      ],
      title: '{who} lost its connection to another rank',
      explanation:
        'Transfers are cancelled when the other end has gone. The rank that prints this is normally a victim.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'MPIDI_OFI_handle_cq_error(593): OFI poll failed (ofi_events.c:593:MPIDI_OFI_handle_cq_error:Transport endpoint is not connected)',
      ],
    },
    {
      id: 'mpich.finalize-busy',
      role: 'origin',
      cause: 'runtime.bug',
      match: [
        'OFI (?:endpoint|domain|fabric|av|cq) close failed',
        'OFI (?:memory deregistration|call (?:ep|domain|cq|av)_?close) failed',
      ],
      tier: 'crash',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'MPI_Finalize could not close the network',
      explanation:
        'The failure came at the very end, so the results are probably complete. The adapter was still in use, through a request or window left open or a fault in the library.',
      unproved: 'Whether the program or the library left it in use.',
      advice: [
        { text: 'Complete every request, and free every window and communicator, before MPI_Finalize.' },
        TRY_OTHER_RELEASE,
      ],
      examples: [
        'MPIDI_OFI_mpi_finalize_hook(991): OFI domain close failed (ofi_init.c:991:MPIDI_OFI_mpi_finalize_hook:Device or resource busy)',
        'MPID_Finalize(77): OFI memory deregistration failed',
      ],
    },
  ],
} satisfies RulePack;
