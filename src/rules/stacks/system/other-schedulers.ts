/** Rarer schedulers and sites' launch wrappers, by the few lines in which they tell how a job ended. */
import { AFTER_A_KILL } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Other schedulers',
  rules: [
    {
      id: 'scheduler.time-limit',
      role: 'origin',
      cause: 'limit.time',
      match: [
        'maximum execution time exceeded; initiating job termination',
        'Hard WALL CLOCK limit exceeded',
        'job exceeded wallclock limit',
        'ELAPSE LIMIT EXCEEDED',
        'has exceeded the maximum execution time of',
      ],
      weight: 50,
      fatal: true,
      blame: 'nobody',
      explains: AFTER_A_KILL,
      title: 'The job reached its time limit',
      explanation: 'The scheduler ends a job when the time that it asked for is used up.',
      examples: [
        'Info: maximum execution time exceeded; initiating job termination',
        'LoadL_starter: Hard WALL CLOCK limit exceeded.',
        'MOAB_INFO: job exceeded wallclock limit',
        'REASON : ELAPSE LIMIT EXCEEDED',
        'The job running on runner r1 has exceeded the maximum execution time of 360 minutes.',
      ],
    },
    {
      id: 'scheduler.memory-limit',
      role: 'origin',
      cause: 'memory.host',
      match: ['Job has gone over (?:cgroup )?memory limit of', 'job \\S+ exceeded MEM usage hard limit'],
      weight: 90,
      fatal: true,
      blame: 'nobody',
      explains: AFTER_A_KILL,
      title: 'The job went over its memory limit',
      explanation: 'The scheduler stops a job that uses more memory than it asked for.',
      examples: [
        'Error from slot1@cn042: Job has gone over memory limit of 4096 megabytes.',
        'job 4711 exceeded MEM usage hard limit (9120 > 8192)',
      ],
    },
    {
      id: 'oar.killed',
      role: 'knock-on',
      cause: 'limit.time',
      match: ['## OAR \\[.{1,30}\\] Job %{jobId:int} KILLED'],
      title: 'OAR ended the job',
      explanation:
        'OAR prints this at the wall time, after oardel, and when it takes back the nodes of a best-effort job.',
      advice: [{ text: "Read the job's events, which give the reason.", command: 'oarstat -e -j {jobId}' }],
      examples: ['## OAR [2025-03-02 10:15:00] Job 4711 KILLED ##'],
    },
    {
      id: 'plexec.signal',
      role: 'origin',
      cause: 'unknown',
      match: ['plexec The process terminated with the signal\\.\\(rank=%{rank}\\)\\S*\\(sig=%{signal}\\)'],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with {signal|signal}',
      explanation: "Fujitsu's launcher names the rank that a signal ended.",
      examples: [
        '[WARN] PLE 0610 plexec The process terminated with the signal.(rank=17)(nid=0x01010004)(sig=11)',
      ],
    },
    {
      id: 'wrapper.failed',
      role: 'knock-on',
      match: [
        'TACC: MPI job exited with code: (?<exitStatus>[1-9]\\d*)',
        'command terminated with exit code (?<exitStatus>[1-9]\\d*)',
        'make(?:\\[\\d+\\])?:[ *]+\\[[^\\]]{1,120}\\] Error [1-9]\\d*$',
      ],
      title: 'The launch ended with status {exitStatus}',
      explanation: 'ibrun or kubectl passes on the status of what it ran. The reason is further up.',
      examples: [
        'TACC:  MPI job exited with code: 1',
        'command terminated with exit code 137',
        'make: *** [Makefile:40: run] Error 1',
      ],
    },
    {
      id: 'ibrun.started',
      role: 'context',
      match: ['TACC: Starting up job %{jobId:int}'],
      implies: { scheduler: 'slurm' },
      title: 'ibrun started the program',
      explanation: 'ibrun is the wrapper around the MPI launcher at TACC.',
      examples: ['TACC:  Starting up job 4711'],
    },
    {
      id: 'ibrun.ended',
      role: 'context',
      match: ['TACC: Shutdown complete'],
      marks: 'end',
      title: 'ibrun finished',
      explanation: 'It prints this after every run, whether it went well or not.',
      examples: ['TACC:  Shutdown complete. Exiting.'],
    },
  ],
} satisfies RulePack;
