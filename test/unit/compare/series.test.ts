import { expect, test } from 'vitest';
import { summarizeComparison } from '../../../src/report/comparison.ts';
import { compareLogs, generateLines, SEGFAULT } from './compare-logs.ts';

const formatRun = (count, getLoss, seconds = 2.3) =>
  generateLines(count, (step) => `step ${step} loss ${getLoss(step).toFixed(4)} step time ${seconds} s`);
const getLoss = (step, phase = 0) => 2 + 8 / (1 + step / 20) + 0.05 * Math.sin(step * step + phase);

test('the ratio of the speeds is stated', async () => {
  const { comparison } = await compareLogs(formatRun(50, getLoss, 4.2), formatRun(100, getLoss));
  expect(summarizeComparison(comparison)).toEqual([
    'This run stopped at step 50; the good run went on to step 100.',
    'This run was 1.8 times slower: 4.2 s a step against 2.3 s.',
  ]);
});

test.each([
  ['noise alone', (step) => getLoss(step, 1), { partingStep: undefined }],
  ['one spike', (step) => getLoss(step) * (step === 70 ? 3 : 1), { partingStep: undefined }],
  ['a jump', (step) => getLoss(step, 1) + (step < 120 ? 0 : 2), { partingStep: 120 }],
  ['NaN in the last step', (step) => (step < 200 ? getLoss(step) : NaN), { partingStep: 200 }],
  ['an offset', (step) => 2 * getLoss(step), { partingStep: 1, differsFromStart: true }],
])('where the series part, given %s', async (_, getFailedLoss, expected) => {
  const { comparison } = await compareLogs(formatRun(200, getFailedLoss) + SEGFAULT, formatRun(400, getLoss));
  const { partingStep, differsFromStart } = comparison.series.find(
    ({ failed }) => failed.quantity === 'loss',
  )!;
  expect({ partingStep, differsFromStart }).toEqual(expected);
});
