import { analyse } from 'scslre';
import { expect, test } from 'vitest';
import { BUILT_IN_PACKS } from '../../src/rules/built-in.ts';
import { parsePattern, printPattern } from '../../src/rules/pattern.ts';

/**
 * Repeats that can trade characters with each other or with themselves. A search that merely restarts at each
 * character is left out: every repeat is bounded, so that costs a constant factor.
 */
function superLinear(source) {
  const { root, ignoreCase } = parsePattern(source);
  const literal = {
    source: printPattern(root, { '^': '^', $: '$' }, Infinity),
    flags: ignoreCase ? 'im' : 'm',
  };
  return analyse(literal, { reportTypes: { Move: false } }).reports.map(({ type }) => type);
}

test('the check finds exponential and quadratic patterns', () => {
  expect(superLinear('failed (?:\\w+)+;')).toContain('Self');
  expect(superLinear('failed \\w+\\d+;')).toContain('Trade');
});

test('no pattern backtracks more than linearly', () => {
  const offenders = BUILT_IN_PACKS.flatMap(({ rules }) => rules).flatMap(({ id, match, near, unless }) =>
    [...match, near, unless]
      .filter((source) => source && superLinear(source).length > 0)
      .map((source) => `${id}: ${source}`),
  );
  expect(offenders).toEqual([]);
});
