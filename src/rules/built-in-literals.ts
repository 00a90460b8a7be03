/** Runs during the build, and reaches the page as `virtual:literals`. */
import { BUILT_IN_PACKS } from './built-in.ts';
import { extractLiterals } from './literals.ts';

export default Object.fromEntries(
  BUILT_IN_PACKS.flatMap(({ rules }) => rules.map((rule) => [rule.id, extractLiterals(rule)])),
);
