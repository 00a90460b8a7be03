/** Wrong MPI calls, by the error classes and messages of MPICH's errnames.txt. */
import { CHECK_LINKED_MPI } from '../../advice/debugging.ts';
import { MATCH_PMI } from '../../advice/launch.ts';
import { FIND_CALL } from '../../advice/mpich.ts';
import type { RulePack } from '../../rule.ts';

/** The heading of an error stack, which Intel MPI and MPICH 3.3 or later precede with the world rank. */
const HEADING = '(?:on node %{rank} \\(rank \\d+ in comm \\d+\\): )?Fatal error in %{call:word}: ';
/** The end of a frame's name in the stack, as in "PMPI_Send(100)...: ". */
const FRAME = '\\(\\d*\\)\\.*: ';

export default {
  stack: 'MPICH',
  emitter: 'library',
  rules: [
    {
      id: 'mpich.truncated',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${HEADING}Message truncated`,
        'Message from rank %{sender:int} and tag %{int} truncated; %{received:int} bytes received but buffer size is %{room:int}',
        'Message truncated; %{received:int} bytes received but buffer size is %{room:int}',
        `${FRAME}(?:Message truncated|message sizes do not match across processes)`,
        'OFI poll failed \\(.{0,120}(?:Truncation error|Message too long)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      title: '{who} received a message larger than its buffer[[ in {call}]]',
      explanation:
        'The sender sent more than the receive allows for[[ ({received} bytes, with room for {room})]]. The two sides disagree on a count or a datatype, or a receive matched a message meant for another.',
      unproved: 'Whether the sender or the receiver has the wrong size.',
      advice: [
        {
          text: 'Compare count and datatype on both sides. In a collective, all ranks must pass matching sizes and make their calls in the same order.',
        },
        {
          text: 'Give different kinds of message different tags, or size the buffer with MPI_Probe and MPI_Get_count.',
        },
      ],
      examples: [
        'Abort(203042830) on node 5 (rank 5 in comm 0): Fatal error in PMPI_Recv: Message truncated, error stack:',
        'MPIDI_CH3U_Receive_data_found(212)...: Message from rank 2 and tag 7 truncated; 800 bytes received but buffer size is 400',
        'MPIDI_CH3U_Request_unpack_uebuf(212)...: Message truncated; 800 bytes received but buffer size is 400',
        'MPIDI_OFI_progress(212)...: OFI poll failed (ofi_events.c:99:MPIDI_OFI_handle_cq_error:Truncation error)',
      ],
    },
    {
      id: 'mpich.invalid-rank',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${HEADING}Invalid (?:rank|root)`,
        'Invalid rank has value %{value:int} but must be nonnegative and less than %{size:int}',
        `${FRAME}(?:Invalid root \\(value given|Invalid rank in rank array|Duplicate ranks in rank array|Error specifying (?:local|remote)_leader)`,
      ],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      confidence: 'certain',
      title: '{who} named a rank that does not exist[[ in {call}]]',
      explanation:
        "Ranks run from 0 to one less than the communicator's size. If that size is 1, each process started alone, as happens when the launcher belongs to another MPI.",
      advice: [
        {
          text: 'Check how the program works out its neighbours, and whether it needs a certain number of ranks. Use MPI_PROC_NULL at the edges.',
        },
      ],
      examples: [
        'Fatal error in PMPI_Send: Invalid rank, error stack:\nPMPI_Send(100): Invalid rank has value 8 but must be nonnegative and less than 8',
        'PMPI_Bcast(212)...: Invalid root (value given was 9)',
      ],
    },
    {
      id: 'mpich.alone-in-world',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: ['Invalid rank has value [1-9]\\d* but must be nonnegative and less than 1\\b'],
      tier: 'specific-fault',
      priority: 2,
      fatal: true,
      blame: 'nobody',
      title: 'The program addressed another rank, but it is the only one',
      explanation:
        'The communicator holds one process. Either the program was started without mpiexec, or the launcher belongs to another MPI and every process believes it is rank 0 of 1.',
      advice: [{ text: 'Start the program with at least two ranks.' }, CHECK_LINKED_MPI, ...MATCH_PMI],
      examples: ['MPI_Send(98).: Invalid rank has value 1 but must be nonnegative and less than 1'],
      counterExamples: ['MPI_Send(98).: Invalid rank has value 16 but must be nonnegative and less than 16'],
    },
    {
      id: 'mpich.invalid-tag',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [`${HEADING}Invalid tag`, 'Invalid tag, value is %{value:int}'],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      title: '{who} used a message tag outside the allowed range',
      explanation:
        'Tags must lie between 0 and MPI_TAG_UB. The standard promises only 32767, and newer libraries allow fewer tags than older ones, so codes that build tags from rank numbers fail at scale.',
      advice: [
        { text: 'Keep tags at or below the MPI_TAG_UB attribute of MPI_COMM_WORLD.' },
        {
          text: 'Some releases of Intel MPI 2019 let you trade rank bits for tag bits; the two must add up to 39.',
          command: 'export MPIR_CVAR_CH4_OFI_TAG_BITS=25 MPIR_CVAR_CH4_OFI_RANK_BITS=14',
          when: { mpi: ['intel-mpi', '?'] },
        },
      ],
      examples: [
        'PMPI_Isend(95): Invalid tag, value is 1200431',
        'Fatal error in PMPI_Isend: Invalid tag, error stack:',
      ],
    },
    {
      id: 'mpich.invalid-count',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${HEADING}Invalid count`,
        'Negative count, value is %{value:int}',
        `${FRAME}The (?:input (?:argument \\w+ )?|result )is too big`,
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      title: '{who} passed an invalid count[[ to {call}]]',
      explanation:
        'A large negative count nearly always means that a 32-bit integer overflowed, at about 2.1 billion elements.',
      advice: [
        {
          text: 'Work the size out in 64 bits. Then send it in pieces, use a larger datatype, or use more ranks so that each message is smaller.',
        },
      ],
      examples: [
        'internal_Send(61).: Negative count, value is -2094967296',
        'Fatal error in PMPI_Send: Invalid count, error stack:',
        'internal_Pack_size(212)...: The result is too big',
      ],
    },
    {
      id: 'mpich.foreign-header',
      role: 'origin',
      cause: 'env.library',
      // MPICH's own handles are eight digits that begin with 44, 84 or c4. 0x5b is MPICH-1's MPI_COMM_WORLD; Open MPI's is an address.
      match: [
        'MPI_Comm_(?:rank|size|dup|set_errhandler)\\(comm=0x(?:5b|[0-9a-f]{5,6}|[0-35-79abd-f][0-9a-f]{7}),',
      ],
      near: 'Invalid communicator',
      tier: 'specific-fault',
      priority: 9,
      fatal: true,
      blame: 'nobody',
      title: "The program was compiled with one MPI's header and runs with another's library",
      explanation:
        'The value passed as a communicator is none that this library hands out. It looks like MPI_COMM_WORLD from the mpi.h or mpif.h of a different MPI.',
      advice: [
        {
          text: "Remove any copy of mpi.h or mpif.h from the source tree, then rebuild the program and its libraries with one MPI's compiler wrappers.",
        },
        { text: 'See which MPI libraries the program loads.', command: 'ldd {program} | grep -i mpi' },
      ],
      replacesCauseAdvice: true,
      examples: [
        'Fatal error in PMPI_Comm_rank: Invalid communicator, error stack:\nPMPI_Comm_rank(108): MPI_Comm_rank(comm=0x6013a0, rank=0x7ffc1d2e) failed',
      ],
      counterExamples: [
        'Fatal error in PMPI_Comm_rank: Invalid communicator, error stack:\nPMPI_Comm_rank(108): MPI_Comm_rank(comm=0x84000003, rank=0x7ffc1d2e) failed',
      ],
    },
    {
      id: 'mpich.invalid-communicator',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${HEADING}Invalid communicator`,
        `${FRAME}(?:Invalid communicator|Null communicator|Cannot free permanent communicator|An int(?:er|ra)communicator is required)`,
      ],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      title: '{who} passed an invalid communicator[[ to {call}]]',
      explanation:
        'The communicator was never set, was already freed, or is MPI_COMM_NULL on a rank that a split left out. Parts of a program built with different MPIs fail the same way.',
      advice: [
        FIND_CALL,
        {
          text: 'In Fortran, make sure that the routine has "use mpi" and "implicit none", and that integers are not widened by -i8.',
          when: { language: ['fortran', '?'] },
        },
        {
          text: 'Check that the program and its libraries (ScaLAPACK, BLACS, HDF5) all use one MPI.',
          command: 'ldd {program} | grep -i mpi',
        },
      ],
      examples: [
        'Fatal error in PMPI_Comm_size: Invalid communicator, error stack:',
        'PMPI_Barrier(212)...: Null communicator',
      ],
    },
    {
      id: 'mpich.aliased-buffers',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        '(?:Buffers must not be aliased|memcpy arguments alias each other|memcpy argument memory ranges overlap)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      title: '{who} passed the same memory as send and receive buffer',
      explanation: 'MPI forbids overlapping buffers in one call. Older libraries let it pass.',
      advice: [{ text: 'Pass MPI_IN_PLACE as the send buffer, or use two separate arrays.' }],
      examples: ['PMPI_Allreduce(1016): Buffers must not be aliased'],
    },
    {
      id: 'mpich.invalid-argument',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${HEADING}(?<message>Invalid (?:buffer pointer|datatype|argument|group|topology|dimension argument|keyval|MPI_\\w+|errhandler|displacement argument|size argument|base address|locktype|assert argument|port|service name))`,
        `${FRAME}(?<message>Null (?:buffer pointer|pointer in parameter \\w+|datatype|group|MPI_\\w+)|Datatype has not been committed|Datatype for argument \\w+ is a null datatype|Invalid (?:datatype|MPI_Op|MPI_Request|MPI_Win|MPI_Info))`,
        `${FRAME}(?<message>MPI_Op (?:\\w+ )?operation (?:not defined for this datatype|is not allowed)|Size of the communicator \\(\\d+\\) is smaller than the size of the Cartesian topology|Cannot partition nodes as requested|No (?:Cartesian |Graph )?topology associated)`,
        `${FRAME}(?<message>The supplied request .{0,30}was invalid|Request is not persistent|Persistent request passed to|Inconsistent arguments|Invalid value for \\w+|Cannot free permanent|Pack buffer is too small|(?:send|recv)buf cannot be MPI_IN_PLACE)`,
        '(?<message>Receiving data with a datatype whose signature does not match|Ready send .{0,60}no matching receive)',
        '\\b(?:P?MPI|internal)_[A-Z][a-z_]+\\(\\d+\\)\\.*: (?<message>(?:Invalid|Negative value|Null|Cartesian coordinate|Topology size|Zero stride|buffer \\S+ cannot be) .{1,60})',
      ],
      // A failed start-up reports arbitrary error classes.
      unless: '_Init(?:_thread)?\\b|Invalid (?:rank|root|tag|count|communicator)',
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      title: '{who} made a wrong MPI call[[ ({call})]]: {message}',
      explanation:
        "MPI checked the call's arguments and refused one. It may be unset, already freed or of the wrong kind; in Fortran, a missing ierror argument does this too.",
      advice: [
        FIND_CALL,
        {
          text: 'In Fortran, "use mpi" or "use mpi_f08" instead of mpif.h lets the compiler check each call.',
          when: { language: ['fortran', '?'] },
        },
      ],
      examples: [
        'Fatal error in PMPI_Bcast: Invalid datatype, error stack:',
        'PMPI_Send(212)...: Datatype has not been committed',
        'PMPI_Cart_create(212)...: Size of the communicator (6) is smaller than the size of the Cartesian topology (8)',
        'PMPI_Waitall(212)...: The supplied request in array element 2 was invalid',
        'MPIR_Localcopy(212)...: Receiving data with a datatype whose signature does not match that of the sending datatype.',
        'internal_Dims_create(212)...: Invalid dimension argument (value is -2)',
      ],
    },
    {
      id: 'mpich.window-misuse',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        '(?:Wrong synchronization of (?:RMA|partitioned) calls|Conflicting accesses to window|Target memory is not contained within the window|Incorrect window flavor)',
      ],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      title: '{who} used one-sided communication wrongly',
      explanation:
        "A put, get or accumulate must lie inside the target's window, and inside an epoch opened by MPI_Win_fence, MPI_Win_lock or MPI_Win_start.",
      advice: [
        {
          text: "Check that each epoch is opened and closed once, before the window is freed, and check the displacement against the window's size.",
        },
      ],
      examples: ['Fatal error in MPI_Put: Wrong synchronization of RMA calls , error stack:'],
    },
    {
      id: 'mpich.bsend-buffer',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        '(?:Insufficient space in Bsend buffer|Buffer already attached with MPI_BUFFER_ATTACH|is smaller than MPI_BSEND_OVERHEAD)',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      title: '{who} has no suitable buffer for MPI_Bsend',
      explanation:
        'Buffered sends copy each message into the one buffer given to MPI_Buffer_attach, which must hold all that are pending.',
      advice: [
        { text: 'Attach room for every pending message plus MPI_BSEND_OVERHEAD for each, or use MPI_Isend.' },
      ],
      examples: [
        'MPIR_Bsend_isend(305): Insufficient space in Bsend buffer; requested 8000; total buffer size is 4096',
      ],
    },
    {
      id: 'mpich.outside-init',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'Attempting to use an MPI routine (?:\\(%{call:word}\\) )?(?:before initializing|after finalizing)',
        '(?:MPI not initialized\\. Call MPI_Init|MPI has already called MPI_Finalize)',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      confidence: 'certain',
      title: '{who} called MPI before MPI_Init or after MPI_Finalize[[ ({call})]]',
      explanation:
        'Destructors of global objects and exit handlers often run after MPI_Finalize. The same message appears when two MPI libraries are loaded and only one was initialised.',
      advice: [
        {
          text: 'Move the call between MPI_Init and MPI_Finalize, or guard it with MPI_Initialized and MPI_Finalized.',
        },
        { text: 'Check that only one MPI library is loaded.', command: 'ldd {program} | grep -i mpi' },
      ],
      examples: [
        'Attempting to use an MPI routine (internal_Barrier) before initializing or after finalizing MPICH',
        'MPI_Comm_rank(212)...: MPI not initialized. Call MPI_Init or MPI_Init_thread first',
      ],
    },
    {
      id: 'mpich.init-twice',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: ['Cannot call MPI_INIT or MPI_INIT_THREAD more than once'],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      confidence: 'certain',
      title: 'The program called MPI_Init twice',
      explanation:
        'MPI can be initialised once in a process, even after MPI_Finalize. A library may have done it already.',
      advice: [{ text: 'Ask MPI_Initialized first, and call MPI_Init only if the answer is no.' }],
      examples: ['MPI_Init(170): Cannot call MPI_INIT or MPI_INIT_THREAD more than once'],
    },
    {
      id: 'mpich.self-deadlock',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: ['DEADLOCK: attempting to send a message to the local process'],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      title: '{who} made a blocking send to itself',
      explanation: 'No receive was posted, so the send could never finish.',
      advice: [{ text: 'Post MPI_Irecv first, or use MPI_Sendrecv.' }],
      examples: [
        'MPID_Send(65): DEADLOCK: attempting to send a message to the local process without a prior matching receive',
      ],
    },
    {
      id: 'mpich.unmatched-messages',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: ['being freed has (?:\\d+ )?unmatched message'],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      title: '{who} freed a communicator with messages still waiting',
      explanation: 'Something was sent that no rank ever received.',
      advice: [{ text: 'Match each send with a receive before MPI_Comm_free or MPI_Finalize.' }],
      examples: [
        'MPIR_Comm_delete_internal(1224): Communicator (handle=44000000) being freed has 2 unmatched message(s)',
      ],
    },
  ],
} satisfies RulePack;
