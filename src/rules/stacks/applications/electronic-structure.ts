import { CHECK_INPUT_PATH, CHECK_QUOTA, TRY_SMALL_RUN } from '../../advice/debugging.ts';
import {
  BAD_DECOMPOSITION,
  BAD_INPUT,
  ABORT_NOTICE,
  MISSING_INPUT,
  NOT_CONVERGED,
  OWN_ERROR,
} from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Electronic structure',
  emitter: 'application',
  rules: [
    {
      id: 'psi4.scratch-write-failed',
      role: 'origin',
      cause: 'storage.io',
      tier: 'specific-fault',
      priority: -7,
      match: ['PSIO_ERROR: \\d+ \\(error writing to file'],
      title: 'Psi4 could not write a scratch file',
      explanation: 'Psi4 does not give the reason; a full scratch directory is the usual one.',
      advice: [
        { text: 'Set PSI_SCRATCH to a directory with more free space. The default, /tmp, is often small.' },
        CHECK_QUOTA,
      ],
      replacesCauseAdvice: true,
      examples: ['PSIO_ERROR: 12 (error writing to file)'],
    },
    {
      id: 'espresso.error',
      ...OWN_ERROR,
      match: [
        'Error in routine (?<routine>[\\w:-]+) ?\\( ?-?\\d+\\): ?(?<key>(?<message>[^%\\s].{0,160}))?',
        'from (?<routine>\\w+) : error # ?\\d+ (?<key>%{message})',
      ],
      title: 'Quantum ESPRESSO stopped in {routine}[[: {message}]]',
      advice: [
        {
          text: 'Look the message up under Troubleshooting in the user guide. The file CRASH in the working directory holds it too, with the rank.',
        },
        TRY_SMALL_RUN,
      ],
      examples: [
        ' %%%%%%%%%%%%\n     Error in routine electrons (1):\n     charge is wrong: smearing is needed\n %%%%%%%%%%%%',
      ],
    },
    {
      id: 'espresso.bad-input',
      ...BAD_INPUT,
      match: [
        'Error in routine (?:read_namelists|card_\\w+|read_cards|iosys|\\w+_readin) ?\\( ?\\d+\\): (?<key>%{message})',
      ],
      title: 'Quantum ESPRESSO refused its input: {message}',
      advice: [
        ...BAD_INPUT.advice,
        {
          text: 'Name the input with -in rather than with <, which some launchers do not pass on. Each namelist must end with a / on a line of its own.',
        },
      ],
      examples: [
        '     Error in routine  read_namelists (1):\n      bad line in namelist &system: "  ecutwf = 40"',
      ],
    },
    {
      id: 'dft.too-many-ranks',
      ...BAD_DECOMPOSITION,
      match: [
        'Error in routine .{1,60} (?<key>(?:some (?:nodes|processors) have no (?:k-points|planes|G-vectors)|there are processes with no planes|invalid number of pools|No plane waves found: running on too many processors|more bands than PWs))',
        'M_divide: can not subdivide',
        'You have too many processors for the system size',
        'Sparse pattern is oversubscribed with nodes',
        'Number of processes \\(\\d+\\) in parallel calculation exceeds number of pairs',
      ],
      title: 'The calculation cannot be divided among this many ranks',
      advice: [
        {
          text: 'Use fewer ranks, or a number that the parallel settings divide: -nk in Quantum ESPRESSO (no more pools than k-points), KPAR and NCORE in VASP.',
        },
      ],
      examples: [
        '     Error in routine divide_et_impera (1):\n     some nodes have no k-points',
        ' M_divide: can not subdivide           50 nodes by           4',
      ],
    },
    {
      id: 'vasp.error',
      ...OWN_ERROR,
      match: [
        'EEEEEEE R R R R OOOOOOO R R ### ### ### (?:\\| )+(?<key>(?<message>[^|]{1,100}))',
        '\\| internal error in: \\S+ at line: \\d+ (?:\\| )+(?<key>(?<message>[^|]{1,100}))',
        'VERY BAD NEWS! (?<message>internal error in subroutine.{1,120})',
        '(?<message>ERROR FEX(?:CF|CP): supplied [Ee]xchange-correl?\\w+ table)',
      ],
      unless: 'subroutine IBZKPT',
      title: 'VASP stopped itself: {message}',
      examples: [
        '|     EEEEEEE  R     R  R     R  OOOOOOO  R     R     ###     ###     ###     |\n|       |\n|     The number of species in POSCAR and POTCAR differs.      |',
      ],
    },
    {
      id: 'vasp.gave-up',
      ...ABORT_NOTICE,
      tier: 'program-error',
      priority: -4,
      confidence: 'certain',
      match: ['I REFUSE TO CONTINUE WITH THIS SICK JOB'],
      title: 'VASP refused to go on',
      examples: ['|       ---->  I REFUSE TO CONTINUE WITH THIS SICK JOB ... BYE!!! <----       |'],
    },
    {
      id: 'vasp.relaxation-failed',
      ...NOT_CONVERGED,
      match: ['ZBRENT: fatal (?:error|internal)'],
      title: 'VASP could not find the next step of the relaxation',
      advice: [
        {
          text: 'The structure is often close to its minimum, where noise in the forces misleads the search. Copy CONTCAR to POSCAR, lower EDIFF to 1E-6 and go on with IBRION = 1.',
        },
      ],
      examples: [' ZBRENT: fatal error in bracketing'],
    },
    {
      id: 'dft.diagonalisation-failed',
      ...NOT_CONVERGED,
      match: [
        '(?<message>(?:Error )?EDD(?:DAV|IAG): Call to (?:routine )?\\w+ failed)',
        '(?<message>(?:sca)?LAPACK:? [Rr]outine [A-Z ]{5,20} failed)',
        '(?<message>ERROR in subspace rotation \\w+)',
        'Error in routine .{1,40} (?<key>(?<message>S matrix not positive definite|problems computing cholesky|too many bands are not converged|eigenvectors failed to converge))',
        '(?<message>Cholesky decompos\\w+ failed)',
      ],
      title: 'A matrix could not be factorised or diagonalised: {message}',
      explanation:
        'The wave functions or basis functions are no longer independent of each other. Atoms that lie too close and a stale restart file are the usual reasons.',
      advice: [
        {
          text: 'Check the shortest distances in the structure, and start without the old wave functions (WAVECAR, the .save folder, the .wfn file).',
        },
        {
          text: "Try another solver or fewer ranks: ALGO = All in VASP, diagonalization = 'cg' or -nd 1 in Quantum ESPRESSO, a smaller EPS_DEFAULT in CP2K.",
        },
      ],
      examples: [
        ' Error EDDDAV: Call to ZHEGV failed. Returncode =   7 1   8',
        '     Error in routine cdiaghg (41):\n     S matrix not positive definite',
      ],
    },
    {
      id: 'dft.scf-not-converged',
      ...NOT_CONVERGED,
      match: [
        'convergence NOT achieved after \\d+ iterations: stopping',
        'Convergence failure -- run terminated',
        'SCF run NOT converged\\. To continue the calculation',
        'SCF_NOT_CONV: SCF did not converge in maximum number of steps \\(required\\)',
        'This wavefunction IS NOT (?:FULLY )?CONVERGED',
        'SCF failed to converge$',
        'Could not converge SCF iterations in \\d+ iterations',
      ],
      title: 'The electronic structure did not converge',
      advice: [
        {
          text: 'Check the geometry, charge and spin first. Then mix more gently, add smearing for a metal, or start from the result of a cheaper calculation.',
        },
        { text: 'Allow more iterations only if the error was still falling steadily at the end.' },
      ],
      examples: ['     convergence NOT achieved after 100 iterations: stopping'],
    },
    {
      id: 'dft.missing-input',
      ...MISSING_INPUT,
      match: [
        'Error in routine \\w+ ?\\( ?\\d+\\): (?<key>file %{path} not found)',
        'No INCAR found, STOPPING',
        'The specified OLD file <%{path}> cannot be opened',
        'Pseudopotential file not found',
      ],
      title: 'The calculation could not find [[{path}, ]]one of its input files',
      advice: [
        CHECK_INPUT_PATH,
        {
          text: 'Check the directory that the input gives for pseudopotentials and basis sets, such as pseudo_dir or CP2K_DATA_DIR.',
        },
      ],
      examples: ['     Error in routine readpp (1):\n     file ./pseudo/Si.pbe.UPF not found'],
    },
    {
      id: 'cp2k.abort',
      ...OWN_ERROR,
      match: [
        '\\[ABORT\\](?:[ *]+\\\\?___/)?(?:[ *]+(?<message>[^*|\\s][^*]{1,100}))?',
        '(?<message>[\\w/]+\\.F:\\d+)[ *]+=+ Routine Calling Stack',
        'CP2K\\| (?<message>(?:condition FAILED|Abnormal program termination).{0,100})',
      ],
      title: 'CP2K stopped itself[[: {message}]]',
      advice: [
        {
          text: 'Read the text in the abort box and the routine stack below it. If the box says only "CPASSERT failed", open the source line at its lower right.',
        },
        { text: 'Check the input without running it.', command: 'cp2k.psmp --check {input}' },
      ],
      examples: [
        ' * [ABORT]                     *\n *  \\___/      CPASSERT failed      *',
        ' * / \\              qs_environment.F:702 *\n ********\n ===== Routine Calling Stack =====',
      ],
    },
    {
      id: 'gaussian.error',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: -4,
      marks: 'abort',
      match: [
        'Error termination via Lnk1e in \\S*?(?<link>l\\d+)\\.exe',
        'Error termination request processed by link (?<link>\\d+)',
      ],
      // Gaussian ends itself with a deliberate segmentation fault.
      explains: ['app.crash'],
      title: 'Gaussian stopped in link {link}',
      advice: [
        {
          text: 'Read the few lines before this one. Links 1 and 101 read the input, 301 the basis and spin, 502 is the SCF, and 103 and 9999 are the optimisation. A segmentation fault afterwards is only how Gaussian exits.',
        },
      ],
      examples: [' Error termination via Lnk1e in /opt/g16/l301.exe at Mon May  6 10:00:00 2024.'],
    },
    {
      id: 'chemistry.scratch-full',
      role: 'origin',
      cause: 'storage.full',
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      match: [
        'Erroneous write\\. Write -?\\d+ instead of',
        'Write error in iow_direct_write',
        'Error in routine davcio ?\\( ?\\d+\\): (?<key>error (?:while )?writing)',
      ],
      title: 'The calculation could not write its scratch file',
      explanation:
        'A write to a large temporary file came up short. Nearly always the scratch disk or a quota is full.',
      advice: [
        {
          text: 'Point the scratch directory (GAUSS_SCRDIR, or outdir in Quantum ESPRESSO) at a larger file system, and clear out what earlier jobs left there.',
        },
        CHECK_QUOTA,
      ],
      examples: ['Erroneous write. Write -1 instead of 4096.'],
    },
    {
      id: 'chemistry.memory-setting',
      ...BAD_INPUT,
      match: [
        'Out-of-memory error in routine',
        'Please increase MaxCore',
        'MEMORY REQUEST EXCEEDS AVAILABLE MEMORY',
        'MA error: MA_(?:alloc|push)\\w*: .{0,60}not enough space',
        'insufficient memory available - require',
      ],
      title: 'The input allows the program too little memory',
      explanation:
        "The program keeps within a memory budget given in its input, and this step needs more. The node's memory did not run out.",
      advice: [
        {
          text: "Raise the budget: %mem in Gaussian, %maxcore in ORCA, memory in NWChem and Molpro, MWORDS in GAMESS. Except in Gaussian it counts for each rank. Keep the total under 80% of the job's memory.",
        },
      ],
      examples: [' Out-of-memory error in routine RdGeom-1 (IEnd=  9000000 MxCore=  6000000)'],
    },
    {
      id: 'chemistry.error',
      ...OWN_ERROR,
      match: [
        '--- !(?:ERROR|BUG) src_file: \\S+ src_line: \\d+ (?:mpi_rank: %{rank} )?message: \\| (?<key>%{message})',
        'QMCPACK ERROR %{message}',
        'Fatal Error\\. Aborting at %{message}',
        'Q-Chem fatal error occurred in module .{1,120}?: %{message}',
        'PROGRAM STOPS IN SUBROUTINE %{message}',
        '\\[ERROR\\] STOP signal received while in %{message}',
        'UNRECOGNIZED OR DUPLICATED KEYWORD\\(S\\) IN SIMPLE INPUT LINE(?: %{message})?',
      ],
      title: 'The calculation stopped itself[[: {message}]]',
      examples: [
        '--- !ERROR\nsrc_file: m_chkinp.F90\nsrc_line: 3901\nmpi_rank: 0\nmessage: |\n    Checking consistency of input data gave 1 inconsistency.',
      ],
    },
    {
      id: 'chemistry.gave-up',
      ...ABORT_NOTICE,
      match: [
        'ORCA finished by error termination in',
        '\\.\\.\\.\\. aborting the run',
        'EXECUTION OF GAMESS TERMINATED -ABNORMALLY-',
        'ddikick\\.x: Execution terminated due to error',
        'Stopping Program from Node: %{rank}',
        'For further details see manual section:',
        'There is an error in the input file',
        'abinit_abort: decision taken to exit',
        'leave_new ?: decision taken to exit',
        'GLOBAL ERROR fehler on processor %{rank}',
        '\\b(?:dscf|ridft|grad|escf) ended abnormally',
      ],
      title: 'The calculation aborted after an error that it reported earlier',
      examples: ['ORCA finished by error termination in SCF', 'Stopping Program from Node:    4'],
    },
  ],
} satisfies RulePack;
