import { CHECK_INPUT_PATH, READ_OWN_MESSAGE } from '../../advice/debugging.ts';
import {
  BAD_DECOMPOSITION,
  BAD_INPUT,
  NUMERICAL_INSTABILITY,
  MISSING_INPUT,
  OWN_ERROR,
} from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'WRF and WPS',
  emitter: 'application',
  rules: [
    {
      id: 'wrf.fatal',
      ...OWN_ERROR,
      match: [
        'FATAL CALLED(?: -+ FATAL CALLED)?(?: FROM FILE: \\S+ LINE: \\d+(?: (?:-+ )?(?<key>(?<message>[^-\\s].{0,200})))?| -)',
      ],
      title: 'WRF stopped itself[[: {message}]]',
      advice: [
        {
          text: 'Each rank writes a file of its own, and the reason may be in any of them, a few lines above the banner.',
          command: "grep -B5 -A3 'FATAL CALLED' rsl.error.* | head -40",
        },
        READ_OWN_MESSAGE,
      ],
      examples: [
        '-------------- FATAL CALLED ---------------\nFATAL CALLED FROM FILE:  <stdin>  LINE:     412\nnot enough eta levels to reach p_top',
      ],
    },
    {
      id: 'wrf.missing-input',
      ...MISSING_INPUT,
      match: [
        'program wrf: error opening %{path} for reading',
        '(?i)error opening (?<path>(?:met_em|wrf(?:bdy|input|rst|lowinp|fdda))\\S*)',
        'ERROR OPENING NAMELIST',
        'Open failure for (?<path>\\w+\\.TBL)',
        'ERROR: Could not open (?:file )?(?<path>\\S*(?:/index|\\.TBL|namelist\\.wps))',
        "ERROR: Couldn't open file %{path}",
      ],
      title: 'WRF could not open [[{path}, ]]one of its input files',
      advice: [
        CHECK_INPUT_PATH,
        {
          text: 'Check that the step before (metgrid.exe or real.exe) finished, and that the start date and io_form settings in namelist.input match its files.',
        },
      ],
      examples: ['program wrf: error opening wrfinput_d02 for reading ierr=       -1021'],
    },
    {
      id: 'wrf.bad-namelist',
      ...BAD_INPUT,
      match: [
        '(?<message>ERROR while reading namelist \\w+)',
        '(?<message>input_wrf\\S*: SIZE MISMATCH.{0,120})',
        '(?<message>Mismatch between namelist and .{1,80})',
        '(?<message>Ran out of valid boundary conditions)',
        '(?<message>The mandatory field \\w+ was not found in any input data)',
        'ERROR: (?<message>Data not found: \\d{4}-\\S+)',
      ],
      title: 'The namelist is wrong or does not fit the input files: {message}',
      advice: [
        {
          text: 'Compare the dates, grid sizes and level counts in namelist.input with the input file. In the namelist, look for an option in the wrong group or a missing comma.',
          command: 'ncdump -h wrfinput_d01 | head -20',
        },
      ],
      examples: ['  ------ ERROR while reading namelist physics ------'],
    },
    {
      id: 'wrf.inconsistent-options',
      ...BAD_INPUT,
      // WRF lists each problem, and its banner then only refers to the list.
      match: ['-{2,4} ERROR: %{message}'],
      near: 'Please check and reset these options|namelist (?:settings are wrong|vs input data inconsistencies)',
      title: 'WRF rejected its namelist: {message}',
      examples: [
        '---- ERROR: Could not find matching time in input file wrfinput_d01\nNOTE:       1 namelist vs input data inconsistencies found.',
      ],
      counterExamples: ['---- ERROR: no such tile'],
    },
    {
      id: 'wrf.too-many-ranks',
      ...BAD_DECOMPOSITION,
      match: [
        'Minimum decomposed computational patch size',
        'the domain size is too small for this many processors',
      ],
      title: 'The WRF domain is too small for this many ranks',
      advice: [
        {
          text: 'Use fewer ranks: each needs at least 10 grid points in both directions, so at most (e_we / 10) x (e_sn / 10) for the smallest domain. Avoid prime rank counts, or set nproc_x and nproc_y.',
        },
      ],
      examples: [
        'For domain 1 , the domain size is too small for this many processors, or the decomposition aspect ratio is poor.',
      ],
    },
    {
      id: 'wrf.unstable',
      ...NUMERICAL_INSTABILITY,
      cause: 'app.crash',
      tier: 'program-error',
      priority: -2,
      confidence: 'likely',
      match: ['severe \\(174\\): SIGSEGV', 'Program received signal SIG(?:SEGV|FPE)', 'Caught signal 11\\b'],
      near: 'points exceeded (?:\\w_)?(?:critical_)?cfl|Flerchinger USEd in NEW version',
      title: 'WRF became unstable, and {who} crashed',
      explanation:
        'Just before the crash WRF warned that air moved more than one grid cell in a step. Values then grow until a table look-up runs out of range.',
      advice: [
        {
          text: 'Lower time_step, to between 3 and 6 seconds for each km of grid spacing. Over steep terrain, also set epssm = 0.3 and w_damping = 1.',
        },
        { text: 'Find where and when the warnings begin.', command: 'grep -i cfl rsl.error.* | head' },
      ],
      replacesCauseAdvice: true,
      examples: [
        'd01 2021-06-01_03:12:00  14 points exceeded cfl=2 in domain d01 at time 2021-06-01_03:12:00 hours\nforrtl: severe (174): SIGSEGV, segmentation fault occurred',
      ],
      counterExamples: ['forrtl: severe (174): SIGSEGV, segmentation fault occurred'],
    },
  ],
} satisfies RulePack;
