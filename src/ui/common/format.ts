/** Number formatting. The locale is fixed to English to match the UI text. */
/** The words that precede a count that is only a lower bound. */
export const formatBound = (isLowerBound = false): string => (isLowerBound ? 'at least ' : '');

export { formatBytes, formatCount, formatCountWithNoun } from '../../report/text.ts';
