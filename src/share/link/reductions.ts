/** Lossy size reductions of a diagnosis, in the order in which a link applies them. None changes the cause. */
import type { Conclusion, Diagnosis, Evidence, FoldedSet } from '../../model/diagnosis.ts';
import type { Values } from '../../model/vocabulary.ts';
import type { Omission } from '../../report/omissions.ts';
import { truncateText } from '../../report/text.ts';

export interface Reduction {
  omits: Omission;
  apply: (diagnosis: Diagnosis) => Diagnosis;
}

type Transform<T> = (value: T) => T;

/** Applies `transformPrimary` to the verdict's evidence and `transformOther` to all other evidence. */
function transformEvidence(
  transformPrimary: Transform<Evidence[]>,
  transformOther = transformPrimary,
): Transform<Diagnosis> {
  const transformItem = <T extends { evidence: Evidence[] }>(item: T): T => ({
    ...item,
    evidence: transformOther(item.evidence),
  });
  const transformRemarks = (conclusion: Conclusion): Conclusion => ({
    ...conclusion,
    remarks: conclusion.remarks.map(transformItem),
  });
  return (diagnosis) => ({
    ...diagnosis,
    verdict: {
      ...transformRemarks(diagnosis.verdict),
      evidence: transformPrimary(diagnosis.verdict.evidence),
    },
    alternatives: diagnosis.alternatives.map(transformRemarks).map(transformItem),
    chain: diagnosis.chain.map(transformItem),
  });
}

/** Keeps `lineCount` context lines on each side of the first evidence line and none around the others. */
const limitContext =
  (lineCount: number): Transform<Evidence[]> =>
  (evidence) =>
    evidence.map(({ before, after, ...line }, index) => {
      if (index > 0 || lineCount === 0) return line;
      const truncateLine = (text: string): string => truncateText(text, 160);
      return {
        ...line,
        before: before?.slice(-lineCount).map(truncateLine),
        after: after?.slice(0, lineCount).map(truncateLine),
      };
    });

const limitEvidenceCount =
  (count: number): Transform<Evidence[]> =>
  (evidence) =>
    evidence.slice(0, count);

const limitEvidenceLength =
  (length: number): Transform<Evidence[]> =>
  (evidence) =>
    evidence.map((line) => ({ ...line, text: truncateText(line.text, length) }));

const dropLongList = (group: FoldedSet, length: number): FoldedSet =>
  group.folded.length > length ? { ...group, folded: '' } : group;

function dropVictimLists(length: number): Transform<Diagnosis> {
  const reduceGroups = <T extends Record<'victim' | 'other', FoldedSet>>(roles: T): T => ({
    ...roles,
    victim: dropLongList(roles.victim, length),
    other: dropLongList(roles.other, length),
  });
  return ({ census, chain, ...rest }) => ({
    ...rest,
    chain: chain.map((step) => ({
      ...step,
      ranks: dropLongList(step.ranks, length),
      hosts: dropLongList(step.hosts, length),
    })),
    census: { ranks: reduceGroups(census.ranks), hosts: reduceGroups(census.hosts) },
  });
}

/** Limits the culprit lists to `count` entries. `census` keeps the totals. */
function limitCulprits(count: number): Transform<Diagnosis> {
  return ({ verdict, census: { ranks, hosts }, ...rest }) => ({
    ...rest,
    verdict: {
      ...verdict,
      ranks: verdict.ranks.slice(0, count),
      hosts: verdict.hosts.slice(0, count),
      links: verdict.links.slice(0, count),
    },
    census: {
      ranks: { ...ranks, culprit: dropLongList(ranks.culprit, 8 * count) },
      hosts: { ...hosts, culprit: dropLongList(hosts.culprit, 8 * count) },
    },
  });
}

/** Keeps at least one `partial` entry, so that a partial result stays marked as partial. */
function limitFiles(count: number): Transform<Diagnosis> {
  return (diagnosis) => {
    const citedFiles = new Set(diagnosis.verdict.evidence.slice(0, count).map(({ file }) => file));
    const { files, skipped, partial } = diagnosis;
    return {
      ...diagnosis,
      files: files.length > count ? files.filter(({ name }) => citedFiles.has(name)) : files,
      skipped: skipped.slice(0, count - 1),
      partial: partial.slice(0, count),
    };
  };
}

/** Also drops the locations in `progress`, whose file names and paths have no length limit. */
function limitAnomalies(count: number): Transform<Diagnosis> {
  return ({ anomalies, progress, ...rest }) => ({
    ...rest,
    anomalies: anomalies.slice(0, count).map((anomaly) => ({
      ...anomaly,
      ranks: anomaly.ranks.slice(0, 16),
      hosts: anomaly.hosts.slice(0, 16),
    })),
    progress:
      progress && count === 0
        ? { step: progress.step, totalSteps: progress.totalSteps, secondsPerStep: progress.secondsPerStep }
        : progress,
  });
}

const filterShortValues = (values: Values, length: number): Values =>
  Object.fromEntries(
    Object.entries(values)
      .filter(([, value]) => value.length <= length)
      .slice(0, 12),
  );

function dropLongValues(length: number): Transform<Diagnosis> {
  return ({ verdict, chain, facts, ...rest }) => ({
    ...rest,
    verdict: { ...verdict, values: filterShortValues(verdict.values, length) },
    chain: chain.map((step) => ({ ...step, values: filterShortValues(step.values, length) })),
    facts: filterShortValues(facts, Math.max(length, 12)),
  });
}

/** The last resort, for file names that exceed the limit after all other reductions. */
const minimizeEvidence: Transform<Diagnosis> = ({ verdict, partial, ...rest }) => ({
  ...rest,
  verdict: {
    ...verdict,
    remarks: [],
    evidence: verdict.evidence.map(({ file, line, text }) => ({
      file: truncateText(file, 40),
      line,
      text: truncateText(text, 80),
    })),
  },
  files: [],
  partial: partial.map(({ file, reason, bytes }) => ({
    file: truncateText(file, 20),
    reason: truncateText(reason, 40),
    bytes,
  })),
});

export const REDUCTIONS: Reduction[] = [
  { omits: 'reasoning', apply: (diagnosis) => ({ ...diagnosis, reasoning: undefined }) },
  { omits: 'files', apply: limitFiles(4) },
  { omits: 'context', apply: transformEvidence((evidence) => evidence, limitContext(0)) },
  { omits: 'context', apply: transformEvidence(limitContext(3), limitContext(0)) },
  { omits: 'context', apply: transformEvidence(limitContext(1), limitContext(0)) },
  { omits: 'context', apply: transformEvidence(limitContext(0)) },
  { omits: 'alternatives', apply: (diagnosis) => ({ ...diagnosis, alternatives: [] }) },
  { omits: 'victims', apply: dropVictimLists(120) },
  { omits: 'victims', apply: dropVictimLists(24) },
  { omits: 'plot', apply: (diagnosis) => ({ ...diagnosis, plot: undefined }) },
  { omits: 'anomalies', apply: limitAnomalies(2) },
  { omits: 'evidence', apply: transformEvidence(limitEvidenceCount(4), limitEvidenceCount(1)) },
  { omits: 'long-lines', apply: transformEvidence(limitEvidenceLength(300), limitEvidenceLength(100)) },
  { omits: 'culprits', apply: limitCulprits(16) },
  { omits: 'evidence', apply: transformEvidence(limitEvidenceCount(2), limitEvidenceCount(0)) },
  { omits: 'chain', apply: (diagnosis) => ({ ...diagnosis, chain: diagnosis.chain.slice(0, 4) }) },
  { omits: 'values', apply: dropLongValues(200) },
  { omits: 'evidence', apply: transformEvidence(limitEvidenceCount(1), limitEvidenceCount(0)) },
  { omits: 'chain', apply: (diagnosis) => ({ ...diagnosis, chain: [] }) },
  { omits: 'anomalies', apply: limitAnomalies(0) },
  { omits: 'files', apply: limitFiles(1) },
  { omits: 'culprits', apply: limitCulprits(4) },
  { omits: 'values', apply: dropLongValues(12) },
  { omits: 'long-lines', apply: minimizeEvidence },
];
