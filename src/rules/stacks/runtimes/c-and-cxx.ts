import {
  ADDRESS_SANITIZER,
  CHECK_ADDRESS_LIMIT,
  ENABLE_RUN_TIME_CHECKS,
  READ_OWN_MESSAGE,
  TRY_SMALL_RUN,
} from '../../advice/debugging.ts';
import { REBUILD_FOR_PROCESSOR } from '../../advice/launch.ts';
import { REQUEST_MEMORY } from '../../advice/limits.ts';
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'C and C++ runtimes',
  emitter: 'runtime',
  rules: [
    {
      id: 'cxx.bad-alloc',
      role: 'origin',
      cause: 'memory.host',
      match: [
        "instance of '(?:std::bad_alloc|St9bad_alloc)",
        'what\\(\\): (?:std::bad_alloc|St9bad_alloc)',
        'exception of type std::bad_alloc',
        '(?i)(?:error|exception|caught)\\b.{0,80}std::bad_alloc',
        'new cannot satisfy memory request',
      ],
      tier: 'specific-fault',
      priority: 9,
      fatal: true,
      confidence: 'certain',
      title: '{who} could not allocate memory',
      explanation:
        'A C++ allocation failed and nothing caught the exception. The node or a limit has no more room, or the size was worked out from a wrong value.',
      advice: [
        ...REQUEST_MEMORY,
        ...FEWER_RANKS_PER_NODE,
        CHECK_ADDRESS_LIMIT,
        { text: 'If even a tiny case fails, look for a negative or overflowed array size.' },
      ],
      examples: [
        "terminate called after throwing an instance of 'std::bad_alloc'\n  what():  std::bad_alloc",
      ],
    },
    {
      id: 'cxx.uncaught-exception',
      role: 'origin',
      cause: 'app.error',
      match: [
        "terminate called after throwing an instance of '?(?<exception>[\\w:]+)(?:[^\\w:]%{gap}what\\(\\): %{message})?",
        'terminating (?:with|due to) uncaught exception of type (?<exception>[\\w:]*\\w)(?:: %{message})?',
      ],
      unless:
        'c10::Dist|gloo::IoException|NCCL communicator was aborted|watchdog thread|Connection (?:reset|closed) by',
      tier: 'program-error',
      priority: -1,
      fatal: true,
      title: '{who} stopped on an uncaught {exception}[[: {message}]]',
      explanation:
        'The program or a library threw a C++ exception that nothing caught, so the runtime aborted it. The abort signal that follows is only the result.',
      advice: [
        READ_OWN_MESSAGE,
        {
          text: 'To see where it was thrown, run a small case in a debugger.',
          command: "gdb -ex 'catch throw' -ex run -ex bt --args {program}",
        },
      ],
      examples: [
        "terminate called after throwing an instance of 'std::invalid_argument'\n  what():  stod",
        'libc++abi: terminating due to uncaught exception of type std::domain_error: negative radius',
      ],
    },
    {
      id: 'cxx.terminate',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'terminate called without an active exception',
        'terminate called recursively',
        'pure virtual method called',
      ],
      tier: 'crash',
      priority: -5,
      fatal: true,
      title: '{who} was aborted by the C++ runtime',
      explanation:
        'A thread was destroyed while still running, an object was used after its end, or several threads threw at once.',
      advice: [
        {
          text: 'Look above for an earlier error: this often happens while the program is already shutting down.',
        },
        ADDRESS_SANITIZER,
      ],
      examples: ['terminate called without an active exception'],
    },
    {
      id: 'glibc.heap-corruption',
      role: 'origin',
      cause: 'app.crash',
      match: [
        '(?<message>double free or corruption)',
        '(?<message>free\\(\\): (?:invalid (?:pointer|size|next size)|double free detected|corrupted unsorted chunks|unaligned chunk))',
        '(?<message>malloc\\(\\): (?:memory corruption|corrupted|invalid|unaligned|unsorted double|smallbin double|largebin double|mismatching))',
        '(?<message>corrupted (?:double-linked list|size vs\\. prev_size))',
        '(?<message>(?:munmap_chunk|realloc|mremap_chunk|malloc_consolidate)\\(\\): (?:invalid|unaligned) \\w+)',
        'glibc detected \\W{0,8}\\S+ %{message}',
        '(?<message>sysmalloc: Assertion)',
        'Fatal glibc error: (?<message>malloc.{1,60})',
        '(?<message>pointer being freed was not allocated)',
        '(?<message>Attempt to free invalid pointer)',
      ],
      tier: 'program-error',
      priority: -3,
      fatal: true,
      confidence: 'certain',
      title: '{who} damaged its own memory ({message})',
      explanation:
        'The allocator found its records overwritten. Some time earlier the program wrote past the end of an array, or freed memory twice.',
      unproved: 'The backtrace shows where the damage was noticed, not where it was done.',
      advice: [
        ...ENABLE_RUN_TIME_CHECKS,
        {
          text: 'Check that each MPI receive buffer is as large as its count and type say.',
          unless: { transport: 'nccl' },
        },
        {
          text: 'Without rebuilding, run a small case under Valgrind.',
          command: 'mpiexec -n 2 valgrind {program}',
        },
      ],
      examples: [
        'free(): invalid next size (normal)',
        "*** Error in `./ripple': double free or corruption (out): 0x0000000002c41e70 ***",
      ],
    },
    {
      id: 'glibc.buffer-overflow',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'stack smashing detected',
        'buffer overflow detected',
        'longjmp causes uninitialized stack frame',
      ],
      tier: 'program-error',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: '{who} wrote past the end of a buffer',
      explanation:
        'A check built in by the compiler caught the overrun and aborted the program. A long path or host name copied into a short buffer is a common reason.',
      advice: [
        ADDRESS_SANITIZER,
        {
          text: 'Try shorter file and directory names, and check that 32-bit and 64-bit integers are not mixed between the program and its libraries.',
        },
      ],
      examples: ['*** stack smashing detected ***: terminated'],
    },
    {
      id: 'glibc.assertion',
      role: 'origin',
      cause: 'app.crash',
      match: [
        "Assertion [`'‘](?<message>.{1,200}?)['’] failed",
        'Assertion failed: \\((?<message>.{1,160}?)\\), function',
        'Assertion failed: (?<message>.{1,160}?), file \\S+ line',
        'Assertion [\'"`]?(?<message>.{1,160}?)[\'"]? failed\\.$',
      ],
      unless: 'thread: \\[\\d|Device-side assertion',
      tier: 'crash',
      priority: 5,
      fatal: true,
      title: '{who} failed an assertion: {message}',
      explanation:
        'A condition that the programmer took to be always true was false, so the program aborted. Either the input is of a kind that was not foreseen, or there is a bug.',
      advice: [
        { text: 'Open the file and line that the message names: the condition tells which value was wrong.' },
        TRY_SMALL_RUN,
        {
          text: 'If the file belongs to a library, search its issue tracker for the condition and try a newer release.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ["ripple: halo.c:212: pack_face: Assertion `count > 0' failed."],
    },
    {
      id: 'sanitizer.memory-error',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'ERROR: (?:Address|Memory|Thread|HWAddress|UndefinedBehavior)Sanitizer: (?<message>[\\w-]+)',
        'WARNING: MemorySanitizer: (?<message>[\\w-]+)',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      confidence: 'certain',
      title: 'A sanitizer stopped {who}: {message}',
      explanation:
        'The program was built with memory checks, and they caught a bad access at the moment that it happened.',
      advice: [
        {
          text: 'Open the first frame of the report that is in your own code. The stacks below it show where that memory was allocated and freed.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['==40712==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6020000001f4'],
    },
    {
      id: 'sanitizer.leak',
      role: 'origin',
      cause: 'app.error',
      match: ['ERROR: LeakSanitizer: detected memory leaks'],
      tier: 'crash',
      priority: -5,
      title: 'The leak checker failed {who} at exit',
      explanation:
        'The program ran to its end, but some memory was never freed, so the sanitizer changed the exit status. MPI libraries leak a little themselves.',
      advice: [
        {
          text: 'If the stacks lie in MPI_Init or another library, switch the leak check off.',
          command: 'export ASAN_OPTIONS=detect_leaks=0',
        },
      ],
      examples: ['==40712==ERROR: LeakSanitizer: detected memory leaks'],
    },
    {
      id: 'valgrind.invalid-access',
      role: 'origin',
      cause: 'app.crash',
      match: [
        '== Invalid (?<message>(?:read|write) of size \\d+)',
        '== Process terminating with default action of signal (?:11|7) \\((?<message>SIG\\w+)',
      ],
      tier: 'crash',
      priority: 3,
      title: 'Valgrind caught a bad memory access in {who} ({message})',
      explanation: 'The program used memory outside any block that it had allocated.',
      advice: [
        {
          text: 'Mend the first report whose stack is in your own code; later ones often follow from it. Build with -g to see line numbers.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['==5120== Invalid write of size 8'],
    },
    {
      id: 'valgrind.summary',
      role: 'harmless',
      match: ['== ERROR SUMMARY: \\d+ errors from'],
      title: "Valgrind's closing count",
      explanation: 'Valgrind prints it after every run. MPI libraries cause many reports that do no harm.',
      examples: ['==4411== ERROR SUMMARY: 2 errors from 1 contexts (suppressed: 0 from 0)'],
    },
    {
      id: 'cpu.built-for-another',
      role: 'origin',
      cause: 'env.cpu',
      match: [
        'Please verify that both the operating system and the processor support',
        'This program was not built to run (?:on the processor )?in your system',

        'NumPy was built with baseline optimizations',
        "library was compiled to use \\w+ instructions, but these aren't available",
        'This version of jaxlib was built using AVX instructions',
        'Your CPU does not support the \\w+ instruction',
        'Unable to find compatible target in (?:system|cached code) image',
        'Fatal Python error: Illegal instruction',
        'caught illegal operation',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'The program was built for another kind of processor[[ than that of {host}]]',
      explanation:
        "It uses instructions that this node's processor does not have. That happens when code is built on a newer machine, or with Intel-only options and run on AMD.",
      advice: [REBUILD_FOR_PROCESSOR],
      examples: [
        'Please verify that both the operating system and the processor support Intel(R) AVX512F instructions.',
      ],
    },
  ],
} satisfies RulePack;
