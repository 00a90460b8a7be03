import { CHECK_LINKED_MPI } from '../../advice/debugging.ts';
import {
  BAD_DECOMPOSITION,
  BAD_INPUT,
  NUMERICAL_INSTABILITY,
  ABORT_NOTICE,
  OWN_ERROR,
} from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Astrophysics, plasma and lattice codes',
  emitter: 'application',
  rules: [
    {
      id: 'physics.error',
      ...OWN_ERROR,
      match: [
        'DRIVER_ABORT: %{message}',
        'Driver_abort(?:Flash)? called\\. See log file for details\\. Error message is %{message}',
        '### FATAL ERROR in %{message}',
        '### PARTHENON ERROR(?:%{gap}Message: (?<key>%{message}))?',
        'Code termination on task=%{rank}, function %{message}',
        'TERMINATE: \\S+ Code termination on task %{rank}.{0,4} function %{message}',
        'ENZO_FAIL: %{message}',
        'WARNING level 0 from host %{host} process %{rank}\\b%{gap}-> %{message}',
        'ERROR: (?<message>.{1,200}?) \\(rank %{rank}, host %{host}, \\S+:\\d+ in',
        "Unhandled exception of type .{1,80} with message '(?<message>[^']{1,160})",
        '\\[ERROR\\]\\(%{rank}\\) (?<message>\\S+\\.cpp:\\d+.{0,160})',
        'G4Exception : (?<message>\\w+)\\b%{gap}Fatal Exception',
      ],
      title: 'The simulation stopped itself[[: {message}]]',
      examples: [
        ' DRIVER_ABORT: [Eos] too many Newton-Raphson iterations',
        '### FATAL ERROR in Mesh constructor',
        'ERROR: Solver appears to have diverged (rank 3, host gpu07, inv_cg_quda.cpp:412 in operator())',
      ],
    },
    {
      id: 'physics.blow-up',
      ...NUMERICAL_INSTABILITY,
      match: [
        '(?<message>A timestep of size zero was assigned on the integer timeline)',
        '(?<message>Timestep wants to be below the limit .MinSizeTimestep)',
        'DRIVER_ABORT: (?<message>.{0,60}(?:[Nn]egative|NaN).{0,80})',
        'amrex::(?:Abort|Error)::%{rank}::(?<message>.{0,80}(?:NaN|too many subcycles|MLMG failing so lets stop).{0,80})',
        '(?<message>! ConsToPrim\\(\\): .{0,40}NaN found)',
        '(?<message>! NextTimeStep\\(\\): dt is too small)',
      ],
      title: 'The simulation became unstable: {message}',
      examples: ['Error: A timestep of size zero was assigned on the integer timeline!'],
    },
    {
      id: 'physics.memory-setting',
      ...BAD_INPUT,
      match: [
        'Not enough memory in mymalloc',
        'maximum number \\d+ of tree-nodes reached',
        'No domain decomposition that stays within memory bounds is possible',
        'No more free memory Increase ngridmax',
        '(?:Maximum number of particles incorrect|Increase npartmax)',
        '(?i)ERROR.{0,80}(?:exceeds?|increase) MAXBLOCKS',
      ],
      title: 'A table whose size the input sets has filled up',
      explanation:
        'The program reserves fixed room on each rank, and the problem has outgrown it. The node itself may still have memory.',
      advice: [
        {
          text: 'Use more ranks, or raise the setting: MaxMemSize, PartAllocFactor or TreeAllocFactor in Gadget and Arepo, ngridmax or npartmax in RAMSES, maxblocks in FLASH.',
        },
      ],
      examples: ['task 12: maximum number 480000 of tree-nodes reached.'],
    },
    {
      id: 'physics.gave-up',
      ...ABORT_NOTICE,
      match: [
        'task %{rank}: endrun called with an error level of [1-9]',
        'ENDRUN issued on task=%{rank}',
        'QMP m%{rank},n\\d+@%{host} error: abort',
        'Termination: node %{rank}, status = [1-9]',
        'Calling MPI_Abort\\(\\) for immediate shutdown',
        'Error detected, aborting MPI\\.\\.\\. proc %{rank}',
      ],
      blame: 'nobody',
      title: 'The simulation aborted after an error that it reported earlier',
      examples: ['task 5: endrun called with an error level of 818'],
    },
    {
      id: 'benchmark.rank-count',
      ...BAD_DECOMPOSITION,
      match: [
        'Need at least \\d+ processes for these tests',
        'This test requires (?:exactly|at least|an even number of) (?:\\w+ )?process',
        'Num processors must be a cube of an integer',
        '(?i)ERROR:? (?:compiled for \\d+ processes|number of processes \\(?\\d*\\)? ?is not a (?:power of two|square))',
        'Invalid number of processors or processor topology',
        'Too few mesh blocks: nbtotal',
        '(?i)\\bwrong number of MPI processes',
      ],
      title: 'The program cannot run on this number of ranks',
      advice: [
        {
          text: 'Start the number that the message asks for: P x Q of HPL.dat for HPL, two for the OSU point-to-point tests, a cube for LULESH, a square or a power of two for the NAS benchmarks.',
        },
        CHECK_LINKED_MPI,
      ],
      examples: [
        '>>> Need at least 16 processes for these tests <<<',
        'This test requires exactly two processes',
      ],
    },
    {
      id: 'benchmark.wrong-result',
      ...OWN_ERROR,
      confidence: 'likely',
      blame: 'nobody',
      tier: 'crash',
      priority: 5,
      match: [
        '\\|\\|Ax-b\\|\\|.{0,100} FAILED',
        'Verification = UNSUCCESSFUL',
        'HPCG result is INVALID',
        'Out of bounds values : [1-9]\\d* FAILED',
        'This test is considered NOT PASSED',
        'DATA VALIDATION ERROR',
      ],
      title: 'The benchmark ran, but its result is wrong',
      explanation:
        'The check of the answer failed. Aggressive compiler options, a faulty library or faulty memory can each do this.',
      advice: [
        {
          text: 'Run again on other nodes. If it fails only on some, report those; if on all, rebuild with -O2 and another BLAS or MPI.',
        },
      ],
      examples: [' Verification    =             UNSUCCESSFUL'],
    },
    {
      id: 'benchmark.error',
      ...OWN_ERROR,
      match: [
        'HPL ERROR from process # %{rank}, on line \\d+ of function \\w+:(?:[ >]+(?<key>(?<message>[^<>]{1,160})))?',
        '\\bior ERROR: %{message}',
        'ERROR: %{message}\\((?:aiori-\\w+|ior|mdtest)\\.c:\\d+\\)',
      ],
      title: 'The benchmark stopped itself[[: {message}]]',
      examples: [
        'HPL ERROR from process # 0, on line 360 of function HPL_pdinfo:\n>>> cannot open file HPL.dat <<<',
      ],
    },
  ],
} satisfies RulePack;
