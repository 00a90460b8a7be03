import type { Page } from '@playwright/test';
import { expect, test, type App } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

async function openExample(app: App, name: string) {
  await app.page.getByRole('button', { name }).click();
  return app.waitForFinalVerdict();
}

const getTab = (page: Page, name: string) => page.getByRole('tab', { name });

/** Reads the view state from the current history entry. */
const readView = (page: Page) => page.evaluate(() => history.state.view);

for (const [name, cause, expectedText] of [
  ['One rank in 4,096', 'memory.host', '1 rank failed, 4,095 followed'],
  ['A cascade of proxies', 'launch.remote', 'kestrel1337'],
  ['Garbled PMI output', 'launch.remote', 'tern20'],
  ['A failed InfiniBand path', 'network.fabric', 'ib09'],
  ['The odd backtrace', 'app.crash', 'rank 41'],
  ['A solver that diverged', 'app.error', 'diverged from step 412'],
  ['A hang until the time limit', 'hang', 'rank 21 on gpu03'],
  ['Alarming but healthy', 'none', 'No failure'],
] as const) {
  test(`the example "${name}" has the expected verdict`, async ({ app }) => {
    const verdict = await openExample(app, name);
    await expect(verdict).toHaveAttribute('data-cause', cause);
    await expect(verdict).toContainText(expectedText);
  });
}

test.describe('the verdict', () => {
  test('fits its headline, evidence and first step in a 1024×700 viewport', async ({ app, page }) => {
    await page.setViewportSize({ width: 1024, height: 700 });
    await app.diagnose(SAMPLE.text);
    await expect(page.getByRole('heading', { level: 1 })).toContainText(SAMPLE.host);
    for (const name of ['Evidence', 'What to do'])
      await expect(page.getByRole('region', { name }).getByRole('listitem').first()).toBeInViewport({
        ratio: 1,
      });
  });

  test('copies a command', { tag: '@served' }, async ({ app, context, page }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await app.diagnose(SAMPLE.text);
    await page.getByRole('button', { name: 'Copy the command' }).first().click();
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toBe('sbatch --mem=0 --exclusive job.sh');
  });

  test('expands the context of a line, and Back returns from the viewer', async ({ app, page }) => {
    await app.diagnose(SAMPLE.text);
    const evidence = page.getByRole('region', { name: 'Evidence' });
    await evidence.getByRole('button', { name: 'Neighbours' }).first().click();
    await evidence.getByRole('button', { name: 'line 602', exact: true }).click();
    await expect(getTab(page, 'Log')).toHaveAttribute('aria-selected', 'true');
    expect((await readView(page)).target).toEqual({ file: 'job.log', line: 602 });

    await page.goBack();
    await expect(evidence.getByText('step 600 residual')).toBeVisible();
    await page.goBack();
    await expect(page.getByRole('heading', { name: 'Find what failed first.' })).toBeVisible();
    await page.goForward();
    await expect(app.verdict).toBeVisible();
  });

  test('has a chain whose counts open their lines', async ({ app, page }) => {
    await openExample(app, 'One rank in 4,096');
    await page.getByRole('button', { name: '4,095 lines' }).click();
    await expect(page.getByTestId('log-line').first()).toContainText('Connection reset by peer');
    await expect(page.getByTestId('log-line').filter({ hasNotText: 'Connection reset by peer' })).toHaveCount(
      0,
    );
  });

  test('is recomputed when input is added to the job', async ({ app, page }) => {
    await app.diagnose('step 1\nsrun: error: cn042: task 17: Killed\n');
    await expect(app.verdict).not.toContainText('oom_kill');
    await page.getByRole('button', { name: 'Add to this job' }).click();
    await page
      .getByLabel('Pasted text')
      .fill(
        'slurmstepd: error: Detected 1 oom_kill event in StepId=4711.0. Some of the step tasks have been OOM Killed.',
      );
    await page.getByRole('button', { name: 'Diagnose again' }).click();
    await expect(page.getByRole('region', { name: 'Evidence' })).toContainText('oom_kill');
    await expect(app.verdict).toContainText('2 files read');
  });
});

test.describe('the map', () => {
  test('supports keyboard navigation from the culprit to the next rank and its lines', async ({
    app,
    page,
  }) => {
    await openExample(app, 'One rank in 4,096');
    await page.keyboard.press('2');
    const map = page.getByRole('slider', { name: 'Map of ranks' });
    await expect(map).toHaveAttribute('aria-valuetext', 'Rank 2931: culprit');
    await map.press('ArrowRight');
    await expect(map).toHaveAttribute('aria-valuetext', 'Rank 2932: victim');
    await map.press('Enter');
    await expect(page.getByTestId('log-line')).toHaveText([/2932: .*Connection reset/]);
  });

  test('names the failed links, and opens the lines of a host on a click', async ({ app, page }) => {
    await openExample(app, 'A failed InfiniBand path');
    await getTab(page, 'Map').click();
    const links = page.getByRole('region', { name: 'Failed links' });
    await expect(links.getByRole('img')).toHaveCount(4);
    await expect(links).toContainText('Every one has ib09 at one end');
    await page.getByRole('slider', { name: 'Map of hosts' }).click({ position: { x: 20, y: 20 } });
    await expect(page.getByTestId('log-line')).toHaveText([/from ib04 to/]);
  });
});

test.describe('the messages', () => {
  test('group a cascade under its cause, and keep their filter after Back', async ({ app, page }) => {
    await openExample(app, 'A cascade of proxies');
    await getTab(page, 'Messages').click();
    const messages = page.getByTestId('message');
    await expect(messages.first()).toContainText('Connection refused');
    await page.keyboard.press('/');
    await page.keyboard.type('demux engine');
    await expect(messages).toHaveCount(1);
    await expect(messages).toContainText('assert (!closed) failed');
    await messages.getByRole('button', { name: '2,047×' }).click();
    expect((await readView(page)).filters.message.shapes).toHaveLength(3);
    await page.goBack();
    await expect(messages).toHaveCount(1);
  });

  test('have an overview that opens the lines of a role', async ({ app, page }) => {
    await app.diagnose(SAMPLE.text);
    await getTab(page, 'Messages').click();
    await page.getByRole('slider', { name: 'Fault messages' }).click();
    await expect(page.getByTestId('log-line')).toHaveText([/oom_kill/, /Out Of Memory/]);
  });
});

test('the outlier rank is highlighted among the backtraces', async ({ app, page }) => {
  await openExample(app, 'The odd backtrace');
  await getTab(page, 'Backtraces').click();
  const outlier = page.getByRole('group').filter({ hasText: 'Differs from the rest' }).last();
  await expect(outlier).toContainText('rank 41');
  await expect(outlier).toContainText('limit_slope');
  await expect(outlier).not.toContainText('allreduce');
});

test('all backtraces of a large log reach the page and its session', async ({ app, page }) => {
  const formatTrace = (rank: number) =>
    [rank === 2500 ? 'spin' : 'wait', 'step', 'main']
      .map((name, depth) => `${rank}: #${depth} 0x00007f12ab in ${name} () at a.c:7\n`)
      .join('');
  await app.diagnose(Array.from({ length: 4096 }, (_, rank) => formatTrace(rank)).join(''));
  await getTab(page, 'Backtraces').click();
  const heading = page.getByRole('heading', { name: '4,096 backtraces, merged' });
  await expect(heading).toBeVisible();
  await expect(page.locator('details.outlier')).toContainText('rank 2500');
  await page.reload();
  await expect(heading).toBeVisible();
});

test('markup in a log or a file name is escaped in every view', async ({ app, page }) => {
  const markup = '<img src=x id=injected><b id=injected>';
  await app.diagnose(`0: ValueError: ${markup}\n${SAMPLE.text}`, `${markup}.log`);
  for (const name of ['Verdict', 'Map', 'Log', 'Messages']) {
    await getTab(page, name).click();
    await expect(page.locator('#injected')).toHaveCount(0);
  }
  await expect(page.getByTestId('message').filter({ hasText: markup })).toBeVisible();
});

test('the catalogue explains a pasted message and finds rules by word', async ({ app: { page } }) => {
  await page.getByRole('button', { name: 'Rules' }).click();
  await page.keyboard.press('/');
  await page.keyboard.insertText('srun: error: zebra7: task 99: Out Of Memory');
  await expect(page.getByRole('group').first()).toContainText('zebra7');

  await page.getByLabel('Message or words').fill('exit code 137');
  await expect(page.getByRole('group').first()).toContainText('most likely for lack of memory');

  await page.getByLabel('Message or words').fill('memlock');
  await page.locator('summary').first().click();
  await expect(page.getByRole('group').first()).toContainText(/memlock|locked/i);
  await page.getByLabel('Message or words').fill('qqqq zzzz');
  await expect(page.getByText('No rule fits')).toBeVisible();
});

test('? lists the shortcuts, and arrow keys switch tabs', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await page.keyboard.press('Escape');
  await getTab(page, 'Verdict').press('ArrowRight');
  await expect(getTab(page, 'Map')).toBeFocused();
  await expect(page.getByRole('region', { name: 'Ranks' })).toBeVisible();
});

test('the viewer shortcuts work from the verdict tab', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await page.keyboard.press('g');
  await expect(page.getByLabel('Go to line')).toBeFocused();
  await page.goBack();
  await expect(app.verdict).toBeVisible();
  await page.keyboard.press('/');
  await expect(page.getByRole('searchbox')).toBeFocused();
});
