/** Sets a failed run beside one that worked. Messages are alike if their templates are, whatever their numbers. */
import { compareByName } from '../input/names.ts';
import { foldHosts, getHostKey, unfoldHosts } from '../parse/host-list.ts';
import type { Details, Diagnosis, FoldedSet, Message } from '../model/diagnosis.ts';
import { alignRuns, type Alignment } from './align.ts';
import type { Setting } from './collect-settings.ts';
import { compareSeries, type SeriesPair } from './compare-series.ts';
import { diffSettings, type RunSettings, type SettingDifference } from './diff-settings.ts';
import type { RunProfile } from './profile.ts';

export interface Run {
  diagnosis: Diagnosis;
  details: Details;
  templateIds: number[];
  profile?: RunProfile;
}

export interface Comparison extends Alignment {
  /** What the good run's input was called. */
  title: string;
  good: Diagnosis;
  /** Serious first. */
  added: Message[];
  /** In the good run's order. */
  missing: Message[];
  /** One of the runs has more different messages than are listed. */
  incomplete: boolean;
  /** The most suspect first. */
  settings: SettingDifference[];
  /** The number of differing settings beyond those listed. */
  moreSettings: number;
  series: SeriesPair[];
  /** Present if both runs time the same step counter. */
  secondsPerStep?: { failed: number; good: number };
  hosts: Record<'failed' | 'good' | 'both', FoldedSet>;
}

const MAX_VERSIONS = 12;
const MAX_SETTINGS = 200;
const MAX_HOSTS = 65_536;
/** After a word that announces it, as a module's suffix, or with three parts where an address has four. */
const VERSION =
  /(?:\b(?:version|release)\b\W{0,3}v?|\bv|[a-z]\/)(\d+(?:\.\d+)+)|(?<![\d.])(\d+\.\d{1,2}\.\d{1,3})(?!\.?\d)/gi;

/** The parts of a flattened line have templates that the scan never saw. */
export const getTemplateIds = ({ templateIds, details }: Run): Set<number> =>
  new Set([...templateIds, ...details.messages.flatMap((message) => message.shapes)]);

/** Lines that always come together are folded into one message, of which only some may be new. */
function excludeTemplates(messages: Message[], known: Set<number>): Message[] {
  return messages.flatMap((message) => {
    const isNew = message.shapes.map((templateId) => !known.has(templateId));
    const lines = message.lines.filter((_, index) => isNew[index]);
    const shapes = message.shapes.filter((_, index) => isNew[index]);
    return lines.some((line) => line.trim()) ? { ...message, lines, shapes } : [];
  });
}

function indexLinesByTemplate({ details }: Run): Map<number, { text: string; message: Message }> {
  return new Map(
    details.messages.flatMap((message) =>
      message.shapes.map(
        (templateId, index) => [templateId, { text: message.lines[index] ?? '', message }] as const,
      ),
    ),
  );
}

const extractVersions = (text: string): string =>
  Array.from(text.matchAll(VERSION), ([, named, bare]) => named ?? bare).join();

function compareHosts(failed: Diagnosis, good: Diagnosis): Comparison['hosts'] {
  const listHosts = ({ census }: Diagnosis): string[] =>
    Object.values(census.hosts).flatMap(({ folded }) => unfoldHosts(folded, MAX_HOSTS));
  const filterHosts = (hosts: string[], others: string[], isShared: boolean): FoldedSet => {
    const keys = new Set(others.map(getHostKey));
    const chosen = hosts.filter((host) => keys.has(getHostKey(host)) === isShared);
    return { count: chosen.length, folded: foldHosts(chosen) };
  };
  const [failedHosts, goodHosts] = [listHosts(failed), listHosts(good)];
  return {
    failed: filterHosts(failedHosts, goodHosts, false),
    good: filterHosts(goodHosts, failedHosts, false),
    both: filterHosts(failedHosts, goodHosts, true),
  };
}

/** Lines of both runs that name different versions. */
function diffVersions(failed: Run, good: Run): Setting[][] {
  const goodLines = indexLinesByTemplate(good);
  const pairs = [...indexLinesByTemplate(failed)].flatMap(([templateId, own]) => {
    const other = goodLines.get(templateId);
    if (!other || extractVersions(own.text) === extractVersions(other.text)) return [];
    return [
      [own, other].map(({ text, message }): Setting => ({
        kind: 'version',
        name: String(templateId),
        value: text,
        ...message.first,
      })),
    ];
  });
  return pairs.slice(0, MAX_VERSIONS);
}

function compareSettings(failed: Run, good: Run): SettingDifference[] {
  const getKey = ({ file, line }: Setting): string => `${file} ${line}`;
  const namedLines = new Set(failed.profile?.settings.filter(({ kind }) => kind !== 'line').map(getKey));
  // A named setting says more than its line, and a version more than any other line.
  const versions = diffVersions(failed, good).filter(([own]) => own && !namedLines.has(getKey(own)));
  const versionNames = new Set(versions.map(([own]) => own?.name));
  const listSettings = ({ diagnosis, profile }: Run, side: number): RunSettings => ({
    diagnosis,
    settings: [
      ...versions.flatMap((pair) => pair[side] ?? []),
      ...(profile?.settings.filter(({ kind, name }) => kind !== 'line' || !versionNames.has(name)) ?? []),
    ],
  });
  return diffSettings(listSettings(failed, 0), listSettings(good, 1));
}

/** Both runs must have a `profile`: see `engine/compare-jobs.ts`. */
export function compareRuns(failed: Run, good: Run, title: string): Comparison {
  const alignment = alignRuns(failed.profile?.outlines ?? [], good.profile?.outlines ?? []);
  const settings = compareSettings(failed, good);
  const [failedPace, goodPace] = [failed, good].map(({ diagnosis }) => diagnosis.progress?.secondsPerStep);
  return {
    title,
    good: good.diagnosis,
    added: excludeTemplates(failed.details.messages, getTemplateIds(good)),
    missing: excludeTemplates(good.details.messages, getTemplateIds(failed)).sort(
      ({ first: a }, { first: b }) => compareByName({ name: a.file }, { name: b.file }) || a.line - b.line,
    ),
    incomplete: [failed, good].some(
      ({ details, diagnosis }) => details.moreMessages + diagnosis.dropped.unlistedLines > 0,
    ),
    ...alignment,
    settings: settings.slice(0, MAX_SETTINGS),
    moreSettings: Math.max(0, settings.length - MAX_SETTINGS),
    series: compareSeries(failed.details.progress?.series ?? [], good.details.progress?.series ?? []),
    ...(alignment.steps &&
      failedPace &&
      goodPace && { secondsPerStep: { failed: failedPace, good: goodPace } }),
    hosts: compareHosts(failed.diagnosis, good.diagnosis),
  };
}
