/** Replaces any number of literals, in time that does not grow with their count. */
import { mapOutsidePlaceholders } from './placeholders.ts';

/** Returns whether the occurrence `match` counts, given up to 2 characters on each side of it. */
export type BoundaryTest = (match: string, before: string, after: string) => boolean;

/** Returns a function that replaces `literals`, in any letter case and longest first, outside placeholders. */
export function createLiteralReplacer(
  literals: Iterable<string>,
  getReplacement: (match: string) => string,
  isAtBoundary: BoundaryTest = () => true,
): (text: string) => string {
  const keys = new Set<string>();
  const lengthsByInitial = new Map<string, number[]>();
  for (const literal of literals) {
    const initial = literal.charAt(0).toLowerCase();
    const lengths = lengthsByInitial.get(initial) ?? [];
    if (!lengths.includes(literal.length))
      lengthsByInitial.set(
        initial,
        [...lengths, literal.length].sort((a, b) => b - a),
      );
    keys.add(literal.toLowerCase());
  }

  const replacePart = (text: string): string => {
    let result = '';
    let copiedLength = 0;
    for (let start = 0; start < text.length; start++) {
      const length = lengthsByInitial.get(text.charAt(start).toLowerCase())?.find((candidateLength) => {
        const end = start + candidateLength;
        const match = text.slice(start, end);
        return (
          keys.has(match.toLowerCase()) &&
          isAtBoundary(match, text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2))
        );
      });
      if (!length) continue;
      result += text.slice(copiedLength, start) + getReplacement(text.slice(start, start + length));
      copiedLength = start + length;
      start = copiedLength - 1;
    }
    return result + text.slice(copiedLength);
  };
  return (text) => (keys.size > 0 ? mapOutsidePlaceholders(text, replacePart) : text);
}
