/** What qstat, site epilogues and a batch script say of a PBS job. */
import type { RulePack } from '../../rule.ts';

const STATUS = 'Exit[_ ][Ss]tatus ?[=:] ?';
/** GNU time and Grid Engine use the same words, so these count only beside something of PBS. */
const OF_PBS = 'PBS|resources_used|[Ww]all ?time|Torque';
const USED = '(?:resources_used\\.|(?:Resources [Uu]sed:|Statistics) (?:\\S*,)?)';
const ASKED =
  '(?:Resource_List\\.|(?:#PBS -l|Requested resources:|Resources? (?:List|Requested):|Limits:) ?(?:\\S*[,:])?)';
const SIZE = '\\d[\\d.]*[KMGTkmgt]?[Bb]';

export default {
  stack: 'PBS and Torque',
  emitter: 'scheduler',
  implies: { scheduler: 'pbs' },
  rules: [
    {
      id: 'pbs.status-time',
      role: 'origin',
      cause: 'limit.time',
      match: [`${STATUS}(?<exitStatus>-29)\\b`],
      tier: 'crash',
      priority: -1,
      fatal: true,
      blame: 'nobody',
      title: 'PBS recorded that the job reached its time limit',
      explanation: "Negative statuses are PBS's own: -29 is the wall time.",
      examples: ['    Exit_status = -29'],
    },
    {
      id: 'pbs.status-cpu-time',
      role: 'origin',
      cause: 'limit.time',
      match: [`${STATUS}(?<exitStatus>-28)\\b`],
      tier: 'crash',
      priority: -1,
      fatal: true,
      blame: 'nobody',
      title: 'PBS recorded that the job reached its CPU-time limit',
      explanation:
        'Status -28 is the cput limit, which counts the CPU time of all processes together. More wall time does not help.',
      advice: [
        {
          text: 'Raise cput to at least the wall time multiplied by the number of cores, or leave it out.',
          command: 'qsub -l cput=HH:MM:SS job.sh',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['    Exit_status = -28'],
    },
    {
      id: 'pbs.status-cpus',
      role: 'origin',
      cause: 'launch.resources',
      match: [`${STATUS}(?<exitStatus>-2[45])\\b`],
      tier: 'root-cause',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'PBS ended the job for using more CPUs than it asked for',
      explanation:
        'Status -24 is a burst above ncpus, and -25 an average above it. Threads that the request does not count are the usual reason.',
      advice: [
        {
          text: 'Make ncpus in the select line cover ranks times threads, or limit the threads.',
          command: 'export OMP_NUM_THREADS=1',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['    Exit_status = -25', '    Exit_status = -24'],
    },
    {
      id: 'pbs.status-node-lost',
      role: 'origin',
      cause: 'node.failure',
      match: [`${STATUS}(?<exitStatus>-14|-20)\\b`],
      tier: 'crash',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'PBS lost contact with a node of the job',
      explanation:
        "Status -14 means that a sister node failed, and -20 that the connection to the job's first node did.",
      examples: ['    Exit_status = -14', '    Exit_status = -20'],
    },
    {
      id: 'pbs.status-not-started',
      role: 'origin',
      cause: 'launch.remote',
      match: [`${STATUS}(?<exitStatus>-(?:1[367]|2[123]|30))\\b`],
      near: 'PBS|resources_used|job_state',
      tier: 'wrapper',
      fatal: true,
      blame: 'nobody',
      title: 'PBS could not start the job on its nodes (status {exitStatus})',
      explanation:
        "A node refused it: for the user's credentials (-13, -21, -23), in a hook (-16, -17, -22), or because a sister node did not join (-30).",
      advice: [
        {
          text: 'Read the comment that PBS attached to the job.',
          command: 'qstat -xf {jobId} | grep -A2 comment',
        },
      ],
      examples: ['    job_state = F\n    Exit_status = -17'],
    },
    {
      id: 'pbs.status-memory',
      role: 'origin',
      cause: 'memory.host',
      match: [`${STATUS}(?<exitStatus>-2[67])\\b`],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      blame: 'nobody',
      title: 'PBS recorded that the job went over its memory limit',
      explanation: "Negative statuses are PBS's own: -27 is the mem limit, and -26 the vmem limit.",
      examples: ['    Exit_status = -27'],
    },
    {
      id: 'pbs.status-terminated',
      role: 'knock-on',
      cause: 'cancelled',
      match: [`${STATUS}(?<exitStatus>271)\\b`],
      marks: 'end',
      title: 'PBS ended the job with SIGTERM',
      explanation: '271 is 256 plus signal 15. PBS sends it for qdel, and when a job goes over a limit.',
      examples: ['    Exit_status = 271'],
    },
    {
      id: 'pbs.status-signal',
      role: 'origin',
      cause: 'unknown',
      match: [`${STATUS}(?<status>13[24-79]|26[02-57])\\b`],
      near: OF_PBS,
      fatal: true,
      ending: 'exit',
      blame: 'nobody',
      title: 'The job ended with {signal|signal}',
      explanation: 'A shell adds 128 to the number of a signal, and PBS adds 256.',
      examples: ['    resources_used.walltime = 00:25:00\n    Exit_status = 139'],
    },
    {
      id: 'pbs.status-failed',
      role: 'knock-on',
      match: [`${STATUS}(?<exitStatus>-?[1-9]\\d*)`],
      near: OF_PBS,
      marks: 'end',
      title: 'The job ended with status {exitStatus}',
      explanation:
        'This is the status of the last command in the script. Above 128 or 256 it tells of a signal; below 0, of a failure in PBS.',
      examples: ['    resources_used.walltime = 00:25:00\n    Exit_status = 1'],
    },
    {
      id: 'pbs.status-success',
      role: 'context',
      match: [`${STATUS}(?<exitStatus>0)\\b`],
      near: OF_PBS,
      marks: 'success',
      title: 'The job ended with status 0',
      explanation: "The script's last command succeeded. An earlier command may still have failed.",
      examples: ['   Exit Status:        0\n   Walltime Used: 00:25:00'],
    },
    {
      id: 'pbs.epilogue',
      role: 'context',
      match: [
        '(?:Begin|Start|End) (?:PBS|Torque) Epilogue',
        '(?:Start|End) Epilogue v\\d',
        '=== PBS epilogue',
        'Resource Usage on (?<ended>\\d{4}-\\d\\d-\\d\\d [\\d:]{8})',
      ],
      marks: 'end',
      title: "The site's epilogue",
      explanation: 'The site prints this after every job, whether it went well or not.',
      examples: [
        'Begin PBS Epilogue Sun Mar  2 10:15:00 UTC 2025',
        'Start Epilogue v3.1 Sun Mar  2 10:15:00 UTC 2025',
        '====== PBS epilogue ======',
        'Resource Usage on 2025-03-02 10:15:00:',
      ],
    },
    {
      id: 'pbs.job-figures',
      role: 'context',
      match: [
        '\\bcput ?= ?%{cpuTime:duration},(?:\\S*,)?walltime=%{elapsed:duration}',
        'resources_used\\.cput ?= ?%{cpuTime:duration}',
        `${USED}walltime ?= ?%{elapsed:duration}`,
        `${USED}mem ?= ?(?<memUsed>${SIZE})`,
        `${USED}ncpus ?= ?%{cpus:int}`,
        'NCPUs Used: %{cpus:int} CPU Time Used: %{cpuTime:duration}',
        `Memory Requested: (?<memLimit>${SIZE}) Memory Used: (?<memUsed>${SIZE})`,
        'Walltime [Rr]equested: %{timeLimit:duration} Walltime Used: %{elapsed:duration}',
        'Elapsed Time : %{elapsed:duration} \\(.{1,40}\\) Walltime Limit : %{timeLimit:duration}',
      ],
      // Some Slurm sites imitate Torque's epilogue under this heading.
      unless: 'Rsrc Used',
      title: "PBS's figures for the job",
      explanation:
        'PBS counts only the processes that it started, so ranks started by ssh may be missing from them.',
      examples: [
        'Resources Used: cput=13:20:00,mem=912044kb,ncpus=32,vmem=2104400kb,walltime=00:25:00',
        '    resources_used.cput = 13:20:00',
        'NCPUs Requested: 48   NCPUs Used: 48\n   CPU Time Used: 19:40:00\n   Memory Requested: 190.0GB   Memory Used: 61.2GB\n   Walltime requested: 01:00:00   Walltime Used: 00:25:00',
        'Elapsed Time   : 0:25:00 (1500 seconds, 42% of limit)\nWalltime Limit   : 1:00:00 (3600 seconds)',
      ],
    },
    {
      id: 'pbs.request',
      role: 'context',
      match: [
        `${ASKED}walltime ?= ?%{timeLimit:duration}`,
        `${ASKED}(?:select|nodes|nodect) ?= ?%{nodes:int}`,
        `${ASKED}(?:mpiprocs|ppn)=%{ranksPerNode:int}`,
        `${ASKED}mem ?= ?(?<memLimit>${SIZE})`,
        '#PBS -q (?<partition>[\\w.-]+)',
      ],
      unless: '##PBS',
      title: 'What the job asked PBS for',
      explanation:
        'The #PBS lines of the script set its size and limits, unless the command line overrides them.',
      examples: ['#PBS -l walltime=02:00:00\n#PBS -l select=4:ncpus=32:mpiprocs=32:mem=64gb\n#PBS -q normal'],
    },
    {
      id: 'pbs.job-number',
      role: 'context',
      match: [
        '\\bJob I[Dd]: %{jobId:int}(?:\\[\\d*\\])?\\.[A-Za-z]',
        'PBS_JOBID ?[=:] ?%{jobId:int}',
        'mom_priv/jobs/%{jobId:int}',
        'Run at \\S+ \\S+ for job %{jobId:int}\\.',
      ],
      title: 'PBS job {jobId}',
      explanation: 'The number by which qstat and the help desk can look the job up.',
      examples: [
        'Job Id: 4711.head',
        'PBS_JOBID=4711.head',
        '/var/spool/pbs/mom_priv/jobs/4711.head.SC: line 9: solver: command not found',
        'Run at 2025-03-02 10:15:00 for job 4711.head',
      ],
    },
  ],
} satisfies RulePack;
