import { readFileSync } from 'node:fs';
import { DIST_FILE_URL } from './support/dist.ts';
import { expect, test } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';
import { clickButton, formatMail, OTHER_LOG, pasteText } from './support/session-actions.ts';

const QUOTED_ERROR = 'ERROR: the mesh has a negative volume\n';

test.beforeEach(({ app }) => app.diagnose(SAMPLE.text));

test('a link in a mail opens, and a cut one is reported', async ({ app, page }) => {
  const link = await app.copyLink();
  await app.open();
  await pasteText(page, formatMail(link.slice(0, -30)));
  await expect(page.getByRole('alert')).toContainText('cut short');
  await pasteText(page, formatMail(link));
  await expect(page.getByTestId('shared-notice')).toBeVisible();
  await expect(app.verdict).toContainText(SAMPLE.host);
  expect(new URL(page.url()).hash).toBe(new URL(link).hash);
});

test('input with both a link and job output offers the other one', async ({ app, page }) => {
  const link = await app.copyLink();
  await app.dropText(formatMail(link) + QUOTED_ERROR, 'mail.txt');
  await clickButton(page, 'Diagnose that text');
  await expect(app.verdict).toHaveAttribute('data-cause', 'app.error');

  await app.dropText(`${OTHER_LOG}${link}\n`, 'other.log');
  await clickButton(page, 'Open the link');
  await expect(app.verdict).toContainText(SAMPLE.host);

  await app.open();
  await app.dropText(`${'[10:02] jane: a line of chat\n'.repeat(100)}${link}\n`, 'chat.txt');
  await expect(page.getByTestId('shared-notice')).toBeVisible();
});

test('two exports open as a table; next to a log, an export is skipped', async ({ app, page }) => {
  const first = (await app.download('Export JSON')).text;
  await app.open();
  await app.diagnose(OTHER_LOG);
  const second = (await app.download('Save report')).text;
  await app.dropFiles({ 'first.json': first, 'second.html': second });
  await expect(page.getByTestId('job')).toHaveText([/cn042/, /cn777/]);
  await clickButton(page, 'second.html');
  await expect(page.getByTestId('shared-notice')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Messages' })).toBeVisible();

  await app.dropFiles({ 'first.json': first, 'job.log': QUOTED_ERROR });
  await expect(app.verdict).toHaveAttribute('data-cause', 'app.error');
  await expect(app.verdict).toContainText(
    /first\.json\s*Remove\s*Skipped\. It is a Firstfault link, report or page/,
  );
});

test('the app’s own HTML is refused', async ({ app, page }) => {
  await app.dropText(readFileSync(new URL(DIST_FILE_URL), 'utf8'), 'index.html');
  await expect(page.getByRole('alert')).toContainText('index.html is Firstfault itself');
});
