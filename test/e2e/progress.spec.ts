import type { Locator, Page } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { generateDivergenceLog, generateHangLog } from '../../src/ui/start/examples/silent-failures.ts';
import { checkAccessibility } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

const getPlot = (page: Page, name: string) => page.getByRole('figure', { name });
const readTargetLine = (page: Page) => page.evaluate(() => history.state.view.target?.line);

/** Counts the pixels of the plot's canvas that have exactly the colour `rgb`. */
const countPixels = (plot: Locator, rgb: number[]) =>
  plot.locator('canvas').evaluate((canvas: HTMLCanvasElement, expected) => {
    const data = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let count = 0;
    for (let offset = 0; offset < data.length; offset += 4)
      if (expected.every((channel, index) => data[offset + index] === channel)) count++;
    return count;
  }, rgb);
const LIGHT_ACCENT = [0x1f, 0x57, 0xc3];
const DARK_ACCENT = [0x86, 0xb0, 0xff];

test('the keyboard starts at the onset and opens a line, and Back keeps the axis', async ({ app, page }) => {
  await app.diagnose(generateDivergenceLog());
  await page.getByRole('button', { name: 'Show all plots' }).click();
  await page.getByRole('button', { name: 'By time' }).click();
  const slider = page.getByRole('slider', { name: 'cfl' });
  await slider.focus();
  await expect(slider).toHaveAttribute('aria-valuetext', '32.9 min, step 412: 2.459 (line 417)');
  await page.keyboard.press('End');
  await expect(slider).toHaveAttribute('aria-valuetext', /step 600: NaN or Inf/);
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-testid="log-line"][data-line="605"]')).toContainText('step 599');
  expect(await readTargetLine(page)).toBe(605);
  await page.goBack();
  await expect(page.getByRole('button', { name: 'By time' })).toHaveAttribute('aria-pressed', 'true');
  await expect.poll(() => countPixels(getPlot(page, 'cfl'), LIGHT_ACCENT)).toBeGreaterThan(50);
});

test('a click opens the last line of the stalled rank', async ({ app, page }) => {
  await app.diagnose(generateHangLog());
  const slider = page.getByRole('slider', { name: 'Last step of each rank' });
  const { width = 0, height = 0 } = (await slider.boundingBox()) ?? {};
  await slider.click({ position: { x: width * 0.7, y: height * 0.55 } });
  await expect(page.locator('[data-testid="log-line"][data-line="4728"]')).toContainText('21: ');
  expect(await readTargetLine(page)).toBe(4728);
});

test('the table lists the points and passes axe', { tag: '@file' }, async ({ app, page }) => {
  await app.diagnose(generateHangLog());
  await page.getByRole('tab', { name: 'Progress' }).click();
  const plot = getPlot(page, 'Last step of each rank');
  await plot.locator('summary').click();
  await expect(plot.getByRole('row')).toHaveCount(33);
  await checkAccessibility(page, 'table');
  await plot.getByRole('row', { name: 'rank 21 on gpu03 147' }).getByRole('button').click();
  expect(await readTargetLine(page)).toBe(4728);
});

test('a plot follows the colour scheme', { tag: '@file' }, async ({ app, page }) => {
  await app.diagnose(generateDivergenceLog());
  const plot = getPlot(page, 'cfl');
  await expect.poll(() => countPixels(plot, LIGHT_ACCENT)).toBeGreaterThan(50);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => countPixels(plot, DARK_ACCENT)).toBeGreaterThan(50);
});

test('values at the limits of a double are drawn on both scales', { tag: '@file' }, async ({ app, page }) => {
  const values = ['0', '1e-300', '1.5', '1.5', '1.5', '-9e307', '9e307', 'nan'];
  await app.diagnose(values.map((value, index) => `step ${index + 1} residual = ${value}\n`).join(''));
  const plot = getPlot(page, 'residual');
  await expect(plot).toContainText('absolute values');
  await expect.poll(() => countPixels(plot, LIGHT_ACCENT)).toBeGreaterThan(20);
  await plot.getByRole('button', { name: 'Log scale' }).click();
  await expect(plot).not.toContainText('absolute values');
  await expect.poll(() => countPixels(plot, LIGHT_ACCENT)).toBeGreaterThan(20);
});

test('a link and a saved report show the verdict plot', async ({ app, page }, testInfo) => {
  await app.diagnose(generateDivergenceLog());
  const link = await app.copyLink();
  const reportPath = testInfo.outputPath('report.html');
  await writeFile(reportPath, (await app.download('Save report')).text);
  for (const url of [app.url + new URL(link).hash, pathToFileURL(reportPath).href]) {
    await app.open(url);
    const plot = getPlot(page, 'cfl');
    await expect(plot).toContainText('Divergence begins at step 412');
    await expect.poll(() => countPixels(plot, LIGHT_ACCENT)).toBeGreaterThan(50);
    await plot.getByRole('slider').click();
    await expect(app.verdict).toBeVisible();
  }
});
