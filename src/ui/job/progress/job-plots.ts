/** Selects the plots of the verdict and of the Progress tab. */
import type { Diagnosis } from '../../../model/diagnosis.ts';
import type { SeriesDetails, StepTimeline } from '../../../model/series.ts';
import { listPoints, type PlotModel } from './plot-model.ts';
import { createRankPlot } from './rank-plot.ts';
import { createSeriesPlot } from './series-plot.ts';
import { convertToTimeAxis } from './time-axis.ts';

export function createVerdictPlot(diagnosis: Diagnosis): PlotModel | undefined {
  const { plot: { series, ranks = [] } = {}, anomalies } = diagnosis;
  if (series) return series.x.length > 0 ? createSeriesPlot(series, { diagnosis }) : undefined;
  const isStall = anomalies.some(({ rule }) => rule === 'anomaly.stalled-process');
  return createRankPlot(ranks, isStall ? 'step' : 'secondsPerStep', anomalies);
}

const hasOutliers = ({ curves }: PlotModel): boolean => curves.some(({ kind }) => kind === 'outlier');
const hasSpread = (model: PlotModel): boolean =>
  new Set(listPoints(model).map(({ point }) => point.y)).size > 1;

/** Those that show an anomaly come first. Given `timeline`, series by step are plotted by elapsed time. */
export function createProgressPlots(
  diagnosis: Diagnosis,
  details: SeriesDetails,
  timeline?: StepTimeline,
): PlotModel[] {
  const { series, ranks, rankCount, checkpoints } = details;
  const rankPlots = (['step', 'secondsPerStep'] as const)
    .flatMap((measure) => createRankPlot(ranks, measure, diagnosis.anomalies, rankCount) ?? [])
    .filter((model) => hasSpread(model) || series.length === 0);
  return [
    ...rankPlots.filter(hasOutliers),
    ...series
      .filter(({ x }) => x.length > 0)
      .map((each) => {
        const model = createSeriesPlot(each, { diagnosis, checkpoints });
        return timeline && each.axis === 'step' ? convertToTimeAxis(model, timeline) : model;
      }),
    ...rankPlots.filter((model) => !hasOutliers(model)),
  ];
}
