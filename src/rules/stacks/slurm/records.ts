/** What sacct, seff, scontrol and a batch script say of a job, and Slurm's passing remarks. */
import { AFTER_A_KILL } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

/** A state in a row of sacct, whose columns the user chooses, or in the output of seff or scontrol. */
const buildStatePatterns = (state: string): string[] => [
  `^%{jobId:int}(?:[_+.][\\w.+]+)?(?:[ |].{0,200})?[ |]${state}(?:[ |]|$)`,
  `(?:JobState=|\\bState ?[:=] ?)${state}`,
];
const SIZE = '\\d[\\d.]* ?[KMGTP]i?B?';
const SBATCH = '#SBATCH (?:.{0,100} )?';
const RECORDED = { role: 'origin', fatal: true, blame: 'nobody' } as const;

export default {
  stack: 'Slurm',
  implies: { scheduler: 'slurm' },
  rules: [
    {
      ...RECORDED,
      id: 'slurm.state-out-of-memory',
      cause: 'memory.host',
      match: buildStatePatterns('OUT_OF_ME(?:MORY|\\+)'),
      weight: 89,
      confidence: 'certain',
      explains: AFTER_A_KILL,
      title: 'Slurm recorded that the job ran out of memory',
      explanation:
        'The state OUT_OF_MEMORY means that the kernel killed a process of the job at its memory limit.',
      examples: ['4711.0   solver   phys   64 OUT_OF_ME+    0:125', 'State: OUT_OF_MEMORY (exit code 0)'],
    },
    {
      ...RECORDED,
      id: 'slurm.state-timeout',
      cause: 'limit.time',
      match: buildStatePatterns('(?:TIMEOUT|DEADLINE)'),
      near: '[ |]\\d+:\\d+(?:[ |]|$)|exit code|JobID|Reason=',
      weight: 49,
      confidence: 'certain',
      explains: [...AFTER_A_KILL, 'slurm.task-killed'],
      title: 'Slurm recorded that the job reached its time limit',
      explanation:
        'The state TIMEOUT means that the job was still running when its time was up. Its steps then read CANCELLED.',
      examples: ['4711|solver|TIMEOUT|0:0', 'JobState=TIMEOUT Reason=TimeLimit Dependency=(null)'],
    },
    {
      ...RECORDED,
      id: 'slurm.state-node-fail',
      cause: 'node.failure',
      match: buildStatePatterns('(?:NODE_FAIL|BOOT_FAIL)'),
      weight: 89,
      confidence: 'certain',
      explains: [...AFTER_A_KILL, 'slurm.task-killed'],
      title: 'Slurm recorded that a node of the job failed',
      explanation: 'A node stopped answering, or did not start, while the job held it.',
      examples: ['4711   solver   batch   128  NODE_FAIL   1:0', 'State: NODE_FAIL (exit code 1)'],
    },
    {
      ...RECORDED,
      id: 'slurm.state-cancelled',
      cause: 'cancelled',
      match: [
        ...buildStatePatterns('(?:PREEMPTED|CANCELLED\\+|CANCELLED by \\d+)'),
        '(?:JobState=|State: )CANCELLED',
      ],
      weight: 24,
      explains: ['launch.daemon-lost', 'slurm.task-killed'],
      title: 'Slurm recorded that the job was cancelled or preempted',
      explanation:
        'The number after "CANCELLED by" is the id of the user who did it; 0 is an administrator or Slurm itself.',
      examples: [
        '4711   solver  CANCELLED by 1042   0:0',
        'JobState=PREEMPTED Reason=None',
        'State: CANCELLED (exit code 0)',
      ],
    },
    {
      id: 'slurm.state-failed',
      role: 'knock-on',
      match: [
        '^%{jobId:int}(?:_\\d+)?[ |](?:.{0,200}[ |])?FAILED[ |](?:.{0,100}[ |])?%{exitStatus:int}:\\d+(?:[ |]|$)',
        'State: FAILED \\(exit code %{exitStatus:int}',
        '(?:JobState=|\\bState ?[:=] ?)FAILED',
      ],
      marks: 'end',
      title: 'Slurm recorded the job as failed',
      explanation: 'The job script ended with a status other than 0. Slurm does not know why.',
      examples: [
        '4711   solver   batch   64   FAILED   1:0',
        'State: FAILED (exit code 139)',
        'JobState=FAILED Reason=NonZeroExitCode',
      ],
    },
    {
      id: 'slurm.state-completed',
      role: 'context',
      match: [
        '^%{jobId:int}(?:_\\d+)?[ |](?:.{0,200}[ |])?COMPLETED[ |](?:.{0,100}[ |])?%{exitStatus:int}:0(?:[ |]|$)',
        'State: COMPLETED \\(exit code %{exitStatus:int}',
        '(?:JobState=|\\bState ?[:=] ?)COMPLETED',
      ],
      marks: 'success',
      title: 'Slurm recorded the job as completed',
      explanation: "The script's last command returned 0. An earlier command may still have failed.",
      examples: [
        '4711   solver   batch   64   COMPLETED   0:0',
        'State: COMPLETED (exit code 0)',
        'JobState=COMPLETED Reason=None',
      ],
    },
    {
      id: 'slurm.epilogue',
      role: 'context',
      match: ['(?i)(?:Begin|Start|End) Slurm (?:job )?Epilog'],
      marks: 'end',
      title: "The site's epilogue",
      explanation: 'The site prints this after every job, whether it went well or not.',
      examples: ['Begin Slurm Epilog: Mar-02-2025 10:15:00'],
    },
    {
      id: 'slurm.accounting-table',
      role: 'context',
      match: ['^JobID[ |].{0,200}(?:Elapsed|TotalCPU|MaxRSS|ReqMem).*$(?: (?:-|\\d+[ |._]).*$){1,12}'],
      title: "sacct's table for the job",
      explanation: 'The first row is the job, and those with a dot are its steps.',
      examples: ['JobID|State|Elapsed\n4711|FAILED|00:10:00'],
    },
    {
      id: 'slurm.job-figures',
      role: 'context',
      match: [
        'CPU Utilized: %{cpuTime:duration}',
        'Job Wall-clock time: %{elapsed:duration}',
        `Memory Utilized: (?<memUsed>${SIZE})`,
        `Memory Efficiency: \\S+ of (?<memLimit>${SIZE})`,
        'Nodes: %{nodes:int} Cores per node:',
        'Cores: %{cpus:int} CPU Utilized',
        'Job ID: %{jobId:int} (?:Array Job ID: \\S+ )?Cluster:',
        'JobId=%{jobId:int} (?:Array\\S+ ){0,3}JobName=',
        'RunTime=%{elapsed:duration} TimeLimit=%{timeLimit:duration}',
        'StartTime=(?<started>\\d\\S+) EndTime=',
        'NumNodes=%{nodes:int}(?:-\\d+)? NumCPUs=%{cpus:int}',
        `MinMemoryNode=(?<memLimit>${SIZE})`,
      ],
      title: "Slurm's figures for the job",
      explanation: 'seff and scontrol report what a job asked for and what it used.',
      examples: [
        'Job ID: 4711\nCluster: alpha\nNodes: 2\nCores per node: 32\nCPU Utilized: 1-02:10:00\nJob Wall-clock time: 00:25:00\nMemory Utilized: 61.20 GB\nMemory Efficiency: 95.63% of 64.00 GB',
        'Cores: 1\nCPU Utilized: 00:10:00',
        'JobId=4711 JobName=solver\n   RunTime=00:25:00 TimeLimit=01:00:00 TimeMin=N/A\n   StartTime=2025-03-02T09:50:00 EndTime=2025-03-02T10:15:00\n   NumNodes=2 NumCPUs=64\n   MinCPUsNode=32 MinMemoryNode=32G',
      ],
    },
    {
      id: 'slurm.job-number',
      role: 'context',
      match: [
        '(?:JOB|STEP) %{jobId:int}(?:[._+]\\S*)? (?:ON \\S+ )?CANCELLED',
        'StepId=%{jobId:int}',
        '(?:Submitted batch job|Granted job allocation|create step for job|srun: [Jj]ob|Terminating job step|event\\(s\\) in step) %{jobId:int}',
        'SLURM_JOB_?ID ?[=:] ?%{jobId:int}',
        '/job0*(?<jobId>[1-9]\\d*)/slurm_script',
      ],
      title: 'Slurm job {jobId}',
      explanation: 'The number by which sacct and the help desk can look the job up.',
      examples: [
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 ***',
        'srun: Terminating StepId=4711.0',
        'Submitted batch job 4711',
        'SLURM_JOB_ID=4711',
        '/var/spool/slurmd/job4711/slurm_script: line 9: cd: run: No such file or directory',
      ],
    },
    {
      id: 'slurm.batch-script',
      role: 'context',
      match: [
        `${SBATCH}(?:--time[= ]|-t ?)(?<timeLimit>\\d+-[\\d:]+|\\d+:[\\d:]+)`,
        `${SBATCH}(?:--nodes[= ]|-N ?)%{nodes:int}`,
        `${SBATCH}(?:--ntasks[= ]|-n ?)%{worldSize:int}`,
        `${SBATCH}--n?tasks-per-node[= ]%{ranksPerNode:int}`,
        `${SBATCH}--mem[= ](?<memLimit>\\d+[KMGTkmgt][Bb]?)`,
        `${SBATCH}(?:--partition[= ]|-p )(?<partition>[\\w.,-]+)`,
        'SLURM_(?:NNODES|JOB_NUM_NODES) ?[=:] ?%{nodes:int}',
        'SLURM_NTASKS ?[=:] ?%{worldSize:int}',
        '#SBATCH (?:.{0,100} )?(?:--time[= ]|-t ?)(?<limitInMinutes>\\d+)(?: |$)',
      ],
      unless: '##SBATCH',
      title: 'What the job asked Slurm for',
      explanation:
        'The #SBATCH lines of the script set its size and limits, unless the command line overrides them.',
      examples: [
        '#SBATCH --time=02:00:00\n#SBATCH -N 4\n#SBATCH --ntasks=128\n#SBATCH --ntasks-per-node=32\n#SBATCH --mem=64G\n#SBATCH -p batch',
        'SLURM_NNODES=4\nSLURM_NTASKS=128',
        '#SBATCH -t 30',
      ],
      counterExamples: ['##SBATCH --time=02:00:00'],
    },
    {
      id: 'slurm.queueing',
      role: 'harmless',
      match: [
        '(?:srun|salloc): (?:Required node not available|Requested partition configuration not available now)',
        'queued and waiting for resources',
        'salloc: (?:Relinquishing job allocation|Job allocation \\d+ has been revoked)',
        'Slurm temporarily unable to accept job, sleeping and retrying',
      ],
      title: 'The job waited for nodes, or gave them back',
      explanation: 'Slurm says this in the normal course of a job.',
      examples: [
        'srun: Required node not available (down, drained or reserved)',
        'srun: job 4711 queued and waiting for resources',
        'salloc: Relinquishing job allocation 4711',
        'sbatch: error: Slurm temporarily unable to accept job, sleeping and retrying',
      ],
    },
    {
      id: 'slurm.adjusted',
      role: 'harmless',
      match: [
        "[Ww]arning: can't (?:honor --ntasks-per-node|run \\d+ processes on \\d+ nodes)",
        'error: (?:Unable to create TMPDIR|Setting TMPDIR to /tmp|TMPDIR \\S+ is not writeable)',
        "Can't propagate RLIMIT_",
        'Not using a pseudo-terminal, disregarding',
      ],
      title: 'Slurm changed a setting and went on',
      explanation: 'It could not do exactly as asked, so it used the nearest thing that works.',
      examples: [
        "srun: warning: can't run 1 processes on 4 nodes, setting nnodes to 1",
        'slurmstepd: error: Unable to create TMPDIR [/scratch/ada]: Permission denied',
        "slurmstepd: error: Can't propagate RLIMIT_NOFILE of 65536 from submit host: Operation not permitted",
        'srun: error: Not using a pseudo-terminal, disregarding --pty option',
      ],
    },
    {
      id: 'slurm.housekeeping',
      role: 'harmless',
      match: [
        'error: .{0,60}(?:_is_a_lwp|acct_gather|jobacct_gather|_cgroup_|cgroup_p_|task/cgroup|xcgroup|_get_joules)',
        'error: .{0,40}(?:slurm_send_node_msg|slurm_receive_msgs?|slurm_msg_sendto|eio_handle_mainloop|eio_message_socket_accept)',
        'Failed to send MESSAGE_TASK_EXIT',
        'Task \\d+ reported exit for a second time',
        '(?:srun|slurmstepd): error: poll(?:\\(\\))?: Bad address',
        'srun: got SIGCONT',
        'error: _server_(?:read|write): fd \\d+ got error or unexpected eof',
      ],
      title: "Slurm's own housekeeping complained",
      explanation:
        'Slurm labels these as errors, but they concern its accounting and its messages, most often as a step ends.',
      examples: [
        'slurmstepd: error: _is_a_lwp: open() /proc/8812/status failed: No such file or directory',
        'srun: error: eio_handle_mainloop: Abandoning IO 60 secs after job shutdown initiated',
        'slurmstepd: error: Failed to send MESSAGE_TASK_EXIT: Connection refused',
        'srun: error: Task 12 reported exit for a second time.',
        'srun: error: poll: Bad address',
        'srun: got SIGCONT',
        'srun: error: _server_read: fd 18 got error or unexpected eof reading header',
      ],
    },
  ],
} satisfies RulePack;
