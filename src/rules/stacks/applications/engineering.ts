import {
  CHECK_INPUT_PATH,
  CHECK_LINKED_MPI,
  READ_OWN_MESSAGE,
  SHORTEN_TIME_STEP,
} from '../../advice/debugging.ts';
import {
  BAD_DECOMPOSITION,
  BAD_INPUT,
  NUMERICAL_INSTABILITY,
  ABORT_NOTICE,
  MISSING_INPUT,
  NOT_CONVERGED,
  OWN_ERROR,
} from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Fluids and structures',
  emitter: 'application',
  rules: [
    {
      id: 'openfoam.fatal',
      ...OWN_ERROR,
      match: ['FOAM FATAL ERROR ?:?(?: \\(openfoam-[^)]*\\))?(?: (?<key>(?<message>[^[\\s].{0,200})))?'],
      unless: 'MPI_(?:Recv|Send|Bsend|Waitall|Allreduce) (?:cannot|returned|failed)',
      title: 'OpenFOAM stopped itself[[: {message}]]',
      advice: [
        {
          text: 'The lines from "From" on name the function that gave up. Check the mesh, and try the case in serial.',
          command: 'checkMesh -allTopology -allGeometry',
        },
        READ_OWN_MESSAGE,
      ],
      examples: ['[2] --> FOAM FATAL ERROR: (openfoam-2406)\n[2] Different dimensions for (a + b)'],
    },
    {
      id: 'openfoam.bad-dictionary',
      ...BAD_INPUT,
      tier: 'program-error',
      priority: 4,
      match: ['FOAM FATAL IO ERROR ?:?(?: \\(openfoam-[^)]*\\))?(?: (?<key>(?<message>[^[\\s].{0,200})))?'],
      unless: 'IOstream\\W+(?:\\w+\\W+)?check|error in IOstream .IOstream. for operation',
      title: 'OpenFOAM refused an entry in the case files[[: {message}]]',
      explanation:
        'Despite the words "IO ERROR" the disk is fine: a dictionary or field file has a missing, misspelt or malformed entry.',
      advice: [
        {
          text: 'Open the file and line named after "file:". Correct the original, not the copy under processor*, and decompose again.',
          command: 'decomposePar -force',
        },
        {
          text: 'Check that the case was written for this OpenFOAM: keywords differ between releases, and between openfoam.com and openfoam.org.',
        },
      ],
      examples: [
        '[0] --> FOAM FATAL IO ERROR:\n[0] keyword pFinal is undefined in dictionary "system/fvSolution/solvers"',
      ],
    },
    {
      id: 'openfoam.missing-file',
      ...MISSING_INPUT,
      match: ['[Cc]annot find file "?(?<path>[^" ]+)', 'cannot open case directory "(?<path>[^"]+)"'],
      near: 'FOAM',
      title: 'OpenFOAM could not find {path}',
      advice: [
        {
          text: 'Check that the mesh was made and that the start time holds every field that the solver needs (copy 0.orig to 0). Then decompose again.',
          command: 'decomposePar -force',
        },
        CHECK_INPUT_PATH,
      ],
      examples: ['[1] --> FOAM FATAL ERROR:\n[1] cannot find file "/scratch/duct/processor1/0/nut"'],
    },
    {
      id: 'openfoam.decomposition',
      ...BAD_DECOMPOSITION,
      match: [
        'specifies \\d+ processors but job was started with \\d+',
        'number of processor directories = \\d+ is not equal to the number of processors',
        'attempt to run parallel on 1 processor',
        'Trying to use the dummy Pstream library',
      ],
      title: 'The OpenFOAM case is not decomposed for the ranks that started',
      advice: [
        {
          text: 'Set numberOfSubdomains in system/decomposeParDict to the number of ranks, and decompose again.',
          command: 'decomposePar -force',
        },
        CHECK_LINKED_MPI,
      ],
      examples: ['"system/decomposeParDict" specifies 16 processors but job was started with 32 processors.'],
    },
    {
      id: 'openfoam.floating-point-trap',
      ...NUMERICAL_INSTABILITY,
      cause: 'app.crash',
      tier: 'program-error',
      priority: -3,
      match: ['Foam::sigFpe::sigHandler'],
      title: 'OpenFOAM trapped a division by zero or an overflow in {who}',
      advice: [
        {
          text: 'Look at the last steps. If the Courant number or the residuals climbed, lower deltaT or the relaxation factors and run checkMesh.',
        },
        {
          text: 'If it failed in the first step, look for a zero in the initial or boundary values of k, epsilon, omega, p or T. The frames below sigHandler name the model.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['[4] #1  Foam::sigFpe::sigHandler(int) at ??:?'],
    },
    {
      id: 'openfoam.crash',
      role: 'origin',
      cause: 'app.crash',
      tier: 'crash',
      priority: 2,
      fatal: true,
      match: ['Foam::sigSegv::sigHandler'],
      confidence: 'certain',
      title: 'OpenFOAM crashed with a segmentation fault in {who}',
      explanation: 'The solver touched memory that it does not own. The frames below sigHandler show where.',
      advice: [
        {
          text: 'Run checkMesh, and rebuild any libraries of your own with wclean and wmake for the OpenFOAM that the job loads.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['[4] #1  Foam::sigSegv::sigHandler(int) at ??:?'],
    },
    {
      id: 'openfoam.exiting',
      ...ABORT_NOTICE,
      match: ['FOAM (?:parallel run )?(?:exiting|aborting)'],
      tier: 'wrapper',
      priority: 1,
      title: 'OpenFOAM aborted after an error that it reported earlier',
      examples: ['[0] FOAM parallel run exiting'],
    },
    {
      id: 'openfoam.routine',
      role: 'harmless',
      match: [
        '[Ff]loating point exception trapping',
        'time step continuity errors',
        'FOAM Warning',
        'Checking faces in error',
      ],
      title: 'OpenFOAM printed its usual start-up settings or a non-fatal warning',
      explanation:
        'These lines appear in healthy runs: the trap is only being switched on, and continuity errors are a measure of accuracy.',
      examples: ['trapFpe: Floating point exception trapping enabled (FOAM_SIGFPE).'],
    },
    {
      id: 'cfd.blow-up',
      ...NUMERICAL_INSTABILITY,
      match: [
        '(?<message>SU2 has diverged)',
        '(?<message>FGMRES orthogonalization failed, linear solver diverged)',
        '(?<message>Negative initial temperature T0)',
        'FOAM FATAL ERROR.{0,30} (?<key>(?<message>Maximum number of iterations exceeded))',
        '(?:ERROR(?:\\(\\d+\\))?|STOP): (?<message>Numerical Instability)',
        '(?<message>Numerical Error: System diverged)',
        'Error at (?:host|Node \\d+): (?<message>floating point exception)',
        '(?<message>NaN found during time integration)',
        '(?<message>CFL, Ctarg!)',
        '(?<message>Unreasonable (?:res0Norm|CFL))',
        'Error.{0,40} (?<message>negative volume in (?:solid )?element|out-of-range (?:velocities|forces))',
        '(?<message>The ANSYS CFX solver.{0,60}Floating point exception: Overflow)',
      ],
      title: 'The solution diverged: {message}',
      advice: [
        {
          text: 'Plot the residuals and the Courant number of the last steps, and check the quality of the mesh and the boundary conditions where the values first grow.',
        },
        SHORTEN_TIME_STEP,
      ],
      examples: [
        'SU2 has diverged (NaN detected).',
        'ERROR(374): Numerical Instability - FDS stopped (CHID: atrium)',
      ],
    },
    {
      id: 'fem.not-converged',
      ...NOT_CONVERGED,
      match: [
        'Solve failed and timestep already at (?:or below )?dtmin',
        'Iterative method reported convergence failure in step',
        '(?i)too many attempts made for this increment',
        '\\*ERROR: (?:increment size smaller than minimum|too many cutbacks)',
        'Newton solver did not converge',
        'Nonlinear solve failed to converge after \\d+ nonlinear iterations',
        'Solver failed to converge after cutting timestep',
      ],
      title: 'The solver did not converge',
      advice: [
        {
          text: 'Print the residuals of each iteration. Check boundary conditions, material values and scaling, then try a small mesh with a direct solver to tell a bad model from a weak preconditioner.',
        },
      ],
      examples: ['Solve failed and timestep already at or below dtmin, cannot continue!'],
    },
    {
      id: 'engineering.error',
      ...OWN_ERROR,
      match: [
        'Error in "[^"]{1,200}": -+ (?<key>%{message})$%{gap}Error Exit',
        'ERROR[ *]+(?<key>(?<message>(?:The following error occurred|[^\\s*]+\\.i:\\d).{0,160}))',
        'An error occurred in line <\\d+> of file <(?<message>[^>]{1,200})>',
        'ERROR:: (?<message>\\w+: .{1,160})',
        '(?<message>MFEM abort: .{0,160})',
        'Verification failed: (?<message>\\(.{1,160}\\) is false)',
        'Fatal : Level \\d assertion violation(?: %{message})?',
        'Error: (?<message>Unable to .{1,160})[ *]+Reason:',
        'ERROR(?:\\(\\d+\\))?: (?<message>.{1,160}\\(CHID: [^)]*\\))',
        '\\bEXIT: %{message}$%{gap}(?:an error occured: dying|call exitt: dying)',
        '\\*ERROR (?:in|reading) %{message}',
        '(?<message>\\S+:\\d+): Fatal error\\. %{gap}Call stack:',
      ],
      title: 'The solver stopped itself[[: {message}]]',
      examples: [
        'Error in "void CConfig::SetPostprocessing()":\n------------\nMarker inlet is not in the mesh.\n-------- Error Exit --------',
        'ERROR:: LoadMesh: Requested mesh > duct < in partitions does not exist!',
        'An error occurred in line <88> of file <source/grid.cc> in function',
      ],
    },
    {
      id: 'engineering.gave-up',
      ...ABORT_NOTICE,
      match: [
        '-- Error Exit --',
        'an error occured: dying',
        'Abaqus/Analysis exited with error',
        'The fl process could not be started',
        'An error has occurred in cfx5solve',
        'MFEM_ABORT',
      ],
      title: 'The solver aborted after an error that it reported earlier',
      examples: ['Abaqus/Analysis exited with errors'],
    },
    {
      id: 'licence.unavailable',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: -3,
      fatal: false,
      confidence: 'likely',
      blame: 'nobody',
      match: [
        'Licensed number of users already reached',
        '(?i)Cannot connect to license server system',
        '(?i)\\blicen[cs]e checkout failed',
        '(?i)FLEX(?:lm|net Licensing) error ?: ?-\\d+',
        'ANSYS LICENSE MANAGER ERROR',
        'License Manager Error -\\d+',
        '(?i)Failed to (?:check ?out|obtain|acquire) (?:an? )?(?:\\S+ )?licen[cs]e',
      ],
      unless: '(?i)warning',
      title: 'The program could not get a licence',
      explanation: 'All licences were in use, or the compute node could not reach the licence server.',
      advice: [
        {
          text: 'From inside a job, ask the server what is free. If all are taken, run on fewer cores, or let the scheduler wait for one (--licenses in Slurm).',
          command: 'lmutil lmstat -a -c {server}',
        },
        {
          who: 'admin',
          text: 'Check that compute nodes can reach both the port of the licence server and that of its vendor daemon.',
        },
      ],
      examples: ['FlexNet Licensing error:-4,132'],
    },
  ],
} satisfies RulePack;
