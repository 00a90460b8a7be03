/** Failures between srun's request and the start of the program on a node. */
import { AVOID_FAILED_NODE, buildExcludeAdvice, SLURM_NODE_LOG } from '../../advice/scheduler.ts';
import type { Advice, RulePack } from '../../rule.ts';

const NODE_STATE: Advice = {
  text: 'See the state of the node, its address, and any reason that Slurm has recorded.',
  command: 'scontrol show node {host}',
};
const AVOID = buildExcludeAdvice('Submit again without the node[[ {hosts}]].');

export default {
  stack: 'Slurm',
  emitter: 'launcher',
  implies: { scheduler: 'slurm' },
  rules: [
    {
      id: 'slurm.execve',
      role: 'origin',
      cause: 'env.executable',
      match: [
        'execve\\(\\): (?:bad interpreter\\()?%{program:filename}\\)?: (?<message>No such file or directory|Permission denied|Exec format error|Not a directory|Text file busy)',
        'srun: fatal: Can ?not execute %{program:filename}',
      ],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      implies: { launcher: 'srun' },
      title: 'Slurm could not run {program}[[: {message}]]',
      explanation:
        'srun takes the first word after its options as the program. On the compute node that file is missing or cannot be run.',
      examples: [
        'slurmstepd: error: execve(): /home/ada/solver: No such file or directory',
        'slurmstepd: error: execve(): bad interpreter(/bin/tcsh): No such file or directory',
        'srun: fatal: Can not execute solver',
      ],
    },
    {
      id: 'slurm.chdir',
      role: 'harmless',
      match: ["couldn't chdir to [`']?%{path}'?: .{1,60}going to /tmp instead"],
      title: 'The working directory {path} is missing on a node',
      explanation:
        'Slurm started the tasks in /tmp instead. That matters only if the job then misses a file named by a relative path: give srun --chdir.',
      examples: [
        "slurmstepd: error: couldn't chdir to `/data/run': No such file or directory: going to /tmp instead",
      ],
    },
    {
      id: 'slurm.output-file',
      role: 'origin',
      cause: 'storage.io',
      match: ['Could not open std(?:out|err|in) file', 'error: (?:_fork_all_tasks: )?IO setup failed'],
      tier: 'specific-fault',
      priority: -10,
      fatal: true,
      blame: 'nobody',
      title: "Slurm could not open the job's input or output file",
      explanation:
        'The directory in --output, --error or --input must exist on the node, and be open to you, before the job starts.',
      advice: [
        { text: 'Create the directory before you submit, on a file system that the compute nodes mount.' },
      ],
      replacesCauseAdvice: true,
      examples: [
        'slurmstepd: error: Could not open stdout file /data/logs/4711.out: No such file or directory',
        'slurmstepd: error: IO setup failed: No such file or directory',
      ],
    },
    {
      id: 'slurm.no-address',
      role: 'origin',
      cause: 'launch.remote',
      match: ["[Cc]an't find address for host %{host}", "failed on node %{host}: Can't find an address"],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'srun cannot find the address of {hosts}',
      explanation:
        "The node's name does not resolve where srun runs. New cloud nodes and an outdated slurm.conf are the usual reasons.",
      advice: [
        {
          text: 'Compare what the name service and Slurm know of the node.',
          command: 'getent hosts {host}; scontrol show node {host}',
        },
        {
          who: 'admin',
          text: 'Put the node in DNS or /etc/hosts, or set its NodeAddr, and give every host the same slurm.conf.',
        },
      ],
      examples: [
        "srun: error: fwd_tree_thread: can't find address for host cn042, check slurm.conf",
        "srun: error: Task launch for StepId=4711.0 failed on node cn042: Can't find an address, check slurm.conf",
      ],
    },
    {
      id: 'slurm.launch-failed-on-node',
      role: 'origin',
      cause: 'launch.remote',
      match: ['Task launch for \\S+ failed on node %{peer}: %{message}'],
      unless: 'cpu bind request|layout tasks|configuring interconnect',
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      confidence: 'certain',
      blame: 'peer',
      implies: { launcher: 'srun' },
      title: 'Slurm could not start tasks on {hosts}: {message}',
      explanation:
        'srun asks the slurmd on each node to start its tasks. This one refused or did not answer in time.',
      advice: [...AVOID, NODE_STATE, SLURM_NODE_LOG],
      examples: [
        'srun: error: Task launch for StepId=4711.0 failed on node cn042: Communication connection failure',
      ],
    },
    {
      id: 'slurm.launch-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'error: Application launch failed: %{message}',
        'error: task \\d+ launch failed: %{message}',
        '(?<message>timeout waiting for task launch, started \\d+ of \\d+ tasks)',
      ],
      tier: 'program-error',
      priority: -2,
      fatal: true,
      blame: 'nobody',
      implies: { launcher: 'srun' },
      title: 'Slurm could not start all tasks: {message}',
      explanation: 'At least one node did not start its tasks, so srun gave up on the whole step.',
      advice: [{ text: 'Submit again: a busy or sick node is the usual reason.' }, SLURM_NODE_LOG],
      examples: [
        'srun: error: Application launch failed: Socket timed out on send/recv operation',
        'srun: error: task 12 launch failed: Unspecified error',
        'srun: error: timeout waiting for task launch, started 60 of 64 tasks',
      ],
    },
    {
      id: 'slurm.interconnect',
      role: 'origin',
      cause: 'network.setup',
      match: ['Error configuring interconnect', 'Unable to attach to interconnect'],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'Slurm could not set up the fast network for the step',
      explanation:
        "On Slingshot and similar networks, Slurm reserves a part of each node's adapter for a step. That fails on a sick node, or when too many steps share one.",
      advice: [
        {
          text: 'Submit again. If many steps run on a node at once, run fewer, or give srun --network=no_vni for steps that stay on one node.',
        },
        SLURM_NODE_LOG,
      ],
      replacesCauseAdvice: true,
      examples: [
        'srun: error: task 40 launch failed: Error configuring interconnect',
        'slurmstepd: error: Unable to attach to interconnect: Invalid argument',
      ],
    },
    {
      id: 'slurm.credential',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'error: .{0,100}(?<message>Invalid job credential|Job credential (?:expired|revoked|replayed))',
        'error: .{0,100}(?<message>Munge (?:en|de)code failed|Protocol authentication error|Invalid authentication credential)',
      ],
      tier: 'specific-fault',
      priority: -3,
      blame: 'nobody',
      title: "Slurm's hosts do not trust each other: {message}",
      explanation:
        'Slurm signs its messages with MUNGE. That fails when munged is down, keys differ, clocks disagree or a launch is very slow.',
      advice: [
        { text: 'Test MUNGE on the host where srun ran.', command: 'munge -n | unmunge' },
        {
          who: 'admin',
          text: 'Check that munged runs on every node, with one key, the same user ids and clocks in step.',
        },
      ],
      examples: [
        'srun: error: Application launch failed: Job credential expired',
        'srun: error: Munge encode failed: Failed to access "/run/munge/munge.socket.2"',
      ],
    },
    {
      id: 'slurm.controller-unreachable',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'Unable to contact slurm controller',
        '(?:submission failed|allocate resources|for job \\S+|job step):? (?:Socket timed out on send/recv|Zero Bytes were transmitted)',
        'Could not establish a configuration source',
        'Unable to establish control machine address',
      ],
      tier: 'specific-fault',
      priority: -1,
      blame: 'nobody',
      title: "Slurm's controller did not answer",
      explanation: 'slurmctld was down, overloaded or out of reach. The program had no part in it.',
      advice: [
        { text: 'See whether it answers now, then submit again.', command: 'scontrol ping' },
        { text: 'If the job starts very many steps, space them out or do more work in each.' },
        {
          who: 'admin',
          text: "Read slurmctld's log, and look at its load and at MessageTimeout.",
          command: 'sdiag',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'sbatch: error: Batch job submission failed: Unable to contact slurm controller (connect failure)',
        'srun: error: Unable to confirm allocation for job 4711: Socket timed out on send/recv operation',
        'srun: fatal: Could not establish a configuration source',
        'srun: error: Unable to establish control machine address',
      ],
    },
    {
      id: 'slurm.version-mismatch',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'Incompatible versions of client and server code',
        'Header lengths are longer than data received',
        'Incompatible Slurm plugin',
      ],
      tier: 'specific-fault',
      priority: -3,
      blame: 'nobody',
      title: "Slurm's parts are of different versions",
      explanation:
        'The command, a library or a node daemon belongs to another Slurm release, as happens during an upgrade or inside a container.',
      advice: [
        { text: 'Compare the versions.', command: "srun --version; sinfo -o '%v %N'" },
        SLURM_NODE_LOG,
      ],
      examples: [
        'srun: error: slurm_receive_msg: Incompatible versions of client and server code',
        'srun: error: Application launch failed: Header lengths are longer than data received',
        'srun: error: plugin_load_from_file: Incompatible Slurm plugin /usr/lib64/slurm/auth_munge.so version (22.05.8)',
      ],
    },
    {
      id: 'slurm.prolog-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'error: (?<message>(?:TaskProlog|--task-prolog|srun prolog|Job prolog) failed.*)',
        'error: run_command: (?<message>.{1,40} can ?not be executed.*)',
        '(?<message>spank: required plugin \\S+ \\S+ failed)',
        'error: (?<message>Failed to invoke (?:spank plugin stack|task plugins))',
        'error: (?<message>Nodes \\S+ are still not ready|Something is wrong with the boot of the nodes)',
      ],
      tier: 'crash',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'Slurm could not prepare a node: {message}',
      explanation:
        "The site's scripts and plug-ins set a node up before a task starts, and one failed. Its own message may stand just above.",
      advice: [{ text: 'Submit the job again: the fault is in the node, not in the job.' }, SLURM_NODE_LOG],
      examples: [
        'slurmstepd: error: TaskProlog failed status=1',
        'slurmstepd: error: run_command: slurm task_prolog can not be executed (/etc/slurm/prolog.sh) Permission denied',
        'slurmstepd: error: spank: required plugin spank_pyxis.so: task_init() failed with rc=-1',
        'slurmstepd: error: Failed to invoke spank plugin stack',
        'srun: error: Nodes cn[041-042] are still not ready',
      ],
    },
    {
      id: 'slurm.task-setup-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'job_manager:? exiting abnormally[:,] %{message}',
        'error: (?<message>container_g_join(?:\\(\\d+\\))? failed)',
      ],
      tier: 'wrapper',
      fatal: true,
      blame: 'nobody',
      title: 'Slurm could not set up the tasks on a node: {message}',
      explanation:
        'slurmstepd puts each task in a cgroup and a namespace and binds it to CPUs. That failed before your program ran.',
      advice: [{ text: 'Submit the job again on other nodes, and report it if it repeats.' }, SLURM_NODE_LOG],
      examples: [
        'slurmstepd: error: job_manager: exiting abnormally: Slurmd could not execve job',
        'slurmstepd: error: container_g_join failed: 4711',
      ],
    },
    {
      id: 'slurm.node-prolog-failed',
      role: 'origin',
      cause: 'node.failure',
      match: ['Prolog failure on node %{host}'],
      tier: 'specific-fault',
      fatal: true,
      blame: 'host',
      explains: ['cancelled'],
      title: "The site's prolog failed on {host}",
      explanation:
        'Slurm runs a script that checks and prepares each node before a job. If it fails, the node is drained and the job is cancelled or requeued.',
      advice: [...AVOID_FAILED_NODE, SLURM_NODE_LOG],
      examples: ['srun: Prolog failure on node cn042'],
    },
    {
      id: 'slurm.refusal-in-exception',
      role: 'origin',
      cause: 'launch.usage',
      match: ['(?:Error|Exception): (?:sbatch|salloc): error: %{message}'],
      tier: 'program-error',
      priority: 4,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'Slurm refused the job: {message}',
      explanation: "A workflow tool submitted the job, and raised an exception with Slurm's message.",
      examples: ['workflow.SubmitError: sbatch: error: This site requires --account'],
    },
    {
      id: 'slurm.launch-held',
      role: 'origin',
      cause: 'launch.remote',
      match: ['launch[ _]failed[ _]requeued[ _]held'],
      tier: 'program-error',
      fatal: true,
      blame: 'nobody',
      title: 'The job could not start on its node, and is now held',
      explanation:
        'A node failed to prepare for the job, so Slurm put it back in the queue and keeps it there.',
      advice: [{ text: 'Let it try again.', command: 'scontrol release {jobId}' }, SLURM_NODE_LOG],
      examples: ['4711 batch solver ada PD 0:00 2 (launch failed requeued held)'],
    },
    {
      id: 'slurm.internal-error',
      role: 'origin',
      cause: 'runtime.bug',
      match: [
        '(?:srun|slurmstepd): (?:fatal|error): .{0,80}(?:pthread_(?:mutex|cond)_\\w+\\(\\): |Assertion \\(.{1,80}\\) failed)',
      ],
      tier: 'crash',
      priority: 2,
      blame: 'nobody',
      title: 'Slurm failed an internal check',
      explanation: 'The fault is in srun or in the daemon that runs the step, not in your program.',
      advice: [
        {
          text: 'Submit the job again. If it repeats, report the message with the output of srun --version.',
        },
      ],
      examples: ['srun: fatal: eio_handle_mainloop: pthread_mutex_lock(): Invalid argument'],
    },
  ],
} satisfies RulePack;
