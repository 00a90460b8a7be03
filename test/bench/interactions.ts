/** Measures the latency of interactions after the verdict. */
import { App } from '../e2e/support/app.ts';
import { DIST_FILE_URL } from '../e2e/support/dist.ts';
import { openAndDrop, withPage } from './browser.ts';
import { watchInput } from './in-page.ts';
import { formatMilliseconds } from './results.ts';

const JUMP_COUNT = 40;
const SEARCHES = [
  ['search for rare text', 'Out Of Memory', false],
  ['search for common text', 'e', false],
  ['search for a pattern', 'task \\d+: (killed|aborted)', true],
];

/** Returns the milliseconds from the input event of `act` until an element matching `selector` is painted. */
async function timeInteraction(page, act, selector) {
  await page.evaluate(watchInput, selector);
  await act();
  return Math.round(await page.evaluate(() => window.paintLatency));
}

async function timeViewer(page) {
  const times = {};
  await page.getByRole('tab', { name: 'Log' }).click();
  const lineCount = Number((await page.getByTestId('line-count').innerText()).replace(/\D/g, ''));
  const timeSubmit = async (field, text, selector) => {
    await field.fill(text);
    return timeInteraction(page, () => field.press('Enter'), selector);
  };
  const jumpTimes = [];
  for (let jump = 0; jump < JUMP_COUNT; jump++) {
    const line = lineCount - Math.floor(lineCount * ((jump * 0.618) % 1));
    jumpTimes.push(
      await timeSubmit(page.getByLabel('Go to line'), `${line}`, `[data-line="${line}"][aria-current]`),
    );
  }
  times['slowest jump to a line'] = Math.max(...jumpTimes);

  const search = page.getByRole('searchbox');
  for (const [name, text, isPattern] of SEARCHES) {
    if (isPattern) await page.getByRole('button', { name: 'Regular expression' }).click();
    times[name] = await timeSubmit(search, text, '[data-testid="hits"][aria-busy="false"]');
    await search.fill('');
    await page.getByTestId('findings').waitFor();
  }
  times['rank filter'] = await timeSubmit(
    page.getByLabel('Ranks'),
    '17',
    '[data-testid="line-count"][aria-busy="false"]',
  );
  return times;
}

const timeInteractions = (path) =>
  withPage(async (page) => {
    const timeClick = (role, name, selector) =>
      timeInteraction(page, () => page.getByRole(role, { name }).click(), selector);
    const times = {
      scan: Math.round((await openAndDrop(page, [path])).final),
      link: await timeClick('button', 'Copy link', '[data-testid="permalink"]'),
      // The file is written within the click.
      export: await timeClick('button', 'Export JSON', 'body'),
      map: await timeClick('tab', 'Map', '#job-panel canvas'),
      'folded messages': await timeClick('tab', 'Messages', '[data-testid="message"]'),
      ...(await timeViewer(page)),
    };
    await new App(page, DIST_FILE_URL).open();
    times['opening its session'] = await timeInteraction(
      page,
      () => page.getByTestId('session').click(),
      '[data-final="true"]',
    );
    return times;
  });

export async function measureInteractions({ results, store }) {
  const { name, path } = await store.ensureFirstLog();
  for (const [action, ms] of Object.entries(await timeInteractions(path)))
    results.addRow(`${name} in the page: ${action}`, formatMilliseconds(ms));
}
