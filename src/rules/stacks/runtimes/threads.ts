import { CHECK_ADDRESS_LIMIT } from '../../advice/debugging.ts';
import { LIMIT_THREADS, RAISE_PROCESS_LIMIT } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'OpenMP and threaded libraries',
  emitter: 'runtime',
  rules: [
    {
      id: 'threads.creation-failed',
      role: 'origin',
      cause: 'limit.processes',
      match: [
        'libgomp: Thread creation failed',
        'OMP: Error #34: System unable to allocate necessary resources for OMP thread',
        'blas_thread_init: pthread_create',
        "RuntimeError: can't start new thread",
        'OutOfMemoryError: unable to create (?:new )?native thread',
        'runtime: failed to create new OS thread',
        'runtime/cgo: pthread_create failed',
        'thread constructor failed: Resource temporarily unavailable',
        'what\\(\\): Resource temporarily unavailable',
        'failed to spawn thread',
        'Cannot create (?:worker )?(?:GC|VM) thread\\. Out of system resources',
        'Thread \\S+ creation via pthread_create\\(\\) failed',
        'return code from pthread_create\\(\\) is 11|pthread_create(?:\\(\\))? (?:failed|returned|error)\\W{1,12}(?:11\\b|EAGAIN)',
      ],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      title: '{who} could not start another thread',
      explanation:
        "Threaded libraries start one thread per core in every rank unless told otherwise, which soon reaches the limit on a user's processes and threads.",
      unproved: 'A limit on address space gives the same message, as each thread needs room for its stack.',
      advice: [
        LIMIT_THREADS,
        RAISE_PROCESS_LIMIT,
        {
          text: 'If ulimit -v is set, lift it or lower OMP_STACKSIZE and ulimit -s: the stack of each thread counts against it.',
        },
      ],
      examples: [
        'libgomp: Thread creation failed: Resource temporarily unavailable',
        'OpenBLAS blas_thread_init: pthread_create failed for thread 41 of 64: Resource temporarily unavailable',
        '# Cannot create worker GC thread. Out of system resources.',
        'ERROR; return code from pthread_create() is 11',
      ],
    },
    {
      id: 'openmp.two-runtimes',
      role: 'origin',
      cause: 'env.library',
      match: ['OMP(?:: Error #15| abort): Initializing', 'MKL_THREADING_LAYER=INTEL is incompatible with'],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'Two OpenMP runtimes were loaded into one program',
      explanation:
        'Parts of the program were built against different OpenMP libraries, which cannot safely run together.',
      advice: [
        {
          text: 'Find which libraries bring in each runtime, and rebuild or reinstall so that only one remains.',
          command: "ldd {program} | grep -E 'omp|mkl'",
        },
        {
          text: 'With MKL and GNU-compiled code, have MKL use the GNU runtime.',
          command: 'export MKL_THREADING_LAYER=GNU',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['OMP: Error #15: Initializing libiomp5.so, but found libomp.so already initialized.'],
    },
    {
      id: 'openmp.shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      match: ["OMP: Error #17[89]: Function Can't (?:open|set size of) SHM"],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      title: 'The OpenMP runtime could not use /dev/shm',
      explanation:
        'It registers itself in a small file there, and the directory is full, missing or not writable.',
      advice: [
        {
          text: 'Check the directory from inside the job. In a container, mount it or enlarge it with --shm-size.',
          command: 'df -h /dev/shm; ls -ld /dev/shm',
        },
      ],
      replacesCauseAdvice: true,
      examples: ["OMP: Error #179: Function Can't open SHM2 failed:"],
    },
    {
      id: 'openmp.assertion',
      role: 'origin',
      cause: 'app.crash',
      match: ['OMP: Error #13: Assertion failure at %{message}'],
      tier: 'program-error',
      priority: -3,
      fatal: true,
      title: '{who} failed an assertion in the OpenMP runtime: {message}',
      explanation:
        'An internal check of the Intel or LLVM runtime failed, usually after a fork or while it pinned threads.',
      advice: [
        {
          text: 'Try another release of the runtime. Until then, disable its pinning and its initialisation after a fork.',
          command: 'export KMP_AFFINITY=disabled KMP_INIT_AT_FORK=FALSE',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['OMP: Error #13: Assertion failure at kmp_affinity.cpp(4310).'],
    },
    {
      id: 'openmp.error',
      role: 'origin',
      cause: 'app.error',
      match: ['OMP: Error #\\d+: %{message}', 'BLAS : Program is Terminated\\. %{message}'],
      tier: 'program-error',
      priority: -4,
      fatal: true,
      title: 'A threading library stopped {who}: {message}',
      explanation:
        'The OpenMP or BLAS runtime met a state that it cannot go on from, often because of thread counts or pinning that do not fit the CPUs given to the rank.',
      advice: [
        {
          text: 'Run with one thread per rank and no pinning settings, then add them back one at a time.',
          command: 'export OMP_NUM_THREADS=1; unset KMP_AFFINITY OMP_PLACES GOMP_CPU_AFFINITY',
        },
      ],
      examples: ['OMP: Error #100: Fatal system error detected.'],
    },
    {
      id: 'threads.allocation-failed',
      role: 'origin',
      cause: 'memory.host',
      match: [
        'libgomp: Out of memory allocating',
        'OMP: Error #\\d+: Memory allocation failed',
        'OpenBLAS error: Memory allocation still failed',
        'cannot allocate memory for thread-local data',
        'tcmalloc: allocation failed|<jemalloc>: Error in \\w+\\(\\): out of memory',
      ],
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      title: '{who} ran out of memory for its threads',
      explanation: 'Each thread needs buffers and a stack of its own, and the system refused more.',
      advice: [LIMIT_THREADS, CHECK_ADDRESS_LIMIT],
      examples: [
        'OpenBLAS error: Memory allocation still failed after 10 retries, giving up.',
        'tcmalloc: allocation failed 17179869184',
      ],
    },
    {
      id: 'mkl.cannot-load',
      role: 'origin',
      cause: 'env.library',
      match: ['MKL FATAL ERROR: (?:Cannot load|Error on loading function) %{message}'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: 'MKL could not load one of its own libraries: {message}',
      explanation:
        'MKL picks a library for the processor and the MPI at run time. It is not on the library path, or two MKL versions are mixed.',
      advice: [
        {
          text: 'Load the MKL module that the program was built with, and check that every MKL library comes from one directory.',
          command: 'ldd {program} | grep mkl',
        },
        { text: 'Linking with -lmkl_rt lets MKL find its parts by itself.' },
      ],
      replacesCauseAdvice: true,
      examples: ['Intel MKL FATAL ERROR: Cannot load libmkl_avx2.so or libmkl_def.so.'],
    },
    {
      id: 'threads.warning',
      role: 'harmless',
      match: [
        'OMP: (?:Warning|Info) #\\d+',
        'OpenBLAS Warning ?:',
        'libgomp: Invalid value for environment variable',
        'Kokkos::OpenMP::initialize WARNING',
      ],
      title: 'A threading library printed a warning',
      explanation: 'It concerns thread counts or pinning. That can cost speed, but does not stop a run.',
      examples: ['OMP: Warning #181: OMP_PROC_BIND: ignored because KMP_AFFINITY has been defined'],
    },
  ],
} satisfies RulePack;
