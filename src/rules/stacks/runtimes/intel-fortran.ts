import {
  INTEL_FORTRAN_CHECKS,
  RAISE_STACK_LIMIT,
  SHORTEN_TIME_STEP,
  TRY_SMALL_RUN,
} from '../../advice/debugging.ts';
import { REBUILD_FOR_PROCESSOR } from '../../advice/launch.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Intel Fortran',
  emitter: 'runtime',
  rules: [
    {
      id: 'forrtl.segmentation-fault',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'severe \\(174\\): SIGSEGV',
        'severe \\(157\\): Program Exception - access violation',
        'severe \\(180\\): SIGBUS',
      ],
      tier: 'crash',
      priority: 4,
      fatal: true,
      confidence: 'certain',
      title: '{who} crashed on a bad memory access',
      explanation:
        'The program touched memory that is not its own. With Intel Fortran the usual reasons are an index out of bounds, or large temporary arrays that overflow the stack.',
      unproved: 'The log cannot tell a stack overflow from a bug.',
      advice: [
        RAISE_STACK_LIMIT,
        INTEL_FORTRAN_CHECKS,
        {
          text: 'If the stack limit cannot be raised, rebuild with -heap-arrays, which moves temporary arrays off the stack.',
        },
      ],
      examples: ['forrtl: severe (174): SIGSEGV, segmentation fault occurred'],
    },
    {
      id: 'fortran.stack-overflow',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'SIGSEGV, possible program stack overflow',
        'Program Exception - stack overflow',
        'Program requirements exceed current stacksize resource limit',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      confidence: 'certain',
      title: '{who} overflowed its stack',
      explanation:
        'Local and temporary arrays live on the stack, which is often limited to 8 MB. The program needed more, or recursed without end.',
      advice: [
        RAISE_STACK_LIMIT,
        { text: 'Or rebuild with -heap-arrays, which moves temporary arrays off the stack.' },
      ],
      replacesCauseAdvice: true,
      examples: ['forrtl: severe (170): Program Exception - stack overflow'],
    },
    {
      id: 'forrtl.floating-point-trap',
      role: 'origin',
      cause: 'app.crash',
      match: ['forrtl: (?:error|severe) \\((?:65|7[0-5]|140|16[45]|178|182)\\): %{message}'],
      tier: 'program-error',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      title: '{who} stopped on an arithmetic fault: {message}',
      explanation:
        'A calculation divided by zero, overflowed or gave NaN, and the program was built to stop there. Often an unstable run or an unset variable lies behind it.',
      advice: [
        {
          text: 'Read the first line of the traceback that names your own source file. If it says Unknown, rebuild with -g -traceback.',
        },
        {
          text: 'Rebuild with -init=snan,arrays -fpe0 to catch the first use of a variable that was never set.',
        },
        SHORTEN_TIME_STEP,
      ],
      replacesCauseAdvice: true,
      examples: ['forrtl: error (65): floating invalid', 'forrtl: severe (71): integer divide by zero'],
      counterExamples: ['forrtl: error (78): process killed (SIGTERM)'],
    },
    {
      id: 'forrtl.illegal-instruction',
      role: 'origin',
      cause: 'env.cpu',
      match: ['severe \\(168\\): Program Exception'],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'The program used an instruction that the processor[[ of {host}]] lacks',
      explanation:
        'The program or one of its libraries was built for a newer or different processor than the one that it ran on.',
      advice: [
        REBUILD_FOR_PROCESSOR,
        { text: 'If the top of the traceback is in a library, load a build of it that suits these nodes.' },
      ],
      examples: ['forrtl: severe (168): Program Exception - illegal instruction'],
    },
    {
      id: 'forrtl.abort-signal',
      role: 'origin',
      cause: 'app.crash',
      match: ['error \\(76\\): (?:Abort|IOT) trap signal'],
      tier: 'wrapper',
      priority: 3,
      fatal: true,
      title: '{who} aborted',
      explanation:
        'Something in the process called abort(): a failed assertion, a damaged heap or a library giving up. The Fortran runtime only reports it.',
      advice: [
        {
          text: 'Read the lines just above this one, and the first routine in the traceback below libc: that is what gave up.',
        },
      ],
      examples: ['forrtl: error (76): Abort trap signal'],
    },
    {
      id: 'forrtl.terminated',
      role: 'teardown',
      match: [
        'error \\(78\\): process killed',
        'error \\(69\\): process interrupted',
        'error \\(79\\): process quit',
        'error \\(200\\): program aborting due to',
      ],
      title: 'Ranks were told to stop',
      explanation:
        'The launcher or scheduler ended these ranks. Their tracebacks show only where each was waiting, not what went wrong.',
      examples: [
        'forrtl: error (78): process killed (SIGTERM)',
        'forrtl: error (69): process interrupted (SIGINT)',
      ],
    },
    {
      id: 'forrtl.check-failed',
      role: 'origin',
      cause: 'app.error',
      match: [
        'forrtl: severe \\((?<code>408|19[34]|15[13]|173|77|161)\\): (?:fort: \\(\\d+\\): )?%{message}',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      title: '{who} failed a run-time check: {message}',
      explanation:
        'The program used an array, pointer or variable wrongly, and the Fortran runtime caught it. This is a bug, or an input larger than the program allows for.',
      advice: [
        {
          text: 'Open the first source line in the traceback. If it says Unknown, rebuild with -g -traceback.',
        },
        TRY_SMALL_RUN,
      ],
      examples: [
        'forrtl: severe (408): fort: (2): Subscript #1 of the array DEPTH has value 81 which is greater than the upper bound of 80',
      ],
    },
    {
      id: 'forrtl.runtime-error',
      role: 'origin',
      cause: 'app.error',
      match: ['forrtl: severe \\(%{code:int}\\): %{message}'],
      unless: 'severe \\((?:174|157|180|168|170|41|179|71|16[45]|178|182)\\)',
      tier: 'program-error',
      fatal: true,
      title: '{who} stopped with Fortran error {code}: {message}',
      explanation:
        'The Intel Fortran runtime could not carry out a statement, most often one that opens, reads or closes a file, and stopped the program.',
      advice: [
        {
          text: 'Find the statement from the traceback. If its lines say Unknown, rebuild with -g -traceback.',
        },
        {
          text: 'If a file is named, check that it exists, that you may write there, and that no other rank or job uses the same name.',
        },
      ],
      examples: ['forrtl: severe (28): CLOSE error, unit 9, file "Unknown"'],
      counterExamples: ['forrtl: severe (174): SIGSEGV, segmentation fault occurred'],
    },
    {
      id: 'forrtl.warning',
      role: 'harmless',
      match: [
        'forrtl: warning \\(\\d+\\)',
        'forrtl: info \\(\\d+\\)',
        'forrtl: error \\(63\\): output conversion error',
      ],
      title: 'The Fortran runtime printed a warning',
      explanation: 'The program carries on after these notes, although they may come with a traceback.',
      examples: [
        'forrtl: warning (406): fort: (1): In call to SWEEP, an array temporary was created for argument #2',
      ],
    },
  ],
} satisfies RulePack;
