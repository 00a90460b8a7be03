import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { checkAccessibility } from './support/accessibility.ts';
import { FAILED_RUN, GOOD_RUN } from './support/batch-logs.ts';
import { expect, test } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';
import {
  addFileToJob,
  addNotes,
  addTextToJob,
  clickButton,
  getSessionRows,
  padToLargeLog,
  SACCT_OUTPUT,
} from './support/session-actions.ts';

const LARGE_LOG = padToLargeLog(SAMPLE.text);
const WRONG_LOG = 'ERROR: the mesh has a negative volume\n';

test('a wrong addition can be undone, or removed after a reload; so can a removal', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await addNotes(page, 'ticket 8841');
  await addFileToJob(page, 'wrong.log', WRONG_LOG);
  await expect(app.verdict).toContainText('604 lines');
  await checkAccessibility(page, 'input list');
  await clickButton(page, 'Undo');
  await expect(app.verdict).toContainText('Removed wrong.log');
  await expect(app.verdict).toContainText('603 lines');
  await clickButton(page, 'Undo');
  await expect(app.verdict).toContainText('604 lines');

  await page.reload();
  await clickButton(page, 'Remove wrong.log');
  await expect(app.verdict).toContainText('603 lines');
  await app.open();
  await expect(getSessionRows(page)).toHaveText([/job\.log.*cn042.*ticket 8841/s]);
});

test('removing the first file changes the default title', async ({ app, page }) => {
  await app.diagnose(WRONG_LOG, 'wrong.log');
  await addFileToJob(page, 'job.log', SAMPLE.text);
  await clickButton(page, 'Remove wrong.log');
  await expect(page).toHaveTitle(/^job\.log/);
  await app.open();
  await expect(getSessionRows(page)).toHaveText([/^job\.log/]);
});

test('a small log survives the addition of a large one and a reload', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await addFileToJob(page, 'wrong.log', padToLargeLog(WRONG_LOG));
  await expect(app.verdict).toContainText('Added wrong.log');
  await page.reload();
  await clickButton(page, 'Remove wrong.log');
  await expect(app.verdict).toContainText(/(?<!,)603 lines/);
  await page.getByRole('tab', { name: 'Log' }).click();
  await expect(page.getByTestId('log-line').first()).toBeVisible();
});

test('a file that is added twice counts once', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  for (const name of ['job.log', 'copy of job.log']) {
    await addFileToJob(page, name, SAMPLE.text);
    await expect(page.getByRole('alert')).toContainText(`already has ${name}`);
    await expect(app.verdict).toContainText('603 lines');
  }
});

test('a comparison continues after an addition and after another drop of the log', async ({ app, page }) => {
  await app.diagnose(FAILED_RUN);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByLabel('Pasted text').fill(GOOD_RUN);
  await clickButton(page, 'Compare');
  await expect(page.getByTestId('comparison')).toBeVisible();
  await app.open();
  await expect(await app.diagnose(FAILED_RUN)).toContainText('discounted');

  await page.reload();
  await addTextToJob(page, 'Scratch directory removed by the epilogue\n');
  await expect(app.verdict).toContainText('Added pasted.txt');
  await expect(app.verdict).toContainText('discounted');
  await page.getByRole('tab', { name: 'Compare' }).click();
  await expect(page.getByTestId('only-failed')).toContainText('Scratch directory removed');
});

test('a large log is reattached together with the text that was pasted into its job', async ({
  app,
  page,
}) => {
  await app.diagnose(LARGE_LOG, 'big.log');
  await addNotes(page, 'ticket 8841');
  await addTextToJob(page, SACCT_OUTPUT);
  await expect(app.verdict).toContainText('Added pasted.txt');
  await page.reload();
  await expect(app.verdict).toContainText('Drop the same file again');
  await app.dropText(LARGE_LOG, 'big.log');
  await expect(app.verdict).toContainText('attached again');
  await expect(app.verdict).toContainText('240,605 lines');

  await app.open();
  await app.dropFiles({ 'big.log.gz': gzipSync(LARGE_LOG) });
  await expect(await app.waitForFinalVerdict()).toContainText('240,605 lines');
  await app.open();
  await expect(getSessionRows(page)).toHaveText([/ticket 8841/]);
});

test('a large job keeps its session in another order and as a directory', async ({ app, page }, info) => {
  const files = { 'job.out': LARGE_LOG, 'job.err': 'Loading modules\n' };
  await app.dropFiles(files);
  await addNotes(page, 'ticket 8841');
  await page.reload();
  await expect(app.verdict).toContainText('Drop the same files again');
  await app.dropFiles(Object.fromEntries(Object.entries(files).reverse()));
  await expect(app.verdict).toContainText('attached again');

  const directory = info.outputPath('run');
  mkdirSync(directory);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(directory, name), text);
  await app.open();
  await page.locator('input[webkitdirectory]').setInputFiles(directory);
  await app.waitForFinalVerdict();
  await app.open();
  await expect(getSessionRows(page)).toHaveText([/ticket 8841/]);
});

test('a large addition that is not dropped again is reported as missing', async ({ app, page }) => {
  await app.diagnose(LARGE_LOG, 'big.log');
  await addFileToJob(page, 'other.log', padToLargeLog('Loading modules\n'));
  await expect(app.verdict).toContainText('Added other.log');
  await page.reload();
  await expect(app.verdict).toContainText('Drop the same files again');
  await app.dropText(LARGE_LOG, 'big.log');
  await expect(app.verdict).toContainText('attached again');
  await expect(app.verdict).toContainText('This job had 1 more file');
});

test('a file that has grown on disk replaces its earlier version', async ({ app, page }, info) => {
  const path = info.outputPath('job.log');
  writeFileSync(path, SAMPLE.text);
  await page.locator('input[type="file"]').first().setInputFiles(path);
  await expect(await app.waitForFinalVerdict()).toContainText('603 lines');
  writeFileSync(path, `${SAMPLE.text}Cleaning up\n`);
  await clickButton(page, 'Add to this job');
  await page.getByRole('dialog').locator('input[type="file"]').setInputFiles(path);
  await expect(app.verdict).toContainText('Updated job.log');
  await expect(app.verdict).toContainText('604 lines');

  await page.reload();
  await addFileToJob(page, 'job.log', `${SAMPLE.text}Cleaning up\nDone\n`);
  await expect(app.verdict).toContainText('605 lines');
  await addFileToJob(page, 'job.log', SAMPLE.text);
  await expect(page.getByRole('alert')).toContainText('already has job.log');
  await addFileToJob(page, 'job.log', WRONG_LOG);
  await expect(app.verdict).toContainText('606 lines');
});

test('the verdict explains its reasoning, and lists each input once with its use', async ({ app, page }) => {
  await app.dropFiles({
    'README.md': '# Notes\n',
    'airfoil.msh': '$MeshFormat\n2.2 0 8\n',
    'job.log': SAMPLE.text,
  });
  await app.waitForFinalVerdict();
  await expect(page).toHaveTitle(/^job\.log and 2 more files/);
  await addTextToJob(page, SACCT_OUTPUT);
  const rows = page.getByTestId('input-row');
  await expect(rows).toHaveText([
    /pasted\.txt.*Accounting records/s,
    /job\.log.*603 lines.*Job output/s,
    /airfoil\.msh.*Skipped.*mesh/s,
    /README\.md.*Skipped.*document/s,
  ]);

  const reasoning = page.getByTestId('reasoning');
  await reasoning.getByText('Why this verdict').click();
  await expect(reasoning.getByRole('heading')).toHaveText(['Steps', 'Candidates']);
  await expect(reasoning).toContainText(SAMPLE.host);
  await checkAccessibility(page, 'reasoning and inputs');

  await clickButton(page, 'Remove README.md');
  await expect(rows).toHaveCount(3);
  await page.reload();
  await rows.getByRole('button', { name: 'job.log', exact: true }).click();
  await expect(page.getByTestId('log-line').first()).toBeVisible();
});

test('an archive can be removed, and its members are listed', async ({ app, page }) => {
  await app.dropFiles({ 'wrong.log.gz': gzipSync(WRONG_LOG) });
  await app.waitForFinalVerdict();
  await clickButton(page, 'Add to this job');
  const buffer = Buffer.from(zipSync({ 'job.log': Buffer.from(SAMPLE.text) }));
  await page
    .getByRole('dialog')
    .locator('input[type="file"]')
    .setInputFiles({ name: 'run.zip', mimeType: '', buffer });
  await expect(page.getByTestId('input-row')).toHaveText([
    /run\.zip.*Remove.*Archive/s,
    /run\.zip\/job\.log.*Job output/s,
    /wrong\.log.*Remove.*Job output/s,
  ]);
});
