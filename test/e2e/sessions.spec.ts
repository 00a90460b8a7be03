import { randomBytes } from 'node:crypto';
import { App, expect, test } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';
import {
  clickButton,
  createSession,
  editSessionField,
  getSessionRows,
  OTHER_LOG,
  padToLargeLog,
} from './support/session-actions.ts';
import { fillStorage, putRecords, waitForStoredLine } from './support/storage.ts';

test('a small log is restored in full, with its last view', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  await clickButton(page, 'Notes');
  await editSessionField(page, 'Notes', 'ticket 8841');
  await page.getByRole('tab', { name: 'Log' }).click();
  await page.getByLabel('Go to line').fill('250');
  await page.keyboard.press('Enter');
  const line = page.locator('[data-testid="log-line"][data-line="250"]');
  await expect(line).toBeVisible();
  await waitForStoredLine(page, 250);

  await app.open();
  await expect(getSessionRows(page)).toContainText('ticket 8841');
  await getSessionRows(page).click();
  await expect(line).toContainText('step 250 residual');
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', SAMPLE.cause);
});

test('sessions can be searched, renamed, deleted and restored', async ({ app, page }) => {
  await createSession(app, SAMPLE.text, 'first.log');
  await createSession(app, OTHER_LOG, 'second.log');
  await clickButton(page, 'Rename first.log');
  await editSessionField(page, 'Title', '<b>Big mesh</b>');
  await createSession(app, SAMPLE.text, 'first.log');
  await expect(getSessionRows(page)).toHaveText([/<b>Big mesh<\/b>/, /second\.log/]);

  await page.getByLabel('Search sessions').fill('CN777');
  await expect(getSessionRows(page)).toHaveText([/second\.log/]);
  await page.getByLabel('Search sessions').clear();

  await clickButton(page, 'Delete second.log');
  await expect(getSessionRows(page)).toHaveCount(1);
  await clickButton(page, 'Undo');
  await getSessionRows(page).filter({ hasText: 'second.log' }).click();
  await expect(await app.waitForFinalVerdict()).toContainText('cn777');

  await app.open();
  await clickButton(page, 'Delete all');
  await clickButton(page, 'Delete 2 sessions');
  await expect(getSessionRows(page)).toHaveCount(0);
  await createSession(app, OTHER_LOG, 'third.log');
  await expect(getSessionRows(page)).toHaveText([/third\.log/]);
});

test('a large log is reattached, and another of the same name and size is distinguished', async ({
  app,
  page,
}) => {
  await createSession(app, padToLargeLog(SAMPLE.text), 'big.log');
  await getSessionRows(page).click();
  await expect(app.verdict).toContainText('excerpts, not the log, which is larger than 5 MB');
  await app.dropText(padToLargeLog(SAMPLE.text), 'copy.log');
  await expect(app.verdict).toContainText('attached again');
  await page.getByRole('tab', { name: 'Log' }).click();
  await expect(page.getByTestId('log-line').first()).toBeVisible();

  await app.open();
  await expect(getSessionRows(page)).toHaveCount(1);
  await getSessionRows(page).click();
  await app.waitForFinalVerdict();
  await app.dropText(padToLargeLog(OTHER_LOG), 'big.log');
  await expect(app.verdict).toContainText('a different log');
  await app.open();
  await expect(getSessionRows(page)).toHaveText([/cn777/, /cn042/]);
});

test('two tabs keep each other’s sessions and edits', async ({ app, page, context }) => {
  const other = new App(await context.newPage(), app.url);
  await other.open();
  await Promise.all([app.diagnose(SAMPLE.text, 'first.log'), other.diagnose(OTHER_LOG, 'second.log')]);
  await other.open();
  await clickButton(other.page, 'Rename first.log');
  await clickButton(page, 'Notes');
  await Promise.all([
    editSessionField(other.page, 'Title', 'Renamed'),
    editSessionField(page, 'Notes', 'Noted'),
  ]);
  await expect(getSessionRows(other.page).filter({ hasText: 'Renamed' })).toContainText('Noted');

  await clickButton(other.page, 'Delete Renamed');
  await expect(getSessionRows(other.page)).toHaveCount(1);
  await page.getByRole('tab', { name: 'Log' }).click();
  await app.open();
  await expect(getSessionRows(page)).toHaveText([/second\.log/]);
});

test('a reload during a scan preserves existing sessions', async ({ app, page }) => {
  await createSession(app, SAMPLE.text, 'first.log');
  // Stall all reads, so that the scan is still running at the reload.
  await page.evaluate(() => (Blob.prototype.arrayBuffer = () => new Promise(() => {})));
  await app.dropText(padToLargeLog(OTHER_LOG), 'big.log');
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeVisible();
  await page.reload();
  await expect(getSessionRows(page)).toHaveText([/first\.log/]);
  await getSessionRows(page).click();
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
});

test(
  'near the quota, the log is omitted first, then the new session; old sessions are never evicted',
  { tag: '@served' },
  async ({ app, page, context }) => {
    const devTools = await context.newCDPSession(page);
    const { origin } = new URL(app.url);
    await devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1_000_000 });
    await createSession(app, SAMPLE.text, 'first.log');
    await createSession(
      app,
      randomBytes(2e6).toString('hex').replace(/.{80}/g, '$&\n') + OTHER_LOG,
      'second.log',
    );
    await getSessionRows(page).first().click();
    await expect(app.verdict).toContainText('excerpts, not the log');

    await fillStorage(page);
    await app.open();
    await expect(await app.diagnose(OTHER_LOG, 'third.log')).toContainText('storage is full');
    await app.open();
    await expect(getSessionRows(page)).toHaveText([/second\.log/, /first\.log/]);
  },
);

test('blocked storage is reported, and the verdict and link still work', async ({ app, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('The operation is insecure.', 'SecurityError');
    };
  });
  await app.open();
  await expect(await app.diagnose(SAMPLE.text)).toContainText('sessions are not saved');
  expect(await app.copyLink()).toContain('#r=2.');
  await page.reload();
  await expect(page.getByRole('status')).toContainText('sessions are not saved');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('unresponsive storage does not block the verdict', async ({ app, page }) => {
  await page.addInitScript(() => (IDBFactory.prototype.open = () => ({}) as IDBOpenDBRequest));
  await app.open();
  await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
});

test('corrupt and newer-version records are reported, and do not affect others', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text, 'good.log');
  const head = {
    version: 1,
    kind: 'job',
    id: 'c',
    saved: 1,
    title: 'Empty body',
    notes: '',
    summary: '',
    keywords: '',
  };
  await putRecords(page, {
    'head:a': 'garbage',
    'head:b': { ...head, version: 2 },
    'head:c': head,
    'body:c': [],
  });
  await app.open();
  await expect(page.getByText('One saved session is damaged')).toBeVisible();
  await expect(page.getByText('saved by a newer version')).toBeVisible();
  await getSessionRows(page).filter({ hasText: 'Empty body' }).click();
  await expect(page.getByRole('alert')).toContainText('This session is damaged');
  await page.getByRole('button', { name: 'Delete it' }).first().click();
  await expect(page.getByText('One saved session is damaged')).toBeHidden();
  await getSessionRows(page).filter({ hasText: 'good.log' }).click();
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
});

test('Back and Forward switch between jobs and restore their views', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text, 'first.log');
  await page.getByRole('tab', { name: 'Map' }).click();
  await app.dropText('ERROR: the mesh has a negative volume\n', 'second.log');
  await expect(app.verdict).toHaveAttribute('data-cause', 'app.error');
  await page.goBack();
  await expect(page).toHaveTitle(/^first\.log/);
  await expect(page.getByRole('tab', { name: 'Map' })).toHaveAttribute('aria-selected', 'true');
  await page.goForward();
  await expect(page).toHaveTitle(/^second\.log/);
  await expect(app.verdict).toBeVisible();
});

test('a double click on Delete removes one session, and every deletion can be undone', async ({
  app,
  page,
}) => {
  for (const name of ['a.log', 'b.log', 'c.log', 'd.log']) await createSession(app, SAMPLE.text, name);
  const doubleClickButton = (name: string) => page.getByRole('button', { name }).dblclick({ delay: 150 });
  await doubleClickButton('Delete d.log');
  await expect(getSessionRows(page)).toHaveText([/c\.log/, /b\.log/, /a\.log/]);
  await doubleClickButton('Delete c.log');
  await expect(page.getByRole('status')).toContainText('Deleted “c.log”, and 1 session before it.');
  await expect(getSessionRows(page)).toHaveText([/b\.log/, /a\.log/]);
  await clickButton(page, 'Undo');
  await expect(page.getByRole('status')).toContainText('Deleted “d.log”.');
  await clickButton(page, 'Undo');
  await expect(getSessionRows(page)).toHaveCount(4);
});

test('the list shows each outcome differently', async ({ app, page }) => {
  const header = { version: 1, kind: 'job', title: 'job.log', notes: '', summary: '', keywords: '' };
  const causes = { incomplete: 'unknown', undetermined: 'none', succeeded: 'none' };
  await app.diagnose(SAMPLE.text);
  await putRecords(
    page,
    Object.fromEntries(
      Object.entries(causes).map(([outcome, cause], index) => [
        `head:${outcome}`,
        { ...header, id: outcome, saved: 9 - index, outcome, cause },
      ]),
    ),
  );
  await app.open();
  const badges = getSessionRows(page).locator('[data-outcome]');
  await expect(badges).toHaveText(['✕ Out of memory', '◐ Stopped early', '? End not shown', '✓ Finished']);
  const colors = await badges.evaluateAll((elements) =>
    elements.map((badge) => getComputedStyle(badge).color),
  );
  expect(new Set(colors).size).toBe(4);
});
