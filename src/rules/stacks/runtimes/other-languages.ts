import { CHECK_ADDRESS_LIMIT, RAISE_STACK_LIMIT } from '../../advice/debugging.ts';
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Julia, R, Java, Rust, Go and others',
  emitter: 'runtime',
  rules: [
    {
      id: 'julia.exception',
      role: 'origin',
      cause: 'app.error',
      match: [
        'ERROR: LoadError: %{message}',
        'ERROR: (?<message>(?:Method|Bounds|UndefVar|Argument|Domain|Inexact|Assertion|System)Error.{0,160})',
        'ERROR: (?<message>(?:DimensionMismatch|TaskFailedException|On worker \\d).{0,160})',
      ],
      tier: 'program-error',
      fatal: true,
      title: '{who} stopped on a Julia error: {message}',
      explanation:
        'The Julia program threw an exception that nothing caught. Its stack trace lists the innermost call first.',
      advice: [
        {
          text: 'Start at the first frame of the stack trace that is in your own code, and correct that line.',
        },
        {
          text: 'Install and precompile the packages once, on one process, before the parallel run.',
          command: "julia --project -e 'using Pkg; Pkg.instantiate(); Pkg.precompile()'",
          when: { evidence: ['~recompil', '~Package', '~InitError', '~ could not load'] },
        },
      ],
      examples: ['ERROR: LoadError: BoundsError: attempt to access 8-element Vector{Float64} at index [9]'],
    },
    {
      id: 'julia.missing-library',
      role: 'origin',
      cause: 'env.library',
      match: [
        '(?:LoadError|InitError|ERROR): (?:could not load library "(?<library>[^"]{1,200})"|(?<name>lib[\\w.]{1,40}) could not be found)',
      ],
      tier: 'specific-fault',
      fatal: true,
      title: 'A Julia package could not load [[{library|basename}]][[{name}]]',
      explanation: 'The package calls a shared library that is missing, or that needs another one which is.',
      examples: [
        'ERROR: LoadError: InitError: could not load library "/opt/mpi/lib/libmpi.so"',
        'ERROR: LoadError: libmpi could not be found',
      ],
    },
    {
      id: 'runtime.signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        '\\bsignal \\(?%{signal}(?:\\.-?\\d+\\)| \\(-?\\d+\\)|\\)): [A-Z].{3,30} (?:in expression starting|while loading) ',
        'caught (?<signal>bus error)',
        '# (?<signal>SIG[A-Z]+) \\(0x[0-9a-f]+\\) at pc=\\S+ pid=',
        '\\[signal (?<signal>SIG[A-Z]+): \\w+ \\w+ code=',
      ],
      fatal: true,
      ending: 'exit',
      // Julia's [n] before the message is a pid, not a rank.
      blame: 'nobody',
      title: '{who} received signal {signal|signal}',
      explanation:
        'The language runtime caught a fatal signal, usually raised in compiled code that it had called.',
      advice: [
        {
          text: 'The top frames of the trace name the library. Check that it was built against the MPI now loaded.',
        },
      ],
      examples: [
        'signal (11): Segmentation fault\nwhile loading /home/ada/wave.jl, in expression starting on line 40',
        '[8120] signal (11.1): Segmentation fault\nin expression starting at /home/ada/wave.jl:40',
        '#  SIGSEGV (0xb) at pc=0x00007f3c1d2e4a10, pid=8120, tid=8121',
      ],
    },
    {
      id: 'r.crash',
      role: 'origin',
      cause: 'app.crash',
      match: ['caught segfault'],
      tier: 'crash',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      title: '{who} crashed in compiled code called from R',
      explanation: "A package's C or Fortran code touched memory that is not its own.",
      advice: [
        {
          text: 'Reinstall the package named first in the traceback, with the same R, compiler and MPI modules as the job loads.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [" *** caught segfault ***\naddress 0x18, cause 'memory not mapped'"],
    },
    {
      id: 'r.error',
      role: 'origin',
      cause: 'app.error',
      match: ['\\bError(?: in [^:]{1,200})? ?: %{message}$%{gap}Execution halted', 'Execution halted'],
      tier: 'program-error',
      priority: -2,
      fatal: true,
      title: 'An R script stopped with an error[[: {message}]]',
      explanation: 'R met an error that nothing caught. The message stands just above "Execution halted".',
      advice: [
        {
          text: 'Run the named call in an interactive R with the same modules loaded. If a package is missing, check .libPaths() inside the job.',
        },
      ],
      examples: ["Error in library(sf) : there is no package called 'sf'\nExecution halted"],
    },
    {
      id: 'runtime.out-of-memory',
      role: 'origin',
      cause: 'memory.host',
      match: [
        'cannot allocate vector of size',
        'ERROR: (?:LoadError: )?OutOfMemoryError\\(\\)',
        'memory allocation of \\d+ bytes failed',
        'fatal error: runtime: (?:out of memory|cannot allocate memory)',
        'There is insufficient memory for the Java Runtime Environment',
        'Could not reserve enough space for .{0,20}object heap',
        '^Out of memory!$',
        '^could not allocate pools$',
        'Out of memory\\. Type "?(?:help|HELP)',
        'array exceeds maximum array size preference',
        'xmalloc: cannot allocate \\d+ bytes',
      ],
      tier: 'specific-fault',
      priority: 9,
      fatal: true,
      confidence: 'certain',
      title: '{who} could not allocate memory',
      explanation:
        'The system refused the language runtime more memory: the node or a limit has no more room.',
      advice: [...FEWER_RANKS_PER_NODE, CHECK_ADDRESS_LIMIT],
      examples: [
        'Error: cannot allocate vector of size 14.9 Gb',
        'memory allocation of 17179869184 bytes failed',
      ],
    },
    {
      id: 'java.heap-full',
      role: 'origin',
      cause: 'memory.host',
      match: [
        'OutOfMemoryError: (?:Java heap space|GC overhead limit|Metaspace|Direct buffer memory|Requested array size)',
        'JavaScript heap out of memory',
      ],
      tier: 'specific-fault',
      priority: 9,
      confidence: 'certain',
      title: '{who} filled the heap that its runtime allows',
      explanation: 'Java and Node.js cap their own memory, whatever the job was given.',
      advice: [
        {
          text: 'Raise the cap (-Xmx for Java, --max-old-space-size for Node.js) to about 80% of the memory that each process has in the job.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'],
    },
    {
      id: 'java.exception',
      role: 'origin',
      cause: 'app.error',
      match: ['Exception in thread "[^"]+" (?<exception>[\\w.$]+)(?:: %{message})?'],
      tier: 'program-error',
      priority: -2,
      title: '{who} stopped on {exception}[[: {message}]]',
      explanation: 'A Java thread threw an exception that nothing caught.',
      advice: [{ text: 'Read the last "Caused by" line of the trace: it holds the first exception.' }],
      examples: ['Exception in thread "main" java.lang.IllegalStateException: no reads in input'],
    },
    {
      id: 'runtime.panic',
      role: 'origin',
      cause: 'app.error',
      match: [
        "thread '[^']+' (?:\\(\\d+\\) )?panicked at %{message}",
        '\\bpanic: %{message}$%{gap}goroutine \\d+ \\[',
      ],
      tier: 'program-error',
      priority: -2,
      fatal: true,
      title: '{who} panicked: {message}',
      explanation: 'A Rust or Go program met a state that it cannot handle and stopped itself.',
      advice: [
        {
          text: 'Open the source line that the message names. For Rust, this adds the calls that led there.',
          command: 'export RUST_BACKTRACE=1',
        },
      ],
      examples: ["thread 'main' panicked at src/grid.rs:41:9:\nindex out of bounds"],
    },
    {
      id: 'runtime.stack-overflow',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'has overflowed its stack',
        'Error: C stack usage \\d+ is too close to the limit',
        'goroutine stack exceeds \\d+-byte limit',
        'AddressSanitizer: stack-overflow',
        "Stack overflow in thread #\\d+: can't grow stack",
      ],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      confidence: 'certain',
      title: '{who} overflowed its stack',
      explanation: 'The program recursed too deeply, or keeps arrays on the stack that are too large for it.',
      advice: [
        RAISE_STACK_LIMIT,
        {
          text: 'If the same few functions repeat in the backtrace, the recursion never ends, and no limit will be enough.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ["thread 'main' has overflowed its stack"],
    },
  ],
} satisfies RulePack;
