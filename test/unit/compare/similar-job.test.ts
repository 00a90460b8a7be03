import { expect, test } from 'vitest';
import { createSketch, findSimilarSuccess } from '../../../src/batch/similar-job.ts';
import { generateSteps } from '../../e2e/support/batch-logs.ts';
import { analyzeText } from '../../tools/local-engine.ts';
import { SEGFAULT } from './compare-logs.ts';

const SUCCESS = 'Simulation completed successfully\n';
const SOLVER = `Flow solver\nReading the mesh\n${generateSteps(5)}`;

async function createResult([name, log]: [string, string]) {
  const { diagnosis, templateIds } = await analyzeText(log);
  return { name, diagnosis, sketch: createSketch(templateIds) };
}

test('the most similar job succeeded, ran the same program, and has the closest name', async () => {
  const results = await Promise.all(
    Object.entries({
      'fine/run-1.out': SOLVER + SEGFAULT,
      'fine/run-2.out': SOLVER + SEGFAULT,
      'fine/run-3.out': `Plotting the results\n${SUCCESS}`,
      'coarse/run-4.out': SOLVER + SUCCESS,
      'fine/run-5.out': SOLVER + SUCCESS,
    }).map(createResult),
  );
  expect(findSimilarSuccess(results[0], results)?.name).toBe('fine/run-5.out');
  expect(findSimilarSuccess(results[0], results.slice(0, 2))).toBeUndefined();
});

test('a job without a failure is chosen only if no job is known to have succeeded', async () => {
  const results = await Promise.all(
    Object.entries({ 'a.out': SOLVER + SEGFAULT, 'b.out': SOLVER, 'c.out': SOLVER + SUCCESS }).map(
      createResult,
    ),
  );
  expect(findSimilarSuccess(results[0], results)?.name).toBe('c.out');
  expect(findSimilarSuccess(results[0], results.slice(0, 2))?.name).toBe('b.out');
});
