/** Draws a `PlotModel` with Chart.js on a 2D canvas. The first datasets are the model's curves, in order. */
import {
  Chart,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type ChartDataset,
  type Point,
} from 'chart.js';
import { formatValue } from './format-value.ts';
import { containsNan, type Curve, type Marker, type PlotModel, type PointReference } from './plot-model.ts';

export type PlotChart = Chart<'line', Point[]>;
type Dataset = ChartDataset<'line', Point[]>;

/** The design token of each kind, which the legend uses too. */
export const COLOUR_TOKENS: Record<Curve['kind'] | Marker['kind'], string> = {
  main: '--accent',
  baseline: '--muted',
  outlier: '--origin',
  onset: '--knock-on',
  checkpoint: '--harmless',
  fault: '--origin',
};
const DASHES = { baseline: [4, 3], onset: [5, 3], checkpoint: [1, 3], fault: [], main: [], outlier: [] };
const MIN_EXPONENT_DECADES = 5;
const MAX_DOTTED_POINTS = 60;
/** The offset of NaN, and of 0 on a log scale, as a fraction of the range of the other values. */
const EDGE_FRACTION = 0.1;

/** Chart.js's own log scale has no position for 0 or negative values, so the values are transformed here. */
function createYTransform({ curves }: PlotModel, isLogScale: boolean) {
  const scale = (y: number): number => (isLogScale ? Math.log10(Math.abs(y)) : y);
  const values = curves
    .flatMap(({ points }) => points.map(({ y }) => scale(y ?? NaN)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const [min = 0, max = 0] = [values[0], values.at(-1)];
  const margin = (max - min || Math.abs(max) || 1) * EDGE_FRACTION;
  return {
    range: max - min,
    transform: (y: number | null): number => (y === null ? max + margin : Math.max(scale(y), min - margin)),
  };
}

export function createChart(canvas: HTMLCanvasElement, model: PlotModel, isLogScale: boolean): PlotChart {
  Chart.register(LinearScale, LineController, LineElement, PointElement);
  const style = getComputedStyle(canvas);
  const getColour = (token: string): string => style.getPropertyValue(token);
  const { transform, range } = createYTransform(model, isLogScale);
  const isScatter = model.type === 'scatter';

  function createCurveDataset({ kind, points }: Curve): Dataset {
    const isNan = (index: number): boolean => points[index]?.y === null;
    const colour = getColour(COLOUR_TOKENS[kind]);
    const pointColours = points.map(({ y }) => (y === null ? getColour('--origin') : colour));
    const isSparse = points.length <= MAX_DOTTED_POINTS;
    const radius = kind === 'outlier' ? 5 : isScatter ? (isSparse ? 3 : 1.5) : isSparse ? 1.5 : 0;
    return {
      data: points.map(({ x, y }) => ({ x, y: transform(y) })),
      showLine: !isScatter,
      clip: false,
      order: kind === 'outlier' ? -1 : 0,
      borderColor: colour,
      borderWidth: 1.5,
      borderJoinStyle: 'round',
      borderDash: DASHES[kind],
      segment: {
        borderColor: ({ p0DataIndex, p1DataIndex }) =>
          isNan(p0DataIndex) || isNan(p1DataIndex) ? 'transparent' : undefined,
      },
      pointStyle: points.map(({ y }) =>
        y === null ? 'crossRot' : kind === 'outlier' ? 'rectRot' : 'circle',
      ),
      pointRadius: points.map(({ y }) => (y === null ? 4 : radius)),
      pointBorderColor: pointColours,
      pointBackgroundColor: pointColours,
      pointHoverRadius: 6,
      pointHoverBorderWidth: 2,
      pointHoverBorderColor: getColour('--text'),
      pointHoverBackgroundColor: colour,
    };
  }

  const createMarkerDataset = ({ kind, positions }: Marker): Dataset => ({
    data: positions.flatMap((x) => [0, 1, NaN].map((y) => ({ x, y }))),
    yAxisID: 'marker',
    clip: false,
    order: 1,
    borderColor: getColour(COLOUR_TOKENS[kind]),
    borderWidth: 1.5,
    borderDash: DASHES[kind],
    pointRadius: 0,
  });

  const ticks = { color: getColour('--muted'), font: { family: style.fontFamily, size: 11 } };
  const lines = { grid: { color: getColour('--line'), tickLength: 4 }, border: { display: false } };
  const hasIntegerTicks = isLogScale ? range >= 2 : model.yUnit === 'count';
  function formatTick(value: number): string {
    if (!isLogScale) return formatValue(value, model.yUnit);
    if (range >= MIN_EXPONENT_DECADES && !model.yUnit) return `1e${value}`;
    return formatValue(Number((10 ** value).toPrecision(3)), model.yUnit);
  }

  return new Chart<'line', Point[]>(canvas, {
    type: 'line',
    data: { datasets: [...model.curves.map(createCurveDataset), ...model.markers.map(createMarkerDataset)] },
    options: {
      animation: false,
      maintainAspectRatio: false,
      events: [],
      locale: 'en',
      layout: { autoPadding: false, padding: { top: 8, right: 8 } },
      scales: {
        x: {
          ...lines,
          type: 'linear',
          title: { ...ticks, display: true, text: model.xLabel, padding: 0 },
          ticks: {
            ...ticks,
            precision: model.xUnit === 'count' ? 0 : undefined,
            maxRotation: 0,
            autoSkipPadding: 16,
            callback: (value) => formatValue(Number(value), model.xUnit),
          },
        },
        y: {
          ...lines,
          type: 'linear',
          beginAtZero: isScatter && model.yUnit === 'seconds',
          max: containsNan(model) ? transform(null) : undefined,
          grace: isScatter ? '10%' : 0,
          ticks: {
            ...ticks,
            precision: hasIntegerTicks ? 0 : undefined,
            maxTicksLimit: 6,
            includeBounds: false,
            callback: (value) => formatTick(Number(value)),
          },
        },
        marker: { type: 'linear', axis: 'y', display: false, min: 0, max: 1 },
      },
    },
  });
}

/** Returns the index in `points` of the one nearest to the pixel `x`, `y` of the canvas. */
export function findNearestPoint(chart: PlotChart, points: PointReference[], x: number, y: number): number {
  const distances = points.map(({ curveIndex, pointIndex }) => {
    const element = chart.getDatasetMeta(curveIndex).data[pointIndex];
    return element ? Math.hypot(element.x - x, element.y - y) : Infinity;
  });
  return distances.indexOf(distances.reduce((min, distance) => Math.min(min, distance), Infinity));
}

export function highlightPoint(chart: PlotChart, point: PointReference | undefined): void {
  chart.setActiveElements(point ? [{ datasetIndex: point.curveIndex, index: point.pointIndex }] : []);
  chart.render();
}
