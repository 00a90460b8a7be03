/** What shells, `timeout` and `time` say of the commands in a job script. */
import { FIX_EXECUTABLE } from '../../advice/launch.ts';
import { defineRemedy } from '../../advice/remedy.ts';
import type { Advice, RulePack } from '../../rule.ts';
import { STOPPED_MONITOR, SETUP_COMMAND } from './script-noise.ts';

const LAUNCHER = '(?:mpirun|mpiexec(?:\\.hydra)?|orterun|prterun|srun|aprun|jsrun)';
const DAEMON = '\\b(?:orted|prted|hydra_pmi_proxy|hydra_bstrap_proxy|pmi_proxy|mpispawn)';
const SCRIPT_LINE = '(?:: line \\d+|\\bbash|\\bsh(?:: \\d+)?):';
const FAULT = '(?<signal>Segmentation fault|Aborted|Bus error|Floating.point exception|Illegal instruction)';
const STOP_AT_FIRST_ERROR: Advice = {
  text: 'Put this near the top of the job script. It then prints each command, and stops at the first that fails.',
  command: 'set -ex',
};

export default {
  stack: 'Shell',
  emitter: 'shell',
  rules: [
    {
      id: 'shell.signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        `: line \\d+: %{pid} ${FAULT}`,
        ': line \\d+: %{pid} (?<signal>Killed|CPU time limit exceeded|File size limit exceeded|Trace/breakpoint trap|Bad system call)',
        `${FAULT} \\(core dumped\\)`,
        '^(?<signal>Segmentation fault|Bus error|Floating.point exception|Illegal instruction|Killed)(?:: \\d+)?$',
        '^(?<signal>CPU time limit exceeded|File size limit exceeded)',
      ],
      unless: `srun: error|${LAUNCHER} |${DAEMON} |${STOPPED_MONITOR}`,
      fatal: true,
      ending: 'exit',
      title: 'A command of the script ended with {signal|signal}',
      explanation: 'The shell prints this when a signal ends a command that it started.',
      examples: [
        './run.sh: line 12: 30114 Aborted                 ./solver in.dat',
        'Aborted (core dumped)',
        './run.sh: line 12: 30114 Segmentation fault      (core dumped) ./solver in.dat',
        '/var/spool/slurmd/job4711/slurm_script: line 20:  8812 Killed                  python train.py',
        'Killed',
        'File size limit exceeded',
      ],
      counterExamples: ['srun: error: cn042: task 3: Aborted (core dumped)', 'Killed 4 stale workers'],
    },
    {
      id: 'shell.launcher-crashed',
      role: 'origin',
      cause: 'runtime.bug',
      match: [
        `: line \\d+: %{pid} ${FAULT} (?:\\(core dumped\\) ?)?(?:\\S*/)?(?<command>${LAUNCHER}|${DAEMON}) `,
      ],
      tier: 'crash',
      priority: 2,
      fatal: true,
      blame: 'host',
      // The launcher's own signal handler prints the same box as a rank's.
      explains: ['general.segv'],
      title: '{command} itself crashed with {signal|signal}',
      explanation: 'The process that died belongs to the launcher, not to your program.',
      unproved: 'A launcher can crash while it handles an earlier failure.',
      examples: ['./run.sh: line 8: 30114 Segmentation fault      (core dumped) mpirun -np 64 ./solver'],
    },
    {
      id: 'shell.launcher-killed',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [`: line \\d+: %{pid} Killed (?:\\S*/)?(?<command>${LAUNCHER}|${DAEMON}) `],
      tier: 'weak',
      priority: 1,
      fatal: true,
      blame: 'nobody',
      title: '{command} itself was killed',
      explanation:
        'SIGKILL reached the launcher, not a rank. It comes from a person, the scheduler, or the kernel when memory runs out.',
      unproved: 'The log does not say who sent the signal.',
      examples: ['./run.sh: line 8: 30114 Killed                  mpiexec -n 64 ./solver'],
    },
    {
      id: 'shell.terminated',
      role: 'teardown',
      match: [
        ': line \\d+: %{pid} (?:Terminated|Hangup|User defined signal)',
        '^(?:Terminated|User defined signal [12])$',
      ],
      unless: STOPPED_MONITOR,
      title: 'A command of the script was told to stop',
      explanation: 'Schedulers and launchers send these signals when they end a job.',
      examples: ['./run.sh: line 8: 30114 Terminated              ./solver', 'User defined signal 2'],
    },
    {
      id: 'shell.daemon-not-found',
      emitter: 'launcher',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        `(?<command>${DAEMON}): (?:[Cc]ommand not found|not found|No such file or directory|Permission denied)`,
        `(?:command not found|no such file or directory): \\S*(?<command>${DAEMON})`,
      ],
      tier: 'root-cause',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: "A remote node cannot find {command}, the launcher's helper",
      explanation:
        'The launcher logs in to each node to start its helper. That shell has not loaded your modules, or the MPI is not installed at the same path there.',
      advice: [
        {
          text: 'Call mpirun by its full path, or give --prefix with the directory of the installation: it then sets PATH and LD_LIBRARY_PATH on the other nodes.',
          when: { command: ['orted', 'prted'] },
        },
        {
          text: 'Install the MPI at the same path on every node, or on a shared file system. Set PATH at the very top of ~/.bashrc, before any test for an interactive shell.',
        },
        {
          text: 'See what a shell without a terminal finds on the other node.',
          command: "ssh {host} 'echo $PATH; which mpiexec'",
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'bash: line 1: orted: command not found',
        'zsh:1: no such file or directory: /opt/mpich/bin/hydra_pmi_proxy',
      ],
    },
    {
      id: 'shell.launcher-not-found',
      role: 'origin',
      cause: 'env.executable',
      match: [`\\b(?<command>${LAUNCHER}): (?:[Cc]ommand not found|not found|No such file or directory)`],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The job script cannot find {command}',
      explanation:
        "The launcher is not on the job's PATH, so nothing was started. A job does not always inherit the modules of your login shell.",
      advice: [
        {
          text: 'Load the module or environment that provides it, in the job script itself. Check with this on the line before the launch.',
          command: 'module list; echo $PATH',
        },
      ],
      examples: [
        'job.sh: line 14: mpirun: command not found',
        'job.sh: line 14: /opt/mpi/bin/mpiexec: No such file or directory',
      ],
    },
    {
      id: 'shell.option-as-command',
      role: 'origin',
      cause: 'env.executable',
      match: [': (?<option>--?[A-Za-z][\\w=.-]*): command not found'],
      tier: 'program-error',
      priority: -2,
      blame: 'nobody',
      title: 'The shell tried to run the option {option} as a command',
      explanation:
        'A long command broke in two: a line lacks its closing backslash or has a space or comment after it, or a variable before the option is empty.',
      advice: [
        {
          text: 'Show the line ends of the script. Each continued line must end in \\$.',
          command: 'cat -A job.sh',
        },
        STOP_AT_FIRST_ERROR,
      ],
      examples: ['job.sh: line 22: --epochs: command not found'],
    },
    {
      id: 'shell.command-not-found',
      role: 'origin',
      cause: 'env.executable',
      match: [
        '(?:^|: )%{command:filename}: [Cc]ommand not found',
        ': \\d+: (?:exec: )?%{command:filename}: not found',
        ': exec: %{command:filename}: not found',
        'zsh:(?:\\d+:)? command not found: %{command:filename}',
        "(?:\\benv|timeout|time|nohup|stdbuf|taskset|numactl|valgrind): (?:failed to (?:run command|execute) |cannot run |execution of )?['‘`]?(?<command>[\\w./+-]+)['’]?: No such file",
        '(?:amplxe|vtune|advixe|advisor): Error: Cannot find application file "%{command:filename}"',
      ],
      tier: 'crash',
      priority: -5,
      blame: 'nobody',
      unless: `\\b(?:module|ml|${SETUP_COMMAND}): (?:[Cc]ommand )?not found`,
      title: 'The command {command} was not found',
      explanation:
        'No directory in PATH holds this command, usually because its module or environment was not loaded. The script continues with its next line unless it has set -e.',
      unproved: 'The job may not have needed this command.',
      advice: [
        ...defineRemedy(
          'load-command',
          {
            text: 'Begin the job script with #!/bin/bash -l, so that it reads your profile, or load the module that provides conda.',
            when: { command: 'conda' },
          },
          {
            text: 'In the job script, load the module or activate the environment that provides {command}, or give its full path. Check that each module load succeeds: module avail lists the versions.',
          },
        ),
        STOP_AT_FIRST_ERROR,
      ],
      examples: [
        'job.sh: line 9: gmx_mpi: command not found',
        'job.sh: 9: solver: not found',
        'wrap.sh: line 3: exec: solver: not found',
        'zsh: command not found: solver',
        "/usr/bin/env: 'python': No such file or directory",
        'valgrind: ./solver: No such file or directory',
        'vtune: Error: Cannot find application file "./solver".',
      ],
    },
    {
      id: 'shell.no-module-command',
      role: 'origin',
      cause: 'env.executable',
      match: ['\\b(?:module|ml): (?:[Cc]ommand )?not found'],
      near: '[^el]: (?:[Cc]ommand )?not found|No such file|No module named|\\b[Ee]rror\\b',
      tier: 'wrapper',
      priority: -3,
      blame: 'nobody',
      counterExamples: ['results written\njob.sh: line 4: module: command not found'],
      title: 'The job script cannot load modules',
      explanation: 'module is a shell function that only a login shell defines, so nothing was loaded.',
      advice: [{ text: 'Begin the script with this line.', command: '#!/bin/bash -l' }],
      examples: ['job.sh: line 4: module: command not found\njob.sh: line 5: solver: command not found'],
    },
    {
      id: 'shell.cannot-execute',
      role: 'origin',
      cause: 'env.executable',
      match: [
        '%{program:filename}: (?<message>cannot execute(?: binary file|: required file not found))',
        '%{program:filename}: (?:\\S+ )?(?<message>bad interpreter)',
        '%{program:filename}: (?<message>Exec format error)',
      ],
      unless: '\\bError: Exec format',
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: '{program} cannot be run: {message}',
      explanation:
        'The file exists, but it was built for another kind of machine, or its first line names an interpreter that is missing.',
      advice: [...FIX_EXECUTABLE],
      examples: [
        'job.sh: line 9: ./solver: cannot execute binary file: Exec format error',
        'bash: ./run.sh: /bin/bash^M: bad interpreter: No such file or directory',
      ],
    },
    {
      id: 'shell.missing-file',
      role: 'origin',
      cause: 'env.executable',
      match: [
        `${SCRIPT_LINE} (?:cd: )?%{path}: (?<message>No such file or directory|Permission denied|Is a directory)`,
      ],
      tier: 'wrapper',
      priority: -5,
      blame: 'nobody',
      title: 'The script could not use {path}: {message}',
      explanation:
        'A line of the script names a program, directory or file that is not there, or not open to you, on the compute node.',
      unproved: 'The shell goes on after this, so the job may have failed for another reason.',
      advice: [
        {
          text: 'Check the path from inside the job. An empty variable leaves a path that starts with a bare slash.',
          command: 'pwd; ls -ld {path}',
        },
        STOP_AT_FIRST_ERROR,
      ],
      examples: [
        'job.sh: line 9: ./solver: No such file or directory',
        'job.sh: line 4: cd: /scratch/run7: Permission denied',
      ],
    },
    {
      id: 'shell.script-error',
      role: 'origin',
      cause: 'app.error',
      match: [
        ': line \\d+: (?<message>syntax error.*|unexpected EOF while.*|\\S+ unbound variable|.{1,60}: bad substitution)',
        ': \\d+: (?<message>Syntax error: .*|Bad substitution)',
        "(?<message>\\$'\\\\r': command not found)",
      ],
      tier: 'crash',
      priority: -4,
      blame: 'nobody',
      title: 'The job script has a mistake: {message}',
      explanation:
        'The shell could not make sense of a line. Windows line ends, or a bash script run by sh, can also cause this.',
      advice: [
        {
          text: 'Check the script without running it. If it has CRLF line ends, convert it with dos2unix.',
          command: 'bash -n job.sh; file job.sh',
        },
      ],
      examples: [
        "job.sh: line 31: syntax error near unexpected token `fi'",
        'job.sh: 7: Syntax error: "(" unexpected',
        "job.sh: line 2: $'\\r': command not found",
      ],
    },
    {
      id: 'shell.fork-refused',
      role: 'origin',
      cause: 'limit.processes',
      match: [
        '\\bfork: (?:retry: )?(?:Resource temporarily unavailable|No child processes)',
        ': \\d+: Cannot fork',
        'fork rejected by pids controller',
      ],
      tier: 'specific-fault',
      priority: 7,
      blame: 'nobody',
      title: 'The shell could not start another process',
      explanation: 'You, or the job, already have as many processes and threads on the node as are allowed.',
      examples: [
        'job.sh: fork: retry: Resource temporarily unavailable',
        'job.sh: 12: Cannot fork',
        'cgroup: fork rejected by pids controller in /slurm/uid_1042/job_4711',
      ],
    },
    {
      id: 'shell.noise',
      role: 'harmless',
      match: [
        'ulimit: [a-z ]+: cannot modify limit',
        'setlocale: LC_\\w+: cannot change locale',
        'no job control in this shell|Thus no job control|cannot set terminal process group',
        'error importing function definition for',
        'tput: No value for',
        '(?:stty|mesg): .{0,40}Inappropriate ioctl for device',
      ],
      title: 'A shell command failed, and the script continued',
      explanation:
        'A batch job has no terminal and may not raise hard limits, so start-up files often print such lines.',
      examples: [
        'job.sh: line 5: ulimit: stack size: cannot modify limit: Operation not permitted',
        'bash: warning: setlocale: LC_ALL: cannot change locale (en_GB.UTF-8)',
        'bash: no job control in this shell',
        "sh: error importing function definition for `module'",
        'tput: No value for $TERM and no -T specified',
        'stty: standard input: Inappropriate ioctl for device',
      ],
    },
    {
      id: 'shell.timeout',
      role: 'origin',
      cause: 'limit.time',
      match: ['timeout: sending signal \\w+ to command'],
      tier: 'crash',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      explains: ['cancelled', 'launch.daemon-lost'],
      title: 'The timeout command ended the run',
      explanation: 'The script runs the program under timeout, and the time given there was up.',
      advice: [
        {
          text: "If the program was still making progress, raise the duration after timeout in the script. The scheduler's limit is a separate one.",
        },
      ],
      replacesCauseAdvice: true,
      examples: ["timeout: sending signal TERM to command 'mpirun'"],
    },
    {
      id: 'time.signal',
      role: 'origin',
      cause: 'unknown',
      match: ['Command terminated by signal %{signal}'],
      fatal: true,
      ending: 'exit',
      title: 'The timed command ended with {signal|signal}',
      explanation: 'GNU time prints this when a signal ends the command that it measures.',
      examples: ['Command terminated by signal 9'],
    },
    {
      id: 'time.exit',
      role: 'knock-on',
      match: ['Command exited with non-zero status %{exitStatus:int}'],
      title: 'The timed command exited with status {exitStatus}',
      explanation: 'GNU time passes on the status of the command that it measures. The reason is further up.',
      examples: ['Command exited with non-zero status 1'],
    },
    {
      id: 'time.figures',
      role: 'context',
      match: [
        'Elapsed \\(wall clock\\) time \\(h:mm:ss or m:ss\\): %{elapsed:duration}',
        'system %{elapsed:duration}elapsed \\S+CPU',
      ],
      title: 'The command ran for {elapsed|duration}',
      explanation: "GNU time's figures for CPU and memory cover only processes on its own node.",
      examples: [
        'Elapsed (wall clock) time (h:mm:ss or m:ss): 12:40.51',
        '3.10user 0.42system 12:40.51elapsed 0%CPU (0avgtext+0avgdata 9120maxresident)k',
      ],
    },
  ],
} satisfies RulePack;
