/** The words by which a message that no rule knows gets a cause. In each list the first match wins. */
import type { Topic } from './rule.ts';

const defineTopic = (name: string, ...sources: string[]): Topic => ({
  rule: `fallback.${name}`,
  pattern: new RegExp(sources.join('|'), 'i'),
});

const SHARED_MEMORY =
  '/dev/shm|shared.memory|\\bshm|\\bsysv|\\bxpmem|\\bknem|\\bmm_(?:posix|sysv|iface|ep|md)|\\bcma_';
const GPU =
  'cuda|\\bcu[a-z]+[A-Z]\\w+\\(|\\bcu(?:mem|ipc|ctx|event|stream|device)|gpu|\\brocm|\\bhip[A-Z ]|\\bhsa_|\\bze_|\\bgdr|nvl(?:s|ink)|nvml';
const ALLOCATION_FAILED =
  "out of memory|no memory|(?:fail\\w*|unable|cannot|can't|could ?n.t)(?: to)? (?:re-?)?alloc(?:ate)?\\b|(?:\\b[mc]|re)alloc\\b|alloc\\w* (?:fail|error)";

/** What the C library's error texts say in any component. */
export const ERRNO_TOPICS = [
  defineTopic('descriptors', 'too many open files|out of file descriptors'),
  defineTopic('shared-memory', `(?:${SHARED_MEMORY}).{0,200}no space left`),
  defineTopic('disk-full', 'no space left|quota exceeded'),
  defineTopic(
    'processes',
    '\\b(?:fork|clone)(?:\\(\\))?(?::| failed)|pthread_create|(?:create|start|spawn) (?:\\w+ ){0,2}thread',
  ),
  defineTopic('file', 'stale file handle|read-only file system'),
];

const PEER_GONE = defineTopic(
  'peer-gone',
  'connection (?:was )?(?:reset|closed|aborted)|closed by|broken pipe|not connected|\\bflushed|\\bcancell?ed|no such process|unexpected eof',
);
const MEMORY = defineTopic('memory', ALLOCATION_FAILED);
const INSTALLATION = defineTopic(
  'installation',
  'dl(?:open|sym)|undefined symbol|shared (?:object|librar)|LD_LIBRARY_PATH|too old|version mismatch|(?:incompatible|different|unsupported) version',
  '(?:built|compiled|configured) without|not (?:compiled|built) (?:in|with)|installation is',
);
const INTERNAL = defineTopic(
  'internal',
  '\\bassert|\\binternal (?:error|check|problem)|\\bbug\\b|corrupt|malformed|out of bounds|mutex|refcount|(?:is|with|got|pass(?:ed)?|received) null|\\bunexpected\\b',
  '(?:unexpected|unknown|invalid|bad|unhandled|wrong) (?:\\w+ ){0,2}(?:state|stage|event|opcode|packet|type|id)\\b',
);

/** For communication libraries. The text includes the source file's name, where the message gives it. */
export const LIBRARY_TOPICS = [
  ...ERRNO_TOPICS,
  PEER_GONE,
  defineTopic(
    'locked-memory',
    'memlock|locked memory|register memory failed|reg_mr|mr_reg|mem_?reg|(?:fail\\w*|unable|cannot|could not)(?: to)? (?:register|pin) (?:\\w+ )?(?:mem|buf|addr|region|mr\\b)',
    '(?:ibv_|prov/(?:efa|verbs|cxi)).{0,200}cannot allocate memory|cannot allocate memory.{0,200}prov/(?:efa|verbs|cxi)',
  ),
  defineTopic(
    'gpu-memory',
    '(?:cuda|hip|gpu|device)\\W.{0,40}out of memory|(?:cuda|hip) ?[mc]alloc|alloc\\w* (?:\\w+ )?(?:cuda|gpu|device) mem',
  ),
  defineTopic(
    'exhausted',
    'alloc\\w* (?:\\w+ )?requests?\\b|exhaust|too many|(?:run|ran) out of|no (?:more|free) |(?:queue|table|pool|fifo) (?:is )?(?:full|overflow)|exceeds? (?:the )?(?:max|limit)|(?:limit|maximum).{0,30}reached',
  ),
  defineTopic('shared-memory', SHARED_MEMORY),
  MEMORY,
  INSTALLATION,
  defineTopic(
    'setting',
    '(?:invalid|unknown|unsupported|unrecognized|pars\\w+) .{0,30}(?:\\b(?:NCCL|UCX|FI|MPIR_CVAR|PSM\\d)_|environment|config|cvar)|\\b(?:NCCL|UCX|MPIR_CVAR)_\\w+=|\\bparser\\.c|MCA param',
  ),
  defineTopic('argument', 'ncclInvalid(?:Argument|Usage)'),
  defineTopic(
    'transfer',
    'completion (?:with )?(?:error|status)|got completion|\\bcqe\\b|retry (?:count|exceeded)|link (?:is )?down|port error|\\bpoll_?cq|post_(?:send|recv)',
  ),
  INTERNAL,
  defineTopic('gpu', GPU),
  defineTopic('start-up', '\\bpmi|\\bkvs|business card|\\bspawn|\\bmodex'),
  defineTopic(
    'connection',
    'no route to|network is unreachable|connection (?:refused|timed out)|\\btcp|sock|\\b(?:connect|listen|bind|accept)\\(|getaddrinfo|gethostby',
  ),
  defineTopic('transfer', 'timed? ?out'),
  defineTopic(
    'device',
    '\\b(?:ibv?|mlx\\d|rdma\\w*|u?gni|rc|dc|ud|srd|efa|fi|ofi)_|mlx\\d|\\b(?:qp|cq|srq|hca|nic|gid|pkey)s?\\b|\\bnet/|device|\\biface|interface|transport|provider|adapter|usnic|\\bbtl\\b|\\bmtl\\b|endpoint|\\bports?\\b',
  ),
  defineTopic('file', '\\bfiles?\\b|director(?:y|ies)|\\bf?open\\(|permission denied'),
];

/** The reason of an MPICH error stack. One that names an argument or an MPI object concerns the program's call. */
export const ERROR_STACK_TOPICS = [
  ...LIBRARY_TOPICS.filter(({ rule }) => rule !== 'fallback.file'),
  defineTopic(
    'argument',
    '\\bMPI_[A-Z]|\\b(?:invalid|illegal|null|must|cannot|exceeds?|negative|duplicate|inconsistent|out of range)\\b|\\bnot (?:a |an |allowed|permitted|valid|consistent|supported|defined)|argument|datatype|communicator|attribute|window|\\b(?:rank|index|info|group|edge)\\b',
  ),
  defineTopic('file', '\\bfiles?\\b|director(?:y|ies)|\\bI/O|access denied|permission|quota'),
  defineTopic('transfer', '\\b(?:send|receiv|recv|read|write|message|packet|communicat|connect)'),
];

const PLACEMENT = defineTopic(
  'placement',
  '\\bslots?\\b|not enough|insufficient|oversubscri|allocation|allocated|nodefile|affinity|\\bcpus?\\b|cpuset|\\bcores?\\b|\\bgres\\b|topolog|hwloc|node ?list|excluded',
  '\\b(?:bind|map)(?:ping|ing)\\b|\\b(?:bind|map) (?:a |the )?(?:process|memory|task)|more \\w+ (?:were|than)',
);
const OPTION = defineTopic(
  'setting',
  '(?:^|[\\s"\'(])--[a-z]|\\boptions?\\b|\\b(?:options|args|get_parameters)\\.c|directive|qualifier|modifier|mutually exclusive|MCA param|hostfile|rankfile|command line|env(?:ironment\\w*)? var|\\bSLURM_[A-Z]',
  '(?:invalid|unrecognized|unknown|bad|illegal|missing|conflicting) (?:\\w+ )?(?:value|argument\\b.|number|policy|parameter|setting|spec|syntax|format|pattern)|\\bpars(?:e|ing)\\b|\\btypo|please correct',
);

/** For launchers, their daemons and schedulers. */
export const LAUNCHER_TOPICS = [
  ...ERRNO_TOPICS,
  defineTopic('node-lost', 'node[ _](?:has )?(?:failed|failure|halted|unavailable)'),
  defineTopic('daemon-lost', 'lost (?:contact|connection|communication)|\\bclose\\w* .{0,20}node connection'),
  PEER_GONE,
  defineTopic(
    'memory',
    'out of memory|cannot allocate memory|\\bx?[mc]alloc\\b|allocate (?:\\w+ )?(?:memory|bytes)',
  ),
  defineTopic('start-up', '\\bpmi(?:[12]|xp?|serv_(?:pmi|kvs))?(?:\\b|_)|\\bkvs|\\bmodex'),
  defineTopic('revoked', 'has been revoked|preempt'),
  INSTALLATION,
  defineTopic(
    'file',
    'session director|tmpdir|mkdir|(?:create|open|write)\\w* (?:\\w+ ){0,2}(?:director|std(?:out|err|in)|output file)|input/output error',
  ),
  defineTopic('executable', '\\bexecv|executable|\\bchdir|working director'),
  OPTION,
  PLACEMENT,
  INTERNAL,
  defineTopic(
    'remote-start',
    'daemon|\\bssh\\b|prox(?:y|ies)|bootstrap|connect|socket|timed? ?out|credential|\\blaunch',
  ),
];

/** A help message comes from mpirun or from a rank; its prose names the library's parts if it is a rank's. */
export const HELP_MESSAGE_TOPICS = [
  ...ERRNO_TOPICS,
  defineTopic('gpu', 'call to (?:cu|hip|ze)[A-Z]|\\b(?:cuda|rocm|accelerator)\\b'),
  defineTopic('locked-memory', 'memlock|locked memory|regist\\w+ memory'),
  defineTopic('shared-memory', 'shared.memory|/dev/shm'),
  defineTopic('placement', 'More \\w+ were requested'),
  defineTopic('connection', 'TCP (?:connect|socket|BTL)|firewall'),
  defineTopic(
    'device',
    '\\b(?:btl|mtl|pml|coll|usnic|openfabrics|infiniband|libfabric|psm2?|portals4?|ucx)\\b|network (?:interface|device)|unable to reach',
  ),
  defineTopic('argument', '\\bMPI_[A-Z][a-z_]+\\b'),
  ...LAUNCHER_TOPICS.filter(({ rule }) => rule !== 'fallback.start-up' && rule !== 'fallback.peer-gone'),
  defineTopic('start-up', '\\bpmix?\\b'),
];

/** NCCL's result code decides where the words of its last error do not. */
export const NCCL_RESULT_TOPICS = [
  ...LIBRARY_TOPICS,
  defineTopic('transfer', 'ncclRemoteError'),
  defineTopic('device', 'ncclSystemError'),
];

export const NUMERIC_ERRNO_TOPICS = [...ERRNO_TOPICS, MEMORY];
