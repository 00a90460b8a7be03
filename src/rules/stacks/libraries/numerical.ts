import { READ_OWN_MESSAGE } from '../../advice/debugging.ts';
import { NO_MEMORY, OWN_ERROR } from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Numerical libraries',
  emitter: 'application',
  rules: [
    {
      id: 'amrex.abort',
      ...OWN_ERROR,
      match: ['amrex::(?:Abort|Error)::%{rank}::%{message}', 'BoxLib::(?:Abort|Error)::%{rank}::%{message}'],
      title: '{who} stopped itself through AMReX: {message}',
      advice: [
        { text: 'Read the file Backtrace.N that the failing rank wrote in the working directory.' },
        READ_OWN_MESSAGE,
      ],
      examples: ['amrex::Abort::6::ParmParse::getarr(): amr.n_cell not found in table !!!'],
    },
    {
      id: 'amrex.crash',
      role: 'origin',
      cause: 'app.crash',
      tier: 'crash',
      priority: 2,
      fatal: true,
      match: [
        '(?<message>Segfault|Erroneous arithmetic operation)(?: Segfault| Erroneous arithmetic operation)* See Backtrace\\.%{rank} file',
        '^(?<message>Erroneous arithmetic operation)',
      ],
      confidence: 'certain',
      title: '{who} crashed ({message})',
      explanation:
        'AMReX caught a bad memory access or a floating-point trap, and wrote the stack to a file before it aborted the job.',
      advice: [
        {
          text: 'Read the file Backtrace.N of that rank. Rebuild with DEBUG=TRUE to check every array index.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['Segfault\nSee Backtrace.12 file for details'],
    },
    {
      id: 'trilinos.exception',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: 0,
      fatal: false,
      confidence: 'likely',
      match: ['Throw test that evaluated to true: %{message}'],
      title: 'A check in Trilinos failed in {who}: {message}',
      advice: [
        {
          text: 'The lines after the condition say what was expected. For errors in maps and imports, run again with the checks of Tpetra on.',
          command: 'export TPETRA_DEBUG=1',
        },
      ],
      examples: ['Throw number = 1\nThrow test that evaluated to true: !map->isOneToOne()'],
    },
    {
      id: 'kokkos.misuse',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: 4,
      match: [
        '(?<message>Kokkos allocation "[^"]*" is being deallocated after Kokkos::finalize)',
        'Kokkos::View ERROR: %{message}',
        '(?<message>View bounds error of view.{0,120})',
        '(?<message>Constructing View and initializing data with uninitialized execution space)',
        'Kokkos ERROR: (?<message>.{0,60}execution space is being constructed (?:before|after).{0,40})',
      ],
      title: 'Kokkos stopped {who}: {message}',
      advice: [
        {
          text: 'Keep every View in a scope between Kokkos::initialize and Kokkos::finalize, and read device Views on the host only through a mirror. Build with Kokkos_ENABLE_DEBUG_BOUNDS_CHECK=ON.',
        },
      ],
      examples: ['Kokkos::View ERROR: attempt to access inaccessible memory space (label="rho")'],
    },
    {
      id: 'blas.illegal-argument',
      ...OWN_ERROR,
      tier: 'crash',
      priority: -2,
      fatal: false,
      confidence: 'likely',
      match: [
        'On entry to (?<routine>\\w+) ?,? parameter number (?<argument>-?\\d+) had an illegal value',
        'MKL ERROR: Parameter (?<argument>\\d+) was incorrect on entry to (?<routine>\\w+)',
      ],
      title: '{routine} was called with an illegal argument number {argument}',
      explanation:
        'A linear algebra routine refused a size or a value. For the scaling routines (xLASCL) this means that the data already held NaN.',
      advice: [
        { text: 'Try fewer ranks: a rank with an empty share of the matrix passes a size of zero.' },
        {
          text: 'Check that program and library agree on 32-bit or 64-bit integers (lp64 or ilp64), and that BLACS is the one for your MPI.',
        },
      ],
      examples: [
        '{    0,    1}:  On entry to PDSYEVD parameter number   12 had an illegal value',
        'Intel MKL ERROR: Parameter 4 was incorrect on entry to DLASCL.',
      ],
    },
    {
      id: 'mumps.workspace',
      ...OWN_ERROR,
      tier: 'specific-fault',
      priority: -9,
      fatal: false,
      confidence: 'likely',
      match: [
        'MUMPS.{0,80}INFOG?\\(1\\) ?= ?-(?:8|9|17|20)\\b',
        'Error -(?:8|9|17|20) returned in \\w+ [sdcz]mumps',
        'ERROR RETURN \\W+ FROM [SDCZ]MUMPS INFO\\(1\\)= ?-(?:8|9|17|20)\\b',
      ],
      title: 'MUMPS reserved too little workspace',
      explanation:
        'Pivoting filled the factors more than MUMPS had estimated. The node did not run out of memory.',
      advice: [
        {
          text: 'Raise ICNTL(14), the percentage added to the estimate. Through PETSc: -mat_mumps_icntl_14 100.',
        },
      ],
      examples: [
        '[0]PETSC ERROR: Error reported by MUMPS in numerical factorization phase: INFOG(1)=-9, INFO(2)=2041',
        'Error -9 returned in factorization dmumps()',
      ],
    },
    {
      id: 'library.out-of-memory',
      ...NO_MEMORY,
      match: [
        'Out of memory trying to allocate \\d+ bytes',
        'Sorry, out of memory, bye',
        'not enough space for MaxMemSize',
        '\\b(?:[MC]alloc|SUPERLU_MALLOC) fails for .{1,100} at line \\d+ in file',
        'Memory allocation failed for (?:\\w+: |A, x and b)',
        'MUMPS.{0,80}INFOG?\\(1\\) ?= ?-13\\b',
        'Not enough memory to perform factorization',
        'Not enough memory\\. Failed to (?:re|c|m)?alloc',
        'ERROR on proc %{rank}: Failed to (?:re)?allocate \\d+ bytes for array',
        'NetCDF: Memory allocation \\(malloc\\) failure',
        'failed to allocate memory for label.{0,200}named "Host',
        'Kokkos ERROR: Host\\w* memory space failed to allocate',
        'Could not malloc\\(\\).{0,20}are we out of memory',
        'galloc: could not allocate memory',
        'Error in routine .{1,40} (?<key>(?:cannot allocate|error allocating))',
        'rsl_malloc failed allocating',
        'alloc_space_field: Failed to allocate',
      ],
      title: '{who} could not allocate memory',
      examples: [
        'ERROR on proc 9: Failed to allocate 8589934592 bytes for array atom:x (src/memory.cpp:66)',
        'Out of memory trying to allocate 1200000000 bytes',
        'Malloc fails for work[] at line 120 in file pdgstrf.c',
      ],
    },
    {
      id: 'numerical.error',
      ...OWN_ERROR,
      match: [
        "BLACS ERROR '(?<message>[^']{1,160})",
        'gsl: \\S+:\\d+: ERROR: %{message}',
        'P=0{0,6}%{rank}:Program abort called in %{message}',
        'MayDay: %{message}',
        '\\[libsc %{rank}\\] Abort: %{message}',
        '\\[libsc\\] Abort: %{message}',
        'PARMETIS ERROR:? %{message}',
        'PLUMED error(?:%{gap}message follows \\++ %{message})?',
        '\\(rank %{rank}\\) ERROR: %{message}',
        '---\\[precice\\] ERROR: %{message}',
      ],
      title: 'A numerical library stopped {who}[[: {message}]]',
      examples: [
        'gsl: interp.c:150: ERROR: interpolation error',
        '---[precice] ERROR:  Data "Force" is not defined on mesh "Solid".',
      ],
    },
  ],
} satisfies RulePack;
