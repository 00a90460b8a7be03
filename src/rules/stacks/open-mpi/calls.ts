/** Errors that MPI calls return, as Open MPI's error handler and language bindings print them. */
import { CHECK_LINKED_MPI } from '../../advice/debugging.ts';
import { TRACE_MPI_ERROR } from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

/** The handler's lines before the error class. Bindings such as mpi4py print the class alone. */
const CALL =
  '(?:An error occurred in %{call:word} (?:[*_]* ?reported by process \\[\\d+,%{rank}\\])?[\\s\\S]{0,110}?)?';

export default {
  stack: 'Open MPI',
  emitter: 'library',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.truncated',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [`${CALL}(?<key>MPI_ERR_TRUNCATE: message truncated)`],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      title: '{who} received a message larger than its buffer[[ in {call}]]',
      explanation:
        'The sender sent more than the receiver asked for. In a collective call, the ranks disagree on the count or the type.',
      unproved: 'Whether the sender or the receiver has the wrong size.',
      advice: [
        {
          text: 'Print count, type and tag on both sides of the call. Look too for two messages with one tag that arrive in another order than expected.',
        },
        TRACE_MPI_ERROR,
        {
          text: 'If the program is not yours, check that all ranks read the same input, and try another number of ranks.',
        },
      ],
      examples: [
        '[cn004:311] *** An error occurred in MPI_Recv\n[cn004:311] *** reported by process [81920001,2]\n[cn004:311] *** on communicator MPI_COMM_WORLD\n[cn004:311] *** MPI_ERR_TRUNCATE: message truncated',
        'mpi4py.MPI.Exception: MPI_ERR_TRUNCATE: message truncated',
      ],
    },
    {
      id: 'open-mpi.invalid-rank',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [`${CALL}(?<key>MPI_ERR_(?:RANK: invalid rank|ROOT: invalid root))`],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      title: '{who} named a rank that does not exist[[ in {call}]]',
      explanation:
        'The source, destination or root is outside the communicator. Often the program needs more ranks than it was started with.',
      advice: [
        {
          text: 'Start the program with the number of ranks that it or its input expects, and check the neighbours of the first and last rank.',
        },
        CHECK_LINKED_MPI,
      ],
      examples: [
        '[cn004:311] *** An error occurred in MPI_Send\n[cn004:311] *** on communicator MPI_COMM_WORLD\n[cn004:311] *** MPI_ERR_RANK: invalid rank',
      ],
    },
    {
      id: 'open-mpi.invalid-count',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${CALL}(?<key>MPI_ERR_(?:COUNT: invalid count|SIZE: invalid size|DISP: invalid displacement))`,
      ],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      title: '{who} gave MPI an invalid count[[ in {call}]]',
      explanation:
        'A count or size was negative. A 32-bit count turns negative when it passes 2,147,483,647 elements.',
      advice: [
        {
          text: 'Print the count before the call. If it overflows, send the data in pieces, or divide it among more ranks.',
        },
        TRACE_MPI_ERROR,
      ],
      examples: ['[cn004:311] *** MPI_ERR_COUNT: invalid count argument'],
    },
    {
      id: 'open-mpi.invalid-handle',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${CALL}(?<key>MPI_ERR_(?:COMM|TYPE|REQUEST|GROUP|OP|INFO|KEYVAL|FILE): (?<message>invalid (?:communicator|datatype|request|group|reduce operation|info object|key value|file)))`,
      ],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      title: '{who} gave MPI an {message}[[ in {call}]]',
      explanation:
        "The handle was never set, was already freed, or does not fit this call. Code compiled against another MPI's headers gives the same error.",
      advice: [
        {
          text: 'Check that the handle is set on every rank before the call: each request that is waited for must come from a call, or be MPI_REQUEST_NULL, and a new type must be committed. In Fortran, use the mpi module and pass ierror.',
        },
        TRACE_MPI_ERROR,
        {
          text: 'If the very first calls fail, rebuild the program and its libraries with one MPI. With MKL, link the BLACS library for Open MPI.',
          command: 'ldd {program} | grep -iE "mpi|blacs"',
        },
      ],
      examples: [
        '[cn004:311] *** An error occurred in MPI_Comm_rank\n[cn004:311] *** MPI_ERR_COMM: invalid communicator',
      ],
    },
    {
      id: 'open-mpi.invalid-argument',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        `${CALL}(?<key>MPI_ERR_(?:ARG|BUFFER|TAG|DIMS|TOPOLOGY|AMODE|ASSERT|BASE|LOCKTYPE|INFO_KEY|INFO_VALUE|PORT|NAME): (?<message>invalid \\w+(?: (?:pointer|dimension|topology))?))`,
      ],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      confidence: 'certain',
      title: '{who} made a wrong MPI call[[, {call}]]: {message}',
      explanation:
        'An argument is outside what MPI allows, such as a tag above MPI_TAG_UB, one buffer for both send and receive, or a grid that does not fit the ranks.',
      advice: [
        TRACE_MPI_ERROR,
        {
          text: 'Print the arguments before the call, and compare them with its manual page.',
          command: 'man {call}',
        },
      ],
      examples: ['[cn004:311] *** MPI_ERR_TAG: invalid tag'],
    },
    {
      id: 'open-mpi.window-error',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [`${CALL}(?<key>MPI_ERR_(?:WIN: invalid window|RMA_\\w+: ))`],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      title: 'One-sided communication failed[[ in {call}]]',
      explanation:
        'A window could not be made, or was used outside its range or without the right lock or fence. Creation also fails when no osc component suits the network.',
      advice: [
        {
          text: 'If MPI_Win_create fails, start the program with mpirun and choose the component: ucx, or pt2pt up to Open MPI 4.',
          command: 'mpirun --mca osc ucx {program}',
        },
        {
          text: "Otherwise check that each access lies inside the target's window, and between a matching lock and unlock or two fences.",
        },
      ],
      examples: [
        '[cn004:311] *** An error occurred in MPI_Win_create\n[cn004:311] *** MPI_ERR_WIN: invalid window',
      ],
    },
    {
      id: 'open-mpi.too-many-attachments',
      role: 'origin',
      cause: 'limit.mpi',
      match: ['MPI_ERR_RMA_ATTACH: Could not attach'],
      tier: 'specific-fault',
      priority: -8,
      fatal: true,
      title: 'No more memory can be attached to a dynamic window',
      explanation:
        'Open MPI keeps a fixed number of regions for each window. Regions that overlap give the same error.',
      advice: [{ text: 'Raise the number.', command: 'mpirun --mca osc_rdma_max_attach 1024 {program}' }],
      examples: ['[cn001:881] *** MPI_ERR_RMA_ATTACH: Could not attach RMA segment'],
    },
    {
      id: 'open-mpi.wrong-time',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        '(?:The %{call:word}\\(\\)|An MPI) function was called (?<message>before MPI_INIT|after MPI_FINALIZE)',
        'An error occurred in %{call:word} [*_]* ?(?<message>after MPI was finalized)',
        'Calling any MPI-function (?<message>after calling MPI_Finalize)',
        'MPI_FINALIZE was invoked (?<message>before MPI was initialized|multiple times)',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      confidence: 'certain',
      unless: '_f2c\\(\\) function was called before',
      title: 'The program called MPI {message}',
      explanation:
        'MPI may be used only between one MPI_Init and one MPI_Finalize. Destructors and libraries that start or end MPI themselves often break this.',
      advice: [
        {
          text: 'Find the call[[ of {call}]] and move it between the two. Free objects that hold MPI handles before MPI_Finalize, and guard with MPI_Initialized and MPI_Finalized.',
        },
        {
          text: 'If the order is right, the process may hold two MPI libraries, of which only one was started.',
          command: 'ldd {program} | grep -i mpi',
        },
      ],
      examples: [
        '*** The MPI_Comm_free() function was called after MPI_FINALIZE was invoked.',
        '*** An error occurred in MPI_Barrier\n*** after MPI was finalized',
        'Calling any MPI-function after calling MPI_Finalize is erroneous',
        'The function MPI_FINALIZE was invoked before MPI was initialized',
      ],
    },
    {
      id: 'open-mpi.initialised-twice',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'has attempted to initialize MPI \\(via MPI_INIT',
        'Calling MPI_Init or MPI_Init_thread twice is erroneous',
      ],
      tier: 'specific-fault',
      fatal: true,
      confidence: 'certain',
      title: 'The program initialised MPI twice',
      explanation: 'MPI_Init may run once in a process. Libraries call it too: importing mpi4py does.',
      advice: [
        { text: 'Ask MPI_Initialized before calling MPI_Init.' },
        {
          text: 'Import mpi4py before the other library, or set mpi4py.rc.initialize = False.',
          when: { language: ['python', '?'] },
        },
      ],
      examples: [
        'Open MPI has detected that this process has attempted to initialize\nMPI (via MPI_INIT or MPI_INIT_THREAD) more than once.',
        'Calling MPI_Init or MPI_Init_thread twice is erroneous',
      ],
    },
    {
      id: 'open-mpi.buffer-freed-in-use',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'Open MPI intercepted a call to free memory that is still being used',
        'Attempt to free memory that is still in use by an ongoing MPI communication',
      ],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      title: '{who} freed a buffer that a transfer was still using',
      explanation:
        'A buffer given to MPI_Isend or MPI_Irecv belongs to MPI until the matching wait or test completes.',
      advice: [
        {
          text: 'Complete every request before its buffer is freed or goes out of scope. In Fortran, do not pass array sections to non-blocking calls.',
        },
      ],
      examples: [
        'Open MPI intercepted a call to free memory that is still being used by\nan ongoing MPI communication.',
        '[cn004:311] Attempt to free memory that is still in use by an ongoing MPI communication (buffer 0x7f00, size 4096).',
      ],
    },
    {
      id: 'open-mpi.no-memory',
      role: 'origin',
      cause: 'memory.host',
      match: [`${CALL}(?<key>MPI_ERR_NO_MEM: out of memory)`],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      title: 'MPI could not allocate memory[[ in {call}]]',
      explanation:
        'The library asked for a buffer and was refused. Many messages sent before their receives are posted can use up memory too.',
      examples: ['[cn004:311] *** MPI_ERR_NO_MEM: out of memory'],
    },
    {
      id: 'open-mpi.out-of-communicators',
      role: 'origin',
      cause: 'limit.mpi',
      match: [
        'An error occurred in (?<call>MPI_(?:Comm_(?:dup|split|create)\\w*|Cart_(?:create|sub))) [\\s\\S]{0,140}?MPI_ERR_INTERN',
      ],
      tier: 'program-error',
      fatal: true,
      confidence: 'possible',
      title: 'MPI could not create another communicator in {call}',
      explanation:
        'Open MPI has a limited number of communicator ids. A program that creates them in a loop and never frees them runs out.',
      unproved: 'That ids ran out: Open MPI reports only an internal error.',
      examples: [
        '[cn004:311] *** An error occurred in MPI_Comm_dup\n[cn004:311] *** on communicator MPI_COMM_WORLD\n[cn004:311] *** MPI_ERR_INTERN: internal error',
      ],
    },
    {
      id: 'open-mpi.internal-error',
      role: 'origin',
      cause: 'runtime.bug',
      match: ['\\*\\*\\* MPI_ERR_INTERN: internal error'],
      tier: 'weak',
      priority: 1,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'Open MPI reported an internal error',
      explanation: 'One of its components failed, and the call returned no more specific error class.',
      unproved: 'Whether it is a bug, an exhausted resource or the loss of a peer.',
      examples: [
        '[cn004:311] *** An error occurred in MPI_Win_create\n[cn004:311] *** MPI_ERR_INTERN: internal error',
      ],
    },
    {
      id: 'open-mpi.spawn-failed',
      role: 'origin',
      cause: 'launch.resources',
      match: ['MPI_ERR_SPAWN: could not spawn processes'],
      tier: 'wrapper',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'MPI_Comm_spawn could not start its processes',
      explanation: 'New processes need free slots in the job, and a program that can be found.',
      advice: [
        {
          text: 'Start fewer ranks than the job has slots, so that some are left for the new processes, or allow more with --oversubscribe.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['[cn004:311] *** MPI_ERR_SPAWN: could not spawn processes'],
    },
    {
      id: 'open-mpi.file-missing',
      role: 'origin',
      cause: 'app.error',
      match: ['MPI_ERR_(?:NO_SUCH_FILE: no such file|FILE_EXISTS: file exists|BAD_FILE: bad file)'],
      tier: 'specific-fault',
      priority: -7,
      title: 'MPI-IO could not open a file',
      explanation: 'The file is missing or badly named, or exists where a new one was asked for.',
      advice: [
        { text: 'Check the path from the directory that the job runs in, and that every node sees it.' },
      ],
      examples: ['mpi4py.MPI.Exception: MPI_ERR_NO_SUCH_FILE: no such file or directory'],
    },
    {
      id: 'open-mpi.file-error',
      role: 'origin',
      cause: 'storage.io',
      match: [
        'MPI_ERR_(?:IO: input/output error|READ_ONLY: file is|FILE_IN_USE: file|ACCESS: invalid access)',
        'mca_fbtl_posix_p(?:writev|readv): error in (?:mca_fbtl_posix_lock|p?(?:write|read))',
        'mca_sharedfp_\\w+_file_open: Error',
      ],
      tier: 'specific-fault',
      priority: -7,
      title: 'MPI-IO failed on a file',
      explanation:
        "Open MPI's I/O layer, OMPIO, could not open, lock, read or write a file. Some file systems lack the locks that it needs.",
      advice: [
        {
          text: 'Try the other I/O layer, ROMIO, which Open MPI has up to version 5.',
          command: "mpirun --mca io '^ompio' {program}",
          when: { mpiVersion: ['<6', '?'] },
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cn004:311] *** MPI_ERR_IO: input/output error',
        '[cn004:311] mca_fbtl_posix_pwritev: error in writev:Input/output error',
        '[cn004:311] mca_sharedfp_lockedfile_file_open: Error during file open',
      ],
    },
    {
      id: 'open-mpi.file-no-space',
      role: 'origin',
      cause: 'storage.full',
      match: ['MPI_ERR_(?:NO_SPACE: no space|QUOTA: out of quota)'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: 'MPI-IO ran out of disk space or quota',
      explanation: 'A write to a shared file failed for lack of room.',
      examples: ['[cn004:311] *** MPI_ERR_QUOTA: out of quota'],
    },
    {
      id: 'open-mpi.unsupported-call',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'has invoked an MPI function that is not supported in this environment',
        'MPI_ERR_UNSUPPORTED_OPERATION: operation not supported',
        'The OSC pt2pt component does not support MPI_THREAD_MULTIPLE',
        'operation involving MPI_Connect and/or MPI_Accept',
        'Message size \\d+ bigger than supported by',
      ],
      tier: 'program-error',
      priority: 2,
      fatal: true,
      blame: 'nobody',
      title: 'The program asked for something that this Open MPI cannot do here',
      explanation:
        'The call is valid MPI, but the chosen transport or launcher does not support it, or not at this size.',
      advice: [
        {
          text: 'Start the program with mpirun and try another transport. Split messages of several gigabytes.',
          command: 'mpirun --mca pml ob1 {program}',
        },
      ],
      examples: [
        '[cn004:311] *** MPI_ERR_UNSUPPORTED_OPERATION: operation not supported',
        'Your application has invoked an MPI function that is not supported in this environment',
        'The OSC pt2pt component does not support MPI_THREAD_MULTIPLE',
        'The user has called an operation involving MPI_Connect and/or MPI_Accept',
        'Message size 4 bigger than supported by',
      ],
    },
    {
      id: 'open-mpi.call-failed',
      role: 'knock-on',
      match: [
        'MPI_ERR_(?:INTERN: internal error|OTHER: known error not in list|UNKNOWN: unknown error|IN_STATUS: error code|PROC_FAILED|REVOKED)',
        'An error occurred in (?:MPI_\\w+|Socket closed)',
        'on a NULL communicator[\\s*]{1,8}Unknown error',
      ],
      title: 'An MPI call failed',
      explanation: 'This does not say why. "Socket closed" means that the process at the other end had died.',
      examples: [
        '[cn004:311] *** MPI_ERR_OTHER: known error not in list',
        '[cn001:00000] *** An error occurred in Socket closed',
        '*** on a NULL communicator\n*** Unknown error',
      ],
    },
  ],
} satisfies RulePack;
