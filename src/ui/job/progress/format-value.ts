import { formatBytes, formatCount } from '../../common/format.ts';
import type { Unit } from './plot-model.ts';

const DECIMAL_FORMAT = new Intl.NumberFormat('en', { maximumSignificantDigits: 7 });

function formatNumber(value: number): string {
  const magnitude = Math.abs(value);
  if (value === 0 || (magnitude >= 1e-3 && magnitude < 1e6)) return DECIMAL_FORMAT.format(value + 0);
  return Number(value.toPrecision(7)).toExponential().replace('e+', 'e');
}

export function formatValue(value: number | null, unit?: Unit): string {
  if (value === null) return 'NaN or Inf';
  if (unit === 'count') return formatCount(value);
  if (unit === 'bytes' && value < 1e15) return formatBytes(value);
  return unit === 'seconds' ? `${formatNumber(value)} s` : formatNumber(value);
}
