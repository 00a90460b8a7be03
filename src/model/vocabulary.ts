/** The closed sets of words that rules, reports and links share. */

export const CAUSES = [
  'none',
  'unknown',
  'app.crash',
  'app.error',
  'app.mpi-usage',
  'memory.host',
  'memory.gpu',
  'limit.time',
  'limit.files',
  'limit.processes',
  'limit.memlock',
  'limit.shm',
  'limit.mpi',
  'storage.full',
  'storage.io',
  'env.executable',
  'env.library',
  'env.cpu',
  'launch.usage',
  'launch.resources',
  'launch.remote',
  'launch.pmi',
  'launch.daemon-lost',
  'runtime.bug',
  'network.setup',
  'network.tcp',
  'network.fabric',
  'gpu.setup',
  'gpu.fault',
  'node.failure',
  'hang',
  'cancelled',
] as const;
export type Cause = (typeof CAUSES)[number];

/**
 * origin: can start a failure. knock-on: follows from a failure elsewhere. teardown: the job being ended.
 * harmless: looks alarming and is not. context: versions, limits, epilogue figures, signs of success.
 */
export const ROLES = ['origin', 'knock-on', 'teardown', 'harmless', 'context'] as const;
export type Role = (typeof ROLES)[number];

/**
 * succeeded: the log shows a normal end. incomplete: it shows that the program stopped before its end, but no
 * failure. undetermined: it shows neither.
 */
export const OUTCOMES = ['failed', 'incomplete', 'undetermined', 'succeeded'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What a file, or a region of one, holds. `trace` is a shell's `set -x` output. */
export const TEXT_KINDS = [
  'output',
  'script',
  'source',
  'prose',
  'trace',
  'environment',
  'accounting',
  'kernel-log',
  'data',
] as const;
export type TextKind = (typeof TEXT_KINDS)[number];

/** Why a candidate won or lost. `report/reasons.ts` has the text of each. */
export const REASONS = [
  'strongest',
  'abort-reason',
  'weaker',
  'in-good-run',
  'earlier-run',
  'known-noise',
  'quoted',
  'handled',
  'requested-shutdown',
  'after-success',
  'failed-set-up-command',
  'start-up',
  'progress-followed',
  'later-command',
  'later-step',
  'explained',
  'victim',
  'teardown',
  'after-abort',
  'after-failure',
  'ended-after-failure',
  'unchecked-record',
] as const;
export type Reason = (typeof REASONS)[number];

/** cause: the verdict. alternative: lost on its tier. consequence: follows from another fault. note: was survived. */
export const EFFECTS = ['cause', 'alternative', 'consequence', 'note'] as const;
export type Effect = (typeof EFFECTS)[number];

/** launch: a parallel step. command: a serial command, or a step whose launcher printed nothing. */
export const STEP_KINDS = ['start-up', 'launch', 'command', 'teardown'] as const;
export type StepKind = (typeof STEP_KINDS)[number];

/** Whether an accounting record or a kernel event is this job's. `unchecked`: the output has nothing to compare. */
export const JOIN_RESULTS = [
  'joined',
  'unchecked',
  'other-job',
  'other-time',
  'other-host',
  'other-process',
] as const;
export type JoinResult = (typeof JOIN_RESULTS)[number];

export const CONFIDENCES = ['certain', 'likely', 'possible'] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export const MPIS = ['open-mpi', 'mpich', 'intel-mpi', 'mvapich', 'cray-mpich', 'ms-mpi'] as const;
export const SCHEDULERS = ['slurm', 'pbs', 'lsf', 'sge', 'flux'] as const;
export const LAUNCHERS = [
  'hydra',
  'orte',
  'prrte',
  'srun',
  'aprun',
  'pals',
  'osc-mpiexec',
  'torchrun',
  'flux',
] as const;

/** `c` includes C++. */
export const LANGUAGES = ['python', 'julia', 'fortran', 'c'] as const;
export const FRAMEWORKS = ['pytorch', 'jax', 'tensorflow', 'mpi4py'] as const;

/** What a log can say of its job. A capture with one of these names sets the fact, in any rule. */
export const FACTS = [
  'mpi', // one of MPIS
  'mpiVersion',
  'launcher', // one of LAUNCHERS
  'scheduler', // one of SCHEDULERS
  'language', // one of LANGUAGES: that of the code around the failure
  'framework', // one of FRAMEWORKS
  'interconnect', // 'slingshot'
  'jobId',
  'program',
  'partition',
  'worldSize', // ranks in the job
  'nodes',
  'ranksPerNode',
  'cpus',
  'elapsed', // durations: [D-]HH:MM:SS, MM:SS or seconds
  'cpuTime',
  'timeLimit',
  'memLimit', // sizes as printed, with their unit
  'memUsed',
  'exitStatus', // of the whole job
  'started', // times as printed
  'ended',
] as const;
export type Fact = (typeof FACTS)[number];
export type Facts = Partial<Record<Fact, string>>;

/** Captured text by name. It comes from a log or a link, so it is untrusted. */
export type Values = Record<string, string>;
