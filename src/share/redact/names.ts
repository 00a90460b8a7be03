/** Redacts the user and project names that were learnt, wherever they occur. */
import type { LearntValues } from '../../model/diagnosis.ts';
import { createLiteralReplacer, type BoundaryTest } from './literals.ts';
import type { Mask, Placeholders } from './placeholders.ts';

/** A name of this length also matches inside a word, as in interleaved output. */
const MIN_DISTINCTIVE_LENGTH = 7;

/** The end of a percent-encoded `/`, `:`, `=` or `\`. */
const ESCAPE_END = /(?:2F|3A|3D|5C)$/i;

const isWholeName: BoundaryTest = (name, before, after) => {
  if (/^\d/.test(name) && /[\d.]$/.test(before)) return false;
  if (/\d$/.test(name) && /^\d/.test(after)) return /\p{L}{6}/u.test(name);
  // A value may be attached to its option: `-Achem4`.
  const followsLetter = /(?<!-)\p{L}$/u.test(before) && !ESCAPE_END.test(before);
  return name.length >= MIN_DISTINCTIVE_LENGTH || !(followsLetter || /^\p{L}/u.test(after));
};

export function createNameMask(placeholders: Placeholders, { users, projects }: LearntValues): Mask {
  const userNames = new Set(users);
  return createLiteralReplacer(
    [...users, ...projects],
    (name) => placeholders.getOrCreate(userNames.has(name.toLowerCase()) ? 'user' : 'project', name),
    isWholeName,
  );
}
