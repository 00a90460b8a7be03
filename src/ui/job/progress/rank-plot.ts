/** Builds the plots that compare ranks: their last steps for a stall, and their time per step for a slow host. */
import type { Anomaly, RankProgress } from '../../../model/series.ts';
import { formatCount, formatCountWithNoun } from '../../common/format.ts';
import type { Curve, PlotModel } from './plot-model.ts';

export type RankMeasure = 'step' | 'secondsPerStep';

const MEASURES = {
  step: { title: 'Last step of each rank', yUnit: 'count', anomalyKind: 'stall', outlierLabel: 'Behind' },
  secondsPerStep: {
    title: 'Time per step of each rank',
    yUnit: 'seconds',
    anomalyKind: 'slowdown',
    outlierLabel: 'Slow',
  },
} as const;

export const formatProcess = ({ rank, host }: { rank?: number; host?: string }): string =>
  [rank === undefined ? '' : `rank ${rank}`, host].filter(Boolean).join(' on ');

/** `rankCount` is undefined if it is not known whether `ranks` are all. Returns undefined if no rank has `measure`. */
export function createRankPlot(
  ranks: RankProgress[],
  measure: RankMeasure,
  anomalies: Anomaly[],
  rankCount?: number,
): PlotModel | undefined {
  const { title, yUnit, anomalyKind, outlierLabel } = MEASURES[measure];
  const outlierRanks = new Set(anomalies.flatMap((each) => (each.kind === anomalyKind ? each.ranks : [])));
  const points = ranks.flatMap(({ rank, host, file, line, [measure]: y }) =>
    y === undefined ? [] : { x: rank, y, label: formatProcess({ rank, host }), location: { file, line } },
  );
  if (points.length === 0) return undefined;
  const outliers = points.filter(({ x }) => outlierRanks.has(x));
  const names = outliers.length === 1 ? outliers[0]?.label : formatCountWithNoun(outliers.length, 'rank');
  const curves: Curve[] = [
    { label: 'Other ranks', kind: 'main', points: points.filter(({ x }) => !outlierRanks.has(x)) },
    { label: `${outlierLabel}: ${names}`, kind: 'outlier', points: outliers },
  ];
  const shownCount = formatCountWithNoun(points.length, 'rank');
  return {
    title,
    subtitle:
      rankCount === points.length
        ? shownCount
        : rankCount === undefined
          ? `${shownCount} shown`
          : `${formatCount(points.length)} of ${formatCountWithNoun(rankCount, 'rank')}`,
    type: 'scatter',
    xLabel: 'Rank',
    xUnit: 'count',
    yUnit,
    curves: curves.filter((curve) => curve.points.length > 0),
    markers: [],
  };
}
