/** Cray MPICH: its GPU transport (GTL), its PMI, and the Slingshot, Aries and SeaStar networks. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { CXI_MATCH_MODE, INSPECT_LINKS } from '../../advice/fabric.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Cray MPICH',
  emitter: 'library',
  implies: { mpi: 'cray-mpich' },
  rules: [
    {
      id: 'cray.rank-ended',
      emitter: 'launcher',
      role: 'origin',
      cause: 'unknown',
      match: [
        'PE (?:RANK )?%{rank} exit signal (?<signal>[A-Z][A-Za-z/ ]{3,30}?(?:fault|error|exception|instruction|exceeded|pipe|trap)|Aborted|Killed|Terminated|Interrupt|Hangup)',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with {signal|signal}',
      explanation: "The node's PMI daemon reports the first rank there to die.",
      examples: [
        '_pmiu_daemon(SIGCHLD): [NID 00412] [c2-0c0s7n0] [Sat Mar  2 10:11:12 2019] PE RANK 96 exit signal Segmentation fault',
      ],
    },
    {
      id: 'cray.gtl-not-linked',
      role: 'origin',
      cause: 'gpu.setup',
      match: ['GPU_SUPPORT_ENABLED is requested, but GTL library'],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'GPU-aware MPI is switched on, but the program lacks its library',
      explanation:
        'MPICH_GPU_SUPPORT_ENABLED=1 needs the GPU transport layer (GTL), which the compiler wrappers link only when an accelerator module is loaded.',
      advice: [
        {
          text: 'If the program passes no GPU buffers to MPI, switch the support off.',
          command: 'export MPICH_GPU_SUPPORT_ENABLED=0',
        },
        {
          text: 'Otherwise load the craype-accel module for your GPU and link again with cc, CC or ftn, or add -lmpi_gtl_cuda (AMD: -lmpi_gtl_hsa).',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['MPIDI_CRAY_init: GPU_SUPPORT_ENABLED is requested, but GTL library is not linked'],
    },
    {
      id: 'cray.gtl-failed',
      role: 'origin',
      cause: 'gpu.setup',
      match: ['\\(GTL DEBUG: %{rank}\\) (?<call>(?:cu|hip|hsa_|ze)\\w+):'],
      unless: 'out of memory|OUT_OF_(?:MEMORY|RESOURCES)|illegal memory|ILLEGAL_ADDRESS',
      tier: 'specific-fault',
      priority: 7,
      explains: ['mpich.invalid-count'],
      title: '{who} could not share GPU memory with another rank ({call})',
      explanation:
        'Ranks on one node copy straight between GPUs, which needs each to see the other\'s device. Binding that hides GPUs prevents it. MPI then reports a misleading "Invalid count".',
      advice: [
        {
          text: 'Let each rank see all GPUs of its node, and choose the device in the program.',
          command: 'srun --gpu-bind=none {program}',
          remedy: 'expose-gpus',
        },
        {
          text: 'Or switch direct copies off, at some cost in speed.',
          command: 'export MPICH_GPU_IPC_ENABLED=0',
        },
      ],
      examples: [
        '(GTL DEBUG: 2) cuIpcOpenMemHandle: invalid argument, CUDA_ERROR_INVALID_VALUE, line no 272',
      ],
    },
    {
      id: 'cray.nic-policy',
      role: 'origin',
      cause: 'launch.usage',
      match: ['Unable to use a NIC_POLICY of'],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'The policy for choosing a network adapter does not fit the binding',
      explanation: 'NUMA needs each rank confined to one NUMA domain, and GPU needs GPU support.',
      advice: [
        { text: 'Bind ranks to cores, or use the default.', command: 'export MPICH_OFI_NIC_POLICY=BLOCK' },
      ],
      replacesCauseAdvice: true,
      examples: [
        "MPICH ERROR: Unable to use a NIC_POLICY of 'NUMA'. Rank 0 is not confined to a single NUMA node.",
      ],
    },
    {
      id: 'cray.no-progress',
      role: 'origin',
      cause: 'limit.mpi',
      match: ['OFI is failing to make progress on posting a'],
      tier: 'program-error',
      priority: 2,
      blame: 'nobody',
      title: 'A queue of the Slingshot adapter is full, and MPI suspects a hang',
      explanation: 'More sends or receives are outstanding than the queue holds.',
      advice: [
        {
          text: 'Enlarge the queue that the message names.',
          command: 'export FI_CXI_DEFAULT_CQ_SIZE=262144 FI_CXI_DEFAULT_TX_SIZE=16384',
        },
        CXI_MATCH_MODE,
      ],
      examples: [
        'MPICH WARNING: OFI is failing to make progress on posting a receive. MPICH suspects a hang due to completion queue exhaustion.',
      ],
    },
    {
      id: 'cray.pmi-port-in-use',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        '(?:inet_listen_socket_setup|_pmi_inet_listen_socket_setup).{0,80}(?:bind failed|socket setup failed)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      title: "Cray's PMI could not open its port",
      explanation: 'Another job step on the node holds it, or a rank started a second MPI program.',
      advice: [
        {
          text: 'Start each MPI program with its own srun, never from inside a rank. For several steps on a node, give srun --exact.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'Sat Mar  2 10:11:12 2024: [PE_0]:inet_listen_socket_setup:bind failed port 63002 listen_sock = 3 Address already in use',
      ],
    },
    {
      id: 'cray.pmi-start-timeout',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'bootstrap barrier failed: num_syncd=%{arrived:int}, pes_this_node=%{expected:int}',
        '(?:inet_connect: ?connect failed after \\d+ attempts|_pmi_inet_setup:inet_connect failed)',
      ],
      tier: 'program-error',
      priority: -2,
      fatal: true,
      blame: 'nobody',
      title: 'Not all ranks reached MPI_Init in time[[ ({arrived} of {expected} on a node)]]',
      explanation:
        'Some ranks died first, never call MPI_Init, or were still loading libraries from a slow file system.',
      advice: [
        {
          text: 'Allow more seconds, and copy the program to the nodes first (srun --bcast) or use a container.',
          command: 'export PMI_MMAP_SYNC_WAIT_TIME=600',
        },
        FIND_DEAD_PEER,
      ],
      replacesCauseAdvice: true,
      examples: [
        'Sat Mar  2 10:11:12 2024: [PE_64]:_pmi_mmap_tmp: Warning bootstrap barrier failed: num_syncd=60, pes_this_node=64, timeout=180 secs',
        'Sat Mar  2 10:11:12 2024: [PE_64]:inet_connect:inet_connect: connect failed after 301 attempts',
      ],
    },
    {
      id: 'cray.pmi-no-launcher',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        '(?:_pmi_(?:alps|pals)_(?:init|sync|get_\\w+)|_pmi2?_init):.{0,80}(?:returned (?:with error )?-?[1-9]|failed)',
      ],
      unless: '_pmi_(?:mmap|inet|smp)|control_nets',
      tier: 'specific-fault',
      priority: -1,
      blame: 'nobody',
      title: "Cray's PMI found no launcher that it knows",
      explanation:
        "The program was started on a login node, by another MPI's mpiexec, or by srun with the wrong --mpi plug-in.",
      advice: [
        {
          text: "Start it in a job with the system's launcher: srun --mpi=cray_shasta, aprun, or the mpiexec of PALS.",
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'Sat Mar  2 10:11:12 2024: [unset]:_pmi_alps_init:alps_get_placement_info returned with error -1',
      ],
    },
    {
      id: 'cray.pmi-peer-gone',
      role: 'knock-on',
      cause: 'launch.pmi',
      match: [
        '(?:inet_(?:recv|send): ?(?:unexpected socket EOF|recv error|send error)|_pmi_inet_(?:recv|send) (?:from|to) target|_pmi_(?:network|smp)_(?:barrier|allgather) failed|network_barrier failed)',
      ],
      explains: ['pmi.mismatch', 'pmi.exchange-failed', 'mpich.init-failed'],
      title: 'A start-up exchange broke off',
      explanation: 'A rank or node at the other end had gone. The rank that prints this is a victim.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'Sat Mar  2 10:11:12 2024: [PE_64]:inet_recv:inet_recv: unexpected socket EOF on cn002 from cn001: Success',
      ],
    },
    {
      id: 'cray.gni-transfer-failed',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        '(?:GNI_CQ_EVENT_TYPE_\\w+ had error|[Uu]nrecoverable network (?:transaction )?error|GNI_(?:PostRdma|PostFma|SmsgSend\\w*) \\(?(?:failed|GNI_RC_))',
      ],
      tier: 'crash',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'A transfer over the Aries or Gemini network failed',
      explanation: 'The target rank had died, its memory was no longer mapped, or a link failed.',
      unproved: 'That the other rank was still alive.',
      advice: [FIND_DEAD_PEER, ...INSPECT_LINKS],
      examples: [
        'Rank 96 [Sat Mar  2 10:11:12 2019] [c2-0c0s7n0] MPID_nem_gni_check_localCQ(): GNI_CQ_EVENT_TYPE_SMSG had error (SOURCE_SSID:AT_MDD_INV:CPLTN_SREQ)',
      ],
    },
    {
      id: 'cray.gni-cannot-register',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        '(?:GNI_MemRegister|UDREG_Register|MEMORY_REGISTER;) .{0,30}(?:GNI_RC_ERROR_(?:RESOURCE|NOMEM)|failed)',
        '^MPID_nem_gni_\\w{0,20}mem_register\\(\\d+\\)\\.*:',
        'Unable to (?:mmap hugepage|allocate hugepages)',
      ],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      title: 'MPI could not register memory with the network',
      explanation: 'The adapter can map only so many pages, and the node had too few huge pages left.',
      advice: [
        {
          text: 'Link and run with a craype-hugepages module loaded, and leave more memory free on each node.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'MPID_nem_gni_smsg_cm_send_conn_req(): GNI_MemRegister failed (GNI_RC_ERROR_RESOURCE)',
        '[3] MEMORY_REGISTER; err=GNI_RC_ERROR_RESOURCE',
        'MPID_nem_gni_lmt_mem_register(142)..:',
        'MPIU_nem_gni_get_hugepages(): Unable to mmap hugepage 4194304 bytes',
      ],
    },
    {
      id: 'cray.unexpected-buffer',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        '(?:run out of unexpected buffer space|PtlEQPoll error \\(PTL_EQ_DROPPED\\)|DROPPED EVENT ON UNEXPECTED|PtlME\\w+(?:\\(\\))? failed ?: PTL_NO_SPACE)',
      ],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      title: 'MPI ran out of room for messages that arrived early',
      explanation: 'Many ranks sent to one before it had posted its receives.',
      advice: [
        {
          text: 'Post receives earlier, or raise the variable that the message names, such as MPICH_UNEX_BUFFER_SIZE.',
        },
      ],
      examples: ['[0] MPICH has run out of unexpected buffer space.'],
    },
    {
      id: 'cray.notice',
      role: 'harmless',
      match: ['MPICH Slingshot Network Summary: \\d+ network timeouts'],
      title: 'The network sent some packets again',
      explanation: 'It recovered by itself. Many such events slow a job down.',
      examples: ['MPICH Slingshot Network Summary: 3 network timeouts'],
    },
    {
      id: 'cray.version',
      role: 'context',
      match: [
        'CRAY MPICH version %{mpiVersion:version}',
        '(?:cray-mpich|cray/pe/mpich)/%{mpiVersion:version}',
        'Abort\\(-?\\d+\\) \\(rank \\d+ in comm \\d+\\)',
      ],
      title: 'Cray MPICH[[ {mpiVersion}]]',
      explanation: 'A banner, a module, a path or the form of its abort line shows it.',
      examples: [
        'Abort(1) (rank 6 in comm 0): application called MPI_Abort',
        'MPI VERSION    : CRAY MPICH version 8.1.28.29 (ANL base 3.4a2)',
        '  9) cray-mpich/8.1.28',
      ],
    },
  ],
} satisfies RulePack;
