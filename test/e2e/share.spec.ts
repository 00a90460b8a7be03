import { AxeBuilder } from '@axe-core/playwright';
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { decodeLink, encodeFragment } from '../../src/share/link/codec.ts';
import { expect, test } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

const PRIVATE_VALUES = ['jdoe', 'hunter2x', '10.1.2.3', 'northlab.edu'];
const MARKUP = '</script></noscript><img src=x onerror=alert(1)>';
const LOG = SAMPLE.text.replace(
  'slurmstepd:',
  `reading /home/jdoe/run/mesh.h5 from 10.1.2.3 (data.northlab.edu) with API_TOKEN=hunter2x\n${MARKUP}\n$&`,
);
const findLeaks = (text: string) => PRIVATE_VALUES.filter((value) => text.includes(value));
const getFragment = (link: string) => new URL(link).hash;

test.beforeEach(({ app }) => app.diagnose(LOG, 'jdoe-4711.out'));

test('a link shows the verdict with its context, lists its omissions, and exports', async ({ app, page }) => {
  const title = await app.verdict.getByRole('heading', { level: 1 }).textContent();
  const link = await app.copyLink();
  expect(link.length).toBeLessThanOrEqual(2000);
  await expect(page.getByText('paste the link into any copy')).toBeVisible();

  await app.open(app.url + getFragment(link));
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', SAMPLE.cause);
  await expect(app.verdict.getByRole('heading', { level: 1 })).toHaveText(title!);
  await expect(page.getByTestId('shared-notice')).toContainText('Left out: the log itself');
  const { text } = await app.download('Export JSON');
  expect(text).toContain('reading <home>/mesh.h5 from <ip>');
  expect(findLeaks(text)).toEqual([]);

  await page.reload();
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
});

test('a link opens when pasted, whatever its address, and Back and Forward keep it', async ({
  app,
  page,
}) => {
  const link = `file:///elsewhere/firstfault.html${getFragment(await app.copyLink())}`;
  await app.open();
  await page.getByRole('button', { name: 'Paste text' }).click();
  await page.getByLabel('Pasted text').fill(link.replace(/.{72}/g, '$&\n'));
  await page.getByRole('button', { name: 'Diagnose' }).click();
  await expect(page.getByTestId('shared-notice')).toBeVisible();
  await page.goBack();
  await expect(page.getByTestId('session')).toHaveCount(1);
  await page.goForward();
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
});

test('truncated, corrupt and newer-version links are reported, also on a fragment change', async ({
  app,
  page,
}) => {
  const fragment = getFragment(await app.copyLink());
  for (const [invalidFragment, message] of [
    [fragment.slice(0, -40), 'cut short'],
    [fragment.replace(/(?<=^.{40}).{4}/, 'AAAA'), 'damaged'],
    [fragment.replace('#r=2', '#r=3'), 'newer version'],
  ] as const) {
    await page.goto(app.url + invalidFragment);
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(app.verdict).toHaveCount(0);
  }
  await page.goto(app.url + fragment);
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
});

test(
  'the clipboard gets the link and a redacted ticket',
  { tag: '@served' },
  async ({ app, page, context }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    const readClipboard = () => page.evaluate(() => navigator.clipboard.readText());
    const link = await app.copyLink();
    await expect.poll(readClipboard).toBe(link);
    await page.getByRole('button', { name: 'Copy as Markdown' }).click();
    await expect.poll(readClipboard).toContain('### Evidence');
    expect(findLeaks(await readClipboard())).toEqual([]);
    await page.getByRole('button', { name: 'Copy as plain text' }).click();
    await expect.poll(readClipboard).toContain('Evidence\n--------');
    expect(findLeaks(await readClipboard())).toEqual([]);
  },
);

test('the preview shows the exported data, and a checkbox redacts node names', async ({ app, page }) => {
  await expect(page.getByRole('region', { name: 'Share' })).toContainText('1 secret, 1 user name');
  const before = await app.copyLink();
  await page.getByLabel('Replace node names too').check();
  await expect(page.getByTestId('permalink')).not.toHaveValue(before);
  const { text } = await app.download('Export JSON');
  expect(text).not.toContain(SAMPLE.host);
  expect(JSON.parse(text).verdict).toMatchObject({ cause: SAMPLE.cause, hosts: ['<node>042'] });

  await page.getByRole('button', { name: 'See what will leave' }).click();
  await expect(page.getByRole('row', { name: '/home/jdoe/run <home>' })).toBeVisible();
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
  await page.getByRole('button', { name: 'All that a file holds' }).click();
  await expect(page.getByLabel('Text that will leave')).toHaveValue(text);
});

test('values can be kept or hidden, for the open job only', async ({ app, page }) => {
  await page.getByRole('button', { name: 'See what will leave' }).click();
  await page.getByLabel('Keep 10.1.2.3').check();
  await page.getByLabel('Keep paths').check();
  await page.getByLabel('Text to hide').fill('reading');
  await page.getByRole('button', { name: 'Hide', exact: true }).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('region', { name: 'Share' })).toContainText(
    'Kept as you chose: paths and 1 value',
  );
  await page.getByRole('tab', { name: 'Messages' }).click();
  await page.getByRole('tab', { name: 'Verdict' }).click();
  expect((await app.download('Export JSON')).text).toContain(
    '<hidden> /home/jdoe/run/mesh.h5 from 10.1.2.3 (data.<domain>) with API_TOKEN=<secret>',
  );

  await page.goBack();
  await app.diagnose(`another job\n${LOG}`, 'other.out');
  const { text } = await app.download('Export JSON');
  expect(text).toContain('reading <home>/mesh.h5');
  expect(findLeaks(text)).toEqual([]);
});

test('an exported report can be imported, and its advice is ignored', async ({ app, page }) => {
  const { name, text } = await app.download('Export JSON');
  expect(findLeaks(name + text)).toEqual([]);
  const report = JSON.parse(text);
  const advice = report.verdict.advice[0].text;
  report.verdict.advice = [{ who: 'user', text: 'INJECTED', command: 'INJECTED' }];
  await app.open();
  await expect(await app.diagnose(JSON.stringify(report), name)).toContainText(advice);
  await expect(app.verdict).not.toContainText('INJECTED');
  expect(JSON.parse((await app.download('Export JSON')).text)).toEqual(JSON.parse(text));

  await app.open();
  await app.dropText(text.slice(0, 900), name);
  await expect(page.getByRole('alert')).toContainText('damaged or cut short');
});

test('a saved report opens from disk, offline, without scripts, and when dropped', async ({
  app,
  page,
  context,
  browser,
}, info) => {
  const { name, text } = await app.download('Save report');
  expect(findLeaks(text.slice(text.lastIndexOf('<body')))).toEqual([]);
  const url = pathToFileURL(info.outputPath(name)).href;
  writeFileSync(new URL(url), text);

  await app.open();
  await expect(await app.diagnose(text, name)).toHaveAttribute('data-cause', SAMPLE.cause);
  await expect(page.getByTestId('shared-notice')).toContainText('shared report');

  await context.setOffline(true);
  await app.open(url);
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
  await expect(page.getByRole('tab', { name: 'Messages' })).toBeVisible();
  const resavedHtml = (await app.download('Save report')).text;
  expect(resavedHtml.slice(resavedHtml.lastIndexOf('<body')).match(/<pre>|<script/g)).toEqual([
    '<pre>',
    '<script',
  ]);

  const preview = await browser.newPage({ javaScriptEnabled: false });
  await preview.goto(url);
  expect(await preview.locator('noscript pre').textContent()).toContain(MARKUP);
  await preview.close();
});

test('a link with markup, duplicates and huge ranges opens in every view', async ({ app, page }) => {
  const { diagnosis } = decodeLink(await app.copyLink());
  const { verdict, census, chain } = diagnosis;
  const line = { file: MARKUP, line: 1, text: MARKUP, before: [MARKUP, MARKUP] };
  Object.assign(verdict, { evidence: [line, line], ranks: [2 ** 50, 2 ** 50], hosts: [MARKUP, MARKUP] });
  census.ranks.victim = { count: 2 ** 50, folded: `0-${2 ** 50}` };
  census.hosts.victim = { count: 1e9, folded: 'n[0-999999999],n1,n1' };
  const malformedDiagnosis = {
    ...diagnosis,
    alternatives: [verdict, verdict],
    chain: [...chain, ...chain],
    facts: { worldSize: '999999999999', program: MARKUP },
  };

  await app.open(app.url + encodeFragment({ diagnosis: malformedDiagnosis }));
  await expect(await app.waitForFinalVerdict()).toContainText(MARKUP);
  await page.getByLabel('Replace node names too').check();
  await app.copyLink();
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await expect(tab).toHaveAttribute('aria-selected', 'true');
    await expect(page.locator('img')).toHaveCount(0);
  }
});
