/** Requests that sbatch, salloc or srun refuse. */
import type { Advice, RulePack } from '../../rule.ts';

const REFUSED = '(?:submission failed|allocate resources|allocate failed|allocation failure)';
const NO_STEP = 'Unable to create (?:job step|step for job \\S+):';
const PARTITIONS: Advice = {
  text: "List each partition's time limit, nodes, CPUs, memory in MB and GPUs, and compare them with the request.",
  command: "sinfo -o '%P %l %D %c %m %G'",
};
const ALLOCATION: Advice = {
  text: 'Print what the job holds, in the script before srun, and compare it with the options of srun.',
  command: 'scontrol show job $SLURM_JOB_ID',
};
/** A refusal is final, and no node is at fault. */
const REFUSAL = {
  role: 'origin',
  tier: 'root-cause',
  fatal: true,
  confidence: 'certain',
  blame: 'nobody',
} as const;

export default {
  stack: 'Slurm',
  emitter: 'launcher',
  implies: { scheduler: 'slurm' },
  rules: [
    {
      ...REFUSAL,
      id: 'slurm.step-too-large',
      cause: 'launch.resources',
      match: [
        'More processors requested than permitted',
        'Only allocated \\d+ nodes asked for \\d+',
        `${NO_STEP} (?:Requested node configuration|Node count spec|Task count spec|Cannot request more threads)`,
      ],
      title: 'The launch asked for more CPUs or nodes than the job may use',
      explanation: 'Tasks times CPUs per task must fit what the job was given, on each node and in total.',
      advice: [
        {
          text: 'Make -n, -c and -N of srun fit the #SBATCH lines: raise --ntasks, --cpus-per-task or --nodes there, or drop the options from srun, which then inherits them.',
        },
        ALLOCATION,
        {
          text: 'If the job was submitted from inside another job, it inherited SLURM_ variables that no longer fit. Submit from a login node.',
        },
      ],
      examples: [
        'srun: error: Unable to create step for job 4711: More processors requested than permitted',
        'srun: error: Only allocated 2 nodes asked for 4',
        'srun: error: Unable to create job step: Requested node configuration is not available',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.step-memory',
      cause: 'launch.resources',
      match: ['Memory required by task is not available', 'Memory specification can ?not be satisfied'],
      title: 'The memory that was asked for is not available',
      explanation:
        'The request is larger than a node or the job has, or earlier steps hold it: by default a step takes all the memory of its job.',
      advice: [
        {
          text: 'Give each step that runs beside others its share, with --exact and --mem or --mem-per-cpu, or let steps share with --overlap.',
        },
        PARTITIONS,
        {
          text: 'If the job was submitted from inside another, clear the memory settings that it inherited.',
          command: 'unset SLURM_MEM_PER_CPU SLURM_MEM_PER_NODE',
        },
      ],
      examples: [
        'srun: error: Unable to create step for job 4711: Memory required by task is not available',
        'sbatch: error: Memory specification can not be satisfied',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.gres',
      cause: 'launch.resources',
      match: [
        'Invalid generic resource \\(gres\\) specification',
        'Invalid (?:Trackable RESource \\(TRES\\)|GRES) specification',
        'Insufficient GRES available in allocation',
      ],
      title: 'Slurm cannot give the GPUs that were asked for',
      explanation:
        'The name, type or number in --gres or --gpus is not one that the partition or the job has.',
      advice: [
        {
          text: 'Ask for the GPUs in the job, in one form only, and for no more in srun. For a step that needs none, give --gres=none.',
        },
        PARTITIONS,
      ],
      examples: [
        'srun: error: Unable to create step for job 4711: Invalid generic resource (gres) specification',
        'sbatch: error: Invalid Trackable RESource (TRES) specification',
        'srun: error: Unable to create step for job 4711: Insufficient GRES available in allocation',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.cpu-binding',
      cause: 'launch.resources',
      match: [
        'CPU binding outside of job step allocation',
        'Unable to satisfy cpu bind request',
        'Unable to layout tasks on given cpus',
        'failed to distribute tasks \\(bind_type',
      ],
      tier: 'root-cause',
      priority: 2,
      title: 'Slurm could not bind the tasks to the CPUs of the step',
      explanation:
        'The binding names CPUs that the step does not have. Often it was inherited from an outer srun or an interactive job.',
      advice: [
        { text: 'Turn binding off, to confirm.', command: 'srun --cpu-bind=none {program}' },
        {
          text: 'If srun runs inside another step, or the job was submitted from one, clear the inherited binding.',
          command: 'unset SLURM_CPU_BIND SLURM_CPU_BIND_LIST SLURM_CPU_BIND_TYPE',
        },
        {
          text: 'A mask or map of CPUs needs whole nodes (--exclusive). Check that --cpus-per-task and --hint agree between the job and srun.',
        },
      ],
      examples: [
        'srun: error: CPU binding outside of job step allocation, allocated CPUs are: 0x00F0.',
        'srun: error: Application launch failed: Unable to satisfy cpu bind request',
        'srun: error: Application launch failed: Unable to layout tasks on given cpus',
        'srun: error: JobId=4711 failed to distribute tasks (bind_type:cores) - this should never happen',
      ],
    },
    {
      id: 'slurm.step-waiting',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        'step creation temporarily disabled(?:[\\s\\S]{0,1000}?[Ss]tep created)?',
        `${NO_STEP} Requested nodes are busy`,
      ],
      unless: '[Ss]tep created',
      tier: 'crash',
      priority: -2,
      blame: 'nobody',
      title: 'A step waited for CPUs, memory or GPUs that another step held',
      explanation:
        'Since Slurm 20.11 steps do not share resources unless told to. An srun inside another, or beside one, waits until that ends.',
      unproved: 'The wait is harmless if "Step created" follows.',
      advice: [
        {
          text: 'Let steps share, with srun --overlap or this variable, which also reaches the srun that mpirun calls.',
          command: 'export SLURM_OVERLAP=1',
        },
        { text: 'See which steps hold the resources while the job runs.', command: 'squeue -s -j {jobId}' },
        {
          text: 'For steps side by side, give each its share with --exact, --mem and --gres. For interactive work use salloc, not srun --pty.',
        },
      ],
      examples: [
        'srun: Job 4711 step creation temporarily disabled, retrying (Requested nodes are busy)',
        'srun: error: Unable to create step for job 4711: Requested nodes are busy',
      ],
      counterExamples: [
        'srun: Job 4711 step creation temporarily disabled, retrying\nsrun: Step created for job 4711',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.step-limit',
      cause: 'launch.resources',
      match: [
        'Step limit reached for this job',
        'Too many job steps on node',
        'Requires more ports than can be reserved',
      ],
      title: 'The job started more steps than Slurm allows',
      explanation: 'Each srun is a step, and a job may have only so many of them, and of their ports.',
      advice: [
        {
          text: "See the site's limits.",
          command: "scontrol show config | grep -E 'MaxStepCount|MpiParams'",
        },
        { text: 'Do more work in each srun, or split the work into a job array.' },
      ],
      examples: [
        'srun: error: Unable to create step for job 4711: Step limit reached for this job',
        'srun: error: Application launch failed: Too many job steps on node',
        'srun: error: Unable to create step for job 4711: Requires more ports than can be reserved',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.no-such-nodes',
      cause: 'launch.resources',
      match: [
        `${REFUSED}: (?:Requested (?:node|partition|topology) configuration|Node count spec|Requested nodes)`,
        `${REFUSED}: Required (?:node|partition) not available`,
        'CPU count per node can ?not be satisfied',
      ],
      title: 'No nodes match the request',
      explanation:
        'No set of nodes in the partition has the CPUs, memory, GPUs and features that the job asks for.',
      advice: [
        {
          text: 'Lower the request for each node, or pick another partition. A node offers a little less memory than it has.',
        },
        PARTITIONS,
      ],
      examples: [
        'sbatch: error: Batch job submission failed: Requested node configuration is not available',
        'srun: error: Unable to allocate resources: Required partition not available (inactive or drain)',
        'sbatch: error: CPU count per node can not be satisfied',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.policy',
      cause: 'launch.resources',
      match: [
        'Job violates accounting/QOS policy',
        'error: (?:QOS|Assoc)(?:Max|Min|Grp)\\w+',
        'Requested time limit is invalid',
      ],
      confidence: 'likely',
      title: "The request is outside the site's limits",
      explanation: 'The partition, the QOS or your account limits the time, size or number of jobs.',
      advice: [
        {
          text: 'List the limits, and bring --time and the size of the job within them.',
          command: 'sacctmgr show qos format=Name,MaxWall,MaxTRES%30,MinTRES,MaxTRESPU%30,MaxSubmitPU',
        },
        PARTITIONS,
      ],
      examples: [
        "sbatch: error: QOSMaxWallDurationPerJobLimit\nsbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)",
        'sbatch: error: Batch job submission failed: Requested time limit is invalid (missing or exceeds some limit)',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.account',
      cause: 'launch.usage',
      match: [
        'Invalid account or account/partition combination',
        '[Ii]nvalid partition (?:name )?specified',
        'Invalid (?:qos|feature|wckey|license) specification',
        'No partition specified or system default',
        'group not permitted to use this partition',
        '(?:Access denied to requested reservation|Requested reservation is invalid)',
      ],
      title: 'The job names a partition, account, QOS or feature that you cannot use',
      explanation: 'These names differ from cluster to cluster, so a script from elsewhere needs new ones.',
      advice: [
        {
          text: 'List what you may give to --account, --partition and --qos.',
          command: 'sacctmgr show assoc user=$USER format=Account%20,Partition,QOS%40',
        },
        { text: 'List the partitions, and the features for --constraint.', command: "sinfo -o '%P %f'" },
      ],
      examples: [
        'sbatch: error: Batch job submission failed: Invalid account or account/partition combination specified',
        'sbatch: error: invalid partition specified: gpu',
        'salloc: error: Job submit/allocate failed: Invalid qos specification',
        'srun: error: Unable to allocate resources: No partition specified or system default partition',
        "srun: error: Unable to allocate resources: User's group not permitted to use this partition",
        'sbatch: error: Batch job submission failed: Requested reservation is invalid',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.conflicting-options',
      cause: 'launch.usage',
      match: [
        '(?:srun|sbatch|salloc): (?:fatal|error): .{0,120}mutually exclusive',
        'cpus.per.task set by two different environment variables',
      ],
      title: 'Two Slurm settings contradict each other',
      explanation:
        'Settings come from options and from SLURM_ variables. A job that is submitted from inside another inherits those of the outer job.',
      advice: [
        { text: 'Unset one of the two that the message names, or submit from a login node.' },
        {
          text: 'See which are set, in the script before srun.',
          command: "env | grep -E '^S(LURM|RUN)_.*(MEM|CPU|TRES|GPU|HINT)'",
        },
      ],
      examples: [
        'srun: fatal: SLURM_MEM_PER_CPU, SLURM_MEM_PER_GPU, and SLURM_MEM_PER_NODE are mutually exclusive.',
        'srun: fatal: cpus-per-task set by two different environment variables SLURM_CPUS_PER_TASK=4 != SLURM_TRES_PER_TASK=cpu:2',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.bad-option',
      cause: 'launch.usage',
      match: [
        '(?:srun|sbatch|salloc): (?<message>(?:unrecognized option|invalid option|option .{1,40} (?:is ambiguous|requires an)).*)',
        '(?:srun|sbatch|salloc): error: (?<message>(?:[Ii]nvalid (?:numeric|number of|node count|directive|argument|--)|unrecognized --).*)',
        'srun: (?:fatal|error): (?<message>No command given to execute|must supply remote command)',
        'error: (?<message>You asked for \\d+ tasks,? but .*|Hostlist is empty|Line \\d+ of configuration file .*)',
      ],
      title: 'Slurm refused its command line: {message}',
      explanation:
        'An option is misspelt, has an empty or wrong value, or belongs to another launcher or Slurm release.',
      advice: [
        {
          text: 'Check the option against this release. #SBATCH lines cannot use shell variables, and srun takes -n where mpirun takes -np.',
          command: 'srun --help',
        },
      ],
      examples: [
        "srun: unrecognized option '--hostfile'",
        'srun: error: Invalid numeric value "p" for --ntasks.',
        'srun: fatal: No command given to execute.',
        'srun: error: You asked for 8 tasks but hostlist specified 4 nodes',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.bad-script',
      cause: 'launch.usage',
      match: [
        'error: (?<message>Batch script (?:contains DOS line breaks|is empty|contains only whitespace))',
        'error: (?<message>This does not look like a batch script)',
        'sbatch: error: (?<message>Unable to open file \\S+)',
      ],
      title: 'sbatch cannot use the job script: {message}',
      explanation:
        'A job script must be a readable text file with Unix line ends, whose first line is like #!/bin/bash.',
      advice: [
        {
          text: 'Check the file. If it has CRLF line ends, convert it with dos2unix.',
          command: 'file job.sh; head -1 job.sh',
        },
      ],
      examples: [
        'sbatch: error: Batch script contains DOS line breaks (\\r\\n)',
        'sbatch: error: This does not look like a batch script.  The first',
        'sbatch: error: Unable to open file run.slurm',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.allocation-gone',
      cause: 'launch.resources',
      match: [
        'error: Slurm job \\d+ has expired',
        'Unable to confirm allocation for job \\S+ (?:Invalid job id|Job/step already)',
        `${NO_STEP} (?:Job/step already completing|Invalid job id)`,
      ],
      tier: 'weak',
      priority: 2,
      confidence: 'likely',
      title: 'srun ran for a job that had already ended',
      explanation:
        'The job had been cancelled or had run out of time, or this shell still holds the number of an old one.',
      advice: [
        {
          text: 'Leave the shell of the old allocation and ask for a new one. A script that starts srun with & needs wait at its end.',
        },
        { text: 'See when and why the job ended.', command: 'sacct -X -j {jobId} -o JobID,State%24,End' },
      ],
      examples: [
        'srun: error: Slurm job 4711 has expired',
        'srun: error: Unable to confirm allocation for job 4711: Invalid job id specified',
        'srun: error: Unable to create step for job 4711: Job/step already completing or completed',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.step-refused',
      cause: 'launch.resources',
      match: [`${NO_STEP} %{message}`],
      unless: 'already completing|Invalid job id|nodes are busy',
      tier: 'specific-fault',
      priority: -5,
      confidence: 'likely',
      title: 'Slurm would not create the step: {message}',
      explanation:
        'srun asks the controller for a part of the job, called a step, and was refused. The program never started.',
      advice: [ALLOCATION],
      examples: [
        'srun: error: Unable to create step for job 4711: Requested operation is presently disabled',
      ],
    },
    {
      ...REFUSAL,
      id: 'slurm.job-refused',
      cause: 'launch.usage',
      match: [
        '(?:Batch job submission failed|Unable to allocate resources|Job submit/allocate failed): %{message}',
      ],
      tier: 'specific-fault',
      priority: -5,
      confidence: 'likely',
      title: 'Slurm refused the job: {message}',
      explanation: 'The job never entered the queue. Sites often print their own reason on the line before.',
      advice: [{ text: 'Try changed options without submitting.', command: 'sbatch --test-only job.sh' }],
      examples: ['sbatch: error: Batch job submission failed: Job dependency problem'],
    },
    {
      id: 'slurm.spool-failed',
      role: 'origin',
      cause: 'storage.io',
      match: ['I/O error writing script/environment to file'],
      tier: 'root-cause',
      fatal: true,
      blame: 'nobody',
      explains: ['slurm.job-refused'],
      title: 'The Slurm controller could not store the job script',
      explanation: 'Its state directory is full or cannot be written. The job itself is not at fault.',
      advice: [
        { text: 'Tell the help desk, and submit again later.' },
        {
          who: 'admin',
          text: 'Check the space, inodes and permissions of StateSaveLocation on the controller.',
          command: 'scontrol show config | grep StateSaveLocation',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['sbatch: error: Batch job submission failed: I/O error writing script/environment to file'],
    },
  ],
} satisfies RulePack;
