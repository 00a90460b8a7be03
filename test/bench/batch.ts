/** Times batch analysis and the comparison of two large runs. */
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNodeFailure, formatOutOfMemory, formatTimeLimit } from '../e2e/support/batch-logs.ts';
import { openAndDrop, withPage } from './browser.ts';
import { readCommandReports, timeCommand } from './commands.ts';
import { formatSeconds } from './results.ts';

const JOB_COUNT = 1000;
const JOB_BYTES = 100_000;
const FAILURES = [
  ['node.failure', formatNodeFailure],
  ['memory.host', formatOutOfMemory],
  ['limit.time', formatTimeLimit],
];

function writeJobs(directory, count) {
  mkdirSync(join(directory, 'jobs'), { recursive: true });
  return Array.from({ length: count }, (_, job) => {
    let text = '';
    for (let step = 0; text.length < JOB_BYTES; step++)
      text += `${step % 64}: step ${step} time ${(step * 0.013 + job).toFixed(3)} residual ${(1 / (step + job + 1)).toExponential(6)}\n`;
    const path = join(directory, `jobs/slurm-${5000 + job}.out`);
    writeFileSync(path, text + FAILURES[job % FAILURES.length][1](5000 + job, `cn${job % 400}`));
    return path;
  });
}

export async function measureJobs({ results, store }) {
  const paths = writeJobs(store.directory, JOB_COUNT);
  const expectedCauses = paths.map((_, job) => FAILURES[job % FAILURES.length][0]);
  await withPage(async (page) => {
    const { final } = await openAndDrop(page, paths);
    await page.getByRole('button', { name: 'Job', exact: true }).click();
    const causes = await page.getByTestId('job').evaluateAll((rows) => rows.map((row) => row.dataset.cause));
    assert.deepEqual(causes, expectedCauses);
    results.addRow('1,000 jobs of 100 KB in the page', formatSeconds(final));
  });
  const start = performance.now();
  const causes = readCommandReports(join(store.directory, 'jobs')).map(({ verdict }) => verdict.cause);
  results.addRow('1,000 jobs of 100 KB in the command', formatSeconds(performance.now() - start));
  assert.deepEqual(causes.toSorted(), expectedCauses.toSorted());
}

/** The comparison reads both logs, so at scan speed it takes twice the scan of one. */
export async function measureComparison({ results, store }) {
  const { name, path } = await store.ensureFirstLog();
  const addRow = (host, comparisonMs, scanMs) =>
    results.addRow(
      `${name} in the ${host}: comparison with a good run, against one scan`,
      `${formatSeconds(comparisonMs)} against ${formatSeconds(scanMs)}`,
    );
  await withPage(async (page) => {
    const { final } = await openAndDrop(page, [path]);
    await page.getByRole('tab', { name: 'Compare' }).click();
    const start = performance.now();
    await page.getByRole('tabpanel').locator('input[type="file"]').first().setInputFiles(path);
    await page.getByTestId('comparison').waitFor();
    addRow('page', performance.now() - start, final);
  });
  addRow('command', timeCommand('--good', path, path), timeCommand(path));
}
