/** Recognises who printed a message that no rule knows, by its prefix, its box or its source file. */
import {
  ERROR_STACK_TOPICS,
  HELP_MESSAGE_TOPICS,
  LAUNCHER_TOPICS,
  LIBRARY_TOPICS,
  NCCL_RESULT_TOPICS,
  NUMERIC_ERRNO_TOPICS,
} from '../../fallback-topics.ts';
import type { Rule, RulePack, Topic } from '../../rule.ts';

type FallbackFields = Pick<Rule, 'id' | 'cause' | 'match' | 'examples'> & Partial<Rule>;

/** By default a fallback outranks a bare exit status and nothing else, and the job may have survived it. */
const defineFallback = (component: string, topics: Topic[], fields: FallbackFields): Rule => ({
  role: 'origin',
  tier: 'weak',
  priority: 2,
  fatal: false,
  confidence: 'possible',
  fallback: { component, topics },
  title: '{component} reported an error: {message}',
  explanation: 'The message comes from the launcher or a library, not from your program.',
  unproved: 'The cause: it is inferred only from the component that printed the message.',
  defaults: { component },
  ...fields,
});

const LAUNCHER = { emitter: 'launcher', blame: 'nobody' } as const;
const SOURCE_FILE = '(?<source>[\\w/.-]{1,80}\\.(?:cc?|h|inl|cpp)):\\d+';

export default {
  stack: 'Messages without a rule',
  emitter: 'library',
  rules: [
    defineFallback('UCX', LIBRARY_TOPICS, {
      id: 'ucx.unknown-error',
      cause: 'network.setup',
      match: [`(?:${SOURCE_FILE} )?UCX ERROR %{message}`],
      examples: ['[1799402401.123456] [cn017:4245 :0]  rc_mlx5.c:364  UCX  ERROR no handle for lane 2'],
    }),
    defineFallback('UCX', LIBRARY_TOPICS, {
      id: 'ucx.unknown-fatal-error',
      cause: 'runtime.bug',
      match: [`^${SOURCE_FILE} (?:Fatal|Bug): %{message}`],
      tier: 'wrapper',
      fatal: true,
      examples: ['[cn017:4245 :0:4245]  wireup.c:364  Fatal: lane 2 was already wired up'],
    }),
    defineFallback('NCCL', LIBRARY_TOPICS, {
      id: 'nccl.unknown-warning',
      cause: 'runtime.bug',
      match: [`(?:${SOURCE_FILE} (?:\\(\\w+\\) )?)?NCCL WARN %{message}`],
      unless: '(?i)continuing|ignor|falling back|disabling|retrying|deprecated|performance',
      examples: ['cn017:4245:4301 [0] proxy.cc:33 NCCL WARN Proxy append out of range'],
    }),
    defineFallback('NCCL', NCCL_RESULT_TOPICS, {
      id: 'nccl.last-error',
      cause: 'runtime.bug',
      match: ['(?<source>nccl\\w+(?:Error|Usage|Argument)): .{1,160} Last error: (?<key>%{message})'],
      unless: 'Last error: (?:Exception raised|Traceback)',
      tier: 'wrapper',
      priority: 1,
      fatal: true,
      examples: ['ncclInternalError: Internal check failed.\nLast error:\nProxy append out of range'],
    }),
    defineFallback('libfabric', LIBRARY_TOPICS, {
      id: 'libfabric.unknown-error',
      cause: 'network.setup',
      match: [
        '\\(\\):\\d+<warn> (?<message>.{0,100}(?:[Ff]ail|[Ee]rror|[Uu]nable|[Cc]annot|[Ff]atal).{0,100})',
      ],
      priority: -1,
      examples: [
        'libfabric:812:1700000000::verbs:ep_ctrl:vrb_open_ep():1120<warn> Unable to bind the receive context',
      ],
    }),
    defineFallback('libfabric', LIBRARY_TOPICS, {
      id: 'libfabric.unreported-error',
      cause: 'network.fabric',
      // The provider aborts when it has no event queue to report an error to.
      blame: 'nobody',
      match: ['Unable to write to EQ: .{0,60}?\\berr: %{message}'],
      tier: 'wrapper',
      fatal: true,
      examples: [
        'Unable to write to EQ: Missing or unavailable event queue. err: Unknown error -12 (-12) prov/efa/src/rxr/rxr.h:1042',
      ],
    }),
    defineFallback('EFA', LIBRARY_TOPICS, {
      id: 'libfabric.efa-abort',
      title: 'The EFA provider aborted[[: {message}]]',
      cause: 'network.fabric',
      blame: 'nobody',
      match: [
        'EFA provider has encountered an internal error:?(?: Libfabric error: \\(-?\\d+\\) %{message})?',
      ],
      tier: 'wrapper',
      fatal: true,
      examples: [
        'Libfabric EFA provider has encountered an internal error:\n\nLibfabric error: (-5) Input/output error',
      ],
    }),
    defineFallback('The network library', LIBRARY_TOPICS, {
      id: 'fabric.call-failed',
      cause: 'network.setup',
      // Any caller of libfabric, verbs or UCX names the function that failed.
      match: [
        '\\b(?<message>(?:fi|ibv|rdma|ucp|psm2)_[a-z_]{3,30}(?:\\(\\))?:? (?:failed|returned error)\\b.{0,120})',
      ],
      unless: '(?i)warn|\\binfo\\b|\\bdebug\\b|ignor|retry|trying|falling back',
      priority: -2,
      examples: ['transport: fi_endpoint() failed, ret=-38 (Function not implemented)'],
      counterExamples: ['warning: ibv_fork_init failed, continuing'],
    }),
    defineFallback('Platform MPI', ERROR_STACK_TOPICS, {
      id: 'platform-mpi.unknown-error',
      cause: 'network.setup',
      match: ['\\S: Rank \\d+:%{rank}: MPI_\\w+: %{message}'],
      unless: '(?i)warning',
      fatal: true,
      examples: ['solver: Rank 0:3: MPI_Init: no usable pkey on the selected port'],
    }),
    defineFallback('PSM', [], {
      id: 'psm.unknown-assertion',
      cause: 'runtime.bug',
      match: ['(?<message>Assertion failure at \\S{0,200}(?:psm|ips|ptl)\\w*\\.[ch]:\\d+: .{1,160})'],
      tier: 'crash',
      priority: 3,
      fatal: true,
      examples: ['cn017.4245Assertion failure at ptl_ips/ips_proto.c:1210: scb != NULL'],
    }),
    defineFallback('NVSHMEM', LIBRARY_TOPICS, {
      id: 'nvshmem.unknown-error',
      cause: 'network.setup',
      match: [
        '^non-zero status: -?\\d+ %{message}',
        '(?<source>src/(?:host|modules|comm|init)/[\\w/-]{1,80}\\.(?:cu|cpp|c)):\\d+: (?:non-zero status: -?\\d+|NULL value) %{message}',
      ],
      examples: [
        '/opt/nvshmem/src/modules/transport/ibrc/ibrc.cpp:410: non-zero status: 22 ibv_modify_qp failed',
      ],
    }),
    defineFallback('Open MPI', LIBRARY_TOPICS, {
      id: 'open-mpi.unknown-component-error',
      cause: 'network.setup',
      match: [
        '(?<source>mtl_ofi[_.](?:\\w+\\.)?[ch]):\\d+: %{message}',
        '\\b(?<source>(?:btl|pml|mtl|osc|coll|common)_\\w+\\.[ch]):\\d+(?: - \\w+\\(\\)|:\\w+\\])? Error: %{message}',
        '\\[(?<source>(?:btl_openib|btl_usnic|btl_ugni)\\w*\\.[ch]):\\d+:\\w+\\] (?<message>.{0,100}(?:[Ff]ail|[Ee]rror|[Uu]nable|[Cc]annot).{0,100})',
      ],
      examples: [
        '[cn03][[41,1],7][btl_openib.c:230:adjust_cq] cannot resize completion queue, error: 22',
        '[cn03:21440] mtl_ofi_endpoint.h:47: *** The Open MPI OFI MTL is aborting the MPI job (via exit(3)).',
        '[cn03:21440] osc_ucx_component.c:369  Error: no worker for this window',
      ],
    }),
    // `analysis/interpret` finds the messages of the next four.
    defineFallback('Open MPI', HELP_MESSAGE_TOPICS, {
      id: 'open-mpi.unknown-help-message',
      ...LAUNCHER,
      cause: 'launch.usage',
      match: [],
      examples: [],
    }),
    defineFallback('MPI', ERROR_STACK_TOPICS, {
      id: 'mpich.unknown-reason',
      cause: 'runtime.bug',
      match: [],
      fatal: true,
      examples: [],
    }),
    defineFallback('MPI', LIBRARY_TOPICS, {
      id: 'mpich.unknown-init-reason',
      cause: 'network.setup',
      match: [],
      tier: 'wrapper',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      examples: [],
    }),
    {
      id: 'open-mpi.unknown-warning',
      role: 'harmless',
      match: [],
      title: 'Open MPI printed a warning: {message}',
      explanation: 'The text says that the job continues.',
      examples: [],
    },
    defineFallback('MPT', ERROR_STACK_TOPICS, {
      id: 'mpt.unknown-error',
      cause: 'runtime.bug',
      match: ['MPT ERROR: %{message}'],
      examples: ['MPT ERROR: Cannot create more than 2048 groups'],
    }),
    defineFallback('MVAPICH', LIBRARY_TOPICS, {
      id: 'mvapich.unknown-abort',
      cause: 'network.setup',
      match: ['\\bAbort: (?<message>.{1,160}) at line \\d+ in file %{source:filename}'],
      fatal: true,
      examples: ['[3] Abort: Could not modify the SRQ limit at line 412 in file ibv_channel_manager.c'],
    }),
    defineFallback('MVAPICH', LIBRARY_TOPICS, {
      id: 'mvapich.unknown-adapter-error',
      cause: 'network.setup',
      match: [
        '^(?<source>rdma_(?:iba_hca_init|open_hca|get_control_parameters)\\w*)\\(\\d+\\)\\.*: (?<message>\\w.{0,160})',
      ],
      tier: 'wrapper',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      examples: ['rdma_iba_hca_init(1120)..: Failed to query the port'],
    }),
    defineFallback('Hydra', LAUNCHER_TOPICS, {
      id: 'hydra.unknown-error',
      ...LAUNCHER,
      cause: 'launch.remote',
      match: [
        '(?<source>(?:i_hydra/|pm/hydra/|mpiexec/|pm/pmiserv/|proxy/pmip|lib/utils/|utils/(?:sock|launch|args)/|tools/(?:bootstrap|demux|topo)/)[^() ]{0,120}\\.c):\\d+\\): %{message}',
      ],
      priority: -1,
      examples: ['[mpiexec@cn016] HYDU_env_create (lib/utils/env.c:120): unable to create env structure'],
    }),
    defineFallback('Slurm', LAUNCHER_TOPICS, {
      id: 'slurm.unknown-client-error',
      ...LAUNCHER,
      cause: 'launch.usage',
      match: ['\\b(?:srun|sbatch|salloc): error: %{message}'],
      unless: ': tasks? \\d',
      priority: 1,
      examples: ['srun: error: Could not open multi_prog config file run.conf'],
    }),
    defineFallback('Slurm', LAUNCHER_TOPICS, {
      id: 'slurm.unknown-daemon-error',
      ...LAUNCHER,
      cause: 'launch.remote',
      match: ['\\bslurmstepd(?:-[\\w.-]+)?: (?:error|fatal): %{message}'],
      unless: 'error: \\*\\*\\*|[Ii]gnor',
      priority: 1,
      examples: ['slurmstepd: error: _become_user failed: Invalid argument'],
    }),
    defineFallback('Slurm', LAUNCHER_TOPICS, {
      id: 'slurm.unknown-fatal-error',
      ...LAUNCHER,
      cause: 'launch.usage',
      match: ['\\b(?:srun|sbatch|salloc): fatal: %{message}'],
      priority: 3,
      fatal: true,
      examples: ['srun: fatal: Job steps that span multiple components are not supported'],
    }),
    defineFallback('qsub', LAUNCHER_TOPICS, {
      id: 'qsub.unknown-error',
      ...LAUNCHER,
      cause: 'launch.usage',
      match: [
        '^qsub: (?<message>.{0,100}(?:[Rr]eject|[Ee]rror|[Ff]ail|[Cc]annot|[Ii]nvalid|denied|not ).{0,100})',
      ],
      unless: '(?i)warning',
      examples: ['qsub: Queue is not enabled'],
      counterExamples: ['qsub: waiting for job 4711.server to start'],
    }),
    defineFallback('Launcher', LAUNCHER_TOPICS, {
      id: 'launch.unknown-error',
      ...LAUNCHER,
      cause: 'launch.remote',
      match: [
        '(?i)\\b(?:jsrun|aprun|ibrun|blaunch|palsd|mpirun_rsh|mpiexec|mpirun|prterun)\\W{1,3}(?:error|fatal)\\W{1,3}(?<message>\\w.{0,200})',
      ],
      priority: 1,
      examples: ['jsrun: Error: not enough cpus for 6 resource sets'],
    }),
    defineFallback('ALPS', LAUNCHER_TOPICS, {
      id: 'alps.unknown-error',
      ...LAUNCHER,
      cause: 'launch.remote',
      match: ['\\bApid \\d+:? (?<message>(?:killed|.{0,100}(?:fail|error|unable|cannot|close)).{0,100})'],
      examples: ['aprun: Apid 55120: unable to start the application'],
    }),
    defineFallback('libc', NUMERIC_ERRNO_TOPICS, {
      id: 'errno.numeric',
      emitter: 'application',
      cause: 'app.error',
      match: ['(?i)^(?<message>.{0,160}\\berrno ?[=:(]? ?-?(?:12|24|28|116|122)\\b.{0,40})'],
      unless: '(?i)warn|\\binfo\\b|\\bdebug\\b|ignor|retry',
      priority: 1,
      explanation: 'A system call failed, and the program printed only its error number.',
      examples: ['checkpoint: write failed, errno = 122'],
      counterExamples: ['checkpoint: write failed, errno = 1220'],
    }),
  ],
} satisfies RulePack;
