/** Builds the plot of one series, with the events of its job and optionally the same series of another run. */
import { groupBy } from '../../../model/collections.ts';
import type { Diagnosis, SourceLocation } from '../../../model/diagnosis.ts';
import type { Anomaly, AnomalyKind, Axis, Checkpoint, Series } from '../../../model/series.ts';
import { formatCount, formatCountWithNoun } from '../../common/format.ts';
import { formatValue } from './format-value.ts';
import type { Curve, Marker, PlotModel, PlotPoint, Unit } from './plot-model.ts';
import { formatProcess } from './rank-plot.ts';

const AXIS_LABELS: Record<Axis, string> = { step: 'Step', time: 'Time', line: 'Line' };
const ONSET_LABELS: Record<AnomalyKind, string> = {
  divergence: 'Divergence begins',
  growth: 'Growth begins',
  stall: 'Stall begins',
  slowdown: 'Slowdown begins',
  outlier: 'Ranks differ',
};
/** Without a unit in the log, smaller memory values are not in bytes. */
const MIN_MEMORY_BYTES = 1 << 20;
/** A checkpoint further outside the points is from another run or counts in another unit. */
const CHECKPOINT_MARGIN_FRACTION = 0.25;

export interface SeriesPlotOptions {
  /** The job whose onsets and fault are marked. */
  diagnosis?: Pick<Diagnosis, 'verdict' | 'anomalies' | 'progress'>;
  /** Defaults to the last checkpoint of `diagnosis`. */
  checkpoints?: Checkpoint[];
  /** The same quantity in another run, on the same axis. */
  baseline?: { label: string; series: Series };
}

const formatPosition = (axis: Axis, x: number): string =>
  axis === 'time' ? formatValue(x, 'seconds') : `${axis} ${formatCount(x)}`;

/** The values of an inner loop share a step, so they are spread evenly up to the next one. */
function createPoints({ axis, x, y, lines, file }: Series): PlotPoint[] {
  const groups = [...groupBy([...x.keys()], (index) => x[index] ?? 0)];
  return groups.flatMap(([position, indexes]) =>
    indexes.map((index, offset) => ({
      x: position + (axis === 'step' ? offset / indexes.length : 0),
      y: y[index] ?? null,
      label: formatPosition(axis, position),
      location: { file, line: lines[index] ?? 1 },
    })),
  );
}

/** The x coordinate of the last point at or before `location`, if that is in the file of `points`. */
const findPosition = (points: PlotPoint[], { file, line }: SourceLocation): number | undefined =>
  points.findLast(({ location }) => location?.file === file && location.line <= line)?.x;

function createOnsetMarker(series: Series, points: PlotPoint[], anomaly: Anomaly): Marker[] {
  const { kind, step } = anomaly;
  const hasStep = series.axis === 'step' && step !== undefined;
  const x = hasStep && anomaly.series !== series.id ? step : findPosition(points, anomaly);
  if (x === undefined || kind === 'outlier') return [];
  const label = ONSET_LABELS[kind] + (hasStep ? ` at step ${formatCount(step)}` : '');
  return [{ kind: 'onset', label, positions: [x], location: anomaly }];
}

/** The legend names the checkpoint to resume from: the last one, or the last one before a divergence. */
function createCheckpointMarker(
  { axis }: Series,
  points: PlotPoint[],
  checkpoints: Checkpoint[],
  anomalies: Anomaly[],
): Marker[] {
  const [minX = 0, maxX = 0] = [points[0]?.x, points.at(-1)?.x];
  const margin = Math.max(1, (maxX - minX) * CHECKPOINT_MARGIN_FRACTION);
  const located = checkpoints.flatMap((checkpoint) => {
    const x = (axis === 'step' ? checkpoint.step : undefined) ?? findPosition(points, checkpoint) ?? NaN;
    return x >= minX - margin && x <= maxX + margin ? { x, checkpoint } : [];
  });
  const onsetStep = anomalies.find(({ kind }) => kind === 'divergence')?.step ?? -Infinity;
  const beforeOnset = located.findLast(({ checkpoint }) => (checkpoint.step ?? Infinity) < onsetStep);
  const location = (beforeOnset ?? located.at(-1))?.checkpoint;
  if (!location) return [];
  const label =
    (beforeOnset ? 'Last good checkpoint' : 'Checkpoint') +
    (location.step === undefined ? '' : ` at step ${formatCount(location.step)}`);
  return [{ kind: 'checkpoint', label, positions: located.map(({ x }) => x), location }];
}

function createFaultMarker({ file }: Series, points: PlotPoint[], verdict: Diagnosis['verdict']): Marker[] {
  // The evidence of these rules starts with the onset. Only that of a hang ends with a message of its own.
  const isHang = verdict.rule === 'anomaly.hang';
  const location = verdict.evidence.at(isHang ? -1 : 0);
  if (!location || verdict.outcome !== 'failed' || verdict.rule === 'anomaly.diverged') return [];
  const x = location.file === file ? findPosition(points, location) : points.at(-1)?.x;
  const name = isHang || ['limit.time', 'cancelled'].includes(verdict.cause) ? 'Job stopped' : 'Fault';
  // The marker is on a point, although the fault may be much later.
  const label = location.file === file ? `${name} after this point` : `${name} (drawn at the last point)`;
  return x === undefined ? [] : [{ kind: 'fault', label, positions: [x], location }];
}

function getUnit({ quantity, y }: Series): Unit | undefined {
  if (quantity === 'step-time') return 'seconds';
  return quantity === 'memory' && y.some((value) => (value ?? 0) >= MIN_MEMORY_BYTES) ? 'bytes' : undefined;
}

export function createSeriesPlot(
  series: Series,
  { diagnosis, checkpoints, baseline }: SeriesPlotOptions = {},
): PlotModel {
  const points = createPoints(series);
  const title = series.label || (series.quantity === 'step-time' ? 'Time per step' : 'Unlabelled value');
  const curves: Curve[] = [{ label: baseline ? 'This run' : title, kind: 'main', points }];
  if (baseline) {
    const baselinePoints = createPoints(baseline.series).map((point) => ({ ...point, location: undefined }));
    curves.push({ label: baseline.label, kind: 'baseline', points: baselinePoints });
  }
  const anomalies = diagnosis?.anomalies ?? [];
  const lastCheckpoint = diagnosis?.progress?.checkpoint;
  const sampleNote = series.isSampled ? `a sample of ${formatCountWithNoun(points.length, 'point')}` : '';
  return {
    title,
    subtitle: [formatProcess(series), sampleNote].filter(Boolean).join(', '),
    type: 'line',
    xLabel: AXIS_LABELS[series.axis],
    xUnit: series.axis === 'time' ? 'seconds' : 'count',
    yUnit: getUnit(series),
    curves,
    markers: [
      ...createCheckpointMarker(
        series,
        points,
        checkpoints ?? (lastCheckpoint ? [lastCheckpoint] : []),
        anomalies,
      ),
      ...anomalies.flatMap((anomaly) => createOnsetMarker(series, points, anomaly)),
      ...(diagnosis ? createFaultMarker(series, points, diagnosis.verdict) : []),
    ],
  };
}
