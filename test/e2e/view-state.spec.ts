import { BATCH_LOGS } from './support/batch-logs.ts';
import { expect, test } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';
import { clickButton, getSessionRows } from './support/session-actions.ts';
import { waitForStoredLine } from './support/storage.ts';

test('a reload shows the same job, tab and line, and Back still leads to the start page', async ({
  app,
  page,
}) => {
  await app.diagnose(SAMPLE.text);
  await page.reload();
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByLabel('Go to line').fill('250');
  await page.keyboard.press('Enter');
  await page.reload();
  await expect(page.locator('[data-testid="log-line"][data-line="250"]')).toBeVisible();
  await page.goBack();
  await expect(app.verdict).toBeVisible();
  await page.goBack();
  await expect(getSessionRows(page)).toHaveCount(1);
});

test('entering the address again shows the start page', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await page.goto(app.url);
  await getSessionRows(page).click();
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
});

test('a reload keeps a table, a job of that table, and a dropped report', async ({ app, page }) => {
  await app.dropFiles(BATCH_LOGS);
  await expect(page.getByRole('button', { name: 'Notes' })).toBeVisible();
  await page.reload();
  await expect(page.getByTestId('job')).toHaveCount(10);
  await clickButton(page, 'slurm-103.out');
  await app.waitForFinalVerdict();
  await page.reload();
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', 'memory.host');

  const { name, text } = await app.download('Export JSON');
  await app.dropText(text, name);
  await expect(page.getByTestId('shared-notice')).toBeVisible();
  await page.reload();
  await expect(page.getByTestId('shared-notice')).toBeVisible();
});

test('pasted text outlasts Esc and a refusal, and is cleared once accepted', async ({ app, page }) => {
  const field = page.getByLabel('Pasted text');
  await clickButton(page, 'Paste text');
  await field.fill('#r=2.500.abc');
  await page.keyboard.press('Escape');
  await clickButton(page, 'Paste text');
  await clickButton(page, 'Diagnose');
  await expect(page.getByRole('alert')).toContainText('cut short');
  await clickButton(page, 'Paste text');
  await expect(field).toHaveValue('#r=2.500.abc');
  await field.fill(SAMPLE.text);
  await clickButton(page, 'Diagnose');
  await app.waitForFinalVerdict();
  await page.goBack();
  await clickButton(page, 'Paste text');
  await expect(field).toHaveValue('');
});

test('the viewer and the catalogue keep their settings across tabs', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByRole('searchbox').fill('srun');
  await clickButton(page, 'Original');
  await page.getByRole('tab', { name: 'Map' }).click();
  await clickButton(page, 'Rules');
  await page.getByLabel('Message or words').fill('locked memory');
  await clickButton(page, 'Back to the job');
  await page.getByRole('tab', { name: 'Log' }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('srun');
  await expect(page.getByTestId('hits')).toContainText('2 hits');
  await expect(page.getByRole('button', { name: 'Original' })).toHaveAttribute('aria-pressed', 'true');
  await clickButton(page, 'Rules');
  await expect(page.getByLabel('Message or words')).toHaveValue('locked memory');
});

test('dropping a known log restores its view', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByLabel('Go to line').fill('250');
  await page.keyboard.press('Enter');
  const line = page.locator('[data-testid="log-line"][data-line="250"]');
  await waitForStoredLine(page, 250);
  await app.open();
  await app.diagnose(SAMPLE.text);
  await expect(line).toBeVisible();
});
