/** IBM Spectrum LSF: the job report, bsub, blaunch and jsrun. */
import { AFTER_A_KILL } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

const ENDED = {
  role: 'origin',
  fatal: true,
  confidence: 'certain',
  blame: 'nobody',
  explains: AFTER_A_KILL,
} as const;
const SIZE = '\\d[\\d.]* [KMGT](?:B|bytes)';
const CTIME = '\\w{3} \\w{3} \\d+ [\\d:]{8} \\d{4}';

export default {
  stack: 'LSF',
  implies: { scheduler: 'lsf' },
  rules: [
    {
      ...ENDED,
      id: 'lsf.run-limit',
      cause: 'limit.time',
      match: ['TERM_(?:RUNLIMIT|DEADLINE|WINDOW)\\b'],
      weight: 50,
      title: 'The job reached its run-time limit',
      explanation:
        "LSF ends a job when the time set by -W, or the queue's default, is used up. It sends SIGUSR2 first, hence exit code 140.",
      examples: ['TERM_RUNLIMIT: job killed after reaching LSF run time limit.'],
    },
    {
      ...ENDED,
      id: 'lsf.cpu-limit',
      cause: 'limit.time',
      match: ['TERM_CPULIMIT'],
      weight: 55,
      title: 'The job reached its limit of CPU time',
      explanation:
        'This limit adds up the time of all cores, so a parallel job reaches it long before its run time.',
      advice: [
        {
          text: "Raise or remove bsub -c, and check the queue's CPULIMIT.",
          command: 'bqueues -l {partition}',
        },
      ],
      examples: ['TERM_CPULIMIT: job killed after reaching LSF CPU usage limit.'],
    },
    {
      ...ENDED,
      id: 'lsf.memory-limit',
      cause: 'memory.host',
      match: ['TERM_(?:MEMLIMIT|SWAP)'],
      weight: 92,
      title: 'The job went over its memory limit[[ of {memLimit}]]',
      explanation:
        'LSF ends a job that uses more memory than -M or the queue allows. Sites differ in whether that is for each core, host or job.',
      examples: ['TERM_MEMLIMIT: job killed after reaching LSF memory usage limit.'],
    },
    {
      ...ENDED,
      id: 'lsf.process-limit',
      cause: 'limit.processes',
      match: ['TERM_(?:PROCESSLIMIT|THREADLIMIT)'],
      weight: 90,
      title: 'The job had more processes or threads than LSF allows',
      explanation: 'The queue, or bsub -p and -T, limit their number for the whole job.',
      advice: [
        {
          text: 'Compare "Max Processes" and "Max Threads" in the report with the limits of the queue.',
          command: 'bqueues -l {partition}',
        },
      ],
      examples: ['TERM_THREADLIMIT: job killed after reaching LSF thread limit.'],
    },
    {
      ...ENDED,
      id: 'lsf.killed',
      cause: 'cancelled',
      match: [
        '(?<reason>TERM_(?:(?:FORCE_|REQUEUE_)?(?:OWNER|ADMIN)|EXTERNAL_SIGNAL|BUCKET_KILL|ORPHAN_SYSTEM))\\b',
      ],
      weight: 26,
      confidence: 'likely',
      explains: ['launch.daemon-lost'],
      title: 'The job was killed from outside ({reason})',
      explanation: 'OWNER means bkill from your own account, and ADMIN an administrator.',
      unproved: 'The report does not say why, or whether the job was stuck by then.',
      examples: ['TERM_OWNER: job killed by owner.'],
    },
    {
      ...ENDED,
      id: 'lsf.preempted',
      cause: 'cancelled',
      match: ['TERM_(?:PREEMPT|LOAD|RC_RECLAIM)\\b'],
      weight: 55,
      title: 'LSF took the hosts back',
      explanation:
        'They were needed for a job of higher priority, or were overloaded or reclaimed. Nothing shows a fault in this job.',
      examples: ['TERM_PREEMPT: job killed after preemption.'],
    },
    {
      ...ENDED,
      id: 'lsf.host-lost',
      cause: 'node.failure',
      match: ['TERM_(?:ZOMBIE|REMOVE_HUNG_JOB)'],
      weight: 80,
      confidence: 'likely',
      title: 'LSF lost touch with a host of the job',
      explanation: 'The job was removed while its host did not answer.',
      examples: ['TERM_ZOMBIE: job exited while LSF is not available.'],
    },
    {
      ...ENDED,
      id: 'lsf.no-directory',
      cause: 'env.executable',
      match: ['TERM_CWD_NOTEXIST'],
      weight: 90,
      title: 'The working directory does not exist on the execution host',
      explanation: 'A job starts in the directory that it was submitted from, or in the one given with -cwd.',
      examples: [
        'TERM_CWD_NOTEXIST: current working directory is not accessible or does not exist on the execution host.',
      ],
    },
    {
      id: 'lsf.exit-code',
      role: 'knock-on',
      match: [
        '(?:^|\\. |: )Exited with exit code %{exitStatus:int}\\.',
        'Subject: Job \\S+ <.*> (?:in cluster <\\S+> )?Exited',
      ],
      marks: 'end',
      title: 'The job ended with an error[[ (status {exitStatus})]]',
      explanation:
        'This is the status of the script. The reason is in its output, often in a separate error file that the report names at its end.',
      examples: ['Exited with exit code 1.', 'Subject: Job 4711: <solver> in cluster <alpha> Exited'],
      counterExamples: ['srun: error: cn042: task 3: Exited with exit code 1'],
    },
    {
      id: 'lsf.exit-signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        '(?:^|\\. )Exited with exit code (?<status>12[67]|13[24-79])\\.',
        'Exited (?:with signal termination:|by signal) (?<signal>\\d+|[A-Z][a-z]+(?: [a-z]+)*)',
      ],
      fatal: true,
      ending: 'exit',
      blame: 'nobody',
      title: "The job's command was ended[[ by {signal|signal}]]",
      explanation: "LSF reports the signal that ended the job's command.",
      examples: [
        'Exited with exit code 139.',
        'Exited with signal termination: Segmentation fault, and core dumped.',
      ],
    },
    {
      id: 'lsf.done',
      role: 'context',
      match: [
        'Successfully completed\\. Resource usage summary',
        'Subject: Job \\S+ <.*> (?:in cluster <\\S+> )?Done',
        'Done successfully\\. The CPU time used',
      ],
      marks: 'success',
      title: 'LSF recorded the job as done',
      explanation: "The script's last command succeeded. An earlier command may still have failed.",
      examples: [
        'Successfully completed.\n\nResource usage summary:',
        'Subject: Job 4711: <solver> in cluster <alpha> Done',
        'Done successfully. The CPU time used is 310.2 seconds.',
      ],
    },
    {
      id: 'lsf.job-figures',
      role: 'context',
      match: [
        'Subject: Job %{jobId:int}(?:\\[\\d+\\])?: <',
        'Job <%{jobId:int}> is submitted to',
        'in queue <(?<partition>[\\w.-]+)>, as user',
        `Started at (?<started>${CTIME}) (?:Terminated at|Results reported (?:at|on)) (?<ended>${CTIME})`,
        'Resource usage summary: CPU time : %{cpuTime:duration} sec',
        'Run time : %{elapsed:int} sec\\. Turnaround',
        `Max Memory : (?<memUsed>${SIZE})`,
        `Total Requested Memory : (?<memLimit>${SIZE})`,
        '#BSUB -n %{cpus:int}',
        '#BSUB -nnodes %{nodes:int}',
        '#BSUB .{0,80}ptile=%{ranksPerNode:int}',
        '#BSUB (?:.{0,100} )?-W (?<limitInMinutes>\\d+(?::\\d+)?)',
      ],
      title: "LSF's figures for the job",
      explanation:
        'The report says what the job asked for and what it used. Its CPU time may leave out ranks that LSF did not start itself.',
      examples: [
        'Subject: Job 4711: <solver> in cluster <alpha> Done',
        'Job <4711> is submitted to queue <normal>.',
        'Job was executed on host(s) <8*cn042>, in queue <normal>, as user <ada> in cluster <alpha>',
        'Started at Sun Mar  2 09:50:00 2025\nTerminated at Sun Mar  2 10:15:00 2025',
        'Resource usage summary:\n\n CPU time :   310.20 sec.\n Max Memory :   912 MB\n Total Requested Memory :   4096.00 MB\n Run time :   1500 sec.\n Turnaround time :   1620 sec.',
        '#BSUB -n 64\n#BSUB -nnodes 2\n#BSUB -R "span[ptile=32]"',
        '#BSUB -W 2:30',
      ],
    },
    {
      id: 'lsf.not-submitted',
      role: 'origin',
      cause: 'launch.usage',
      match: ['(?<message>[^.]{1,120})\\. Job not submitted\\.'],
      weight: 85,
      fatal: true,
      blame: 'nobody',
      title: 'bsub refused the job: {message}',
      explanation:
        'An option or #BSUB line is wrong for this cluster, or asks for more than the queue allows.',
      advice: [{ text: "Compare the request with the queue's limits.", command: 'bqueues -l' }],
      examples: ['No such queue. Job not submitted.'],
    },
    {
      id: 'lsf.request-too-large',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        "(?<message>(?:Too many (?:processors|tasks) requested|Too few (?:processors|tasks) requested|Not enough (?:processors|hosts?)|Cannot exceed queue's hard limit).{0,80})\\. Job not submitted",
      ],
      weight: 86,
      fatal: true,
      blame: 'nobody',
      title: 'bsub refused the request: {message}',
      explanation: "It lies outside the queue's limits, or no set of hosts can meet it.",
      advice: [{ text: "Read the queue's limits.", command: 'bqueues -l' }],
      examples: ['Too many processors requested. Job not submitted.'],
    },
    {
      id: 'lsf.blaunch',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'lsb_launch\\(\\): %{message}',
        '(?<message>Failed while waiting for tasks to finish|Failed to connect to RES|ls_rtaske?\\(\\) failed)',
      ],
      weight: 45,
      blame: 'nobody',
      title: 'blaunch could not run a task on another host: {message}',
      explanation:
        "Launchers start remote processes through LSF's blaunch, which works only inside a job and on that job's hosts.",
      advice: [
        { text: 'Test it in the job script.', command: 'blaunch hostname' },
        { who: 'admin', text: "Read the logs of res and sbatchd on the job's hosts." },
      ],
      examples: [
        'lsb_launch(): Failed while executing tasks.',
        'blaunch: Failed while waiting for tasks to finish.',
      ],
    },
    {
      id: 'lsf.jsm-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: ['Remote JSM server is not responding on host %{peer}', 'Error initializing RM connection'],
      weight: 40,
      fatal: true,
      blame: 'peer',
      title: 'jsrun lost its daemon[[ on {peer}]]',
      explanation: 'jsrun starts ranks through a JSM daemon on each node, and one has died or never started.',
      examples: [
        'Error: Remote JSM server is not responding on host cn042',
        'Error initializing RM connection. Exiting.',
      ],
    },
  ],
} satisfies RulePack;
