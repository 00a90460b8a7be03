import {
  CHECK_ADDRESS_LIMIT,
  CHECK_INPUT_PATH,
  CHECK_QUOTA,
  GFORTRAN_CHECKS,
  RESOLVE_BACKTRACE,
  TRY_SMALL_RUN,
} from '../../advice/debugging.ts';
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Fortran runtimes',
  emitter: 'runtime',
  rules: [
    {
      id: 'fortran.missing-file',
      role: 'origin',
      cause: 'app.error',
      match: [
        'severe \\(29\\): file not found(?:, unit -?\\d+, file %{path})?',
        "Fortran runtime error: Cannot open file '(?<path>[^']*)': No such file",
        "Fortran runtime error: File '(?<path>[^']*)' does not exist",
        'Fortran runtime error: No such file or directory',
        "FIO-F-209/OPEN/(?:%{gap}File name = '?%{path})?",
        '1525-006 The STATUS= specifier in the OPEN statement(?: for unit \\d+ cannot be set to OLD because the file %{path})?',
        "An OPEN specifies STATUS='OLD' but the file does not exist",
      ],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      confidence: 'certain',
      marks: 'missing-input',
      title: '{who} could not find [[{path}, ]]a required file',
      explanation:
        'The program opened a file that is not there, or tried to create one in a directory that is not there.',
      advice: [
        CHECK_INPUT_PATH,
        {
          text: 'If the name is fort.N, the program read unit N without opening it: an earlier OPEN failed or was skipped.',
          when: { path: ['?', '~fort.'] },
        },
      ],
      examples: [
        'forrtl: severe (29): file not found, unit 14, file /scratch/tide/grid.dat',
        "Fortran runtime error: Cannot open file 'in/levels.txt': No such file or directory",
      ],
    },
    {
      id: 'fortran.end-of-file',
      role: 'origin',
      cause: 'app.error',
      match: [
        'severe \\((?:24|36|67|268)\\): (?:end-of-file during read|attempt to access non-existent record|input statement requires too much data|end of record during read)(?:, unit -?\\d+, file %{path})?',
        'Fortran runtime error: (?:End of file|End of record|Non-existing record number|Unformatted file structure has been corrupted)',
        'Fortran runtime error: (?:I/O past end of record|Sequential READ or WRITE not allowed after EOF|Read past ENDFILE)',
        '(?:\\bFIO|PGFIO)-F-(?:217|219)/',
        'A READ operation tried to read past the end-of-file',
        '1525-001 The READ statement',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      confidence: 'certain',
      marks: 'missing-input',
      title: '{who} read past the end of an input file[[, {path}]]',
      explanation:
        'The file is empty, cut short or in another layout than the program expects. A namelist group that is missing gives the same error.',
      advice: [
        {
          text: "Check the file's size and its last lines. A restart file is cut short when the job that wrote it was killed.",
          command: 'ls -l {path}; tail -n 3 {path}',
        },
        {
          text: 'If the program reads standard input, note that only rank 0 receives it: name the input file on the command line instead.',
        },
        {
          text: 'For a binary file, check that the writer used the same byte order, precision and grid size.',
        },
      ],
      examples: [
        'forrtl: severe (24): end-of-file during read, unit 10, file /scratch/tide/restart.bin',
        "At line 88 of file setup.f90 (unit = 10, file = 'restart.bin')\nFortran runtime error: End of file",
      ],
    },
    {
      id: 'fortran.bad-input',
      role: 'origin',
      cause: 'app.error',
      match: [
        'forrtl: severe \\((?:17|18|19|59|64)\\): (?<message>[^,]{1,80})(?:, unit -?\\d+, file %{path})?',
        'Fortran runtime error: (?<message>Bad (?:integer|real|logical|complex|value|data|repeat|qualifier).{1,120})',
        'Fortran runtime error: (?<message>Cannot match namelist object.{1,80})',
        '(?:\\bFIO|PGFIO)-F-(?:225|228|231|239)/[^/]+/[^/]+/%{message}',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      confidence: 'certain',
      title: '{who} could not make sense of its input: {message}',
      explanation:
        'A READ statement met text of the wrong kind, such as a word where a number belongs, or a namelist variable that this version does not know.',
      advice: [
        {
          text: 'Check the input file[[ {path}]] for misspelt names, missing quotes or commas, decimal points in integers, and fields printed as asterisks or NaN.',
        },
        {
          text: 'Compare it with an example from the same version of the program. If it was edited on Windows, convert its line ends.',
          command: 'dos2unix {path}',
        },
      ],
      examples: [
        'forrtl: severe (19): invalid reference to variable in NAMELIST input, unit 7, file /scratch/tide/run.nml, line 4, position 9',
        'Fortran runtime error: Bad real number in item 3 of list input',
      ],
    },
    {
      id: 'fortran.write-failed',
      role: 'origin',
      cause: 'storage.io',
      match: ['severe \\((?:38|39)\\): error during (?:write|read)(?:, unit -?\\d+, file %{path})?'],
      tier: 'program-error',
      priority: 4,
      fatal: true,
      title: '{who} could not write or read [[{path}, ]]an open file',
      explanation:
        'The operating system refused the transfer. A full disk or quota is the commonest reason, then a file-system fault.',
      unproved: 'The Fortran runtime does not always pass on the reason.',
      advice: [CHECK_QUOTA, { text: 'Check that no other job or rank writes or deletes the same file.' }],
      examples: ['forrtl: severe (38): error during write, unit 31, file /scratch/tide/out/eta.0042'],
    },
    {
      id: 'fortran.allocation-failed',
      role: 'origin',
      cause: 'memory.host',
      match: [
        'severe \\(41\\): insufficient virtual memory',
        'severe \\(179\\): Cannot allocate array',
        'Error allocating %{bytes:int} bytes',
        'Allocation would exceed memory limit',
        'Operating system error: Cannot allocate memory',
        'ALLOCATE: %{bytes:int} bytes requested; not enough memory',
        'The program was unable to request more memory space',
        '1525-108 Error encountered while attempting to allocate',
        'Fortran runtime error: (?:Memory allocation failed|Integer overflow when calculating the amount of memory)',
      ],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      title: '{who} could not allocate [[{bytes|size} of ]]memory for an array',
      explanation:
        'The system refused an ALLOCATE statement or a temporary array. The node or a limit has no more room, or the size was worked out from a wrong value.',
      advice: [...FEWER_RANKS_PER_NODE, CHECK_ADDRESS_LIMIT],
      examples: [
        'forrtl: severe (41): insufficient virtual memory',
        "In file 'mesh.f90', around line 71: Error allocating 6400000000 bytes: Cannot allocate memory",
      ],
    },
    {
      id: 'fortran.bounds',
      role: 'origin',
      cause: 'app.error',
      match: [
        "Fortran runtime error: (?<message>(?:Index '|Array bound mismatch|Substring out of bounds|Dimension \\d|Array reference out of bounds).{1,160})",
        'Fortran runtime error: (?<message>(?:Attempt(?:ing)? to (?:allocate|DEALLOCATE)|Allocatable (?:actual )?argument|Pointer actual argument).{1,120})',
        '(?<message>Subscript out of range for array \\w+)',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      title: '{who} failed a run-time check: {message}',
      explanation:
        'The program used an array or pointer wrongly, and the Fortran runtime caught it. This is a bug, or an input larger than the program allows for.',
      advice: [
        {
          text: 'Open the source line that the message names, and work out where the index or size comes from.',
        },
        TRY_SMALL_RUN,
      ],
      examples: ["Fortran runtime error: Index '0' of dimension 2 of array 'flux' below lower bound of 1"],
    },
    {
      id: 'fortran.runtime-error',
      role: 'origin',
      cause: 'app.error',
      match: [
        'Fortran runtime error: %{message}',
        'fatal Fortran runtime error\\([^)]*\\): %{message}',
        'lib-\\d+ : UNRECOVERABLE library error(?: %{message})?',
        '(?:\\bFIO|PGFIO)-F-\\d+/%{message}',
        '(?:\\bFTN|PGFTN)-F-%{message}',
        '\\b1525-\\d+ (?<message>.{1,200})The program will stop',
      ],
      tier: 'program-error',
      fatal: true,
      confidence: 'certain',
      title: '{who} stopped with a Fortran runtime error[[: {message}]]',
      explanation:
        'The Fortran runtime could not carry out a statement, most often one that opens, reads or writes a file, and stopped the program.',
      advice: [
        {
          text: 'Open the source line that the runtime names, and check the file or value that it works on.',
        },
        { text: 'If all ranks open one file for writing, let only one do so, or give each its own name.' },
      ],
      examples: [
        'Fortran runtime error: File already opened in another unit',
        'lib-4091 : UNRECOVERABLE library error\n  A WRITE operation is invalid on a file that has no write permission.',
      ],
    },
    {
      id: 'fortran.error-stop',
      role: 'origin',
      cause: 'app.error',
      match: [
        '\\bERROR STOP\\b(?: ?(?<message>[^\\s].{0,120}))?',
        'Error termination\\. Backtrace',
        'Program aborted\\. Backtrace',
        '^STOP (?<message>[1-9]\\d{0,3})$',
      ],
      tier: 'crash',
      priority: -8,
      fatal: true,
      marks: 'abort',
      title: '{who} stopped itself with an error',
      explanation:
        'The program reached a statement that ends it with an error. Its reason, if it gave one, stands just before.',
      advice: [
        {
          text: 'Read the last lines that the program printed, in standard output and in its own log files.',
        },
        RESOLVE_BACKTRACE,
      ],
      examples: ['ERROR STOP 3', 'Error termination. Backtrace:\n#0  0x14e2a1c23ad0 in ???'],
    },
    {
      id: 'gfortran.signal',
      role: 'origin',
      cause: 'unknown',
      match: ['Program received signal (?<signal>SIG[A-Z]+)'],
      fatal: true,
      ending: 'exit',
      title: '{who} received {signal}',
      explanation: 'The runtime caught a fatal signal and printed where the program was at that moment.',
      advice: [GFORTRAN_CHECKS, RESOLVE_BACKTRACE],
      examples: ['Program received signal SIGSEGV: Segmentation fault - invalid memory reference.'],
    },
    {
      id: 'fortran.floating-point-note',
      role: 'harmless',
      match: [
        'The following floating-point exceptions are signalling',
        'Warning: ieee_\\w+ is signaling',
        'Fortran runtime warning',
        'IEEE arithmetic exceptions signaled',
      ],
      title: 'The Fortran runtime listed floating-point exceptions at exit',
      explanation:
        'At STOP, the runtime lists any underflow or rounding that happened during the run. Neither this nor a runtime warning ends a program.',
      examples: ['Note: The following floating-point exceptions are signalling: IEEE_DENORMAL'],
    },
  ],
} satisfies RulePack;
