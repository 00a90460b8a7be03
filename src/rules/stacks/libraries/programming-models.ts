import { RAISE_STACK_LIMIT, READ_OWN_MESSAGE } from '../../advice/debugging.ts';
import { OWN_ERROR } from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Libraries on top of MPI',
  emitter: 'library',
  rules: [
    {
      id: 'charm.abort',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: -4,
      match: ['Processor %{int} Exiting: Called CmiAbort -+(?: Reason: (?<key>%{message}))?'],
      title: 'The Charm++ program stopped itself[[: {message}]]',
      examples: [
        '------------- Processor 8 Exiting: Called CmiAbort ------------\nReason: Array index out of range',
      ],
    },
    {
      id: 'charm.connection-lost',
      role: 'knock-on',
      cause: 'launch.daemon-lost',
      match: ['Charmrun[:>] error on request socket'],
      title: 'charmrun lost one of its processes',
      explanation: 'The process crashed or was killed, and so closed its connection.',
      examples: ['Charmrun: error on request socket--'],
    },
    {
      id: 'library.signal',
      role: 'origin',
      cause: 'unknown',
      ending: 'exit',
      fatal: true,
      match: [
        'Caught a fatal signal(?: \\(proc %{rank}\\))?: (?<signal>SIG[A-Z]+)\\(\\d+\\)(?: on (?:node|proc) \\d+)?',
        '(?<signal>SIG(?:SEGV|FPE|ILL|BUS)) \\(@0x[0-9a-f]+\\) received by PID %{pid}',
        'Break[ *]+(?<signal>bus error|illegal instruction|floating point exception)',
        'Rank %{rank}: (?:Caught|Received) signal %{signal}\\b',
      ],
      title: '{who} caught {signal|signal}',
      explanation: "A library's handler reported the signal that ended the process.",
      examples: [
        '*** Caught a fatal signal (proc 3): SIGSEGV(11)',
        '*** SIGSEGV (@0x18) received by PID 40211 (TID 0x7f2c) from PID 24; stack trace: ***',
      ],
    },
    {
      id: 'library.segmentation-violation',
      role: 'origin',
      cause: 'app.crash',
      tier: 'crash',
      priority: 2,
      fatal: true,
      match: [
        'Exiting: Caught Signal -+ (?:Reason|Signal): (?:[Ss]egmentation|11\\b)',
        'Segmentation Violation error, status=',
        '\\bBreak \\W{0,4}segmentation violation',
        'Error: segmentation violation',
        'Node %{rank}: Process %{pid}: Received signal SIGSEGV',
      ],
      confidence: 'certain',
      title: '{who} crashed with a segmentation fault',
      explanation: "The process touched memory that it does not own, and a library's handler reported it.",
      advice: [{ ...RAISE_STACK_LIMIT, unless: { language: ['python', 'julia'] } }],
      examples: [
        '------------- Processor 2 Exiting: Caught Signal ------------\nReason: Segmentation fault',
        '3:Segmentation Violation error, status=: 11',
      ],
    },
    {
      id: 'armci.aborted',
      role: 'knock-on',
      cause: 'app.error',
      match: [
        'ARMCI DASSERT fail',
        'Last System Error Message from Task \\d+',
        'Received an Error in Communication',
        'Terminate signal was sent, status=',
      ],
      unless: '[a-z]: .{3,100}:Received an Error in Communication',
      title: 'Global Arrays ended the job',
      explanation:
        'It prints this for any error in the program above it. The "last system error" is often left over from an unrelated call.',
      examples: ['Last System Error Message from Task 4:: Inappropriate ioctl for device'],
    },
    {
      id: 'armci.program-error',
      ...OWN_ERROR,
      tier: 'wrapper',
      confidence: 'likely',
      match: ['(?<message>[a-z]\\w{2,40}: .{3,100}):Received an Error in Communication'],
      title: '{who} stopped with an error: {message}',
      explanation:
        'Global Arrays appends "Error in Communication" to every error of the program, whatever its kind.',
      examples: ['2:scf_diag: eigensolver failed:Received an Error in Communication'],
    },
    {
      id: 'armci.assertion',
      role: 'origin',
      cause: 'app.crash',
      match: ['ARMCI assert fail in %{message}'],
      tier: 'crash',
      fatal: true,
      title: '{who} failed an assertion in ARMCI-MPI: {message}',
      explanation:
        'The one-sided layer under Global Arrays found a condition that it cannot handle, and aborts the job.',
      examples: ['[19] ARMCI assert fail in gmr_create() [src/gmr.c:109]: "base != NULL"'],
    },
    {
      id: 'armci.shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      match: [
        '_shm_(?:create|attach): (?:shm_open|ftruncate|mmap)',
        'Create_Shared_Region:? ?kr_malloc failed',
        'allocate: failed to create shared region',
        'check_devshm: /dev/shm out of space',
        'DDI Process \\d+: shmget returned an error',
      ],
      title: 'The program could not get its shared memory',
      explanation:
        'Distributed arrays live in shared memory, and the node allows less of it than the input asks for.',
      advice: [
        {
          text: 'Lower the global memory in the input (memory global in NWChem, MEMDDI in GAMESS) or use more nodes. In a container, raise --shm-size.',
          command: 'df -h /dev/shm; ipcs -l',
        },
      ],
      replacesCauseAdvice: true,
      examples: [' DDI Process 0: shmget returned an error.'],
    },
    {
      id: 'gasnet.fatal',
      ...OWN_ERROR,
      tier: 'crash',
      priority: 5,
      confidence: 'likely',
      match: [
        'FATAL ERROR \\(proc %{rank}\\): %{message}',
        'LEGION ERROR: %{message}',
        'UPC\\+\\+ (?:assertion failure|fatal error)',
      ],
      title: 'The communication runtime stopped {who}[[: {message}]]',
      advice: [
        {
          text: 'Run again with a backtrace from the failing process.',
          command: 'export GASNET_BACKTRACE=1',
        },
        READ_OWN_MESSAGE,
      ],
      examples: ['*** FATAL ERROR (proc 2): Remote address out of segment'],
    },
    {
      id: 'gasnet.no-network',
      role: 'origin',
      cause: 'network.setup',
      match: ['GASNet initialization encountered an error', 'GASNet gasnetc_init returning an error code'],
      tier: 'program-error',
      fatal: true,
      blame: 'nobody',
      title: 'GASNet could not set up its network',
      explanation:
        'The program is built for one kind of network, its conduit, which this node lacks or cannot open.',
      advice: [
        {
          text: 'Build for the conduit that matches the cluster; smp serves one node, and mpi or udp any network.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'GASNet initialization encountered an error: "unable to open any HCA ports"',
        'GASNet gasnetc_init returning an error code: GASNET_ERR_RESOURCE (Problem with requested resource)',
      ],
    },
    {
      id: 'mpi-binding.wrong-call',
      role: 'origin',
      cause: 'app.mpi-usage',
      tier: 'specific-fault',
      fatal: true,
      match: [
        'MPI\\.Exception: (?<message>MPI_ERR_(?:TRUNCATE|RANK|COUNT|TYPE|COMM|TAG|ROOT|BUFFER|OP|ARG|REQUEST)\\b.{0,60})',
        '(?:MPI\\.Exception|MPIError\\(\\d+\\)): (?<message>Message truncated|Invalid (?:rank|count|datatype|communicator|tag|root|buffer|argument))',
        'what\\(\\): (?<message>MPI_\\w+: MPI_ERR_(?:TRUNCATE|RANK|COUNT|TYPE|COMM|TAG|ROOT)\\b.{0,60})',
      ],
      title: 'MPI refused a call of {who}: {message}',
      explanation:
        'The language binding turned an error from MPI into an exception. The traceback shows the call.',
      advice: [
        {
          text: "Check that sender and receiver agree on the array's size and type, and that the other rank exists. With mpi4py, give irecv a buffer for a large object, and use mpi4py.util.pkl5 for messages over 2 GB.",
        },
      ],
      examples: ['mpi4py.MPI.Exception: MPI_ERR_TRUNCATE: message truncated'],
    },
    {
      id: 'mpi4py.another-launcher',
      role: 'origin',
      cause: 'env.library',
      match: ['suspicious MPI execution environment'],
      tier: 'program-error',
      blame: 'nobody',
      title: 'mpi4py was started by the launcher of another MPI',
      explanation: 'Each process then runs alone, as rank 0 of 1.',
      advice: [
        {
          text: 'Compare the two, and use the mpiexec of the MPI that mpi4py loads.',
          command: "python -c 'from mpi4py import MPI; print(MPI.get_vendor())'; mpiexec --version",
        },
      ],
      replacesCauseAdvice: true,
      examples: ['RuntimeWarning: suspicious MPI execution environment'],
    },
    {
      id: 'glog.check-failed',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: -2,
      confidence: 'likely',
      match: ['\\.(?:cc|cpp|cu|h|hpp):\\d+\\]? (?:: )?Check failed: %{message}'],
      title: '{who} failed a check: {message}',
      examples: ['F0506 10:15:00.120 40211 blob.cpp:34] Check failed: shape[i] >= 0 (-1 vs. 0)'],
    },
    {
      id: 'xla.rendezvous-stuck',
      role: 'origin',
      cause: 'hang',
      tier: 'crash',
      priority: -4,
      blame: 'nobody',
      match: [
        'This thread has been waiting for .{1,300} and may be stuck(?:[\\s\\S]{0,900}?Thread is unstuck)?',
      ],
      unless: 'is unstuck',
      title: 'XLA waited for devices that did not join a collective',
      explanation:
        'Every process must run the same collectives in the same order. One of them is elsewhere, or cannot be reached.',
      advice: [
        {
          text: 'Check that all processes run the same JAX computations, with none behind a test of the process index.',
        },
      ],
      examples: [
        'E rendezvous.cc:38] This thread has been waiting for `initialize clique for rank 2` for 10 seconds and may be stuck.',
      ],
      counterExamples: [
        'E rendezvous.cc:38] This thread has been waiting for `acquire clique` for 10 seconds and may be stuck.\nE rendezvous.cc:43] Thread is unstuck! Warning above was a false-positive.',
      ],
    },
    {
      id: 'library.error-in-process',
      ...OWN_ERROR,
      confidence: 'likely',
      tier: 'crash',
      priority: -9,
      fatal: false,
      blame: 'nobody',
      match: ['^Error in process \\d+$ (?<key>%{message})'],
      title: 'The program stopped itself: {message}',
      examples: [' Error in process    1\n too few partitions for the number of processors'],
    },
  ],
} satisfies RulePack;
