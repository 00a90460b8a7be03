import { checkAccessibility, SCREENS } from './support/accessibility.ts';
import { BATCH_LOGS, FAILED_RUN, GOOD_RUN } from './support/batch-logs.ts';
import { expect, test } from './support/fixtures.ts';

async function compareWithBaseline(app, baselineLog = GOOD_RUN) {
  const { page } = app;
  await app.diagnose(FAILED_RUN);
  await page.getByRole('tab', { name: 'Compare' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose the good run' }).click();
  await (await chooser).setFiles({ name: 'good.out', mimeType: '', buffer: Buffer.from(baselineLog) });
  return page.getByTestId('comparison');
}

test('shows what is new, missing and different, and where the run stopped', async ({ app, page }) => {
  const comparison = await compareWithBaseline(app);
  await expect(page.getByTestId('only-failed')).toContainText('Halo buffer grown again');
  await expect(page.getByTestId('only-failed')).not.toContainText('tuning.dat');
  await expect(page.getByTestId('only-good')).toContainText('Writing the restart file');
  await expect(comparison).toContainText(/step 312 .*312 times, against 1,000/s);
  await expect(page.getByRole('row', { name: /Version.*4\.2\.0.*4\.1\.5/ })).toBeVisible();
  await expect(page.getByRole('row', { name: /cn\[003-004\].*cn001/ })).toBeVisible();
  await expect(page.getByTestId('changes')).toContainText('stopped at step 312');
  await expect(comparison.getByTestId('plot')).toContainText('Good run');
  await page.getByRole('tab', { name: 'Verdict' }).click();
  await expect(app.verdict).toContainText('discounted');
  expect((await app.download('Export JSON')).text).not.toContain('Writing the restart file');
});

test('the session stores the comparison until it is cleared', async ({ app, page }) => {
  await expect(await compareWithBaseline(app)).toBeVisible();
  await app.open();
  await page.getByTestId('session').click();
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByRole('button', { name: 'Stop comparing' }).click();
  await expect(page.getByRole('button', { name: 'Choose the good run' })).toBeVisible();
  await expect(app.verdict).not.toContainText('discounted');
});

test('a baseline run that also failed causes a warning', async ({ app }) => {
  await expect(await compareWithBaseline(app, FAILED_RUN)).toContainText('seems to have failed too');
});

test('an empty baseline log is rejected, and the verdict is unchanged', async ({ app, page }) => {
  await compareWithBaseline(app, '');
  await expect(page.getByRole('alert')).toContainText('good.out');
  await expect(app.verdict).toHaveAttribute('data-cause', 'memory.host');
});

test('one click in the table compares a job with the most similar success', async ({ app, page }) => {
  await app.dropFiles({ ...BATCH_LOGS, 'slurm-7.out': FAILED_RUN, 'slurm-6.out': GOOD_RUN });
  await expect(page.getByTestId('jobs')).toHaveAttribute('data-final', 'true');
  await page
    .getByTestId('job')
    .filter({ hasText: 'slurm-7.out' })
    .getByRole('button', { name: 'Compare' })
    .click();
  await expect(page.getByRole('heading', { name: 'Compared with slurm-6.out' })).toBeVisible();
  await page.goBack();
  await expect(page.getByTestId('job')).toHaveCount(12);
});

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} px`, { tag: '@file' }, () => {
    test.use(screen);
    test('the comparison passes axe', async ({ app, page }) => {
      await expect(await compareWithBaseline(app)).toBeVisible();
      await checkAccessibility(page, 'comparison');
    });
  });
}
