/** How Slurm reports the end of tasks, steps and jobs. */
import { AFTER_A_KILL, SLURM_NODE_LOG } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

const TASKS = 'error: %{hosts}: tasks? %{ranks}:';
/** The host in this line is the step's first node, so it is never captured. */
const CANCELLED = '(?:CANCELLED AT %{ended:token} )?';
const EXIT_CODES = {
  text: 'See how each step of the job ended. The number after the colon is a signal.',
  command: 'sacct -j {jobId} -o JobID,State%24,ExitCode,MaxRSS,NodeList',
};

export default {
  stack: 'Slurm',
  implies: { scheduler: 'slurm' },
  rules: [
    {
      id: 'slurm.task-signal',
      role: 'origin',
      cause: 'unknown',
      match: [
        `${TASKS} (?<signal>Segmentation fault|Aborted|Bus error|Floating.point exception|Illegal instruction)`,
        `${TASKS} (?<signal>Trace/breakpoint trap|CPU time limit exceeded|File size limit exceeded|Bad system call)`,
        `${TASKS} (?<signal>Broken pipe|Alarm clock|User defined signal [12])`,
      ],
      fatal: true,
      ending: 'exit',
      implies: { launcher: 'srun' },
      title: '{who} ended with {signal|signal}',
      explanation: 'srun reports each task that a signal ends, with its node.',
      examples: [
        'srun: error: cn042: task 17: Segmentation fault (core dumped)',
        'srun: error: cn[042-043]: tasks 0-3,7: CPU time limit exceeded',
        'srun: error: cn042: task 2: Broken pipe',
      ],
    },
    {
      id: 'slurm.task-killed',
      role: 'origin',
      cause: 'unknown',
      match: [`${TASKS} (?<signal>Killed)`],
      fatal: true,
      ending: 'exit',
      implies: { launcher: 'srun' },
      title: '{who} was killed',
      explanation:
        'A task received SIGKILL, from the kernel or from Slurm as it cleared up after another task.',
      unproved: 'srun does not say who sent the signal.',
      examples: ['srun: error: cn042: task 17: Killed'],
    },
    {
      id: 'slurm.task-exit',
      role: 'origin',
      cause: 'unknown',
      match: [`${TASKS} Exited with exit code %{status}`],
      fatal: true,
      ending: 'exit',
      implies: { launcher: 'srun' },
      title: '{who} exited with status {status}',
      explanation:
        'srun reports each task that returns a status other than 0. The reason is in what the task printed before.',
      examples: ['srun: error: cn042: tasks 4-7: Exited with exit code 1'],
    },
    {
      id: 'slurm.task-terminated',
      role: 'teardown',
      match: [`${TASKS} (?:Terminated|Hangup|Interrupt)`],
      implies: { launcher: 'srun' },
      title: 'Slurm ended the remaining tasks',
      explanation:
        'These tasks were told to stop because the step or job was ending. They did nothing wrong.',
      examples: ['srun: error: cn043: tasks 8-15: Terminated'],
    },
    {
      id: 'slurm.task-out-of-memory',
      role: 'origin',
      cause: 'memory.host',
      match: [`${TASKS} Out Of Memory`],
      weight: 93,
      fatal: true,
      confidence: 'certain',
      explains: [...AFTER_A_KILL, 'slurm.task-killed'],
      implies: { launcher: 'srun' },
      title: '{who} ran out of memory',
      explanation:
        'The tasks on a node together used more memory than the job has there, and the kernel killed one of them.',
      unproved:
        'Slurm notes the kill for a whole node, so another task there may be the one that used the memory.',
      examples: ['srun: error: cn042: task 17: Out Of Memory'],
    },
    {
      id: 'slurm.oom-kill',
      role: 'origin',
      cause: 'memory.host',
      match: [
        'Detected \\d+ oom[-_ ]?kill event',
        'killed by the cgroup out-of-memory handler',
        'step tasks have been OOM Killed',
      ],
      weight: 92,
      fatal: true,
      confidence: 'certain',
      explains: AFTER_A_KILL,
      title: '{who} was killed for using more memory than the job was given',
      explanation:
        'Slurm holds a job to the memory that it asked for on each node. At that limit the kernel kills a process, and Slurm reports it when the step ends.',
      examples: [
        'slurmstepd: error: Detected 1 oom_kill event in StepId=4711.0. Some of the step tasks have been OOM Killed.',
        'slurmstepd: error: Detected 2 oom-kill event(s) in step 4711.batch cgroup. Some of your processes may have been killed by the cgroup out-of-memory handler.',
      ],
    },
    {
      id: 'slurm.memory-limit',
      role: 'origin',
      cause: 'memory.host',
      match: [
        '(?:Job |Step |StepId=)\\S+ exceeded (?:virtual )?memory limit \\(\\d+ > \\d+\\)',
        '(?:Job|Step) \\S+ exceeded \\d+ KB (?:virtual )?memory limit',
        'Exceeded (?:job|step) memory limit(?: at some)?',
      ],
      unless: 'limit at some',
      weight: 91,
      fatal: true,
      confidence: 'certain',
      explains: [...AFTER_A_KILL, 'slurm.job-cancelled'],
      title: 'Slurm ended the job for using more memory than it asked for',
      explanation:
        'Slurm measures the memory of a job every few seconds, and cancels a job that is over its limit.',
      examples: [
        'slurmstepd: error: Job 4711 exceeded memory limit (9120444 > 8388608), being killed',
        'slurmd[cn042]: error: Step 4711.0 exceeded 2097152 KB memory limit, being killed',
        'slurmstepd: error: Exceeded job memory limit',
      ],
      counterExamples: ['slurmstepd: error: Exceeded job memory limit at some point.'],
    },
    {
      id: 'slurm.memory-limit-touched',
      role: 'harmless',
      match: ['Exceeded (?:job|step) memory limit at some point'],
      title: 'The job touched its memory limit',
      explanation:
        'Cached files count towards the limit, so jobs that end well print this too. It matters only if a task was also killed.',
      examples: ['slurmstepd: error: Exceeded step memory limit at some point.'],
    },
    {
      id: 'slurm.time-limit',
      role: 'origin',
      cause: 'limit.time',
      match: [
        `${CANCELLED}DUE TO TIME ?LIMIT`,
        'Job \\d+ has exceeded its time limit and its allocation has been revoked',
        'Time limit exhausted for JobId',
        '(?:Job|StepId=)\\S*(?: \\S+)? has timed out \\(\\d+\\)',
      ],
      weight: 50,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      explains: [...AFTER_A_KILL, 'slurm.task-killed'],
      title: 'The job reached its time limit[[ of {timeLimit|duration}]]',
      explanation: "Slurm ends a job when the time set by --time, or the partition's default, is used up.",
      examples: [
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 DUE TO TIME LIMIT ***',
        'salloc: Job 4711 has exceeded its time limit and its allocation has been revoked.',
        'slurmctld: Time limit exhausted for JobId=4711',
        'slurmctld: check_time_limit: StepId=4711.2 has timed out (30)',
      ],
    },
    {
      id: 'slurm.preempted',
      role: 'origin',
      cause: 'cancelled',
      match: [`${CANCELLED}DUE TO PREEMPTION`],
      weight: 55,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      explains: [...AFTER_A_KILL, 'slurm.task-killed'],
      title: 'The job was preempted',
      explanation: 'Slurm took the nodes back for a job of higher priority. Nothing was wrong with this one.',
      advice: [
        {
          text: 'See whether the job was put back in the queue, and under which partition and QOS it ran.',
          command: 'sacct -D -X -j {jobId} -o JobID,State,Partition,QOS,Start,End',
        },
        {
          text: 'Let Slurm start the job again, and have the program resume from its last checkpoint.',
          command: 'sbatch --requeue --open-mode=append job.sh',
        },
        {
          text: 'Or choose a partition or QOS whose jobs are not preempted.',
          command: "sinfo -o '%P %M'",
        },
      ],
      examples: [
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 DUE TO PREEMPTION ***',
      ],
    },
    {
      id: 'slurm.requeued',
      role: 'origin',
      cause: 'cancelled',
      match: [`${CANCELLED}DUE TO JOB REQUEUE`],
      weight: 30,
      fatal: true,
      blame: 'nobody',
      explains: ['launch.daemon-lost', 'slurm.task-killed'],
      title: 'The job was stopped and put back in the queue',
      explanation:
        'A person, the job itself or the scheduler requeued the job. It starts again from the top of its script.',
      unproved: 'Preemption and a failed node can both lead to a requeue.',
      advice: [
        {
          text: 'List every run of the job, with the state in which each ended.',
          command: 'sacct -D -X -j {jobId} -o JobID,State,Start,End,NodeList',
        },
      ],
      examples: [
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 DUE TO JOB REQUEUE ***',
      ],
    },
    {
      id: 'slurm.job-cancelled',
      role: 'origin',
      cause: 'cancelled',
      match: [
        'JOB \\S+ (?:ON \\S+ )?CANCELLED AT %{ended:token}(?: DUE TO)?',
        'srun: (?:interrupt \\(one more within|sending Ctrl-C to)',
      ],
      unless: 'DUE TO',
      weight: 25,
      fatal: true,
      blame: 'nobody',
      explains: ['launch.daemon-lost', 'slurm.task-killed'],
      title: 'The job was cancelled',
      explanation:
        'Slurm gives a reason when it ends a job of its own accord. With none, someone ran scancel or pressed Ctrl-C.',
      unproved: 'The log does not say who cancelled it, or whether it was stuck by then.',
      examples: [
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 ***',
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 DUE to SIGNAL Terminated ***',
        'srun: sending Ctrl-C to StepId=4711.0',
      ],
      counterExamples: [
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 DUE TO TIME LIMIT ***',
      ],
    },
    {
      id: 'slurm.step-killed',
      role: 'origin',
      cause: 'unknown',
      // After "Terminating", srun is clearing up behind a task that it has already reported.
      match: [
        '(?:srun: Terminating %{gap})?(?:Job step aborted|STEP \\S+ ON \\S+ CANCELLED AT)%{gap}tasks? [\\d,-]+: Killed',
      ],
      unless: 'srun: Terminating',
      weight: 17,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      explains: ['slurm.task-killed'],
      title: 'Slurm killed the step, and the log does not say on whose request',
      explanation:
        'The step was cancelled first and its tasks were killed after. A rank that calls MPI_Abort asks for this, and so does scancel.',
      examples: [
        'srun: Job step aborted: Waiting up to 32 seconds for job step to finish.\nsrun: error: cn042: tasks 0-31: Killed',
      ],
      counterExamples: [
        'srun: error: cn042: task 3: Killed\nsrun: Terminating job step 4711.0\nsrun: Job step aborted\nsrun: error: cn043: tasks 4-7: Killed',
      ],
    },
    {
      id: 'slurm.step-cancelled',
      role: 'teardown',
      match: [
        'STEP \\S+ (?:ON \\S+ )?CANCELLED AT %{ended:token}',
        'DUE TO TASK FAILURE',
        'FAILED \\(non-zero exit code or other failure mode\\)',
      ],
      title: 'Slurm ended the step',
      explanation:
        "Slurm prints this whenever it stops a step, as when one rank aborts. The host is the step's first node, not the one at fault.",
      examples: [
        'slurmstepd: error: *** STEP 4711.0 ON cn001 CANCELLED AT 2025-03-02T10:15:00 DUE TO TASK FAILURE ***',
        'slurmstepd: error: *** STEP 4711.0 ON cn001 FAILED (non-zero exit code or other failure mode) ***',
      ],
    },
    {
      id: 'slurm.node-failure',
      role: 'origin',
      cause: 'node.failure',
      match: ['error: Node failure on %{hosts}', 'Killing JobId=\\S+ on failed node %{host}'],
      weight: 94,
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      explains: [...AFTER_A_KILL, 'slurm.task-killed'],
      title: 'Node {hosts} failed while the job ran',
      explanation:
        "Slurm's controller lost touch with the node, or the node was set down, so the job could not go on.",
      unproved: 'A crash, a restart and a network fault all look the same from outside.',
      examples: ['srun: error: Node failure on cn042', 'slurmctld: Killing JobId=4711 on failed node cn042'],
    },
    {
      id: 'slurm.cancelled-for-node',
      role: 'origin',
      cause: 'node.failure',
      match: [`${CANCELLED}DUE TO NODE FAILURE`],
      weight: 92,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      explains: [...AFTER_A_KILL, 'slurm.task-killed'],
      title: "One of the job's nodes failed",
      explanation: "Slurm's controller lost touch with a node of the job, and ended the job on the others.",
      unproved: "The host in this line is the job's first node, which was well enough to print it.",
      examples: [
        'slurmstepd: error: *** JOB 4711 ON cn001 CANCELLED AT 2025-03-02T10:15:00 DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***',
      ],
    },
    {
      id: 'slurm.step-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [
        'Aborting, (?:io error and missing step|step missing and io error) on node',
        'step_launch_notify_io_failure: aborting, io error with slurmstepd on node',
        'Aborting, can ?not test connection to node',
      ],
      weight: 30,
      fatal: true,
      blame: 'nobody',
      title: "srun lost its connection to Slurm's helper on a node",
      explanation:
        "Each node runs a slurmstepd that carries the tasks' output, and one has gone. The number counts the step's nodes from 0.",
      advice: [EXIT_CODES, SLURM_NODE_LOG],
      examples: [
        'srun: error: Aborting, io error and missing step on node 3',
        'srun: error: step_launch_notify_io_failure: aborting, io error with slurmstepd on node 3',
        'srun: error: Aborting, can not test connection to node 3.',
      ],
    },
    {
      id: 'slurm.unkillable',
      role: 'knock-on',
      match: ['STEPD TERMINATED ON %{host} AT \\S+ DUE TO JOB NOT (?:ENDING|RUNNING)'],
      title: 'Processes on {host} would not end',
      explanation:
        'They ignored even SIGKILL, which happens when they wait for a stuck file system or GPU driver.',
      advice: [EXIT_CODES, SLURM_NODE_LOG],
      examples: [
        'slurmstepd: error: *** STEP 4711.0 STEPD TERMINATED ON cn042 AT 2025-03-02T10:17:00 DUE TO JOB NOT ENDING WITH SIGNALS ***',
      ],
    },
    {
      id: 'slurm.teardown',
      role: 'teardown',
      match: [
        'srun: Job step aborted',
        'Terminating (?:job step \\d|StepId=)',
        'Force Terminated (?:job|StepId|JobId)',
        'srun: forcing job termination',
        'Timed out waiting for job step to complete',
        'srun: First task exited \\d+s ago',
        'tasks? [\\d,-]+: exited abnormally',
      ],
      title: 'srun ended the step',
      explanation:
        'After a task fails or the job is told to end, srun stops the other tasks and waits for them.',
      examples: [
        'srun: Job step aborted: Waiting up to 32 seconds for job step to finish.',
        'srun: Terminating StepId=4711.0',
        'srun: Force Terminated job step 4711.0',
        'srun: forcing job termination',
        'srun: error: Timed out waiting for job step to complete',
        'srun: First task exited 60s ago',
        'srun: StepId=4711.0 task 3: exited abnormally',
      ],
    },
  ],
} satisfies RulePack;
