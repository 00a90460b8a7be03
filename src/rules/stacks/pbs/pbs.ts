/** PBS Professional, OpenPBS and Torque: kills, refusals and failed starts. */
import { AFTER_A_KILL, AVOID_FAILED_NODE } from '../../advice/scheduler.ts';
import type { Advice, RulePack } from '../../rule.ts';

const KILLED = {
  role: 'origin',
  fatal: true,
  confidence: 'certain',
  blame: 'nobody',
  explains: AFTER_A_KILL,
} as const;
const QUEUES: Advice = { text: "Compare the request with the queue's limits.", command: 'qstat -Qf' };
const MOM_LOG: Advice = {
  who: 'admin',
  text: "Trace the job, and read pbs_mom's log[[ on {hosts}]] for that time.",
  command: 'tracejob {jobId}',
};

export default {
  stack: 'PBS and Torque',
  emitter: 'scheduler',
  implies: { scheduler: 'pbs' },
  rules: [
    {
      ...KILLED,
      id: 'pbs.walltime',
      cause: 'limit.time',
      match: [
        'walltime %{elapsed:int} exceeded limit %{timeLimit:int}',
        'exceeded resource walltime',
        'Job exceeded its walltime limit',
      ],
      tier: 'crash',
      title: 'The job reached its wall-time limit[[ of {timeLimit|duration}]]',
      explanation: "PBS ends a job when the time set by -l walltime, or the queue's default, is used up.",
      examples: [
        '=>> PBS: job killed: walltime 7241 exceeded limit 7200',
        'comment = Job run at Sun Mar 02 at 08:15 on (cn042:ncpus=8) and exceeded resource walltime',
        'Job exceeded its walltime limit. Job was aborted',
      ],
    },
    {
      ...KILLED,
      id: 'pbs.cpu-time',
      cause: 'limit.time',
      match: ['job killed: p?cput (?:job total )?%{cpuTime:int} (?:secs )?exceeded limit'],
      tier: 'crash',
      priority: 5,
      title: 'The job reached its limit of CPU time',
      explanation:
        'cput adds up the time of all cores, so a parallel job reaches it long before its wall time.',
      advice: [
        { text: 'Remove -l cput from the job, or set it to the wall time times the number of cores.' },
        QUEUES,
      ],
      replacesCauseAdvice: true,
      examples: ['=>> PBS: job killed: cput 36112 exceeded limit 36000'],
    },
    {
      ...KILLED,
      id: 'pbs.memory',
      cause: 'memory.host',
      match: [
        'job killed: (?<resource>p?v?mem|swap) (?:job total )?(?<memUsed>\\d+(?: ?kb)?) exceeded limit (?<memLimit>\\d+(?: ?kb)?)',
        'Cgroup mem(?:ory|sw)? limit exceeded',
        'has exceeded memory allocation on node',
        'exceeded resource (?<resource>v?mem)',
      ],
      tier: 'root-cause',
      priority: 1,
      defaults: { resource: 'mem' },
      title: 'The job went over its {resource} limit[[ of {memLimit|size}]]',
      explanation:
        'PBS ends a job that uses more memory than it asked for. mem counts memory in use; vmem counts address space, which is often far larger.',
      advice: [
        {
          text: 'Ask for more {resource} with qsub -l, in the select statement if the job has one.[[ It had reached {memUsed|size} when it was stopped, and may need more.]] mem and vmem are separate limits.',
          remedy: 'request-memory',
        },
      ],
      examples: [
        '=>> PBS: job killed: mem 9120444kb exceeded limit 8388608kb',
        'Cgroup mem limit exceeded: oom-kill:constraint=CONSTRAINT_MEMCG',
        'Job 4711.head has exceeded memory allocation on node cn042',
        'comment = Job run at Sun Mar 02 at 08:15 on (cn042:ncpus=8) and exceeded resource mem',
      ],
    },
    {
      ...KILLED,
      id: 'pbs.too-many-cpus',
      cause: 'launch.resources',
      match: ['ncpus (?<used>[\\d.]+) exceeded limit %{limit:int}'],
      tier: 'root-cause',
      priority: -2,
      title: 'The job used {used} CPUs but asked for {limit}',
      explanation:
        'PBS ends a job that keeps more cores busy than it was given. Libraries often start a thread for every core of the node.',
      advice: [
        {
          text: 'Make ranks times threads equal ncpus, or raise ncpus.',
          command: 'export OMP_NUM_THREADS=1',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['=>> PBS: job killed: ncpus 31.6 exceeded limit 8 (sum)'],
    },
    {
      ...KILLED,
      id: 'pbs.disk-limit',
      cause: 'storage.full',
      match: [
        'killed due to exceeding jobfs quota(?:.{0,80}Host: %{host})?',
        'job killed: (?:spool usage|file|jobfs) .{0,40}exceeded limit',
      ],
      tier: 'root-cause',
      title: 'The job wrote more to the node than PBS allows',
      explanation:
        "Standard output and scratch files are kept on the node's own disk while the job runs, and their size is limited.",
      advice: [{ text: "Redirect the program's output to a file on a shared file system." }],
      replacesCauseAdvice: true,
      examples: [
        'Job 4711.pbs1 killed due to exceeding jobfs quota. Quota: 100.0MB, Used: 1.2GB, Host: cn042',
        '=>> PBS: job killed: spool usage job total 1050112KB exceeded limit 1048576KB',
      ],
    },
    {
      ...KILLED,
      id: 'pbs.sister-lost',
      cause: 'node.failure',
      match: ['job killed: node \\d+ \\(%{host}\\) requested job (?:die|terminate)'],
      tier: 'specific-fault',
      priority: -5,
      confidence: 'likely',
      blame: 'host',
      title: 'PBS lost the node {host}',
      explanation:
        "The job's first node lost touch with pbs_mom on this one, or was told by it to end the job.",
      unproved: 'The node may have crashed, or only its pbs_mom.',
      advice: [...AVOID_FAILED_NODE, MOM_LOG],
      examples: [
        "=>> PBS: job killed: node 3 (cn042) requested job terminate, 'EOF' (code 1099) - received SISTER_EOF attempting to communicate with sister MOM's",
      ],
    },
    {
      ...KILLED,
      id: 'pbs.preempted-by-node-failure',
      cause: 'node.failure',
      match: ['job preempted \\(node failure\\)'],
      tier: 'specific-fault',
      priority: -5,
      confidence: 'likely',
      title: 'The scheduler deleted the job because one of its nodes failed',
      explanation: 'The server lost contact with a node of the job.',
      examples: ['Job deleted at request of root@pbs1\njob preempted (node failure)'],
    },
    {
      ...KILLED,
      id: 'pbs.deleted',
      cause: 'cancelled',
      match: ['Job (?:to be )?deleted at request of'],
      tier: 'weak',
      priority: 5,
      confidence: 'likely',
      explains: ['launch.daemon-lost'],
      title: 'The job was deleted with qdel',
      explanation:
        'The line names the account that asked for it. A request by root can come from the scheduler itself.',
      examples: ['Job deleted at request of ada@login1'],
    },
    {
      id: 'pbs.output-not-copied',
      role: 'origin',
      cause: 'storage.io',
      match: ['Unable to copy file \\S*spool/\\S+ to', 'Post job file processing error'],
      tier: 'program-error',
      fatal: true,
      blame: 'nobody',
      explains: ['ssh.host-key', 'ssh.login-refused'],
      title: "PBS could not deliver the job's output",
      explanation:
        'PBS copies the output to the submitting host once the job has ended. That copy failed; the job itself may have run well.',
      advice: [
        {
          text: 'Check that the output directory exists, has room and is writable, and that scp from a node to the login host needs no password.',
        },
        { text: "Ask the site for the file: it stays in the node's undelivered directory." },
      ],
      replacesCauseAdvice: true,
      examples: [
        'Unable to copy file /var/spool/torque/spool/41.OU to ada@login1:/home/ada/job.o41',
        'Post job file processing error; job 41.head on host cn001/0',
      ],
    },
    {
      id: 'pbs.request-too-large',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        'qsub: .{0,40}(?<message>Job (?:exceeds|violates) queue.*|Job rejected by all possible destinations|would exceed .*|[Cc]annot locate feasible nodes)',
        'Can Never Run: %{message}',
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'PBS cannot meet the request: {message}',
      explanation: 'The job asks for more than the queue allows or the nodes have.',
      advice: [QUEUES, { text: 'See what the nodes have.', command: 'pbsnodes -a' }],
      examples: [
        'qsub: Job violates queue and/or server resource limits',
        'qsub: Job rejected by all possible destinations',
        'comment = Can Never Run: Insufficient amount of resource: ncpus (R: 96 A: 64 T: 64)',
      ],
    },
    {
      id: 'pbs.bad-request',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        'qsub: (?:submit error \\()?(?<message>(?:Unknown (?:queue|resource)|[Ii]llegal|Unauthorized Request|Bad UID|directive error|Access to queue|invalid option|script is written in DOS).*)',
        // Torque prints this for a malformed resource value, not for a lack of memory.
        '(?<message>Error allocating memory for add_verify_resources)',
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'qsub refused the job: {message}',
      explanation:
        'A #PBS line or an option is wrong for this cluster. Torque asks for nodes=2:ppn=8 where PBS Professional asks for select=2:ncpus=8.',
      advice: [QUEUES],
      examples: ['qsub: Unknown resource: ppn', 'Error allocating memory for add_verify_resources'],
    },
    {
      id: 'pbs.task-manager',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        '(?:pbsdsh|pbs_tmrsh|pbs_attach)(?:\\(\\))?: (?<message>(?:tm_\\w+|error \\d+ on spawn|spawn failed|host \\S+ is not a node in job).*)',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      blame: 'nobody',
      title: 'PBS could not start a task on another node: {message}',
      explanation:
        "Launchers start remote processes through PBS's task manager, which works only inside a job and on that job's nodes.",
      advice: [
        {
          text: 'Test the task manager in the job script, and use host names exactly as $PBS_NODEFILE has them.',
          command: 'pbsdsh hostname',
        },
        MOM_LOG,
      ],
      examples: ['pbs_tmrsh: host "cn042-ib" is not a node in job <4711.head>'],
    },
  ],
} satisfies RulePack;
