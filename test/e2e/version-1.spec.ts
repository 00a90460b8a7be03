/** The fixtures represent data that users already have. If a test fails, fix the parser, never the fixture. */
import { readFileSync } from 'node:fs';
import { expect, test, type App } from './support/fixtures.ts';
import { putRecords } from './support/storage.ts';

const readFixture = (name: string) =>
  readFileSync(new URL(`../fixtures/version-1/${name}`, import.meta.url), 'utf8');

async function expectFixtureJob(app: App) {
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', 'memory.host');
  const { verdict, chain, facts } = JSON.parse((await app.download('Export JSON')).text);
  expect(verdict).toMatchObject({ ranks: [17], hosts: ['cn042'], title: expect.stringContaining('cn042') });
  expect(verdict.evidence[0]).toMatchObject({ line: 4, text: expect.stringContaining('1 oom_kill event') });
  expect(verdict.evidence[0].before).toContain('reading <home>/mesh.h5');
  expect(chain.length).toBeGreaterThan(1);
  expect(facts.jobId).toBe('4711');
}

test('a link of version 1 opens', async ({ app }) => {
  await app.open(app.url + new URL(readFixture('link.txt')).hash);
  await expectFixtureJob(app);
});

test('a report of version 1 opens, with its messages', async ({ app, page }) => {
  await app.dropText(readFixture('report.json'), 'report.json');
  await expectFixtureJob(app);
  await expect(page.getByRole('tab', { name: 'Messages' })).toBeVisible();
});

test('a session of version 1 opens, with its notes, messages and log', async ({ app, page }) => {
  await putRecords(page, JSON.parse(readFixture('session.json')));
  await app.open();
  await page
    .getByTestId('session')
    .filter({ hasText: 'Fine mesh' })
    .filter({ hasText: 'Ticket 8841' })
    .click();
  await expectFixtureJob(app);
  await expect(page.getByRole('tab', { name: 'Messages' })).toBeVisible();
  await page.getByRole('tab', { name: 'Log' }).click();
  await expect(page.locator('[data-testid="log-line"][data-line="3"]')).toContainText(
    '/home/jdoe/run/mesh.h5',
  );
});
