/** The line prefixes that give a process identity or a timestamp. The kernel matches them, nested in any order. */

/**
 * rank: an MPI process. process: a process known by host and pid, which may be a rank or a launcher.
 * launcher: mpiexec or mpirun itself. daemon: a proxy, orted, prted or Flux shell. none: no prefix identifies the process.
 */
export const PROCESS_KINDS = ['none', 'process', 'rank', 'daemon', 'launcher'] as const;
export type ProcessKind = (typeof PROCESS_KINDS)[number];

export interface PrefixForm {
  /**
   * Literal text with fields: `{rank}`, `{label}` (a rank, but only before any pid or rank), `{daemon}`, `{pid}`
   * and `{n}` are numbers, `{host}`, `{node}` (with a dot or three digits) and `{name}` host-like words,
   * `{clock}` and `{alpha}` parts of a time,
   * `{text}` anything up to a closing bracket, `{_}` optional spaces. `{(}` and `{)}` enclose a time stamp.
   * It must contain a `:`, `[` or `T`, since the kernel looks for no prefix in text that has none.
   */
  form: string;
  kind: ProcessKind;
  /** Distinctive enough to start a new message in the middle of a line. */
  embedded?: boolean;
}

const defineAnonymousForm = (form: string): PrefixForm => ({ form, kind: 'none' });
const defineRankForm = (form: string): PrefixForm => ({ form, kind: 'rank' });
const defineForm =
  (kind: ProcessKind) =>
  (form: string): PrefixForm => ({ form, kind });
const defineEmbeddedForm =
  (kind: ProcessKind) =>
  (form: string): PrefixForm => ({ form, kind, embedded: true });

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const CTIME = '{alpha} {_}{n} {n}:{n}:{n} {n}';

/**
 * Where two forms match the same text, the precedence is literal text, then a number, then a name, then list
 * order.
 */
export const PREFIX_FORMS: PrefixForm[] = [
  // Hydra and the PMI client
  ...[
    '[proxy:{n}:{daemon}@{host}]',
    '[proxy:{daemon}@{host}]',
    '[bstrap:{n}:{daemon}@{host}]',
    '[bstrap:{n}:-{n}@{host}]',
  ].map(defineEmbeddedForm('daemon')),
  defineEmbeddedForm('launcher')('[mpiexec@{host}]'),
  ...['[cli_{rank}]:', '[rank{rank}]:', '[PE_{rank}]:'].map(defineEmbeddedForm('rank')),
  // The remainder of `[cli_N]:` after an interleaved write from another rank
  ...['cli_', 'li_', 'i_', '_'].map((rest) => defineRankForm(`${rest}{rank}]:`)),
  // torchrun's number is local to a node
  defineEmbeddedForm('none')('[default{n}]:'),
  // Time stamps, before `[host:pid]`, which a clock resembles
  ...[
    '[{_}{(}{n}.{n}{)}]',
    '[{(}{n}-{n}-{n}T{clock}{)}]',
    '[{(}{n}-{n}-{n} {clock}{)}]',
    '[{(}{n}:{n}:{clock}{)}]',
  ].map(defineAnonymousForm),
  ...['{(}{n}-{n}-{n}T{clock}{)} ', '{(}{n}-{n}-{n} {n}:{clock}{)} '].map(defineAnonymousForm),
  ...WEEKDAYS.flatMap((day) => [
    `{(}${day} ${CTIME}{)}: `,
    `{(}${day} ${CTIME}{)}`,
    `[{(}${day} ${CTIME}{)}]`,
  ]).map(defineAnonymousForm),
  // ORTE and PRRTE: job 0 holds the daemons, and its first is mpirun. Messages quote these names too.
  ...['[[{n},0],0]', '[{name}@0,0]'].map(defineForm('launcher')),
  ...['[[{n},0],{daemon}]', '[{name}@0,{daemon}]'].map(defineForm('daemon')),
  ...['[[{n},{n}],{rank}]', '[{name}@{n},{rank}]'].map(defineForm('rank')),
  ...['-[[{n},{n}],{n}]', '-[{n},{n},{n}]'].map(defineAnonymousForm),
  // Open MPI, UCX and MVAPICH
  ...['[{host}:{pid}]', '[{host}:{pid}{_}:{n}]', '[{host}:{pid}{_}:{n}:{_}{n}]'].map(
    defineEmbeddedForm('process'),
  ),
  defineEmbeddedForm('rank')('[{host}:mpi_rank_{rank}]'),
  defineEmbeddedForm('daemon')('[{host}:mpispawn_{daemon}]'),
  defineEmbeddedForm('rank')('[{host}][[{n},{n}],{rank}]'),
  defineEmbeddedForm('rank')('[{host}][0,1,{rank}]'),
  // Cray
  ...[
    'MPICH ERROR [Rank {rank}] [job id{text}] [{(}{text}{)}] [{host}] -',
    'Rank {rank} [{(}{text}{)}] [{name}]',
  ].map(defineEmbeddedForm('rank')),
  defineEmbeddedForm('daemon')('[NID {daemon}]'),
  // NCCL and libfabric
  { form: 'libfabric:{pid}:{(}{n}{)}:', kind: 'process' },
  { form: 'libfabric:{pid}:', kind: 'process' },
  { form: '{host}:{pid}:{n} [{n}]', kind: 'process' },
  // Launchers' labels
  ...['[{n},{rank}]<stdout>:', '[{n},{rank}]<stderr>:'].map(defineEmbeddedForm('rank')),
  // Open MPI 5: --output tag-detailed, and the rest of a tag-fullname label
  ...['<stdout>:', '<stderr>:'].flatMap((stream) => [
    defineEmbeddedForm('rank')(`[{n},{rank}][{host}:{pid}]${stream}`),
    defineAnonymousForm(stream),
  ]),
  defineRankForm('[0,1,{rank}]'),
  defineForm('launcher')('[0,0,0]'),
  defineForm('daemon')('[0,0,{daemon}]'),
  ...['[{label}]:', '[{label}]', '{label}: ', '{label}:\n', 'P{n} {_}{label}: '].map(defineRankForm),
  // PALS labels lines with the host name and the rank
  ...['{node} {label}: ', '{node} {label}:\n'].map(defineRankForm),
  defineEmbeddedForm('daemon')('{n}.{n}s: flux-shell[{daemon}]:'),
];
