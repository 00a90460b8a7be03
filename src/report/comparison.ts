/** The wording of a comparison, which the page and the command share. */
import type { Comparison } from '../compare/compare-runs.ts';
import type { SeriesPair } from '../compare/compare-series.ts';
import { NAMED_KINDS, type SettingDifference, type SettingValue } from '../compare/diff-settings.ts';
import type { SettingKind } from '../compare/parse-settings.ts';
import type { Diagnosis, FoldedSet, SourceLocation } from '../model/diagnosis.ts';
import { mayHaveMoreProcesses } from '../model/lower-bounds.ts';
import { describeFacts, formatExitStatus } from './facts.ts';
import { formatBytes, formatCount, formatCountWithNoun, shortenText } from './text.ts';

export interface Difference {
  name: string;
  failed?: string;
  good?: string;
  /** Whether the values are text from the log. */
  isQuoted?: boolean;
  /** The failed run's line. */
  location?: SourceLocation;
}

/** Rows that differ between any two runs. */
const IGNORED_ROWS = ['Job id', 'Started', 'Ended', 'Core-hours'];
/** Rows often known only from error messages; compared only if both runs have a value. */
const ERROR_ONLY_ROWS = ['Launcher', 'Scheduler', 'Program', 'Ranks seen', 'Hosts seen'];
const MAX_HOST_LIST_LENGTH = 200;

/** The name of a setting that has none, or what precedes its name. */
const KIND_LABELS: Record<SettingKind, string> = {
  argument: '',
  environment: '$',
  module: 'Module ',
  request: 'Request ',
  launch: 'Launch line',
  'exit-status': 'Exit status',
  version: 'Version',
  line: 'Line',
};
/** Timings of equal runs differ by up to this factor. */
const MAX_EQUAL_SPEED_RATIO = 1.1;
const MAX_SUMMARY_SETTINGS = 3;
const MAX_SUMMARY_VALUE_LENGTH = 50;

const formatFigure = (value: number, digits = 3): string =>
  value.toLocaleString('en', { maximumSignificantDigits: digits });

function describeRun(diagnosis: Diagnosis): Map<string, string> {
  const { facts, census, totals } = diagnosis;
  const bound = mayHaveMoreProcesses(diagnosis) ? 'at least ' : '';
  const countMembers = (groups: Record<string, FoldedSet>): number =>
    Object.values(groups).reduce((sum, { count }) => sum + count, 0);
  const rows = new Map(describeFacts(facts, false).filter(([name]) => !IGNORED_ROWS.includes(name)));
  if (countMembers(census.ranks) > 0) rows.set('Ranks seen', bound + formatCount(countMembers(census.ranks)));
  if (countMembers(census.hosts) > 0) rows.set('Hosts seen', bound + formatCount(countMembers(census.hosts)));
  return rows.set('Output', `${formatCountWithNoun(totals.lines, 'line')}, ${formatBytes(totals.bytes)}`);
}

const formatHostList = ({ count, folded }: FoldedSet): string =>
  count === 0 ? 'none' : folded.length > MAX_HOST_LIST_LENGTH ? formatCountWithNoun(count, 'host') : folded;

/** The facts of the two jobs that differ: size, limits, times, MPI and hosts. */
export function listFactDifferences(failed: Diagnosis, { good, hosts }: Comparison): Difference[] {
  const [failedRows, goodRows] = [describeRun(failed), describeRun(good)];
  const facts = [...new Set([...failedRows.keys(), ...goodRows.keys()])]
    .map((name) => ({ name, failed: failedRows.get(name), good: goodRows.get(name) }))
    .filter(
      ({ name, failed, good }) => failed !== good && ((failed && good) || !ERROR_ONLY_ROWS.includes(name)),
    );
  // Hosts are comparable only if both logs contain host names.
  const hostsDiffer =
    failedRows.has('Hosts seen') && goodRows.has('Hosts seen') && hosts.failed.count + hosts.good.count > 0;
  return [
    ...facts,
    ...(hostsDiffer
      ? [{ name: 'Hosts not shared', failed: formatHostList(hosts.failed), good: formatHostList(hosts.good) }]
      : []),
  ];
}

function describeSetting({ kind, failed, good }: SettingDifference): Difference {
  const splitText = ({ text }: SettingValue): [name: string, value: string] => {
    const index = NAMED_KINDS.includes(kind) ? text.indexOf('=') : -1;
    const value = text.slice(index + 1);
    return [
      text.slice(0, Math.max(0, index)),
      kind === 'exit-status' ? formatExitStatus(value) : value || 'set',
    ];
  };
  const [own, other] = [failed && splitText(failed), good && splitText(good)];
  const { file, line } = failed ?? {};
  return {
    name: KIND_LABELS[kind] + ((own ?? other)?.[0] ?? ''),
    failed: own?.[1],
    good: other?.[1],
    isQuoted: true,
    ...(file !== undefined && line !== undefined && { location: { file, line } }),
  };
}

/** The most suspect first. */
export const listSettingDifferences = ({ settings }: Comparison): Difference[] =>
  settings.map(describeSetting);

export function describeSteps({ steps }: Comparison): string | undefined {
  if (!steps) return undefined;
  const [failed, good] = [formatCount(steps.failed), formatCount(steps.good)];
  if (steps.failed === steps.good) return `Both runs reached step ${good}.`;
  return `This run stopped at step ${failed}; the good run ${steps.failed < steps.good ? 'went on to' : 'ended at'} step ${good}.`;
}

/** How often each run printed a message, if both counts are known and differ. */
export function describeCounts({ count, goodCount }: Comparison['progress'][number]): string | undefined {
  return count === undefined || goodCount === undefined || count === goodCount
    ? undefined
    : `printed ${formatCountWithNoun(count, 'time')}, against ${formatCount(goodCount)} in the good run`;
}

export function describeSpeed({ secondsPerStep }: Comparison): string | undefined {
  if (!secondsPerStep) return undefined;
  const { failed, good } = secondsPerStep;
  const paces = `${formatFigure(failed)} s a step against ${formatFigure(good)} s`;
  const ratio = Math.max(failed / good, good / failed);
  if (ratio <= MAX_EQUAL_SPEED_RATIO) return `Both runs had about the same speed: ${paces}.`;
  return `This run was ${formatFigure(ratio, 2)} times ${failed > good ? 'slower' : 'faster'}: ${paces}.`;
}

export function describeParting({ failed, partingStep, differsFromStart }: SeriesPair): string {
  const label = failed.label || (failed.quantity === 'step-time' ? 'time per step' : 'an unlabelled value');
  if (partingStep === undefined) return `In ${label}, no step is found at which the runs part.`;
  return differsFromStart
    ? `In ${label}, the runs differ from the start.`
    : `In ${label}, the runs part at step ${formatCount(partingStep)}.`;
}

function summarizeSettings(comparison: Comparison): string | undefined {
  const count = comparison.settings.length + comparison.moreSettings;
  const formatValue = (value = 'not stated'): string => shortenText(value, MAX_SUMMARY_VALUE_LENGTH);
  const examples = comparison.settings.slice(0, MAX_SUMMARY_SETTINGS).map((setting) => {
    const { name, failed, good } = describeSetting(setting);
    const [own, other] = [formatValue(failed), formatValue(good)];
    if (own === other) return name;
    return setting.kind === 'line' ? `“${own}” against “${other}”` : `${name} (${own} against ${other})`;
  });
  if (count === 0) return undefined;
  const list = `${count > examples.length ? ', among them' : ':'} ${examples.join('; ')}`;
  return `${formatCountWithNoun(count, 'setting')} ${count === 1 ? 'differs' : 'differ'}${list}.`;
}

/** The answer to "what changed?", in up to four sentences. They contain untrusted text. */
export function summarizeComparison(comparison: Comparison): string[] {
  const parted = comparison.series.find(
    ({ partingStep, failed }) => partingStep !== undefined && failed.quantity !== 'other',
  );
  return [
    describeSteps(comparison),
    describeSpeed(comparison),
    // The ratio of the speeds already says this.
    parted?.differsFromStart && parted.failed.quantity === 'step-time'
      ? undefined
      : parted && describeParting(parted),
    summarizeSettings(comparison),
  ].filter((sentence) => sentence !== undefined);
}
