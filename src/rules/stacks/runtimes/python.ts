import { CHECK_ADDRESS_LIMIT, CHECK_INPUT_PATH } from '../../advice/debugging.ts';
import { REBUILD_PYTHON_PACKAGE } from '../../advice/launch.ts';
import { REQUEST_MEMORY } from '../../advice/limits.ts';
import { BAD_INPUT } from '../../advice/program-errors.ts';
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Python',
  emitter: 'runtime',
  rules: [
    {
      // The exceptions under `unless` report another process's failure, or have rules that know more.
      id: 'python.exception',
      role: 'origin',
      cause: 'app.error',
      match: [
        '", line \\d+[, ]%{gap}(?<key>\\b(?<exception>[A-Z]\\w{0,60}(?:Error|Exception|NotFound|Failure)|Exception|Error): %{message})',
        '\\b(?<exception>(?:Value|Type|Key|Index|Attribute|Name|Runtime|Assertion|OS|IO)Error): %{message}',
        '\\b(?<exception>(?:ZeroDivision|UnboundLocal|NotImplemented|Overflow|Recursion|Syntax|Indentation|EOF)Error): %{message}',
        '\\b(?<exception>(?:Permission|FileExists|IsADirectory|NotADirectory|UnicodeDecode|JSONDecode|Unpickling)Error): %{message}',
        '^(?<exception>AssertionError|NotImplementedError|StopIteration)$',
      ],
      unless:
        'ChildFailedError|TerminatedWorkerError|CalledProcessError|SignalException|Dist(?:Backend|Network|Store)Error|Rendezvous\\w*Error|ProcessExitedException|BrokenPipeError|Connection (?:reset|closed) by|NCCL (?:error|communicator)|Horovod has been shut down|is killed by signal|exited unexpectedly|Warning:',
      tier: 'program-error',
      priority: -2,
      title: '{who} raised {exception}[[: {message}]]',
      explanation:
        'The Python program raised an exception that nothing caught. Its traceback lists the calls that led there, the innermost last.',
      advice: [
        {
          text: 'Start at the last frame of the traceback that is in your own code, and correct that call or the input that it works on. If several exceptions are chained, begin with the first.',
        },
        {
          text: 'If only some ranks raise it, look for code that assumes that every rank holds data, or that a file written by another rank already exists.',
          when: { ranks: '*' },
        },
        {
          text: 'With mpi4py, start the script this way, so that an exception on one rank ends the job rather than leaving the others waiting.',
          command: 'python -m mpi4py {script}',
          when: { framework: 'mpi4py' },
        },
      ],
      examples: [
        'Traceback (most recent call last):\n  File "fit.py", line 31, in <module>\n    step(cfg["rate"])\nKeyError: \'rate\'',
        '  File "/home/ada/mesh.py", line 9, in load\n    raise MeshError(why)\nmesh.MeshError: open surface',
      ],
      counterExamples: [
        '  File "run.py", line 4, in main\ntorch.distributed.elastic.multiprocessing.errors.ChildFailedError: train.py FAILED',
      ],
    },
    {
      // A traceback that starts at the top of the program was caught by nothing.
      id: 'python.uncaught',
      role: 'origin',
      cause: 'app.error',
      match: [
        'Traceback \\(most recent call last\\): File "[^"]+", line \\d+, in (?:<module>|_run_module_as_main)',
      ],
      tier: 'weak',
      priority: 4,
      fatal: true,
      title: '{who} ended with a Python traceback',
      explanation:
        'An exception reached the top of the program. Its name and message stand on the last line of the traceback.',
      advice: [
        {
          text: 'Find the end of the traceback. If it is cut off or torn, run again with one output file per rank.',
        },
      ],
      examples: ['Traceback (most recent call last):\n  File "fit.py", line 31, in <module>'],
      counterExamples: ['Traceback (most recent call last):\n  File "pool.py", line 80, in retry'],
    },
    {
      id: 'python.missing-file',
      role: 'origin',
      cause: 'app.error',
      match: [
        "FileNotFoundError: (?:\\[Errno 2\\] No such file or directory: b?'(?<path>[^']+)')?",
        "IOError: \\[Errno 2\\] No such file or directory: u?'(?<path>[^']+)'",
      ],
      tier: 'program-error',
      priority: 4,
      marks: 'missing-input',
      title: '{who} could not find [[{path}, ]]a required file',
      explanation:
        'The program opened a file or started a command that is not there, or tried to write into a directory that is not there.',
      advice: [
        CHECK_INPUT_PATH,
        {
          text: 'If one rank creates the file or directory, put a barrier between that and its use by the others.',
          when: { ranks: '*' },
        },
      ],
      examples: ["FileNotFoundError: [Errno 2] No such file or directory: 'data/train.csv'"],
    },
    {
      id: 'python.missing-module',
      role: 'origin',
      cause: 'env.library',
      match: [
        "(?:ModuleNotFound|Import)Error: No module named '?(?<module>[\\w.]+)",
        'python[\\d.]*: No module named (?<module>[\\w.]+)',
        'Fatal Python error: (?:init_fs_encoding|initfsencoding|Py_Initialize|Failed to import encodings)',
      ],
      unless: 'Warning|WARNING',
      tier: 'specific-fault',
      priority: -3,
      title: 'Python could not find [[{module}, ]]a module that the program needs',
      explanation:
        'The job ran a Python in which the package is not installed. A batch job does not always inherit the environment that was active when you submitted it.',
      advice: [
        {
          text: 'In the job script, activate the environment before the launcher, and print which Python runs.',
          command: 'which python; python -m pip list',
        },
        {
          text: 'If the package is missing there, install it into that environment. Unset PYTHONHOME and PYTHONPATH if they point at another Python.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ["ModuleNotFoundError: No module named 'xarray'"],
    },
    {
      id: 'python.missing-library',
      role: 'origin',
      cause: 'env.library',
      match: [
        '(?:Import|OS)Error: (?<library>\\S+): cannot open shared object file',
        '(?:Import|OS)Error: (?<library>\\S+): undefined symbol',
        '(?:Import|OS)Error: (?<library>\\S+): version \\S+ not found',
        '(?:Import|OS)Error: (?<library>\\S+): cannot allocate memory in static TLS block',
        'ImportError: (?:DLL load failed|dlopen\\()',
        'RuntimeError: cannot load MPI library',
        'numpy\\.dtype size changed, may indicate binary incompatibility\\. Expected',
        'numpy\\.core\\.multiarray failed to import',
      ],
      unless: 'Warning|WARNING',
      tier: 'root-cause',
      priority: -4,
      title: 'A compiled Python package could not load [[{library|basename} or ]]a library that it needs',
      explanation:
        'The package is installed, but was built against a library that is missing here, or is here in another version.',
      advice: [
        {
          text: 'Load the same compiler, MPI and CUDA modules in the job as when the package was installed, and check LD_LIBRARY_PATH.',
        },
        ...REBUILD_PYTHON_PACKAGE,
      ],
      replacesCauseAdvice: true,
      examples: ['ImportError: libmpi.so.40: cannot open shared object file: No such file or directory'],
    },
    {
      id: 'python.import-failed',
      role: 'origin',
      cause: 'app.error',
      match: ['ImportError: %{message}'],
      unless: 'Warning|WARNING',
      tier: 'program-error',
      priority: 1,
      title: 'A Python import failed: {message}',
      explanation:
        'A package is there but lacks what the program asks of it, which usually means that the versions of two packages do not fit.',
      advice: [
        ...REBUILD_PYTHON_PACKAGE.filter(({ when }) => when),
        {
          text: 'List packages whose requirements clash, and install the versions that the program asks for.',
          command: 'python -m pip check',
        },
      ],
      examples: ["ImportError: cannot import name 'simps' from 'scipy.integrate'"],
    },
    {
      id: 'python.missing-script',
      role: 'origin',
      cause: 'env.executable',
      match: ["can't open file '(?<path>[^']+)': \\[Errno"],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      title: 'Python could not open the script {path}',
      explanation:
        'The interpreter started, but the script is not at that path on the node, or may not be read.',
      advice: [CHECK_INPUT_PATH],
      examples: ["python3: can't open file '/home/ada/fit.py': [Errno 2] No such file or directory"],
    },
    {
      id: 'program.bad-option',
      ...BAD_INPUT,
      tier: 'program-error',
      priority: 4,
      match: [
        ': error: (?<message>(?:unrecognized arguments:|the following arguments are required:|argument -\\S+ (?:invalid|expected)).{1,160})',
        '(?<message>Some specified arguments are not used by the HfArgumentParser.{0,120})',
        'FATAL Flags parsing error: %{message}',
      ],
      unless: '\\b(?:srun|sbatch|salloc|torchrun|flux[\\w-]*): error',
      title: 'The program refused its command line: {message}',
      advice: [
        {
          text: "Compare the options with the program's --help. In the job script, look for an empty variable, a space after a line's closing backslash, or a launcher option placed after the program's name.",
        },
      ],
      examples: ['fit.py: error: unrecognized arguments: --epoch=3'],
    },
    {
      id: 'python.out-of-memory',
      role: 'origin',
      cause: 'memory.host',
      match: [
        '\\bMemoryError(?:$|: )',
        'ArrayMemoryError',
        'Unable to allocate [\\d.]+ [KMGTPE]iB for an array',
        "DefaultCPUAllocator: (?:can't allocate|not enough) memory",
        'ray\\.exceptions\\.OutOfMemoryError',
        'DataLoader worker \\(pid \\d+\\) is killed by signal: Killed',
      ],
      unless: 'cudaError|CUDA error|hipError',
      tier: 'specific-fault',
      priority: 9,
      confidence: 'certain',
      title: '{who} ran out of memory in Python',
      explanation:
        'The system refused memory or killed a worker for using too much. Every rank and every worker process holds its own copy of whatever it loads.',
      advice: [
        {
          text: "Load only each rank's share of the data, or work through it in chunks. With a data loader, use fewer workers.",
        },
        ...REQUEST_MEMORY,
        ...FEWER_RANKS_PER_NODE,
        CHECK_ADDRESS_LIMIT,
      ],
      examples: [
        'numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array with shape (100000, 100000)',
      ],
      counterExamples: ['torch.OutOfMemoryError: CUDA out of memory.'],
    },
    {
      id: 'python.crash',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'Fatal Python error: (?<message>Segmentation fault|Bus error|Floating.point exception)',
        'DataLoader worker \\(pid \\d+\\) is killed by signal: (?<message>Segmentation fault|Aborted|Floating point exception)',
        'Windows fatal exception: (?<message>access violation|stack overflow)',
      ],
      tier: 'crash',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      title: '{who} crashed in compiled code called from Python ({message})',
      explanation:
        'Python code cannot crash like this by itself: an extension module or a library below it did.',
      advice: [
        {
          text: 'The first frame under "Current thread" names the Python call that crashed. Check that its package was built against the MPI and libraries now loaded.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['Fatal Python error: Segmentation fault'],
    },
    {
      id: 'python.fatal-error',
      role: 'origin',
      cause: 'app.crash',
      match: ['Fatal Python error: %{message}'],
      tier: 'wrapper',
      priority: 5,
      fatal: true,
      title: 'The Python interpreter of {who} gave up: {message}',
      explanation:
        'Compiled code aborted the process, or left the interpreter in a state that it cannot go on from.',
      advice: [{ text: 'Read the lines just before this one, and the first frame under "Current thread".' }],
      replacesCauseAdvice: true,
      examples: ['Fatal Python error: Aborted'],
    },
    {
      id: 'python.child-failed',
      role: 'knock-on',
      cause: 'app.error',
      match: [
        'CalledProcessError: Command',
        'DataLoader worker \\(pid\\(s\\) [\\d, ]+\\) exited unexpectedly',
        'BrokenProcessPool:',
        'TerminatedWorkerError:',
      ],
      title: 'A process that Python started has failed',
      explanation:
        "Python only reports that its child ended badly. The child's own message stands earlier, or in its own output file.",
      examples: [
        "subprocess.CalledProcessError: Command '['mpiexec', '-n', '8', './ripple']' returned non-zero exit status 1.",
      ],
    },
    {
      id: 'python.interrupted',
      role: 'origin',
      cause: 'cancelled',
      match: ['^KeyboardInterrupt\\b', ', line \\d+, in %{gap}(?<key>KeyboardInterrupt)'],
      tier: 'wrapper',
      priority: -5,
      blame: 'nobody',
      title: 'The program was interrupted',
      explanation:
        'Python received SIGINT, from Ctrl-C or from a launcher that was ending the job. The traceback shows only where it was at that moment.',
      advice: [
        {
          text: 'If you pressed Ctrl-C because nothing was happening, the last line of the traceback shows where the program was waiting.',
        },
      ],
      examples: ['  File "fit.py", line 52, in main\n    comm.Barrier()\nKeyboardInterrupt'],
    },
    {
      id: 'python.stuck',
      role: 'origin',
      cause: 'hang',
      match: ['Timeout \\(\\d+:\\d\\d:\\d\\d(?:\\.\\d+)?\\)! Thread 0x'],
      tier: 'crash',
      priority: -2,
      blame: 'nobody',
      title: "Python's watchdog fired",
      explanation: 'faulthandler printed where each thread stood when the allowed time ran out.',
      advice: [{ text: 'Compare the top frames of all ranks, and look for the one that waits elsewhere.' }],
      replacesCauseAdvice: true,
      examples: ['Timeout (0:10:00)!\nThread 0x00007f (most recent call first):'],
    },
    {
      id: 'python.named-exception',
      role: 'origin',
      cause: 'app.error',
      match: ['^(?:[a-z_][\\w.]*\\.)?(?<exception>[A-Z]\\w{2,60}(?:Error|Exception)): %{message}'],
      tier: 'weak',
      priority: -1,
      unless:
        'ChildFailedError|CalledProcessError|SignalException|Rendezvous|ProcessExitedException|BrokenPipeError|Connection ?(?:[Rr]eset|closed)|nccl|NCCL|Horovod|exited unexpectedly|Warning',
      title: '{who} raised {exception}: {message}',
      explanation: 'This is the last line of a traceback, whose frames are not in the log.',
      advice: [{ text: 'Find the whole traceback: its last frame in your own code is where to start.' }],
      examples: ['h5py.tools.LayoutError: chunk shape must not be greater than data shape'],
    },
    {
      id: 'python.noise',
      role: 'harmless',
      match: ['\\b(?:Deprecation|Future|User|Runtime|Resource|Syntax)Warning:'],
      title: 'Python printed a warning',
      explanation: 'Warnings do not stop a program.',
      examples: ['fit.py:12: FutureWarning: The default of observed=False is deprecated'],
    },
    {
      id: 'python.exit-noise',
      role: 'harmless',
      match: [
        'Exception ignored (?:in|on|while)\\b',
        'Error in (?:sys\\.excepthook|atexit\\._run_exitfuncs|sys\\.exitfunc):',
        'most likely raised during interpreter shutdown',
        // multiprocessing cannot remove its temporary directory on NFS while a file in it is open.
        "Errno 16\\] Device or resource busy: '\\.nfs",
      ],
      explains: ['python.exception', 'python.named-exception'],
      title: 'Python ignored an exception during clean-up',
      explanation: 'Exceptions raised while the interpreter tidies up do not stop a program.',
      examples: [
        'Exception ignored in: <function Loader.__del__ at 0x7f>',
        'Error in atexit._run_exitfuncs:',
        "OSError: [Errno 16] Device or resource busy: '.nfs00000000a1b2'",
        'Exception in thread Thread-1 (most likely raised during interpreter shutdown):',
      ],
    },
  ],
} satisfies RulePack;
