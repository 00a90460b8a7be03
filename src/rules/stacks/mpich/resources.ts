/** What the library runs out of, and its shared-memory and TCP channels. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { CHECK_OWN_ADDRESS, CLEAR_NETWORK_SETTINGS } from '../../advice/fabric.ts';
import { FREE_SHARED_MEMORY } from '../../advice/limits.ts';
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

const FRAME = '\\(\\d*\\)\\.*: ';

export default {
  stack: 'MPICH',
  emitter: 'library',
  rules: [
    {
      id: 'mpich.too-many-communicators',
      role: 'origin',
      cause: 'limit.mpi',
      match: ['Too many communicators', 'Cannot allocate context ID because of fragmentation'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: '{who} ran out of MPI communicators',
      explanation:
        'A process can hold only a few thousand communicators, windows and open MPI files at once. Reaching that nearly always means that a loop creates them and never frees them.',
      advice: [
        {
          text: 'Pair each MPI_Comm_dup, MPI_Comm_split and MPI_Cart_create with MPI_Comm_free, and close windows and files. Library objects (PETSc, HDF5) hold communicators too.',
        },
      ],
      examples: [
        'MPIR_Get_contextid_sparse_group(591): Too many communicators (0/2048 free on this process; ignore_id=0)',
        'MPIR_Get_contextid_sparse_group(212)...: Cannot allocate context ID because of fragmentation',
      ],
    },
    {
      id: 'mpich.too-many-requests',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        '(?:failure occurred while allocating memory for a request object|too many outstanding nonblocking collectives|Too many requests for unnamed|too many progress hooks are registered)',
        "(?:Cannot allocate (?:an? )?(?:MPI )?request|Unable to allocate (?:an? )?(?:MPI_)?[Rr]equest|unable to allocate a 'MPI_(?:Request|Datatype|Group|Op)')",
        'Assertion failed in file \\S+ at line \\d+: \\(?[rs]?req\\)?(?: != (?:NULL|\\(\\(void ?\\*\\)0\\)))?$',
        '(?:OFI dynamic process reaches maximum connection|No more user-defined error c|Operation could not be issued \\(EAGAIN\\))',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      title: '{who} ran out of MPI requests or handles',
      explanation:
        'MPI keeps an object for each unfinished operation and each datatype. They pile up when the program never completes or frees them.',
      advice: [
        {
          text: 'Complete every MPI_Isend and MPI_Irecv with a wait, a test or MPI_Request_free, and free datatypes and groups made in loops.',
        },
      ],
      examples: [
        'Assertion failed in file src/mpid/ch4/netmod/ofi/ofi_send.h at line 312: sreq != NULL',
        'MPID_Isend(212)...: failure occurred while allocating memory for a request object',
        'MPID_Irecv(212)...: Cannot allocate request',
        'MPI_Add_error_code(212)...: No more user-defined error codes',
      ],
    },
    {
      id: 'mpich.unexpected-flood',
      role: 'origin',
      cause: 'limit.mpi',
      match: ['Failed to allocate memory for an unexpected message'],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      title: '{who} was flooded with messages that had no matching receive',
      explanation: 'MPI stores each message that arrives before its receive is posted, and ran out of room.',
      advice: [
        { text: 'Post receives earlier, or hold senders back with MPI_Ssend or an occasional barrier.' },
      ],
      examples: [
        'MPIDI_CH3U_Post_data_receive_unexpected(297): Failed to allocate memory for an unexpected message. 261894 unexpected messages queued.',
      ],
    },
    {
      id: 'mpich.out-of-memory',
      role: 'origin',
      cause: 'memory.host',
      match: [
        'Unable to allocate %{bytes:int} bytes of memory for .{0,80}probably out of memory',
        '(?:Unable to allocate memory \\(probably out of memory|Unable to allocate memory for MPI_Alloc_mem)',
        `${FRAME}Out of memory`,
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      title: 'The MPI library could not allocate memory[[ on {hosts}]]',
      explanation:
        'MPI needed memory for its own buffers and the system refused. A negative or absurd size points to an integer overflow instead.',
      advice: [
        ...FEWER_RANKS_PER_NODE,
        { text: 'If it fails in a very large collective, split that into several calls.' },
      ],
      examples: [
        'MPIR_Reduce_intra(1066): Unable to allocate 800000000 bytes of memory for temporary buffer (probably out of memory)',
        'PMPI_Alloc_mem(212)...: Unable to allocate memory for MPI_Alloc_mem',
        'MPIR_Alltoall_intra(212)...: Out of memory',
      ],
    },
    {
      id: 'mpich.shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        `${FRAME}(?:[Uu]nable to (?:allocate|attach to) shared memory|unable to (?:open a|open|resize the) shared memory object|attach to shared memory (?:segment failed|returned error)|Shared memory subsystem unable to allocate)`,
        `(?:MPIDU_(?:Init_)?shm_\\w+|MPIU_SHMW_\\w+|MPIDI_CH3I_Seg_\\w+|MPL_shm_\\w+|MPIDI_CH3I_SHMEM_COLL_\\w+)${FRAME}.{0,80}(?:No space left|Permission denied|Cannot allocate|mmap failed|No such file|Read-only)`,
        `${FRAME}(?:shmget|shmat|mkstemp) failed`,
        'Assertion failed in file \\S*shm_heap\\S* at line',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      title: 'MPI could not set up shared memory[[ on {hosts}]]',
      explanation:
        'Ranks on one node talk through files in /dev/shm. It is full, too small or not writable; containers get only 64 MB by default.',
      advice: [...FREE_SHARED_MEMORY],
      examples: [
        'MPIDU_shm_seg_commit(270)....: unable to allocate shared memory',
        'MPIU_SHMW_Seg_create_attach_templ(212)...: write failed - No space left on device',
        'MPIDI_CH3I_SHM_Get_mem(212)...: shmget failed, error 28',
        'Assertion failed in file ../../src/util/intel/shm_heap/impi_shm_heap.c at line 917: group_id < group_num',
      ],
    },
    {
      id: 'mpich.bus-error-at-start',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        '(?:SIGBUS|Bus error)[\\s\\S]{0,1000}?(?:MPI_Init|MPIR_Init_thread|MPIDU_(?:Init_)?shm_|impi_shm_heap)(?:\\w* \\[|\\w*\\+0x|\\w* Unknown)',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      blame: 'nobody',
      title: 'A bus error inside MPI_Init: /dev/shm is probably too small',
      explanation:
        'MPI maps large files in /dev/shm as it starts. Touching a page for which there is no room ends the process with SIGBUS. Containers get only 64 MB by default.',
      unproved: 'That /dev/shm was full: the log does not name it.',
      advice: [...FREE_SHARED_MEMORY],
      examples: [
        'forrtl: severe (180): SIGBUS, bus error occurred\nlibmpi.so.12  00007F6B9054B6CF  PMPI_Init_thread  Unknown  Unknown',
      ],
      counterExamples: ['Bus error\nsolver  00000000004012A0  read_mesh  Unknown  Unknown'],
    },
    {
      id: 'mpich.cross-memory-denied',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        'process_vm_(?:readv|writev) fail(?:ed)?\\b',
        '(?:CMA is not available\\. Set MV2_SMP_USE_CMA|xpmem_(?:attach|get|make) failed)',
        'at line \\d+: cma_read_nbytes == ',
        'dcp_\\w+\\(\\d+\\)\\.*: Internal MPI error! cannot (?:read from|write to) remote process',
      ],
      near: 'MPI[DR_]|MV2_|xpmem_|cma_read',
      unless: 'Bad address|No such process|errno (?:3|14)\\b',
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      title: "Ranks[[ on {hosts}]] may not read each other's memory",
      explanation:
        "For large messages on one node, MPI copies straight from another process (CMA or XPMEM). The kernel's ptrace rules or a container forbid that.",
      advice: [
        {
          text: 'Switch direct copies off.',
          command: 'export MPIR_CVAR_CH4_CMA_ENABLE=0 MPIR_CVAR_CH4_XPMEM_ENABLE=0',
          when: { mpi: ['mpich', '?'] },
        },
        {
          text: 'Switch direct copies off (before 2019: I_MPI_SHM_LMT=shm).',
          command: 'export I_MPI_SHM_CMA=0',
          when: { mpi: 'intel-mpi' },
        },
        {
          text: 'In MVAPICH2, switch direct copies off.',
          command: 'export MV2_SMP_USE_CMA=0',
          when: { mpi: ['mvapich', '?'] },
        },
        {
          text: 'Switch direct copies off.',
          command: 'export MPICH_SMP_SINGLE_COPY_MODE=NONE',
          when: { mpi: 'cray-mpich' },
        },
        { text: 'In Docker, add --cap-add=SYS_PTRACE.' },
      ],
      replacesCauseAdvice: true,
      examples: [
        'MPIDI_CMA_copy_data(201): process_vm_readv failed (errno 1)',
        'CMA is not available. Set MV2_SMP_USE_CMA=0 to disable CMA.',
        'Assertion failed in file intel_transport_recv.h at line 1160: cma_read_nbytes == size',
        'MPID_nem_lmt_dcp_start_recv(302):\ndcp_recv(165)...: Internal MPI error!  cannot read from remote process',
      ],
    },
    {
      id: 'mpich.cross-memory-bad-address',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: ['process_vm_(?:readv|writev):? (?:failed.{0,10})?Bad address'],
      tier: 'program-error',
      fatal: true,
      title: 'MPI was given a buffer that it cannot read',
      explanation:
        'A direct copy between two ranks hit an invalid address. The buffer is shorter than its count, was freed too early, or lies on a GPU without GPU-aware MPI.',
      advice: [
        { text: 'Check the size and lifetime of the buffers in the failing call.' },
        {
          text: "If the buffers are on a GPU, switch Cray MPICH's support for that on.",
          command: 'export MPICH_GPU_SUPPORT_ENABLED=1',
          when: { mpi: ['cray-mpich', '?'] },
        },
      ],
      examples: ['process_vm_readv: Bad address'],
    },
    {
      id: 'mpich.gpu-support',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        `${FRAME}(?:gpu_(?:init|get_dev_count|ipc_handle_\\w+|query_pointer_attr|get_buffer_info|get_global_dev_ids)|MPL_gpu_\\w+|mpl_ze_init_device_fds) failed`,
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      title: 'MPI could not use the GPU',
      explanation: "The library's GPU support failed to find a device or to share memory between devices.",
      advice: [
        {
          text: 'Check that each rank sees its GPUs. Sharing between ranks needs them visible to each other, so select a device in the program instead of hiding the rest.',
        },
        {
          text: 'If the program passes no GPU buffers to MPI, switch the support off.',
          command: 'export MPIR_CVAR_ENABLE_GPU=0',
        },
      ],
      examples: ['MPII_Init_thread(222): gpu_init failed'],
    },
    {
      id: 'mpich.tcp-connect',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'Communication error with rank %{peerRank}: (?<reason>Connection refused|No route to host|Connection timed out|Network is unreachable)',
        '(?:failed to conn?nect to remote process|\\[ch3:sock\\] (?:connection refused|failed to connect to process|post connect failed)|Unable to establish connection to (?:process|rank))',
        `MPID_nem_tcp_connpoll${FRAME}Communication error`,
        `${FRAME}unable to connect to %{peer} on port \\d`,
      ],
      tier: 'crash',
      priority: -4,
      fatal: true,
      blame: 'peer',
      title: 'A TCP connection[[ to rank {peerRank}]] could not be made[[: {reason}]]',
      explanation:
        'The launch worked, but ranks cannot reach each other. A firewall may be in the way, or a node gives out an address that others cannot use, such as 127.0.1.1.',
      unproved: 'That the other rank was still alive.',
      advice: [
        CHECK_OWN_ADDRESS,
        { text: 'Choose a network that all nodes share with mpiexec -iface.', remedy: 'interface' },
        {
          who: 'admin',
          text: 'Open the firewall between the nodes, or open a range of ports and name it in MPIR_CVAR_CH3_PORT_RANGE.',
        },
      ],
      examples: [
        'MPID_nem_tcp_connpoll(1845): Communication error with rank 6: Connection refused',
        'MPIDI_CH3_Sockconn_handle_connect_event(212)...: [ch3:sock] failed to connect to process kvs_7:3',
        'MPIDU_Sock_post_connect(212)...: unable to connect to cn002 on port 4011, exhausted all endpoints',
      ],
    },
    {
      id: 'mpich.own-name',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        '(?:gethostbyname|getaddrinfo|MPL_get_sockaddr) failed, %{host} \\(errno',
        `${FRAME}(?:gethostbyname failed|getaddrinfo failed|MPL_get_sockaddr failed|\\[ch3:sock\\] hostname lookup failed)`,
      ],
      tier: 'specific-fault',
      priority: 9,
      fatal: true,
      title: 'The host name[[ {host}]] does not resolve',
      explanation:
        "MPI looks up the machine's own name to open its TCP port, even for a run on one machine. Laptops, VPNs and containers often have a name that no resolver knows.",
      advice: [
        {
          text: 'Add the name to /etc/hosts; for one machine, 127.0.0.1 will do.',
          command: 'echo "127.0.0.1 $(hostname)" | sudo tee -a /etc/hosts',
        },
        { text: 'Or, on one machine, start with mpiexec -host localhost.' },
      ],
      replacesCauseAdvice: true,
      examples: ['MPID_nem_tcp_init(373).....: gethostbyname failed, laptop7 (errno 1)'],
    },
    {
      id: 'mpich.channel-setup',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'specified in MPIR_CVAR_(?:CH3|NEMESIS_TCP)_NETWORK_IFACE was not found',
        `${FRAME}(?:Invalid netmod specified|Invalid shm specified|Unable to bind socket to|unable to bind socket to port|MPICH_PORT_RANGE - invalid range)`,
        `(?:init_worker|MPIDI_UCX_\\w*init\\w*)${FRAME}ucx function returned with failed status`,
        'GNI_Cdm(?:Attach|Create) \\(GNI_RC_',
      ],
      tier: 'program-error',
      priority: 2,
      fatal: true,
      title: 'MPI could not set up its network channel',
      explanation:
        'The interface, port range or network module that MPI was told to use is not available on this node.',
      advice: [...CLEAR_NETWORK_SETTINGS],
      examples: [
        'init_worker(38)....: ucx function returned with failed status(ucx_init.c 38 init_worker No such device)',
        'GetSockInterfaceAddr(212)...: The network interface, "ib0", specified in MPIR_CVAR_NEMESIS_TCP_NETWORK_IFACE was not found.',
        'choose_netmod(212)...: Invalid netmod specified (mxm)',
        'MPID_nem_gni_init(1602): GNI_CdmAttach (GNI_RC_INVALID_STATE)',
      ],
    },
    {
      id: 'mpich.ucx-failed',
      role: 'knock-on',
      cause: 'network.fabric',
      match: ['(?:returned failed request in UCX netmod|ucx function returned with failed status)'],
      unless: 'init_worker|MPIDI_UCX_\\w*init',
      title: 'A transfer through UCX failed',
      explanation:
        "MPI passes on an error from the network layer. UCX's own message, or the death of another rank, says why.",
      advice: [FIND_DEAD_PEER],
      examples: [
        'MPIDI_UCX_send(80): returned failed request in UCX netmod(ucx_send.h 80 MPIDI_UCX_send Endpoint timeout)',
      ],
    },
    {
      id: 'mpich.bad-setting',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        `${FRAME}(?<message>Unable to parse environment variable.{0,60}|Invalid CVAR value.{0,40}|Unable to open collective tuning file|Failed to parse async thread affinity)`,
      ],
      tier: 'specific-fault',
      fatal: true,
      blame: 'nobody',
      title: 'MPI refused one of its settings: {message}',
      explanation: 'An environment variable has a value that this library cannot use.',
      advice: [{ text: 'Correct or unset it.', command: "env | grep -E '^(MPIR_CVAR|MPICH)_'" }],
      examples: ['MPIR_T_cvar_init(410): Unable to parse environment variable MPIR_CVAR_NOLOCAL'],
    },
    {
      id: 'mpich.abi-mismatch',
      role: 'origin',
      cause: 'env.library',
      match: [
        `${FRAME}(?:ABI version mismatch|Unable to load (?:a|the) dynamically loadable library|Unable to find or load (?:a|the) symbol)`,
      ],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'Parts of the MPI library are missing or do not belong together',
      explanation: 'MPI could not load one of its own components.',
      advice: [
        {
          text: 'Check that LD_LIBRARY_PATH holds only one MPI installation.',
          command: 'ldd {program} | grep -i mpi',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['MPIDI_CH3_PreLoad(88): ABI version mismatch, expected 1.1'],
    },
  ],
} satisfies RulePack;
