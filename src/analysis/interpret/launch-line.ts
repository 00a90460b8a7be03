/** Explains a failed launch by what the job script or its trace shows of the launch line. */
import { getWeight } from '../../rules/tiers.ts';
import type { Cause, Values } from '../../model/vocabulary.ts';
import { getRule, type Reading, type ReadingStep } from './reading.ts';

interface Explanation {
  rule: string;
  /** The failures that it explains. */
  causes: (Cause | undefined)[];
  launchLine: Reading;
  values: Values;
}

function detectNestedLaunchers(readings: Reading[]): Explanation | undefined {
  const launchLine = readings.find(({ rule }) => rule.id === 'launch.nested-command');
  return (
    launchLine && {
      rule: 'launch.nested-launchers',
      causes: ['launch.pmi', 'launch.remote', 'launch.resources'],
      launchLine,
      values: {},
    }
  );
}

function detectExcessRanks(readings: Reading[]): Explanation | undefined {
  const requests = readings.filter(
    ({ rule }) => rule.id === 'slurm.batch-script' || rule.id === 'pbs.request',
  );
  const getRequest = (name: string): number =>
    Number(requests.find(({ values }) => values[name])?.values[name]);
  const taskCount = getRequest('worldSize') || getRequest('nodes') * getRequest('ranksPerNode');
  const launchLine = readings.find(
    ({ rule, values }) => rule.id === 'launch.command-ranks' && Number(values.rankCount) > taskCount,
  );
  return (
    launchLine && {
      rule: 'launch.ranks-exceed-request',
      causes: ['launch.resources'],
      launchLine,
      values: { ...launchLine.values, taskCount: `${taskCount}` },
    }
  );
}

/** The launch line proves no failure, so it only rewords one that the output shows. */
export const explainByLaunchLine: ReadingStep = (readings, { registry }) => {
  const explanation = detectNestedLaunchers(readings) ?? detectExcessRanks(readings);
  if (!explanation) return readings;
  const failures = readings.filter(
    ({ rule, effectiveRule = rule }) =>
      effectiveRule.role === 'origin' && explanation.causes.includes(effectiveRule.cause),
  );
  const weight = failures.reduce((max, each) => Math.max(max, each.weight ?? getWeight(each.rule)), 0);
  const explained = new Set(failures);
  return readings.map((reading) =>
    explained.has(reading)
      ? {
          ...reading,
          effectiveRule: getRule(registry, explanation.rule),
          weight,
          nearLine: explanation.launchLine.line,
          values: { ...reading.values, ...explanation.values },
        }
      : reading,
  );
};
