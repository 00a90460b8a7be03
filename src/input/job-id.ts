import { getBaseName, getOriginalName } from './names.ts';

/** Names that schedulers and workflow tools give, and names that contain "job". Each captures the job id and the array task id. */
const SCHEDULER_PATTERNS = [
  /^slurm[-_.](\d+)(?:_(\d+))?(?![a-z\d])/i,
  /\.p?[oe](\d+)(?:[.-](\d+))?(?:\.txt|\.log)?$/, // PBS, Torque, Grid Engine
  /^(\d+)(?:\[(\d+)\]|-(\d+))?\.(?:.+\.)?(?:OU|ER)$/, // PBS, when it keeps the spool file
  /^(\d+)\.(?:output|error|cobaltlog)$/, // Cobalt
  /^flux-([fƒ][1-9A-HJ-NP-Za-km-z]+)\./,
  /^(\d+)(?:_(\d+))?_\d+_log\.(?:out|err)$/, // submitit: the last number is the rank
  /\.log\.(\d+)\.(?:.+\.)?\d{6}-\d{6}$/, // CESM, E3SM
  /(?:^|[._-])job(?:id)?[_-]?(\d+)(?:_(\d+))?(?![a-z\d])/i,
];

const DATE_AND_TIME =
  /(?<!\d)(?:20\d\d[_.-]?(?:0[1-9]|1[0-2])[_.-]?(?:0[1-9]|[12]\d|3[01])(?:[T_.-]?[0-2]\d[:_-]?[0-5]\d(?:[:_-]?[0-5]\d)?)?|\d\d[01]\d[0-3]\d[_-][0-2]\d[0-5]\d[0-5]\d|\d\d[_.-]\d\d[_.-]20\d\d)(?!\d)/g;
const NAMED_NUMBER = /(?:rank|seed|step|epoch|iter|pid|port|size)[._=-]?\d+/gi;
/** Shorter numbers are mostly sizes or counters, and one before a letter is a model or a quantity.
 * An array task id follows the job id and ends the stem. */
const ID_NUMBER = /(?<!\d|[._-]0\.)([1-9]\d{3,})(?:[_.](\d{1,5})(?=(?:[._][a-z]+)*$))?(?![a-z\d])/gi;

/** Returns the job id in an unambiguous file or directory name, such as "123" or "123_4". */
export function parseSchedulerId(path: string): string | undefined {
  const name = getBaseName(getOriginalName(path));
  const match = SCHEDULER_PATTERNS.map((pattern) => pattern.exec(name)).find(Boolean);
  return match?.slice(1).filter(Boolean).join('_');
}

/** Whether `id` is more probably a problem size, a process count or a year. */
export function isRoundNumber(id: string): boolean {
  const value = Number.parseInt(id);
  // Flux's long ids are multiples of 128, too.
  if (value >= 1e10) return value % 1e4 === 0;
  return value % 100 === 0 || value % 128 === 0 || (value >= 1950 && value <= 2050);
}

/** Returns the number in a user-defined file name, such as `%x-%j.out` or `%A_%a.err`, that is most like a job id. */
export function findIdCandidate(path: string): string | undefined {
  const name = getBaseName(getOriginalName(path)).replace(DATE_AND_TIME, '').replace(NAMED_NUMBER, '');
  const getScore = (id: string): number => (isRoundNumber(id) ? 0 : 100) + id.split('_', 1).join('').length;
  const ids = Array.from(name.matchAll(ID_NUMBER), ([, id = '', task]) =>
    // A size precedes the id in `solver_1024_47113.out`.
    task === undefined ? [id] : task.length >= 4 && isRoundNumber(id) ? [task] : [`${id}_${task}`],
  ).flat();
  return ids.sort((a, b) => getScore(a) - getScore(b)).at(-1);
}

/** Returns a probable job id from one log's name alone. */
export function guessJobId(path: string, rank?: number): string | undefined {
  const name = getBaseName(path);
  // In any other per-rank file name, the number is the rank or a pid.
  if (rank !== undefined && !/rank/i.test(name)) return undefined;
  const id = findIdCandidate(name);
  const isAtEnd = /\d(?:\.[a-z]+)*$/i.test(getOriginalName(name));
  return id && isAtEnd && !isRoundNumber(id) && /out|err|log|\.[oe]$/i.test(name) ? id : undefined;
}
