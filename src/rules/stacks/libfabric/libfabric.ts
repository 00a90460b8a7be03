/** The providers' own messages. Most warnings come from probing and mean nothing. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { CXI_MATCH_MODE, REQUEST_VNI, TRY_TCP } from '../../advice/fabric.ts';
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import { LIST_PROVIDERS, TRY_OTHER_RELEASE } from '../../advice/mpich.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'libfabric',
  emitter: 'library',
  rules: [
    {
      id: 'libfabric.cxi-match-entries',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        'failure to append LE\\. Software endpoint mode required',
        '(?:LE resources not recovered during flow control|LE exhaustion during flow control|FI_CXI_RX_MATCH_MODE=\\[hybrid.software\\] is required)',
      ],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The Slingshot adapter ran out of entries for matching messages',
      explanation:
        'The adapter keeps a fixed list of posted receives and of messages that arrived early. Many ranks sending to one at once fill it.',
      advice: [CXI_MATCH_MODE],
      examples: [
        'libfabric:901:1771230044:cxi:core:cxip_ux_onload_cb():2444<warn> RXC (0x4a21:15:0): Flow control triggered due to failure to append LE. Software endpoint mode required.',
        'libfabric:812:1700000000::cxi:core:cxip_ux_onload_cb():2259<warn> cn042: RXC (0x8b2:21) PtlTE 84:[Fatal] LE resources not recovered during flow control. FI_CXI_RX_MATCH_MODE=[hybrid|software] is required',
      ],
    },
    {
      id: 'libfabric.cxi-event-queue',
      role: 'origin',
      cause: 'limit.mpi',
      match: ['(?:H/W Event Queue overflow detected|Control EQ drops detected|Cassini Event Queue overflow)'],
      tier: 'specific-fault',
      priority: 9,
      fatal: true,
      blame: 'nobody',
      title: "The Slingshot adapter's event queue overflowed",
      explanation: 'Messages completed faster than the rank collected them.',
      advice: [
        { text: 'Enlarge the queue.', command: 'export FI_CXI_DEFAULT_CQ_SIZE=262144' },
        CXI_MATCH_MODE,
      ],
      examples: [
        'libfabric:812:1700000000::cxi:core:cxip_evtq_progress():385<warn> cn042: H/W Event Queue overflow detected.',
      ],
    },
    {
      id: 'libfabric.cxi-access',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '(?:cxip_gen_auth_key failed|No valid VNIs for|cxip_alloc_lni returned|(?:Failed|Unable) to allocate LNI)',
      ],
      tier: 'specific-fault',
      priority: -9,
      title: 'The process may not use the Slingshot adapter',
      explanation:
        "The launcher grants each job step access to the network. Steps on one node, and processes started by ssh or another MPI's launcher, often get none.",
      advice: [
        { ...REQUEST_VNI, when: {} },
        {
          text: 'Start the ranks with srun or PALS: a process started in another way has no access to the adapter.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'libfabric:812:1700000000::cxi:domain:cxip_domain():1238<warn> cn042: cxip_gen_auth_key failed: -38:Function not implemented',
      ],
    },
    {
      id: 'libfabric.cxi-cannot-map',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '(?:cxil_map: write error|cxil_map (?:lni: \\d+ .{0,120})?failed|cxip_do_map\\(\\):\\d+<warn>)',
      ],
      tier: 'program-error',
      priority: 4,
      title: 'Memory could not be registered with the Slingshot adapter',
      explanation: 'The adapter ran out of address mappings, or was handed GPU memory that it cannot reach.',
      advice: [
        {
          text: 'Change how the cache of registered memory notices freed memory. If that fails, switch the cache off instead, with FI_MR_CACHE_MAX_COUNT=0.',
          command: 'export FI_MR_CACHE_MONITOR=userfaultfd',
        },
        {
          text: 'If the buffers are on a GPU, switch GPU support on.',
          command: 'export MPICH_GPU_SUPPORT_ENABLED=1',
        },
        ...RAISE_MEMLOCK,
      ],
      replacesCauseAdvice: true,
      examples: ['cxil_map: write error'],
    },
    {
      id: 'libfabric.efa-fork',
      role: 'origin',
      cause: 'network.setup',
      match: ['the Libfabric EFA provider is operating in'],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'The program called fork(), which the EFA provider forbids',
      explanation:
        'On older kernels a child process can corrupt memory that is registered with the adapter, so the provider aborts.',
      advice: [{ text: 'Make fork safe.', command: 'export FI_EFA_FORK_SAFE=1' }],
      replacesCauseAdvice: true,
      examples: [
        'As a result, the Libfabric EFA provider is operating in\na condition that could result in memory corruption',
      ],
    },
    {
      id: 'libfabric.efa-unreachable',
      role: 'origin',
      cause: 'network.fabric',
      match: ['(?:Unresponsive (?:receiver|remote)|Unreachable remote)\\b'],
      tier: 'crash',
      priority: -2,
      blame: 'nobody',
      title: 'An EFA adapter got no answer from another node',
      explanation:
        'If no message ever arrived, the security group or subnet blocks EFA traffic. If some did, the other process or its instance has probably gone.',
      unproved: 'That the other rank was still alive.',
      advice: [
        FIND_DEAD_PEER,
        {
          who: 'admin',
          text: 'Check that all instances share one subnet, and a security group that allows all traffic to and from itself.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'libfabric:77:1700000000::efa:cq:efa_rdm_txe_handle_error():737<warn> err: 5, message: Unresponsive receiver (connection previously established)',
      ],
    },
    {
      id: 'libfabric.cannot-register',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '<warn> .{0,60}(?:Unable to register MR|[Uu]nable to register memory|ibv_reg_mr(?: failed|:)|Failed to register (?:MR|memory)).{0,60}(?:Cannot allocate memory|-12\\b)',
        'Libfabric error: \\(-?12\\) Cannot allocate memory',
      ],
      tier: 'specific-fault',
      priority: -9,
      title: 'libfabric could not register memory with the adapter',
      explanation:
        'The adapter can only use memory that is locked in place, and the system would lock no more.',
      advice: [...RAISE_MEMLOCK],
      examples: [
        'libfabric:77:1700000000::efa:mr:efa_mr_reg_impl():850<warn> Unable to register MR: Cannot allocate memory',
        'Libfabric error: (-12) Cannot allocate memory',
      ],
    },
    {
      id: 'libfabric.assertion',
      role: 'origin',
      cause: 'runtime.bug',
      match: ['\\bprov/\\w+/src/\\S+:\\d+: \\w+: Assertion .'],
      tier: 'program-error',
      priority: -2,
      fatal: true,
      title: 'libfabric failed an internal check',
      explanation: 'The fault is in the network library, unless the program has overwritten its memory.',
      advice: [TRY_OTHER_RELEASE, ...TRY_TCP],
      examples: ["solver: prov/verbs/src/verbs_ep.c:412: vrb_ep_close: Assertion `cq' failed."],
    },
    {
      id: 'libfabric.no-provider',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'fi_getinfo(?:\\(\\))?(?: error| failed)?:? (?:ret[ =]|returned )?-61\\b',
        'EXCEPTION: failed to initialize ATL',
      ],
      tier: 'program-error',
      priority: 2,
      blame: 'nobody',
      unless: '<(?:warn|info)>',
      title: 'libfabric found no network that it may use',
      explanation: 'No provider is installed or fits this node, or FI_PROVIDER names one that does not.',
      advice: [...TRY_TCP, LIST_PROVIDERS],
      examples: [
        'fi_getinfo: -61',
        '  what():  oneCCL: atl_ofi_comm.cpp:229 init_transport: EXCEPTION: failed to initialize ATL',
      ],
    },
    {
      id: 'libfabric.probe-warning',
      role: 'harmless',
      match: [
        '(?:fi_getinfo_?|ofi_register_provider|ofi_reg_dl_prov|ofi_ini_dir|ofi_hmem_init|\\w+_hmem_(?:dl_)?init|psmx\\d?_init_lib|\\w+_getinfo|\\w+_init_info|vrb_\\w+_devs|ofi_check_\\w+|fi_param_get_?)\\(\\):\\d+<(?:warn|info)>',
        'Flow control (?:overflow no match|request list full|EQ full|onload)',
      ],
      title: 'A warning from libfabric that needs no action',
      explanation:
        'libfabric tries every provider and warns of those that do not fit the node. It also reports when it slows senders down.',
      examples: [
        'libfabric:77:1700000000::core:core:ofi_hmem_init():421<warn> Failed to initialize hmem iface FI_HMEM_ZE: Input/output error',
        'libfabric:77:1700000000::cxi:ep_ctrl:cxip_recv_pte_cb():3102<warn> Flow control request list full, increasing FI_CXI_REQ_BUF_SIZE',
      ],
    },
  ],
} satisfies RulePack;
