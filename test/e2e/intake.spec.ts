import { gzipSync } from 'node:zlib';
import { expect, test } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

const PNG = Uint8Array.from([
  0x89,
  0x50,
  0x4e,
  0x47,
  0x0d,
  0x0a,
  0x1a,
  0x0a,
  ...Array.from({ length: 600 }, (_, i) => (i * 7) % 256),
]);

test('pasted text is diagnosed', async ({ app, page }) => {
  await page.getByRole('button', { name: 'Paste text' }).click();
  await page.getByLabel('Pasted text').fill(SAMPLE.text);
  await page.getByRole('button', { name: 'Diagnose' }).click();
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', SAMPLE.cause);
});

test('a file dropped anywhere is diagnosed', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'dropped.log'));
    return transfer;
  }, SAMPLE.text);
  await page.getByRole('banner').dispatchEvent('drop', { dataTransfer });
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', SAMPLE.cause);
  await expect(page).toHaveTitle(/dropped\.log/);
});

test('an input error states its reason and leaves the current job open', async ({ app, page }) => {
  await app.dropText('');
  await expect(page.getByRole('alert')).toContainText('empty');
  await app.diagnose(SAMPLE.text);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await app.dropFiles({ 'plot.png': PNG });
  await expect(page.getByRole('alert')).toContainText('plot.png');
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', SAMPLE.cause);
});

test('skipped files are listed', async ({ app }) => {
  await app.dropFiles({ 'job.log': SAMPLE.text, 'plot.png': PNG });
  const input = (await app.waitForFinalVerdict()).getByRole('region', { name: 'Input' });
  await expect(input).toContainText('1 file skipped');
  await expect(
    input.getByTestId('input-row').filter({ hasText: /plot\.png.*Skipped\. It is an image\./s }),
  ).toBeVisible();
});

test('a truncated archive gives a partial result that does not report success', async ({ app, page }) => {
  const compressed = gzipSync(SAMPLE.text);
  await app.dropFiles({ 'job.log.gz': compressed.subarray(0, compressed.length / 2) });
  const verdict = await app.waitForFinalVerdict();
  await expect(verdict).toHaveAttribute('data-partial', 'true');
  await expect(verdict).toContainText('Partial result');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('part that could be read');
});

test('a long scan shows its speed and a provisional verdict, and can be cancelled', async ({ app, page }) => {
  // Concatenated gzip members let small files hold 12 GB of text, so the scan outlasts the test.
  const member = gzipSync('step 1 of the solver has converged\n'.repeat(300_000));
  const content = Buffer.concat(Array.from({ length: 10 }, () => member));
  await app.dropFiles(
    Object.fromEntries(Array.from({ length: 120 }, (_, rank) => [`out.${rank}.gz`, content])),
  );

  await expect(page.getByRole('region', { name: 'Scan' })).toContainText(/B\/s · about .* left/);
  await expect(app.verdict).toHaveAttribute('data-final', 'false');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('heading', { name: 'Find what failed first.' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(await app.diagnose(SAMPLE.text)).toContainText('603 lines');
});
