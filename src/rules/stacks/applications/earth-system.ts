import { READ_OWN_MESSAGE } from '../../advice/debugging.ts';
import {
  BAD_DECOMPOSITION,
  NUMERICAL_INSTABILITY,
  ABORT_NOTICE,
  MISSING_INPUT,
  OWN_ERROR,
} from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Climate, weather and ocean models',
  emitter: 'application',
  rules: [
    {
      id: 'cesm.abort',
      ...OWN_ERROR,
      match: [
        'ENDRUN: ?(?:ERROR:? )?%{message}',
        '\\(shr_sys_abort\\) ERROR: %{message}',
        '\\(abort_ice\\) error = ?%{message}',
        'abort_ice: %{message}',
        'POP aborting\\.\\.\\. %{message}',
        'ERROR: %{message}$%{gap}shr_abort_(?:mod|backtrace)',
      ],
      title: 'A CESM or E3SM component stopped the run: {message}',
      advice: [
        {
          text: "Each component keeps its own log in the run directory. Read the end of the newest, and the first error in the coupled model's log.",
          command: 'tail -n 30 $(ls -t *.log.* | head -4)',
        },
        {
          text: 'To get a source line, rebuild with checks and run again.',
          command: './xmlchange DEBUG=TRUE && ./case.build --clean-all && ./case.build',
        },
      ],
      examples: [
        ' 212:  ENDRUN: urban net longwave radiation balance error',
        ' (shr_sys_abort) ERROR: domain fractions do not agree',
      ],
    },
    {
      id: 'cime.run-failed',
      role: 'knock-on',
      cause: 'app.error',
      match: [
        'ERROR: RUN FAIL: Command',
        'ERROR: Model did not complete',
        '\\(shr_sys_abort\\) WARNING: calling shr_mpi_abort',
        'payu: Model exited with error code',
      ],
      title: 'The model run failed',
      explanation:
        'This reports only that the model did not finish. The reason is in the log file of the model, in its run directory.',
      examples: ["ERROR: RUN FAIL: Command 'srun -n 512 e3sm.exe' failed"],
    },
    {
      id: 'earth-system.blow-up',
      ...NUMERICAL_INSTABILITY,
      match: [
        '(?<message>Blowing-up: Saving latest model state)',
        '(?<message>Abnormal termination: BLOWUP)',
        '(?<message>MAIN: Abnormal termination: BLOW)',
        'stp_?ctl ?: (?<message>(?:\\|ssh\\||the (?:zonal )?(?:velocity|speed)|NEGATIVE sea surface).{0,120})',
        '(?<message>MON_SOLUTION: STOPPING CALCULATION)',
        '(?<message>SOLUTION IS HEADING OUT OF BOUNDS)',
        'FATAL from PE \\d+: (?<message>.{0,80}(?:NaN in input field|NaN detected|extreme (?:surface|sfc_state) values|saturation vapor pressure table overflow|Ocean velocity has been truncated too many times).{0,80})',
        '(?<message>Bad departure points)',
        '(?<message>negative (?:layer )?thickness\\.? .{0,60}timestep or remap time too large)',
        '(?<message>NaN (?:found in field|produced in physics_state|detected in [\'"]?\\w+[\'"]? field).{0,80})',
        '(?<message>NaNs in error term in BiCGstab)',
        '(?<message>Model becomes unstable)',
        '(?<message>CFL condition likely violated)',
      ],
      title: 'The model became unstable: {message}',
      examples: [
        ' Blowing-up: Saving latest model state into  RESTART file',
        'FATAL from PE    41: NaN in input field of reproducing_sum(_2d).',
        ' stp_ctl: |ssh| > 20 m  or  |U| > 10 m/s',
      ],
    },
    {
      id: 'earth-system.layout',
      ...BAD_DECOMPOSITION,
      match: [
        'MPP_DEFINE_DOMAINS\\w*(?:\\(\\w+\\.inc\\))?: .{0,80}(?:pelist|layout|not enough|must be positive)',
        'MOM_domains_init: The product of the two components of layout',
        'must be equal to the number of parallel (?:processes|nodes)',
        'illegal domain decomposition',
        'EEBOOT_MINIMAL: No\\. of procs= ?\\d+ not equal to nPx\\*nPy',
        'No\\. of processes not equal to nPx\\*nPy',
        'The number of MPI processes.{0,12} exceeds the number of meshes',
        'Could not open block decomposition file',
        'petListBounds.{0,80}(?:exceed|must be between)',
      ],
      title: "The number of ranks does not fit the model's layout",
      examples: [
        '*** ERROR *** EEBOOT_MINIMAL: No. of procs=     6 not equal to nPx*nPy=     4',
        'ERROR: Could not open block decomposition file for 96 blocks.',
      ],
    },
    {
      id: 'earth-system.missing-input',
      ...MISSING_INPUT,
      match: [
        '(?:GETFIL|getfil)\\W{1,3}(?:FAILED|failed) to get(?: file from full path:)? %{path}',
        'iom_open ~+ File %{path} not found',
        'unable to open input NetCDF file: %{path}',
        'MDS_READ_FIELD: Files DO not exist',
        'HEMCO ERROR: (?:Cannot find file|REQUIRED FILE NOT FOUND)',
        "Could not open input file '%{path}' to read mesh fields",
      ],
      title: 'The model could not find [[{path}, ]]one of its input files',
      examples: [
        ' (GETFIL): FAILED to get /data/inputdata/lnd/surfdata.nc',
        "ERROR: Could not open input file 'x1.init.nc' to read mesh fields",
      ],
    },
    {
      id: 'fms.fatal',
      ...OWN_ERROR,
      match: ['FATAL from PE %{rank}: %{message}'],
      title: '{who} stopped the model: {message}',
      examples: ['FATAL from PE    17: diag_manager_mod::register_diag_field: too many fields'],
    },
    {
      id: 'mapl.failed',
      ...OWN_ERROR,
      match: ['pe=0{0,5}%{rank} FAIL at line=\\d+ \\S+ <(?<message>[^>]{0,160})'],
      unless: '<status= ?-?\\d+>',
      title: '{who} failed a check in MAPL[[: {message}]]',
      advice: [
        { text: 'Read the first FAIL line of a rank. Those after it only hand the error up to the callers.' },
        {
          text: 'If it names ExtData, set CAP.EXTDATA to DEBUG in logging.yml, to learn which input file or date is wanting.',
        },
      ],
      examples: ['pe=00012 FAIL at line=02811    ExtDataGridCompMod.F90    <no data for the requested time>'],
      counterExamples: ['pe=00012 FAIL at line=00140    MAPL_Cap.F90    <status=1>'],
    },
    {
      id: 'esmf.error',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: -4,
      fatal: false,
      confidence: 'likely',
      match: ['ERROR PET0{0,5}%{rank} %{message}'],
      title: '{who} logged an ESMF error: {message}',
      advice: [
        {
          text: 'Read the first ERROR line of each log. Later ones only hand the error up to the callers.',
          command: 'grep -m1 ERROR PET*.ESMF_LogFile | sort -k2 | head',
        },
      ],
      examples: [
        '20240506 101500.120 ERROR            PET014 ESMCI_Mesh.C:210 Invalid argument - element has too few nodes',
      ],
    },
    {
      id: 'earth-system.error',
      ...OWN_ERROR,
      match: [
        'CRITICAL ERROR: %{message}',
        'E R R O R =+ (?<key>(?<message>.{0,80}(?:namelist|not found|must be|incompatible|cannot).{0,80}))',
        '(?:GEOS-Chem|GEOS-CHEM|HEMCO) ERROR(?: \\[\\d+\\])?: %{message}',
        'FINISH (?:called from )?PE: %{rank} %{message}',
        'FATAL ERROR in (?<message>mo_\\w+.{1,160})',
        'ABOR1 CALLED(?: %{message})?',
        '\\? Error message: %{message}',
        'ROMS(?:/TOMS)? - (?<message>(?:Input|Output|Configuration|Partition) error.{0,100})',
        'ERROR ABORT in subroutine %{message}',
        'WAVEWATCH III ERROR IN %{message}',
        '> Error \\[.{1,200}?\\] : In file .{1,200}?line \\d+ -> %{message}',
        '\\(oasis_abort\\) ?(?:ABORT|ERROR):? %{message}',
        'PARALLEL_ABORT: %{message}',
        '\\(PID\\.TID [\\d.]+\\)[ *]+ERROR[ *]+%{message}',
      ],
      title: 'The model stopped itself[[: {message}]]',
      advice: [
        {
          text: "Read the model's own log around this message: ocean.output for NEMO, log.*.err for MPAS, STDERR.* for MITgcm, xios_client_*.err for XIOS.",
        },
        READ_OWN_MESSAGE,
      ],
      examples: [
        ' ===>>> : E R R O R\n         ===========\n misspelled variable in namelist namdom',
        'GEOS-Chem ERROR: Error encountered in "Init_State_Met"!',
        'FINISH called from PE:     3\nmo_grid:read_grid: number of cells does not match',
      ],
    },
    {
      id: 'earth-system.gave-up',
      ...ABORT_NOTICE,
      match: [
        'ABNORMAL END: S/R',
        'E-R-R-O-R : immediate stop',
        'a total of \\d+ errors have been found',
        'FAIL at line=\\d+ \\S+ <status=',
        'MPAS \\w+ Abort',
        'Found Error: \\d+ Line: \\d+ Source:',
        'EXTCDE MPI_ABORT',
      ],
      title: 'The model gave up after an error',
      examples: ['STOP ABNORMAL END: S/R INI_PARMS'],
    },
  ],
} satisfies RulePack;
