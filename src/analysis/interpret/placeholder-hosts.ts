import type { ReadingStep } from './reading.ts';

/** What drivers and libraries print where they have no host name. */
const PLACEHOLDER = /^(?:host_unknown|unknown(?:[_-]?host)?|null|none|nil|0\.0\.0\.0)$/i;
const HOST_CAPTURES = ['host', 'hosts', 'peer'];

export const dropPlaceholderHosts: ReadingStep = (readings) =>
  readings.map((reading) => {
    const names = HOST_CAPTURES.filter((name) => PLACEHOLDER.test(reading.values[name] ?? ''));
    if (names.length === 0) return reading;
    const entries = Object.entries(reading.values).filter(([name]) => !names.includes(name));
    return { ...reading, values: Object.fromEntries(entries) };
  });
