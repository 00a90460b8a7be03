/** Grid Engine: qrsh, qsub, qacct and the execution daemon's messages. */
import { AFTER_A_KILL } from '../../advice/scheduler.ts';
import type { Advice, RulePack } from '../../rule.ts';

const COMPARE_LIMITS: Advice = {
  text: 'Compare ru_wallclock with h_rt, and maxvmem with h_vmem times the slots. The one at its limit ended the job.',
  command: 'qacct -j {jobId}',
};
const EXECD_LOG: Advice = {
  who: 'admin',
  text: "Read the messages file in sge_execd's spool directory[[ on {hosts}]].",
};
const ENDED = { role: 'origin', fatal: true, blame: 'nobody' } as const;

export default {
  stack: 'Grid Engine',
  emitter: 'scheduler',
  implies: { scheduler: 'sge' },
  rules: [
    {
      ...ENDED,
      id: 'sge.time-limit',
      cause: 'limit.time',
      match: [
        'exceeded (?:hard|soft) wallclock time',
        'exceeds job (?:hard|soft) limit "?[hs]_(?:cpu|rt)',
        'execd enforced h_(?:rt|cpu) limit',
      ],
      tier: 'crash',
      confidence: 'certain',
      explains: AFTER_A_KILL,
      title: 'The job reached its time limit',
      explanation:
        "Grid Engine ends a job when the time set by -l h_rt or h_cpu, or the queue's default, is used up.",
      examples: [
        'job 4711.1 exceeded hard wallclock time - initiate terminate method',
        'job 4711 exceeds job hard limit "h_cpu" of queue "all.q@cn042" (3612.00000 > limit:3600.00000) - sending SIGKILL',
        'failed       44  : execd enforced h_rt limit',
      ],
    },
    {
      ...ENDED,
      id: 'sge.memory-limit',
      cause: 'memory.host',
      match: [
        'exceeds job (?:master )?(?:hard|soft) limit "?(?:[hs]_(?:vmem|rss|data)|m_mem_free)',
        'execd enforced h_(?:vmem|rss) limit',
      ],
      tier: 'root-cause',
      priority: 1,
      confidence: 'certain',
      explains: AFTER_A_KILL,
      title: 'The job went over its memory limit',
      explanation:
        'h_vmem is a limit for each slot, and counts address space, which is often far more than the memory in use.',
      examples: [
        'job 4711 exceeds job hard limit "h_vmem" of queue "all.q@cn042" (9120444416.00000 > limit:8589934592.00000) - sending SIGKILL',
        'failed       46  : execd enforced h_vmem limit',
      ],
    },
    {
      ...ENDED,
      id: 'sge.some-limit',
      cause: 'limit.time',
      match: ['qmaster enforced h_rt, h_cpu,? or h_vmem limit'],
      tier: 'crash',
      priority: -5,
      confidence: 'possible',
      explains: AFTER_A_KILL,
      title: 'The job reached its limit of time or of memory',
      explanation: 'Grid Engine records one code for all three limits.',
      unproved: 'The code does not say which limit it was.',
      advice: [COMPARE_LIMITS],
      replacesCauseAdvice: true,
      examples: ['failed       37  : qmaster enforced h_rt, h_cpu, or h_vmem limit'],
    },
    {
      id: 'sge.signalled',
      role: 'knock-on',
      match: ['100 : assumedly after job', 'job \\S+ died through signal \\w+'],
      marks: 'end',
      title: 'A signal ended the job',
      explanation: 'Grid Engine records this for a memory limit, a time limit and qdel alike.',
      advice: [COMPARE_LIMITS],
      examples: ['failed       100 : assumedly after job', 'job 4711.1 died through signal KILL (9)'],
    },
    {
      ...ENDED,
      id: 'sge.task-not-started',
      cause: 'launch.remote',
      match: [
        'executing task of job %{jobId:int} failed: (?:failed sending task to \\w+@%{peer}: )?%{message}',
        'execution daemon on host "%{peer}" (?<message>didn.t accept task)',
      ],
      tier: 'root-cause',
      priority: -4,
      confidence: 'certain',
      blame: 'peer',
      title: 'Grid Engine could not start a task[[ on {peer}]]: {message}',
      explanation:
        'Launchers start their helpers with qrsh -inherit, which needs a host of this job, a free slot there and a parallel environment that allows it.',
      advice: [
        {
          text: 'Check that the parallel environment has control_slaves TRUE and job_is_first_task FALSE.',
          command: 'qconf -sp $PE',
        },
        {
          text: 'Use the host names of $PE_HOSTFILE as they are, and check that they resolve on the first node.',
          command: 'getent hosts {peer}',
        },
        EXECD_LOG,
      ],
      examples: [
        "error: executing task of job 4711 failed: failed sending task to execd@cn042: can't find connection",
        'error: executing task of job 4711 failed: execution daemon on host "cn042" didn\'t accept task',
      ],
    },
    {
      id: 'sge.connection-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: ['commlib error: got read (?:error|timeout) \\(closing "%{peer}/(?:shepherd|execd)'],
      tier: 'wrapper',
      priority: -7,
      blame: 'peer',
      title: 'Grid Engine lost its connection to {peer}',
      explanation: "The process that watches over the job's tasks on that host has gone, or the host has.",
      advice: [
        { text: 'See whether the host still reports its load.', command: 'qhost -h {peer}' },
        EXECD_LOG,
      ],
      examples: ['error: commlib error: got read error (closing "cn042/shepherd_ijs/1")'],
    },
    {
      id: 'sge.unreachable',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'unable to (?:contact qmaster|send message to qmaster)',
        'commlib error: (?:got select error|access denied|can.t (?:connect|resolve))',
        'cannot get connection to "?(?:shepherd|qlogin_starter)',
      ],
      tier: 'specific-fault',
      priority: -10,
      blame: 'nobody',
      title: "Grid Engine's daemons could not be reached",
      explanation:
        'A daemon is down, or a host name does not resolve to the address that Grid Engine expects.',
      advice: [
        { text: 'See whether the master answers now, then submit again.', command: 'qhost' },
        EXECD_LOG,
      ],
      examples: [
        'error: unable to contact qmaster using port 6444 on host "head"',
        'error: commlib error: got select error (Connection refused)',
        'error: cannot get connection to "shepherd" at host "cn012"',
      ],
    },
    {
      ...ENDED,
      id: 'sge.cannot-start',
      cause: 'env.executable',
      match: [
        '\\d+ : (?<message>changing into working directory|searching requested shell|opening input/output file)',
        "error: (?<message>can't chdir to .*)",
      ],
      tier: 'root-cause',
      priority: -5,
      title: 'The job could not start: {message}',
      explanation:
        'Its working directory, shell or output directory is missing on the host. The job then waits in state Eqw.',
      advice: [
        {
          text: 'Read the error reason, mend the path, and clear the state with qmod -cj.',
          command: 'qstat -j {jobId}',
        },
      ],
      examples: [
        'failed       28  : changing into working directory',
        "error reason 1: error: can't chdir to /data/run: No such file or directory",
      ],
    },
    {
      ...ENDED,
      id: 'sge.not-submitted',
      cause: 'launch.usage',
      match: ['Unable to run job: %{message}'],
      tier: 'root-cause',
      priority: -5,
      title: 'qsub refused the job: {message}',
      explanation:
        'The job names a queue, resource or parallel environment that does not exist here or cannot hold it.',
      advice: [
        {
          text: 'Ask why no queue fits, and list the parallel environments.',
          command: 'qsub -w v job.sh; qconf -spl',
        },
      ],
      examples: ['Unable to run job: job rejected: the requested parallel environment "mpi" does not exist.'],
    },
    {
      id: 'sge.no-queue',
      role: 'origin',
      cause: 'launch.resources',
      match: ['no suitable queues', '"qrsh" request could not be scheduled'],
      tier: 'root-cause',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      title: 'No queue can hold the job',
      explanation: 'No queue offers the slots, time and memory that the job asks for together.',
      advice: [{ text: 'Ask why each queue was refused.', command: 'qsub -w v job.sh' }],
      examples: [
        'Unable to run job: error: no suitable queues.',
        'Your "qrsh" request could not be scheduled, try again later.',
      ],
    },
    {
      id: 'sge.status-failed',
      role: 'knock-on',
      match: ['exit_status:? (?<exitStatus>[1-9]\\d*)'],
      near: 'ru_wallclock|assumedly after',
      marks: 'end',
      title: 'The job ended with status {exitStatus}',
      explanation:
        'Above 128 the status tells of a signal. 137 and 140 usually mean a limit of memory or time.',
      advice: [COMPARE_LIMITS],
      examples: ['exit_status  137\nru_wallclock 1500s'],
    },
    {
      id: 'sge.status-success',
      role: 'context',
      match: ['failed 0 (?:deleted_by NONE )?exit_status (?<exitStatus>0)\\b'],
      marks: 'success',
      title: 'The job ended with status 0',
      explanation: "The script's last command succeeded. An earlier command may still have failed.",
      examples: ['failed       0\nexit_status  0'],
    },
    {
      id: 'sge.job-figures',
      role: 'context',
      match: [
        'jobnumber %{jobId:int}',
        'Your job %{jobId:int} \\(.{1,80}\\) has been submitted',
        '/job_scripts/%{jobId:int}: line',
        'granted_pe \\S+ slots %{cpus:int}',
        'ru_wallclock %{elapsed:int}',
        'ru_nivcsw \\d+ (?:wallclock \\S+ )?cpu %{cpuTime:int}',
        'maxvmem (?<memUsed>\\d[\\d.]*[KMGT]B?)',
        '-l (?:\\S*,)?h_vmem=(?<memLimit>\\d[\\d.]*[KMGTkmgt])',
      ],
      title: "Grid Engine's figures for the job",
      explanation: 'The script says what the job asked for, and qacct what it used.',
      examples: [
        'jobnumber    4711\ngranted_pe   mpi\nslots        32\nru_wallclock 1500s\nru_nivcsw    90\ncpu          47210.3s\nmaxvmem      61.2GB',
        'Your job 4711 ("solver") has been submitted',
        '/opt/sge/spool/cn042/job_scripts/4711: line 9: solver: command not found',
        '#$ -l h_vmem=4G',
      ],
    },
    {
      id: 'sge.time-request',
      role: 'context',
      match: ['#! ?/bin/(?:ba|tc|c|k|z)?sh\\b', 'hard.resource_list:'],
      near: '(?:#\\$ -l|resource_list:) (?:\\S*,)?h_rt=(?<timeLimit>\\d+(?::\\d+:\\d+)?)\\b',
      title: 'The time that the job asked for',
      explanation: 'Grid Engine kills a job that runs longer than its h_rt.',
      examples: ['#!/bin/bash\n#$ -l h_rt=02:00:00', 'hard resource_list:  h_rt=7200,h_vmem=4G'],
    },
  ],
} satisfies RulePack;
