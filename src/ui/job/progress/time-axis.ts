/** Converts a plot by step into one by elapsed time. */
import type { StepTimeline } from '../../../model/series.ts';
import { formatValue } from './format-value.ts';
import type { PlotModel } from './plot-model.ts';

const TIME_UNITS = [
  { name: 'h', seconds: 3600 },
  { name: 'min', seconds: 60 },
];
const MIN_UNIT_COUNT = 3;

/** Linear between two entries of the timeline, and beyond its ends. */
function interpolateSeconds({ steps, seconds }: StepTimeline, step: number): number {
  const index = Math.max(
    0,
    steps.findLastIndex((each, eachIndex) => each <= step && eachIndex < steps.length - 1),
  );
  const [fromStep = 0, toStep = 0] = steps.slice(index, index + 2);
  const [fromSeconds = 0, toSeconds = 0] = seconds.slice(index, index + 2);
  return Math.max(
    0,
    fromSeconds + ((toSeconds - fromSeconds) * (step - fromStep)) / (toStep - fromStep || 1),
  );
}

export function convertToTimeAxis(model: PlotModel, timeline: StepTimeline): PlotModel {
  const totalSeconds = timeline.seconds.at(-1) ?? 0;
  const unit = TIME_UNITS.find(({ seconds }) => totalSeconds >= MIN_UNIT_COUNT * seconds) ?? {
    name: 's',
    seconds: 1,
  };
  const convertStep = (step: number): number => interpolateSeconds(timeline, step) / unit.seconds;
  return {
    ...model,
    xLabel: `Elapsed time (${unit.name})`,
    xUnit: undefined,
    curves: model.curves.map((curve) => ({
      ...curve,
      points: curve.points.map((point) => {
        const x = convertStep(point.x);
        return {
          ...point,
          x,
          label: `${formatValue(Number(x.toPrecision(3)))} ${unit.name}, ${point.label}`,
        };
      }),
    })),
    markers: model.markers.map((marker) => ({ ...marker, positions: marker.positions.map(convertStep) })),
  };
}
