/** Mistakes in a launch line that many launchers, schedulers and wrappers report in the same words. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Launch lines',
  emitter: 'launcher',
  rules: [
    {
      id: 'launch.bad-option',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        '(?:mpiexec(?:\\.hydra)?|mpirun(?:_rsh)?|aprun|jsrun|bsub|qsub|mpiexec_mpt): (?<message>(?:unrecognized|invalid|illegal|unknown) option.{0,80})',
        '(?<message>Unable to parse the mpiexec command arguments)',
        '^(?<message>Unknown option: --?(?:oversubscribe|allow-run-as-root|mca|bind-to|map-by|ppn|hostfile)\\b)',
        'Unable to read script file because of error: %{message}',
        '\\bflux[ -](?:run|submit|batch|alloc): (?:ERROR|error): (?<message>.{0,80}(?:option|argument|--[a-z]).{0,80})',
        'Error: (?<message>expecting .{1,60} following the \\S+ option)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'The launch line was refused: {message}',
      explanation:
        'Each MPI and scheduler has options of its own. This one may belong to another, or to another version.',
      advice: [
        {
          text: 'Check which launcher comes first in PATH, and compare the line with its help.',
          command: 'which mpiexec; mpiexec --help',
        },
      ],
      examples: [
        "mpiexec: unrecognized option '--bind-to'",
        'Unable to parse the mpiexec command arguments.',
        'Unknown option: --oversubscribe',
        'Unable to read script file because of error: ERROR! invalid option argument "-pe"',
        "flux-run: ERROR: per-resource options can't be used with per-task options",
        'Error: expecting a host name following the -hosts option.',
      ],
    },
    {
      id: 'launch.nested-command',
      role: 'context',
      match: ['\\bsrun (?:[^;&|#\\s]+ ){0,20}(?:\\S*/)?(?:mpirun|mpiexec(?:\\.hydra)?) '],
      // One task may start one mpirun.
      unless: '# ?srun|srun (?:.{0,160} )?(?:-n ?|--ntasks[= ])1 .{0,160}mpi(?:run|exec)|\\bor\\b|instead',
      title: 'srun starts mpirun',
      explanation: 'Each task of srun then starts a whole MPI job of its own.',
      examples: ['+ srun --ntasks=2 apptainer exec model.sif mpirun ./model'],
      counterExamples: ['srun -n 1 mpirun -np 8 ./model', 'srun hostname; mpirun ./model'],
    },
    {
      id: 'launch.nested-launchers',
      role: 'origin',
      cause: 'launch.usage',
      match: [],
      blame: 'nobody',
      title: 'The launch failed because srun starts mpirun',
      explanation:
        'Both are launchers. Each task of srun starts an mpirun of its own, and these compete for the allocation and for the PMI connection.',
      advice: [
        {
          text: 'Use one launcher: remove either srun or mpirun from the launch line. With a container, keep srun outside it and no mpirun inside.',
          command: 'srun {program}',
        },
      ],
      examples: [],
    },
    {
      id: 'launch.command-ranks',
      role: 'context',
      match: ['\\b(?:mpirun|mpiexec|srun) (?:.{0,160}? )?(?:-np? |--ntasks[= ])(?<rankCount>\\d{1,7})\\b'],
      unless: '# ?(?:mpi|srun)|oversubscribe|--overcommit',
      title: 'The launch line starts {rankCount} ranks',
      explanation: 'The job must have requested at least as many tasks.',
      examples: ['mpirun -np 64 ./solver'],
    },
    {
      id: 'launch.ranks-exceed-request',
      role: 'origin',
      cause: 'launch.resources',
      match: [],
      blame: 'nobody',
      title: 'The launch line starts {rankCount} ranks, but the job requested {taskCount}',
      explanation: 'The launcher starts at most one rank for each task that the scheduler granted.',
      advice: [
        {
          text: 'Remove the rank count from the launch line, so that it follows the request, or request {rankCount} tasks.',
        },
        {
          text: 'To run all {rankCount} ranks, ask for them.',
          command: 'sbatch --ntasks={rankCount} job.sh',
          when: { scheduler: 'slurm' },
        },
      ],
      examples: [],
    },
    {
      id: 'launch.cannot-bind',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        '(?:cpu|node) argument \\S+ (?:is )?out of range',
        "taskset: failed to set pid \\d+'s affinity",
        '^sched_setaffinity: Invalid argument',
      ],
      tier: 'crash',
      priority: -6,
      blame: 'nobody',
      title: 'A rank was bound to cores that the job does not have',
      explanation:
        'numactl or taskset was given core numbers that this node lacks, or that the scheduler gave to another job.',
      advice: [
        {
          text: 'See which cores the job may use, and let the launcher do the binding.',
          command: 'grep Cpus_allowed_list /proc/self/status',
        },
      ],
      examples: [
        'libnuma: Warning: cpu argument 48-63 is out of range',
        "taskset: failed to set pid 8811's affinity: Invalid argument",
        'sched_setaffinity: Invalid argument',
      ],
    },
    {
      id: 'launch.no-such-slot',
      role: 'origin',
      cause: 'launch.resources',
      match: ["No slot '\\d+' specified on host"],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'The launch line names a GPU that the host does not offer',
      explanation:
        "DeepSpeed compares --include with the host file's slots, or with the GPUs that it can see.",
      advice: [{ text: 'List the GPUs of the job; they count from 0.', command: 'nvidia-smi -L' }],
      examples: ["ValueError: No slot '4' specified on host 'localhost'"],
    },
    {
      id: 'launch.waiting-for-resources',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        'Not Running: Insufficient amount of (?:\\w+ )?resource',
        'Not Running: Not enough of the right type of nodes',
      ],
      tier: 'wrapper',
      priority: -5,
      blame: 'nobody',
      title: 'The job has not started: what it asks for is not free',
      explanation:
        'R is what it requests, A what is available and T the total. If R exceeds T, it never starts.',
      advice: [{ text: 'Ask for no more than one node has in each chunk.' }],
      examples: [
        'comment = Not Running: Insufficient amount of resource: ncpus (R: 256 A: 128 T: 128)',
        'comment = Not Running: Not enough of the right type of nodes are available',
      ],
    },
  ],
} satisfies RulePack;
