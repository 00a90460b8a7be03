import { NOT_CONVERGED, NO_MEMORY, OWN_ERROR } from '../../advice/program-errors.ts';
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'PETSc',
  emitter: 'library',
  rules: [
    {
      id: 'petsc.error',
      ...OWN_ERROR,
      match: ['PETSC ERROR: -+ Error Message -+(?: PETSC ERROR: (?<key>%{message}))?'],
      unless: 'General MPI error|MPI error \\d|Signal received',
      title: 'PETSc reported an error in {who}[[: {message}]]',
      explanation:
        'A PETSc routine refused its arguments or could not do its work. The numbered frames under the message lead from that routine (#1) up to your program.',
      advice: [
        {
          text: 'Read the two lines under "Error Message", then open the first numbered frame that is in your own code.',
        },
        {
          text: 'Run a small case with a PETSc configured --with-debugging=1, which checks far more, and earlier.',
        },
      ],
      examples: [
        '[2]PETSC ERROR: --------------------- Error Message ---------------------\n[2]PETSC ERROR: Nonconforming object sizes',
      ],
    },
    {
      id: 'petsc.traceback',
      role: 'knock-on',
      cause: 'app.error',
      fatal: false,
      match: ['PETSC ERROR: '],
      title: 'PETSc printed its report of an error',
      explanation:
        'These are the hints, options and frames that follow any error or signal. The reason is in the first lines of the report.',
      examples: ['[2]PETSC ERROR: #1 MatMult() at /opt/petsc/src/mat/interface/matrix.c:2590'],
    },
    {
      id: 'petsc.signal',
      role: 'origin',
      cause: 'unknown',
      ending: 'exit',
      fatal: true,
      match: ['PETSC ERROR: Caught signal number (?<signal>4|6|7|8|11)\\b'],
      title: 'PETSc caught {signal|signal} in {who}',
      explanation:
        'PETSc installs a handler for crashes anywhere in the program, so the fault need not be in PETSc.',
      examples: [
        '[5]PETSC ERROR: Caught signal number 11 SEGV: Segmentation Violation, probably memory access out of range',
      ],
    },
    {
      id: 'petsc.told-to-end',
      role: 'teardown',
      match: ['PETSC ERROR: Caught signal number (?:1|2|3|13|15)\\b'],
      title: 'PETSc was told to end',
      explanation:
        'The launcher or the scheduler sent a signal. The hints on debugging that follow are printed for any signal, and do not apply.',
      examples: [
        '[0]PETSC ERROR: Caught signal number 15 Terminate: Some process (or the batch system) has told this process to end',
      ],
    },
    {
      id: 'petsc.abort-after-signal',
      role: 'knock-on',
      cause: 'app.crash',
      match: [
        'application called MPI_Abort\\([^(),]{1,40}, (?:59|501\\d\\d059)\\)',
        'MPI_ABORT was invoked on rank \\d+ in communicator MPI_COMM_WORLD (?:Proc: \\S+ Errorcode:|with errorcode) (?:59|501\\d\\d059)\\b',
      ],
      title: 'PETSc ended the job after a signal',
      explanation:
        '59 is PETSc\'s code for a signal. Its line "Caught signal number" says which one; 15 comes from the launcher or the scheduler.',
      examples: [
        'application called MPI_Abort(MPI_COMM_WORLD, 59) - process 0',
        'MPI_ABORT was invoked on rank 3 in communicator MPI_COMM_WORLD\nwith errorcode 59.',
      ],
    },
    {
      id: 'petsc.out-of-memory',
      ...NO_MEMORY,
      match: [
        'Out of memory\\. This could be due to allocating',
        'PETSC ERROR: Memory requested \\d+',
        'PETSC ERROR: Out of memory',
      ],
      title: 'PETSc could not allocate memory in {who}',
      advice: [
        {
          text: 'Look at "Memory requested". An absurd figure means that an index overflowed: configure PETSc --with-64-bit-indices. Otherwise run a smaller case with -log_view -memory_view, and compare objects created with objects destroyed.',
        },
        ...FEWER_RANKS_PER_NODE,
      ],
      examples: ['[3]PETSC ERROR: Out of memory. This could be due to allocating'],
    },
    {
      id: 'petsc.preallocation',
      ...OWN_ERROR,
      tier: 'specific-fault',
      priority: -7,
      match: [
        'New nonzero at \\(\\d+, ?\\d+\\) caused a malloc',
        'Inserting a new nonzero at (?:global row/column )?\\(',
      ],
      title: '{who} set a matrix entry for which no room was reserved',
      advice: [
        {
          text: 'Correct the counts given to the preallocation routine; rows at the border between ranks are often forgotten. To go on slowly meanwhile, set the option MAT_NEW_NONZERO_ALLOCATION_ERR to PETSC_FALSE.',
        },
      ],
      examples: ['[1]PETSC ERROR: New nonzero at (40,97) caused a malloc'],
    },
    {
      id: 'petsc.not-converged',
      ...NOT_CONVERGED,
      match: [
        'PETSC ERROR: (?<message>(?:KSP|SNES)Solve(?:\\(\\))? has not converged.{0,100}|TSStep has failed due to \\w+|Zero pivot.{0,100})',
      ],
      title: 'A PETSc solver failed: {message}',
      advice: [
        {
          text: 'Run with -ksp_converged_reason -ksp_monitor_true_residual -snes_converged_reason to see which solver fails and how.',
        },
        {
          text: 'Try a small case with -pc_type lu. If that fails too, the matrix is singular: check the boundary conditions.',
        },
      ],
      examples: ['[0]PETSC ERROR: KSPSolve() has not converged, reason DIVERGED_ITS'],
    },
    {
      id: 'petsc.no-gpu-aware-mpi',
      role: 'origin',
      cause: 'gpu.setup',
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      match: ['PETSc is configured with \\w+ support, but your MPI is not (?:aware of \\w+ )?(?:GPU|device)'],
      title: 'PETSc needs a GPU-aware MPI, and this one is not',
      explanation:
        'PETSc hands GPU memory straight to MPI, and found at start-up that this MPI cannot take it.',
      advice: [
        {
          text: 'Load a GPU-aware MPI, or let PETSc copy through host memory, which is slower.',
          command: 'export PETSC_OPTIONS="-use_gpu_aware_mpi 0"',
        },
      ],
      examples: [
        '[0]PETSC ERROR: PETSc is configured with GPU support, but your MPI is not GPU-aware. For better performance, please use a GPU-aware MPI.',
      ],
    },
    {
      id: 'library.built-with-another-mpi',
      role: 'origin',
      cause: 'env.library',
      tier: 'root-cause',
      priority: -2,
      confidence: 'certain',
      blame: 'nobody',
      match: [
        'does not match what PETSc was compiled with \\S+ aborting',
        'HDF5 library version mismatched error',
        'The HDF5 header files used to compile this application do not match',
      ],
      title: 'The program runs with another version of a library than it was built with',
      explanation:
        'The library compared the version in the headers with the one that was loaded, and stopped because they differ.',
      advice: [
        {
          text: 'See which copies are loaded inside the job. Load the modules of the build, or rebuild against the present ones. A conda environment often brings its own.',
          command: "ldd {program} | grep -E 'hdf5|mpi|petsc'",
        },
      ],
      replacesCauseAdvice: true,
      examples: ['Warning! ***HDF5 library version mismatched error***'],
    },
  ],
} satisfies RulePack;
