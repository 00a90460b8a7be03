/** The filters of `{name|filter}`. A filter returns `undefined` for a value that it cannot parse. */
import { formatDuration, parseDuration } from '../parse/durations.ts';
import { formatNodeList, unfoldHosts } from '../parse/host-list.ts';
import { getSignalName, parseSignal } from '../parse/signals.ts';

type Filter = (value: string) => string | undefined;

const MAX_NODE_LIST_HOSTS = 4096;
const UNITS = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'];

const roundForDisplay = (number: number): number => Number(number.toFixed(number < 100 ? 1 : 0));

function formatSize(value: string): string {
  if (!/^\d{1,20}$/.test(value)) return value;
  const power = Math.max(0, Math.floor(Math.log2(Number(value)) / 10));
  return `${roundForDisplay(Number(value) / 1024 ** power)} ${UNITS[power]}`;
}

/** InfiniBand's local ACK timeout is a 5-bit exponent; 0 disables the timeout. */
function formatIbTimeout(value: string): string | undefined {
  const exponent = Number(value);
  if (!Number.isInteger(exponent) || exponent < 1 || exponent > 31) return undefined;
  return `${Number((4.096e-3 * 2 ** exponent).toPrecision(3))} ms`;
}

function formatSignal(value: string): string | undefined {
  const number = parseSignal(value);
  return number === undefined ? value : getSignalName(number);
}

function formatClockTime(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

const createDurationFilter =
  (format: (seconds: number) => string): Filter =>
  (value) => {
    const seconds = parseDuration(value);
    return seconds === undefined ? undefined : format(seconds);
  };

/** Preserves the value's notation, so that the result is valid in a scheduler option. */
const createScaleFilter =
  (factor: number): Filter =>
  (value) => {
    const seconds = value.includes(':') ? parseDuration(value) : undefined;
    if (seconds !== undefined) return formatClockTime(seconds * factor);
    const [, number, unit] = /^(\d{1,15}(?:\.\d+)?)( ?[A-Za-z]*)$/.exec(value) ?? [];
    return number && `${Math.ceil(Number(number) * factor)}${unit}`;
  };

export const FILTERS = new Map<string, Filter>([
  ['size', formatSize],
  ['count', (value) => (/^\d{1,15}$/.test(value) ? Number(value).toLocaleString('en') : value)],
  ['duration', createDurationFilter(formatDuration)],
  ['clock', createDurationFilter(formatClockTime)],
  ['minutes', createDurationFilter((seconds) => String(Math.ceil(seconds / 60)))],
  ['ibTimeout', formatIbTimeout],
  ['signal', formatSignal],
  ['basename', (path) => path.split('/').findLast(Boolean)],
  ['dirname', (path) => (path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.')],
  ['nodeList', (hosts) => formatNodeList(unfoldHosts(hosts, MAX_NODE_LIST_HOSTS))],
  ['half', createScaleFilter(0.5)],
  ['double', createScaleFilter(2)],
]);
