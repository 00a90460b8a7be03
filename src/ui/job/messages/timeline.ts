/** Maps the slices of a job's text to the overview axis, by position or by time. */
import type { Details, Message } from '../../../model/diagnosis.ts';
import { MESSAGE_ROLES, type MessageRole } from '../../common/roles.ts';

type Slices = Details['slices'];

export interface Axis {
  /** Start and end of each slice, normalized to [0, 1]. */
  spans: [start: number, end: number][];
  /** Seconds between the first and last timestamps; set only on a time axis. */
  seconds?: number;
}

export function createPositionAxis({ length }: Slices): Axis {
  return { spans: Array.from({ length }, (_, index) => [index / length, (index + 1) / length]) };
}

/** Returns undefined if the timestamps span under 1 s or are not monotonic (several files, clock skew). */
export function createTimeAxis(slices: Slices): Axis | undefined {
  const timestamps = slices.flatMap(({ time }) => time ?? []);
  const [first = 0, last = 0] = [timestamps[0], timestamps.at(-1)];
  if (last - first < 1000 || timestamps.some((time, index) => time < (timestamps[index - 1] ?? time)))
    return undefined;
  let latest = first;
  const starts = slices.map(({ time }) => ((latest = time ?? latest) - first) / (last - first));
  // Spans have zero width: extending one to the next slice would hide a period without output.
  return { spans: starts.map((start) => [start, start]), seconds: (last - first) / 1000 };
}

export interface Lane {
  role: MessageRole;
  slices: number[];
}

export function createLanes(messages: Message[]): Lane[] {
  return MESSAGE_ROLES.map((role) => {
    const slices = new Set(messages.flatMap((message) => (message.role === role ? message.slices : [])));
    return { role, slices: [...slices].sort((a, b) => a - b) };
  }).filter(({ slices }) => slices.length > 0);
}

const MIN_MARKER_WIDTH = 0.005;

/** Returns an SVG path in the unit square. Adjacent markers are merged to avoid rendering gaps. */
export function buildMarkerPath(slices: number[], { spans }: Axis): string {
  const markers: Axis['spans'] = [];
  for (const [start, end] of slices.map((slice) => spans[slice] ?? ([0, 0] as const))) {
    const previous = markers.at(-1);
    const right = Math.max(end, start + MIN_MARKER_WIDTH);
    if (previous && start <= previous[1]) previous[1] = right;
    else markers.push([Math.min(start, 1 - MIN_MARKER_WIDTH), right]);
  }
  return markers.map(([left, right]) => `M${left} 0H${right}V1H${left}z`).join('');
}
