/** Errors of a job script that concern its set-up and its helpers, and not its program. */
import type { RulePack } from '../../rule.ts';

const MONITOR =
  '(?:nvidia-smi|rocm-smi|dcgmi|nvtop|h?top|(?:vm|io|mp|pid|d)stat|sar|watch|tail|sleep|while|tensorboard|redis-server|Xvfb|ssh -[a-zA-Z]{0,4}N|[\\w-]{0,20}monitor[\\w.-]{0,20})';
export const STOPPED_MONITOR = `(?:Terminated|Killed|Hangup) (?:\\( ?|nohup )?(?:\\S{0,80}/)?${MONITOR}(?: |$)`;
export const SETUP_COMMAND =
  'conda|mamba|micromamba|activate|deactivate|source|spack|pyenv|setenv|nvidia-smi|rocm-smi|nvcc|lscpu|git|bc|column|tree|lsb_release';

export default {
  stack: 'Shell',
  emitter: 'shell',
  rules: [
    {
      id: 'shell.profile',
      role: 'context',
      marks: 'profile',
      match: [
        '(?:bashrc|bash_profile|bash_login|bash_aliases|[./]profile|[./]t?cshrc|zshrc|zshenv|zprofile|profile\\.d/\\S+|/activate\\.d/\\S+):(?: line | )?\\d+:',
      ],
      title: 'A shell start-up file printed an error',
      explanation: 'The shell reads this file before the job script, and continues whatever fails in it.',
      examples: [
        '/home/ada/.bashrc: line 14: conda: command not found',
        '/etc/profile.d/lang.sh: line 3: locale: not found',
      ],
    },
    {
      id: 'shell.set-up-command-not-found',
      role: 'origin',
      cause: 'env.executable',
      match: [`\\b(?<command>${SETUP_COMMAND}): (?:[Cc]ommand )?not found`],
      tier: 'wrapper',
      priority: -3,
      blame: 'nobody',
      title: 'The set-up command {command} was not found',
      explanation: 'The script continues without it, so the program may have run in the wrong environment.',
      advice: [
        {
          text: 'Begin the script with #!/bin/bash -l, so that it reads your profile, or load the module that provides {command}.',
        },
      ],
      examples: ['job.sh: line 4: conda: command not found'],
    },
    {
      id: 'shell.monitor-stopped',
      role: 'harmless',
      match: [`: line \\d+: \\d+ ${STOPPED_MONITOR}`],
      title: 'The script stopped a background monitor',
      explanation: 'The shell reports each background command that the script ends with kill.',
      examples: ['job.sh: line 22: 41234 Terminated              nvidia-smi -l 5 > gpu.log'],
      counterExamples: ['job.sh: line 22: 41234 Killed              ./solver input.nml'],
    },
  ],
} satisfies RulePack;
