import { LOOPBACK } from '../../src/cli/static-server.ts';
import { expect, test } from './support/fixtures.ts';
import { ensureChromium } from './support/programs.ts';
import { SAMPLE } from './support/sample-log.ts';
import { addTextToJob, clickButton, formatMail, pasteText, SACCT_OUTPUT } from './support/session-actions.ts';

const HOST = 'login1.test';

test.use({
  launchOptions: {
    executablePath: ensureChromium(),
    args: [`--host-resolver-rules=MAP ${HOST} ${LOOPBACK}`, '--no-proxy-server'],
  },
});

test('verdict, link and session work on plain http://', { tag: '@served' }, async ({ app, page }) => {
  const url = app.url.replace(LOOPBACK, HOST);
  await app.open(url);
  expect(await page.evaluate(() => [isSecureContext, 'clipboard' in navigator])).toEqual([false, false]);

  await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
  const link = await app.copyLink();

  await app.open(url);
  await page.getByTestId('session').click();
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);

  await addTextToJob(page, SACCT_OUTPUT);
  await expect(app.verdict).toContainText('Added pasted.txt');
  await page.reload();
  await clickButton(page, 'Remove pasted.txt');
  await expect(app.verdict).toContainText('603 lines');

  await app.open(url);
  await pasteText(page, formatMail(link));
  await expect(page.getByTestId('shared-notice')).toBeVisible();

  await app.open(url + new URL(link).hash);
  await expect(await app.waitForFinalVerdict()).toContainText(SAMPLE.host);
});

test('redaction and its choices work on plain http://', { tag: '@served' }, async ({ app, page }) => {
  await app.open(app.url.replace(LOOPBACK, HOST));
  await app.diagnose(SAMPLE.text.replace('slurmstepd:', 'cd /pscratch/sd/t/tnovak\n$&'));
  expect((await app.download('Export JSON')).text).not.toContain('tnovak');

  await page.getByRole('button', { name: 'See what will leave' }).click();
  await page.getByLabel('Keep paths').check();
  await page.keyboard.press('Escape');
  expect((await app.download('Export JSON')).text).toContain('cd /pscratch/sd/t/tnovak');
});
