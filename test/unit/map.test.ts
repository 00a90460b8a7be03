import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  findCellAt,
  getCellCategories,
  getCellOrigin,
  computeLayout,
  getCellRange,
} from '../../src/ui/job/map/layout.ts';
import { createHostGrid, createRankGrid } from '../../src/ui/job/map/grid-model.ts';
import { describeCell } from '../../src/ui/job/map/labels.ts';

const createSet = (count = 0, folded = '') => ({ count, folded });
const createGroups = (culprit = createSet(), victim = createSet(), other = createSet()) => ({
  culprit,
  victim,
  other,
});

describe('computeLayout', () => {
  test('stays within bounds for any size, and hit testing finds the culprit cell', async () => {
    const sizes = fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 2 ** 31 }));
    await fc.assert(
      fc.property(sizes, fc.nat(), fc.integer({ min: 200, max: 1300 }), (size, seed, width) => {
        const culprit = seed % size;
        const model = createRankGrid(
          createGroups(createSet(1, `${culprit}`), createSet(size, `0-${size - 1}`)),
        );
        const layout = computeLayout(model, width);
        expect(layout.margin + layout.columns * layout.cellWidth).toBeLessThanOrEqual(width);
        expect(layout.rows * layout.cellHeight).toBeLessThanOrEqual(260);
        expect(layout.cellWidth).toBeGreaterThanOrEqual(6);

        const cell = getCellCategories(model, layout).indexOf('culprit');
        const [first, last] = getCellRange(layout, size, cell);
        expect([first <= culprit, culprit <= last]).toEqual([true, true]);
        expect(findCellAt(layout, ...getCellOrigin(layout, cell))).toBe(cell);
      }),
    );
  });

  test('labels each cell of a small job', () => {
    expect(computeLayout(createRankGrid(createGroups(createSet(1, '2')), '4'), 900)).toMatchObject({
      hasCellLabels: true,
      cellCount: 4,
    });
  });
});

describe('a rank without output', () => {
  const partialGroups = createGroups(createSet(1, '5'), createSet(3, '0-2'));

  test('is silent if the world size is known', () => {
    const model = createRankGrid(partialGroups, '8');
    expect(model.silentCount).toBe(4);
    expect(describeCell(model, [0, 7])).toEqual({
      text: 'Ranks 0 to 7: 1 culprit (5), 3 victims, 4 silent',
      filters: { ranks: '5' },
    });
  });

  test.each([
    ['the world size is unknown', partialGroups, undefined],
    ['an observed rank exceeds the world size', partialGroups, '4'],
    ['the victim list is truncated', createGroups(createSet(1, '5'), createSet(6, '0-2')), '8'],
  ])('is not reported as silent if %s', (_, groups, worldSize) => {
    expect(describeCell(createRankGrid(groups, worldSize), [3, 3])).toEqual({ text: 'Rank 3: not named' });
  });
});

test('hosts are in natural sort order', () => {
  const model = createHostGrid(createGroups(createSet(1, 'n10'), createSet(3, 'n[2,9,11]')));
  expect([0, 1, 2, 3].map(model.getLabel)).toEqual(['n2', 'n9', 'n10', 'n11']);
  expect(describeCell(model, [2, 2])).toEqual({ text: 'Host n10: culprit', filters: { host: 'n10' } });
});
