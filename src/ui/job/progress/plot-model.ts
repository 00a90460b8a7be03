/** What `Plot.svelte` draws, independent of the plotting library and of the origin of the data. */
import type { SourceLocation } from '../../../model/diagnosis.ts';

export type Unit = 'seconds' | 'bytes' | 'count';

export interface PlotPoint {
  x: number;
  /** Null for NaN or Inf. */
  y: number | null;
  /** The x coordinate as text, such as "step 12" or "rank 3 on cn02". */
  label: string;
  /** Absent for a point that is not from the open job. */
  location?: SourceLocation;
}

export interface Curve {
  label: string;
  /** `baseline`: a second run. `outlier`: the ranks that differ from their peers. */
  kind: 'main' | 'baseline' | 'outlier';
  points: PlotPoint[];
}

/** Vertical lines with one legend entry. */
export interface Marker {
  kind: 'onset' | 'checkpoint' | 'fault';
  label: string;
  positions: number[];
  /** The line that the legend entry opens. */
  location: SourceLocation;
}

export interface PlotModel {
  title: string;
  /** Names the process, and says whether the points are a sample. */
  subtitle: string;
  type: 'line' | 'scatter';
  xLabel: string;
  xUnit?: Unit;
  yUnit?: Unit;
  curves: Curve[];
  markers: Marker[];
}

export interface PointReference {
  curve: Curve;
  point: PlotPoint;
  curveIndex: number;
  pointIndex: number;
}

/** The points of all curves, by ascending `x`. */
export const listPoints = ({ curves }: PlotModel): PointReference[] =>
  curves
    .flatMap((curve, curveIndex) =>
      curve.points.map((point, pointIndex) => ({ curve, point, curveIndex, pointIndex })),
    )
    .sort((a, b) => a.point.x - b.point.x);

export const containsNan = ({ curves }: PlotModel): boolean =>
  curves.some(({ points }) => points.some(({ y }) => y === null));

const MIN_LOG_RANGE = 100;
const MIN_MAX_TO_MEDIAN = 10;
/** Values that oscillate around 0 span many decades by chance. */
const MIN_SIGNED_MAX_TO_MEDIAN = 1000;

/** Whether the values span decades, and a linear scale would flatten most of them or the first ones. */
export function prefersLogScale({ curves, type }: PlotModel): boolean {
  const values = curves.flatMap(({ points }) => points.flatMap(({ y }) => (y ? [y] : [])));
  const magnitudes = Float64Array.from(values, Math.abs).sort();
  const [min = 0, median = 0, max = 0] = [0, (values.length - 1) >> 1, -1].map((index) =>
    magnitudes.at(index),
  );
  if (type === 'scatter' || max === 0) return false;
  if (values.some((value) => value < 0) && values.some((value) => value > 0))
    return max >= median * MIN_SIGNED_MAX_TO_MEDIAN;
  const firstMagnitude = Math.abs(values[0] ?? 0);
  return (
    max >= min * MIN_LOG_RANGE &&
    (max >= median * MIN_MAX_TO_MEDIAN || max >= firstMagnitude * MIN_LOG_RANGE ** 3)
  );
}
