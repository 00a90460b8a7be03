import {
  BAD_DECOMPOSITION,
  BAD_INPUT,
  NUMERICAL_INSTABILITY,
  ABORT_NOTICE,
  MISSING_INPUT,
  OWN_ERROR,
} from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Molecular dynamics',
  emitter: 'application',
  rules: [
    {
      id: 'lammps.error',
      ...OWN_ERROR,
      match: [
        'ERROR on proc %{rank}: %{message}',
        'ERROR: (?<message>.{1,200}?) \\((?:\\.\\./|src/)[\\w/.-]+\\.(?:cpp|h):\\d+\\)',
        'ERROR: %{message} Last (?:command|input line):',
      ],
      title: 'LAMMPS stopped itself: {message}',
      examples: [
        'ERROR on proc 5: Neighbor list overflow, boost neigh_modify one (src/npair_bin.cpp:248)',
        'ERROR: Cannot change box after restart (../change_box.cpp:61)',
      ],
    },
    {
      id: 'lammps.blow-up',
      ...NUMERICAL_INSTABILITY,
      match: [
        'ERROR(?: on proc %{rank})?: (?<message>Lost atoms|(?:Bond|Angle|Dihedral|Improper|Shake) atoms?[\\d ]* missing|Out of range atoms|Non-numeric (?:atom coords|pressure|box dimensions|positions)|Bad FENE bond|Shake determinant = 0|Too many neighbor bins)',
      ],
      title: 'The LAMMPS simulation became unstable: {message}',
      advice: [
        {
          text: 'Print every step (thermo 1) and watch energy and pressure. If they are huge from the start, atoms overlap or the units are wrong: minimize first, or use delete_atoms overlap.',
        },
        {
          text: 'If they climb later, halve the timestep and check the force field. Rebuild neighbour lists more often with neigh_modify delay 0 every 1 check yes.',
        },
      ],
      examples: [
        'ERROR: Lost atoms: original 32000 current 31874 (src/thermo.cpp:488)',
        'ERROR on proc 7: Bond atoms 402 405 missing on proc 7 at step 1200',
      ],
    },
    {
      id: 'lammps.missing-style',
      ...BAD_INPUT,
      match: [
        "ERROR: (?:Unrecognized|Unknown) (?<message>\\w+ style(?: '?[\\w/]+'?)?)",
        'ERROR: Package (?<message>\\w+) command without \\S+ package',
      ],
      title: 'This LAMMPS does not know the {message}',
      advice: [
        {
          text: 'List the styles and packages in this build. If the one you need is absent, load or build a LAMMPS with its package (cmake -D PKG_NAME=on).',
          command: 'lmp -h',
        },
      ],
      examples: [
        "ERROR: Unrecognized pair style 'reaxff' is part of the REAXFF package which is not enabled in this LAMMPS binary.",
      ],
    },
    {
      id: 'gromacs.fatal',
      ...OWN_ERROR,
      match: [
        '(?:Source (?:code )?file: \\S+ \\(?line:? \\d+\\)?)(?: Function: .{1,300})?(?: MPI rank: %{rank} \\(out of \\d+\\))? (?:Fatal error|Error in user input|Inconsistency in user input|File input/output error|Feature not implemented|Range checking error|Software inconsistency error|Internal error \\(bug\\)|System I/O error|Standard library \\w+ error.{0,20}): (?<key>%{message})',
      ],
      title: 'GROMACS stopped itself: {message}',
      examples: [
        'Program:     gmx mdrun, version 2023.3\nSource file: src/gromacs/mdrun/runner.cpp (line 980)\nMPI rank:    2 (out of 8)\n\nFatal error:\nReplica exchange needs more than one simulation',
      ],
    },
    {
      id: 'gromacs.gave-up',
      ...ABORT_NOTICE,
      match: [
        'For more information and tips for troubleshooting, please check the GROMACS',
        'Halting (?:parallel )?program (?:gmx|mdrun)',
      ],
      title: 'GROMACS aborted after an error that it reported earlier',
      examples: ['Halting parallel program gmx mdrun on rank 2 out of 8'],
    },
    {
      id: 'gromacs.blow-up',
      ...NUMERICAL_INSTABILITY,
      match: [
        '(?<message>Too many LINCS warnings)',
        '(?<message>particles communicated to PME (?:rank|node) \\d+ are more than 2/3 times the cut-off)',
        '(?<message>(?:An atom|One or more atoms|A charge group) moved too far between two domain decomposition steps)',
        '(?<message>bonded interactions could not be calculated because some atoms involved moved further apart)',
        '(?<message>The total potential energy is \\S+ which is (?:not finite|extremely high))',
        'Fatal error: (?<key>[Ss]tep \\d+: (?<message>One or more water molecules can not be settled))',
      ],
      title: 'The GROMACS simulation became unstable: {message}',
      advice: [
        {
          text: 'Minimise further, equilibrate with position restraints and a smaller dt, and check the topology of any new molecule. Do not raise GMX_MAXCONSTRWARN.',
        },
        {
          text: 'Look at the step*.pdb files and at the first LINCS or SETTLE warning in md.log: they name the atoms that moved first.',
        },
      ],
      examples: ['Fatal error:\nToo many LINCS warnings (1000)'],
    },
    {
      id: 'gromacs.decomposition',
      ...BAD_DECOMPOSITION,
      match: [
        'There is no domain decomposition for \\d+ (?:ranks|nodes)',
        'The number of (?:ranks|nodes) (?:you )?selected \\(\\d+\\) contains a large prime factor',
        'The initial cell size \\(\\S+\\) is smaller than the cell size limit',
        'The size of the domain decomposition grid \\(\\d+\\) does not match',
        'Your choice of (?:number of MPI ranks and amount of resources results in using|\\d+ MPI rank and the use of) \\d+ .{0,200}?(?:inefficient|-ntomp)%{gap}For more information and tips',
        'Setting the number of thread-MPI (?:ranks|threads) is only supported with thread-MPI',
      ],
      title: 'GROMACS cannot divide this system among these ranks',
      advice: [
        {
          text: 'Use fewer ranks (-ntmpi without mpirun), a number with small factors, and more OpenMP threads for each (-ntomp). The domain decomposition section of md.log gives the smallest cell allowed.',
        },
      ],
      examples: ['There is no domain decomposition for 96 ranks that is compatible with the given box'],
    },
    {
      id: 'namd.fatal',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: 3,
      match: ['Reason: FATAL ERROR: %{message}'],
      title: 'NAMD stopped itself: {message}',
      examples: ["Reason: FATAL ERROR: DIDN'T FIND vdW PARAMETER FOR ATOM TYPE CG2R61"],
    },
    {
      id: 'md.blow-up',
      ...NUMERICAL_INSTABILITY,
      match: [
        'ERROR: (?<message>Atoms moving too fast|Constraint failure in RATTLE algorithm)',
        'FATAL ERROR: (?<message>Periodic cell has become too small|Bad global \\w+ count)',
        '(?<message>Coordinate resetting (?:\\(SHAKE\\) )?cannot be accomplished)',
        '(?<message>Periodic box dimensions have changed too much from their initial values)',
        '(?<message>Particle coordinate is (?:NaN|nan))',
        '(?<message>Particle with unique tag \\d+ (?:is no longer in the simulation box|has NaN))',
      ],
      title: 'The molecular system became unstable: {message}',
      advice: [
        {
          text: 'Look at the last frame around the atoms that the message names, for overlaps or a box of the wrong size. Minimise for longer, and heat up slowly with a 1 fs step.',
        },
        {
          text: 'If only the box shrank or grew under constant pressure, restart from the last restart file: the program then sets up its cells afresh.',
        },
      ],
      examples: ['ERROR: Atoms moving too fast; simulation has become unstable (3 atoms on patch 41 pe 12).'],
    },
    {
      id: 'md.missing-input',
      ...MISSING_INPUT,
      match: [
        'ERROR(?: on proc %{rank})?: Cannot open (?:input script|(?:\\S+ ){0,2}(?:potential|restart|data) file) %{path}',
        'ERROR on proc %{rank}: Cannot open file %{path}',
        "File '%{path}' does not exist or is not accessible",
        'FATAL ERROR: (?:Unable to (?:open|access) (?:\\w+ ){1,3}file|UNABLE TO OPEN \\S+ (?:\\w+ )?FILE)',
        'Unit \\d+ Error on OPEN: %{path}',
      ],
      title: 'The program could not open [[{path}, ]]one of its files',
      examples: [
        'ERROR on proc 0: Cannot open input script in.melt: No such file or directory (src/lammps.cpp:542)',
        '  Unit    8 Error on OPEN: system.prmtop',
      ],
    },
    {
      id: 'md.rank-count',
      ...BAD_DECOMPOSITION,
      match: [
        'Specified processors != physical processors',
        'ERROR: Processor partitions do not match number of allocated processors',
        'ERROR: Bad grid of processors',
        'MPI version of PMEMD must be used with 2 or more processors',
        'Must have more residues than processors',
        'setup_groups: MPI size is not a multiple of -ng',
        'is not a multiple of the number of simulations',
      ],
      title: 'The number of ranks does not fit the layout that the input asks for',
      examples: [
        'ERROR: Processor partitions do not match number of allocated processors (src/lammps.cpp:451)',
      ],
    },
    {
      id: 'relion.error',
      ...OWN_ERROR,
      match: [
        'in: \\S+\\.(?:cpp|h),? line \\d+ ERROR: (?<key>%{message})',
        'ERROR: %{message} File: \\S+\\.cpp line: \\d+',
      ],
      unless: 'A GPU-function failed to execute',
      title: 'RELION stopped itself: {message}',
      examples: [
        'in: /opt/relion/src/ml_optimiser.cpp, line 1760\nERROR: \nERROR: the reference and the images differ in size',
      ],
    },
    {
      id: 'md.gave-up',
      ...ABORT_NOTICE,
      match: [
        'PMEMD Terminated Abnormally',
        'SANDER BOMB in subroutine',
        'ABNORMAL TERMINATION MOST SEVERE WARNING',
        'DL_POLY\\S* terminated due to error',
        'FATAL ERROR: Exiting prematurely; see error messages above',
      ],
      title: 'The simulation aborted after an error that it reported earlier',
      examples: ['STOP PMEMD Terminated Abnormally!'],
    },
  ],
} satisfies RulePack;
