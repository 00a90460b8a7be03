import { analyzeGoodRun, compareWithGoodRun } from '../../../src/engine/compare-jobs.ts';
import { analyzeText } from '../../tools/local-engine.ts';

export async function compareLogs(failedLog, goodLog) {
  const good = await analyzeGoodRun((options) => analyzeText(goodLog, options));
  const { diagnosis, comparison } = await compareWithGoodRun(
    (options) => analyzeText(failedLog, options),
    good,
    'good.log',
  );
  return { verdict: diagnosis.verdict, comparison, good };
}

export const generateLines = (count: number, formatLine: (number: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${formatLine(index + 1)}\n`).join('');

export const SEGFAULT = 'srun: error: cn3: task 4: Segmentation fault\n';
