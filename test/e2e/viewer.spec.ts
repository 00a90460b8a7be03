import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { expect, test, type App } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

const LINE_COUNT = 60_000;
const STEPS =
  Array.from({ length: LINE_COUNT }, (_, n) => `${n % 100}: step ${n + 1} done`).join('\n') + '\n';

const getRow = (page: Page, line: number) => page.locator(`[data-testid="log-line"][data-line="${line}"]`);
const getTargetRow = (page: Page) => page.locator('[data-testid="log-line"][aria-current]');
const getButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const getLineList = (page: Page) => page.getByRole('region', { name: 'Lines' });

async function openViewer(app: App, files: string | Parameters<App['dropFiles']>[0]) {
  await app.dropFiles(typeof files === 'string' ? { 'job.log': files } : files);
  await app.waitForFinalVerdict();
  await app.page.getByRole('tab', { name: 'Log' }).click();
  await expect(getRow(app.page, 1).first()).toBeVisible();
}

async function typeAfterShortcut(page: Page, shortcut: string, text: string) {
  await page.keyboard.press(shortcut);
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

async function setFilter(page: Page, name: string, value: string) {
  const field = page.getByRole('group', { name: 'Filters' }).getByLabel(name);
  await field.fill(value);
  await field.press('Enter');
}

for (const [form, files] of Object.entries({ plain: STEPS, gzip: { 'job.log.gz': gzipSync(STEPS) } })) {
  test(`every line of a ${form} log can be reached, searched and filtered`, async ({ app, page }) => {
    await openViewer(app, files);
    await typeAfterShortcut(page, 'g', '43,210');
    await expect(getTargetRow(page)).toContainText('step 43210 done');
    await expect(getTargetRow(page)).toBeInViewport();
    await page.keyboard.press('End');
    await expect(getRow(page, LINE_COUNT)).toBeInViewport({ ratio: 1 });
    await page.keyboard.press('Home');
    await expect(getRow(page, 1)).toBeInViewport({ ratio: 1 });

    await typeAfterShortcut(page, '/', '9999 DONE');
    await expect(page.getByTestId('hits')).toHaveText('1 of 6 hits');
    await expect(getTargetRow(page).locator('mark')).toHaveText('9999 done');
    await page.keyboard.press('n');
    await expect(getTargetRow(page)).toHaveAttribute('data-line', '19999');
    await page.keyboard.press('N');
    await expect(getTargetRow(page)).toHaveAttribute('data-line', '9999');
    await page.keyboard.press('N');
    await expect(getTargetRow(page)).toHaveAttribute('data-line', '59999');

    await setFilter(page, 'Ranks', '98');
    await expect(page.getByTestId('line-count')).toHaveText('600 of 60,000 lines');
    await getButton(page, 'Show only these').click();
    await expect(page.getByTestId('log-line')).toHaveCount(6);
    await page.goBack();
    await expect(page.getByTestId('line-count')).toHaveText('600 of 60,000 lines');
  });
}

test.describe('from file:// only', { tag: '@file' }, () => {
  test('scrolling continues past the loaded rows without a jump', async ({ app, page }) => {
    await openViewer(app, STEPS);
    const height = (await getRow(page, 1).boundingBox())!.height;
    const top = (await getRow(page, 1).boundingBox())!.y;
    for (let scrollCount = 1; scrollCount <= 20; scrollCount++) {
      await expect(getRow(page, 10 * scrollCount + 30)).toBeAttached();
      await getLineList(page).evaluate((element, deltaY) => element.scrollBy(0, deltaY), 10 * height);
    }
    await expect.poll(async () => (await getRow(page, 201).boundingBox())?.y).toBeCloseTo(top, 0);
    await expect(getRow(page, 1)).toHaveCount(0);

    const bar = (await page.getByTestId('scroll-bar').boundingBox())!;
    await page.mouse.click(bar.x + 8, bar.y + bar.height - 2);
    await expect(getRow(page, LINE_COUNT)).toBeInViewport();
  });

  test('n steps through the findings, and a filter says when it hides one', async ({ app, page }) => {
    await openViewer(app, SAMPLE.text);
    await page.keyboard.press('n');
    await expect(getTargetRow(page)).toContainText('oom_kill');
    await page.keyboard.press('n');
    await expect(getTargetRow(page)).toContainText('Out Of Memory');
    await page.keyboard.press('N');
    await setFilter(page, 'Host', SAMPLE.host);
    await expect(page.getByTestId('log-line')).toHaveText([/Out Of Memory/]);
    await getButton(page, 'Show it among all lines').click();
    await expect(getTargetRow(page)).toContainText('oom_kill');
    await page.getByLabel('Role').selectOption('origin');
    await expect(page.getByTestId('log-line').first()).toContainText('oom_kill');
    await setFilter(page, 'Ranks', '5');
    await expect(page.getByText('No line passes these filters.')).toBeVisible();
  });

  test('text filters stack, and each can be removed', async ({ app, page }) => {
    await openViewer(app, 'red apple\nred car\ngreen car\nend\n');
    for (const text of ['red', 'car']) {
      await typeAfterShortcut(page, '/', text);
      await getButton(page, 'Show only these').click();
    }
    await expect(page.getByTestId('log-line')).toHaveText([/red car/]);
    await getButton(page, 'Remove the filter Text red').click();
    await expect(page.getByTestId('log-line')).toHaveText([/red car/, /green car/]);
  });

  test('on a phone, the link to the job and session titles are not clipped', async ({ app, page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await openViewer(app, { 'weather-forecast-europe-high-resolution-ensemble-4711.out': SAMPLE.text });
    await getButton(page, 'Firstfault').click();
    await expect(getButton(page, 'Back to the job')).toBeInViewport({ ratio: 1 });
    const title = page.getByTestId('session').locator('strong');
    expect(await title.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("a message's count opens its lines", async ({ app, page }) => {
    await app.diagnose(SAMPLE.text);
    await page.getByRole('tab', { name: 'Messages' }).click();
    await getButton(page, '600×').click();
    await expect(page.getByTestId('line-count')).toHaveText('600 of 603 lines');
    await page.getByRole('button', { name: 'Remove the filter Message' }).click();
    await expect(page.getByTestId('line-count')).toHaveText('603 lines');
  });

  test('invalid patterns are reported, and patterns prone to backtracking terminate', async ({
    app,
    page,
  }) => {
    await openViewer(app, `first\n${'a'.repeat(3000)}!\nab\n`);
    await getButton(page, 'Regular expression').click();
    await page.getByRole('searchbox').fill('(a');
    await expect(page.getByTestId('hits')).toContainText('missing closing )');
    await page.getByRole('searchbox').fill('^(a+)+b$');
    await expect(page.getByTestId('hits')).toHaveText('1 hit');
    await expect(getRow(page, 3).locator('mark')).toHaveText('ab');
  });

  test('text is repaired and escaped, and the original can be shown', async ({ app, page }) => {
    await openViewer(app, '\x1b[31m<img src=x>\x1b[0m\n[cli_1]: half a wo[cli_2]: aborting job\n\n\nend\n');
    await expect(getRow(page, 1).locator('.text')).toHaveText('<img src=x>');
    await setFilter(page, 'Ranks', '2');
    await expect(page.getByTestId('log-line').locator('.text')).toHaveText(['[cli_2]: aborting job']);
    await getButton(page, 'Clear filters').click();
    await getButton(page, 'Original').click();
    await expect(getRow(page, 1).locator('.text')).toHaveText('␛[31m<img src=x>␛[0m');
  });

  test('a 40 MB line is truncated, searchable and paginated', async ({ app, page }) => {
    const half = 'word '.repeat(4_000_000);
    const path = test.info().outputPath('flat.log');
    await writeFile(path, `first\n${half}needle ${half}\nlast\n`);
    await openViewer(app, [path]);
    await expect(getRow(page, 3)).toContainText('last');
    await typeAfterShortcut(page, '/', 'needle');
    await expect(getRow(page, 2).locator('mark')).toHaveText('needle');
    await getButton(page, 'Show the whole line').click();
    await expect(page.getByRole('dialog').locator('mark')).toHaveText('needle');
    await page.getByRole('spinbutton').fill('1');
    await expect(page.getByRole('dialog').locator('mark')).toHaveCount(0);
  });

  test('many files are shown concatenated, or filtered by name', async ({ app, page }) => {
    const name = (rank: number) => `rsl.error.${String(rank).padStart(4, '0')}`;
    await openViewer(
      app,
      Object.fromEntries(Array.from({ length: 300 }, (_, n) => [name(n), `start\nvalue ${n}\n`])),
    );
    await setFilter(page, 'Ranks', '217');
    await expect(page.getByRole('heading', { name: name(217) })).toBeVisible();
    await expect(page.getByTestId('log-line')).toHaveText([/start/, /value 217/]);
    await getButton(page, 'Clear filters').click();
    await setFilter(page, 'File', '0123');
    await page.getByLabel('Go to line').fill('2');
    await page.keyboard.press('Enter');
    await expect(getTargetRow(page)).toContainText('value 123');
  });

  test('a range of lines is copied without its numbers', async ({ app, page, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await openViewer(app, STEPS);
    await getButton(page, '3').click();
    await getButton(page, '5').click({ modifiers: ['Shift'] });
    await getButton(page, 'Copy 3 lines').click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toBe('2: step 3 done\n3: step 4 done\n4: step 5 done\n');
  });

  for (const colorScheme of ['light', 'dark'] as const) {
    test(`a search among filtered lines passes axe in the ${colorScheme} theme`, async ({ app, page }) => {
      await page.emulateMedia({ colorScheme });
      await openViewer(app, { 'job.log': SAMPLE.text, 'wide.log': `error ${'x '.repeat(3000)}\n` });
      await typeAfterShortcut(page, '/', 'error');
      await getButton(page, 'Show only these').click();
      await typeAfterShortcut(page, '/', 'task');
      await expect(getTargetRow(page).locator('mark').first()).toBeVisible();
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      await getButton(page, 'Show the whole line').click();
      await expect(page.getByRole('dialog')).toContainText('x x');
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    });
  }
});
