import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldHosts, unfoldHosts } from '../../src/parse/host-list.ts';
import { expandRanges, formatRanges, parseRanges, toRanges } from '../../src/parse/number-ranges.ts';
import { IdSet } from '../../src/scan/id-set.ts';

const host = fc
  .tuple(
    fc.constantFrom('cn', 'r1i3n', 'x-01-', 'login'),
    fc.nat({ max: 120 }),
    fc.nat({ max: 4 }),
    fc.constantFrom('', '-ib', '.site2.org'),
  )
  .map(([stem, number, width, suffix]) => `${stem}${String(number).padStart(width, '0')}${suffix}`);
const ids = fc.array(fc.oneof(fc.nat({ max: 70 }), fc.integer({ min: 250, max: 260 }), fc.nat()), {
  maxLength: 300,
  size: 'max',
});

test('host lists fold and unfold', async () => {
  expect(foldHosts(['cn001', 'cn002', 'cn003', 'cn130'])).toBe('cn[001-003,130]');
  await fc.assert(
    fc.property(fc.uniqueArray(host, { maxLength: 200, size: 'max' }), (hosts) => {
      expect(unfoldHosts(foldHosts(hosts), 1000).sort()).toEqual(hosts.toSorted());
    }),
  );
});

test('a huge or deeply nested host list costs no more than its limit', () => {
  expect(unfoldHosts('n[0-999999999]', 2)).toEqual(['n0', 'n1']);
  expect(unfoldHosts(`n${'[0-9]'.repeat(20_000)}`, 2)).toHaveLength(1);
});

test('rank lists fold and unfold', async () => {
  await fc.assert(
    fc.property(ids, (ranks) => {
      expect(expandRanges(parseRanges(formatRanges(toRanges(ranks))), 1000)).toEqual(
        [...new Set(ranks)].sort((a, b) => a - b),
      );
    }),
  );
});

function setOf(members) {
  const set = new IdSet();
  for (const id of members) set.add(id);
  return set;
}

test('a paged set behaves like a plain one', async () => {
  await fc.assert(
    fc.property(ids, ids, ids, (first, second, removed) => {
      const expected = [...new Set([...first, ...second])].filter((id) => !removed.includes(id));
      const set = setOf(first).addAll(setOf(second)).removeAll(setOf(removed));
      expect([set.size, set.toRanges()]).toEqual([expected.length, toRanges(expected)]);
    }),
  );
});
