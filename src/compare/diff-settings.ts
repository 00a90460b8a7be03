/** Lists the settings whose values differ between two runs, the most suspect first. */
import { truncateText } from '../analysis/evidence.ts';
import type { Diagnosis } from '../model/diagnosis.ts';
import { VALUE_SEPARATOR, type Setting } from './collect-settings.ts';
import { removeQuotes, type SettingKind } from './parse-settings.ts';

export interface SettingValue {
  /** `name=value` for the kinds in NAMED_KINDS, since redaction recognises a secret by its name. */
  text: string;
  file?: string;
  line?: number;
}

export interface SettingDifference {
  kind: SettingKind;
  /** Absent if only the other run states the setting. */
  failed?: SettingValue;
  good?: SettingValue;
}

export interface RunSettings {
  diagnosis: Diagnosis;
  settings: Setting[];
}

export const NAMED_KINDS: SettingKind[] = ['argument', 'environment', 'module', 'request'];

/** A setting of one run only is reported if both runs share this many of its kind, and so both list them. */
const MIN_SHARED_COUNTS: Partial<Record<SettingKind, number>> = { module: 1, request: 2, environment: 5 };
const MIN_SHARED_OPTIONS = 2;
const KIND_SCORES: Record<SettingKind, number> = {
  module: 4,
  version: 4,
  argument: 3,
  request: 3,
  environment: 2,
  launch: 2,
  line: 1,
  'exit-status': 0,
};
/** Identifiers and measurements, which differ between any two runs. */
const VOLATILE_NAME =
  /\b(?:job ?(?:id|number)|p?pid|u?uid|gid|port|host(?:name)?s?|node ?(?:list|name)|nodefile|addr(?:ess)?|timestamp|started|finished|elapsed|took|spent|tmp(?:dir)?|ssh|session|display|oldpwd|shlvl|efficiency|utilized)\b|^(?:time|date|real|sys|node|sender|subject|random)$|^(?:slurm|pbs|lsb) .*\btime$/;
/** As separate words these name a measurement, whereas `endTime` and `run_time` are parameters. */
const MEASURED_NAME =
  /\b(?:start|end|cpu|wall|clock|run|execution|total|user|system) time\b(?! limit)|\bduration\b/i;
const VOLATILE_TEXT =
  /\d{4}[-/_]?[01]\d[-/_]?[0-3]\d(?:[T_ -]?\d\d[:_-]?\d\d(?:[:_-]?\d\d(?:[.,]\d+)?)?)?|\d\d?\/\d\d\/\d{2,4}|\b(?:(?:mon|tue|wed|thu|fri|sat|sun) )?(?:\d\d? ?)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec) ?\d[\d ,:]*|0x[\da-f]{6,}|\/tmp\/\S+|\b\d+(?:\.\d+){3}(?::\d+)?|\b(?:pid|port)\W{1,3}\d+|\b(?:nid|node|cn|compute)-?\d{2,}[\w-]*/gi;
/** In free text, a clock time or a fractional duration is a measurement. */
const MEASURED_TEXT =
  /\d+:\d\d(?::\d\d)?(?:[.,]\d+)?|\d+\.\d+(?:e-?\d+)? ?(?:[mu]?s|sec\w*|min\w*|\w+\/s|s\/it)\b/gi;
const INCIDENTAL_NAME =
  /\b(?:name|\w*dir(?:ectory)?|usage|path|output|log|logging|error|seed|tag|id|file|prefix|wandb|mail)\b/;
const RUNTIME_NAME = /\b(?:mpi|ompi|mca|mpich|ucx|nccl|fi|omp|cuda|ld|pmix?)\b/;
const SIZE_NAME = 'size|cells|atoms|grid|mesh|n[xyzp]?|n?tasks|n?procs?|nodes|ranks|threads';
/** By the prefix of a cause or by an anomaly's kind: the names of the settings that bear on it. */
const RELATED_NAMES: [RegExp, RegExp][] = [
  [
    /^memory|growth/,
    new RegExp(`\\b(?:${SIZE_NAME}|mem\\w*|batch|seq|len(?:gth)?|layers|workers|offload|precision)\\b`),
  ],
  [
    /^limit\.time|slowdown/,
    new RegExp(`\\b(?:${SIZE_NAME}|\\w*time|t|n?steps|epochs?|iter\\w*|cpus|gpus)\\b`),
  ],
  [
    /divergence/,
    /\b(?:dt|delta ?t|time ?step|cfl|courant|co|lr|learning|relax\w*|[fb]p?f?16|precision|clip|warmup)\b/,
  ],
  [/^(?:network|launch|hang|runtime|gpu|limit\.m)|stall/, RUNTIME_NAME],
  [/^env/, /\b(?:path|ld|lib\w*|home|root|partition|constraint)\b/],
];

const splitWords = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase();

/** Equal for values that differ only in notation, or in what differs between any two runs. */
function normalizeValue({ kind, name, value }: Setting, { facts }: Diagnosis): string {
  const text = removeQuotes(value);
  const number = Number(text.replace(/(?<=\d|\.)d(?=[-+]?\d+$)/i, 'e'));
  if (text && !Number.isNaN(number) && text !== facts.jobId && kind !== 'module') return String(number);
  // A date is a parameter of a simulation if its name is an identifier, as `start_date` is.
  if (kind === 'argument' && /^\w+_date$/i.test(name)) return text;
  const masked = text.replace(VOLATILE_TEXT, '').replaceAll(facts.jobId ?? '\0', '');
  return kind === 'line' ? masked.replace(MEASURED_TEXT, '') : masked;
}

/** A run that got further may state more values, so only as many as both have are compared. */
function haveDifferentValues(own: Setting, other: Setting, failed: Diagnosis, good: Diagnosis): boolean {
  const listValues = (setting: Setting, diagnosis: Diagnosis): string[] =>
    setting.value.split(VALUE_SEPARATOR).map((value) => normalizeValue({ ...setting, value }, diagnosis));
  const goodValues = listValues(other, good);
  return listValues(own, failed).some((value, index) => value !== (goodValues[index] ?? value));
}

function scoreSuspicion(
  failed: Setting | undefined,
  good: Setting | undefined,
  diagnosis: Diagnosis,
): number {
  const { kind = 'line', name = '', value = '' } = failed ?? good ?? {};
  // The exit status is a symptom, even where the verdict quotes it.
  if (kind === 'exit-status') return KIND_SCORES[kind];
  const words = splitWords(kind === 'line' ? value : name);
  const { verdict, anomalies } = diagnosis;
  const topics = [verdict.cause, ...anomalies.map((anomaly) => anomaly.kind)];
  const isRelated = RELATED_NAMES.some(
    ([topic, names]) => names.test(words) && topics.some((each) => topic.test(each)),
  );
  const isQuoted = [name.replace(/^-+/, ''), removeQuotes(failed?.value ?? '')].some(
    (text) => text.length > 3 && verdict.evidence.some((evidence) => evidence.text.includes(text)),
  );
  const ratio = Math.abs(Math.log10(Number(failed?.value) / Number(good?.value)));
  // A figure with many digits is a computed result, and a name with several values is no single setting.
  const isResult = /\.\d{3,}[1-9]\d{2}|\.[1-9]\d{3,}[1-9]|; /.test(value);
  return (
    KIND_SCORES[kind] +
    4 * Number(isQuoted) +
    3 * Number(isRelated && !isResult) +
    Number(kind === 'environment' && RUNTIME_NAME.test(words)) +
    (Number.isFinite(ratio) ? Math.min(1, ratio) : 0) -
    2 * Number(INCIDENTAL_NAME.test(words) && !isRelated) -
    3 * Number(isResult) -
    0.5 * Number(!failed || !good)
  );
}

/** Of a search path, only the entries that `other` lacks are kept, unless only their order differs. */
function elideSharedEntries(value: string, other = ''): string {
  if (!value.includes(':/') || value.includes('://')) return value;
  const [entries, otherEntries] = [value.split(':'), other.split(':')];
  if (entries.toSorted().join() === otherEntries.toSorted().join()) return value;
  const shared = new Set(otherEntries);
  return entries
    .map((entry) => (shared.has(entry) ? '…' : entry))
    .join(':')
    .replace(/…(?::…)+/g, '…');
}

function toValue({ kind, name, value, file, line }: Setting, other?: Setting): SettingValue {
  const text = NAMED_KINDS.includes(kind) ? `${name}=${elideSharedEntries(value, other?.value)}` : value;
  return { text: truncateText(text), file, line };
}

export function diffSettings(failed: RunSettings, good: RunSettings): SettingDifference[] {
  const indexSettings = ({ settings }: RunSettings): Map<string, Setting> =>
    new Map(settings.map((setting) => [`${setting.kind} ${setting.name}`, setting]));
  const [failedByKey, goodByKey] = [indexSettings(failed), indexSettings(good)];
  const getGroup = ({ kind, name }: Setting): string =>
    kind === 'argument' && name.startsWith('-') ? 'option' : kind;
  const sharedCounts = new Map<string, number>();
  for (const [key, setting] of failedByKey)
    if (goodByKey.has(key))
      sharedCounts.set(getGroup(setting), (sharedCounts.get(getGroup(setting)) ?? 0) + 1);
  const isListedByBoth = (setting: Setting): boolean =>
    (sharedCounts.get(getGroup(setting)) ?? 0) >=
    (getGroup(setting) === 'option' ? MIN_SHARED_OPTIONS : (MIN_SHARED_COUNTS[setting.kind] ?? Infinity));
  return [...new Map([...goodByKey, ...failedByKey])]
    .flatMap(([key, setting]) => {
      const [own, other] = [failedByKey.get(key), goodByKey.get(key)];
      const { kind, name, value } = setting;
      const differs =
        own && other
          ? haveDifferentValues(own, other, failed.diagnosis, good.diagnosis)
          : isListedByBoth(setting);
      const label = kind === 'line' ? value : name;
      const isVolatile =
        kind !== 'request' && (VOLATILE_NAME.test(splitWords(label)) || MEASURED_NAME.test(label));
      if (!differs || isVolatile) return [];
      const difference = {
        kind,
        ...(own && { failed: toValue(own, other) }),
        ...(other && { good: toValue(other, own) }),
      };
      return { difference, score: scoreSuspicion(own, other, failed.diagnosis) };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ difference }) => difference);
}
