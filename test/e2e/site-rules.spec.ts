import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { serveDirectory } from '../../src/cli/static-server.ts';
import { checkAccessibility, SCREENS } from './support/accessibility.ts';
import { formatOutOfMemory } from './support/batch-logs.ts';
import { DIST } from './support/dist.ts';
import { expect, test } from './support/fixtures.ts';

const SITE_PATH = 'test/fixtures/firstfault-site.json';
const SITE_JSON = readFileSync(SITE_PATH, 'utf8');
const INVALID_SITE_JSON = SITE_JSON.replace('is not mounted on %{host}', 'is gone');
const EXPECTED_ERROR = 'Rule example.scratch-unmounted, field examples[0]';
const LOG = 'Starting\nhealthcheck: /scratch is not mounted on cn099\n';

async function loadSiteFile(page, text) {
  await page.getByRole('button', { name: 'Rules' }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Load a site file' }).click();
  await (await chooser).setFiles({ name: 'ours.json', mimeType: '', buffer: Buffer.from(text) });
}

const expectSiteVerdict = async (app) =>
  expect(await app.diagnose(LOG)).toContainText(/Rule of Example HPC.*\/scratch was not mounted on cn099/s);

async function withServedSite(text, use) {
  const directory = test.info().outputPath('served');
  cpSync(DIST, directory, { recursive: true });
  writeFileSync(`${directory}/firstfault-site.json`, text);
  const server = await serveDirectory(directory, { base: '/ours/' });
  await use(server.url).finally(server.close);
}

test('a loaded file persists until removed, and its link opens without it', async ({ app, page }) => {
  await loadSiteFile(page, SITE_JSON);
  await expect(page.getByTestId('site')).toContainText('1 rule and 1 note');
  await app.open();
  await expectSiteVerdict(app);
  await expect(page.getByRole('link', { name: 'help@' })).toHaveAttribute(
    'href',
    'mailto:help@hpc.example.org',
  );
  const [address, fragment] = (await app.copyLink()).split('#');
  expect(address).toBe('https://hpc.example.org/firstfault/');

  await page.getByRole('button', { name: 'Rules' }).click();
  await page.getByRole('button', { name: 'Remove Example HPC' }).click();
  await expect(page.getByTestId('site')).toHaveCount(0);
  await app.open(`${app.url}#${fragment}`);
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', 'storage.io');
  await expect(app.verdict).toContainText(/lacks the rule.*is not mounted on cn099/s);
});

test('a dropped file is loaded, and its note is marked', async ({ app, page }) => {
  await app.dropFiles([SITE_PATH]);
  await expect(page.getByTestId('site')).toBeVisible();
  await app.diagnose(formatOutOfMemory(1, 'cn1'));
  await expect(page.getByRole('listitem').filter({ hasText: 'bigmem' })).toContainText('Example HPC');
});

test('an invalid file is rejected with its rule id and field', async ({ app: { page } }) => {
  await loadSiteFile(page, INVALID_SITE_JSON);
  await expect(page.getByRole('alert')).toContainText(EXPECTED_ERROR);
  await expect(page.getByTestId('site')).toHaveCount(0);
});

test(
  'a site file next to a served copy applies there and in its offline copy',
  { tag: '@served' },
  ({ app }) =>
    withServedSite(SITE_JSON, async (url) => {
      await app.open(url);
      await expectSiteVerdict(app);
      await app.page.getByRole('button', { name: 'Firstfault' }).click();
      const copy = test.info().outputPath('copy.html');
      writeFileSync(copy, (await app.download('Download for offline use')).text);
      await app.open(pathToFileURL(copy).href);
      await expectSiteVerdict(app);
    }),
);

test('an invalid served file is reported, and the page still works', { tag: '@served' }, ({ app }) =>
  withServedSite(INVALID_SITE_JSON, async (url) => {
    await app.open(url);
    await expect(app.page.getByRole('status').filter({ hasText: EXPECTED_ERROR })).toBeVisible();
    await expect(await app.diagnose(formatOutOfMemory(1, 'cn1'))).toHaveAttribute(
      'data-cause',
      'memory.host',
    );
  }),
);

test('--site embeds a valid file and rejects an invalid one', { tag: '@file' }, async ({ app }) => {
  const [site, outputPath] = ['site.json', 'embedded.html'].map((name) => test.info().outputPath(name));
  // The command embeds into the page in its own package, which must be the build under test.
  const installed = test.info().outputPath('installed');
  for (const part of ['package.json', 'bin', 'build/bin'])
    cpSync(part, `${installed}/${part}`, { recursive: true });
  cpSync(DIST, `${installed}/dist`, { recursive: true });
  const embedSite = (text) => {
    writeFileSync(site, text);
    return spawnSync(
      process.execPath,
      [`${installed}/bin/firstfault.js`, '--site', site, '--out', outputPath],
      {
        encoding: 'utf8',
      },
    );
  };
  expect(embedSite(INVALID_SITE_JSON)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(EXPECTED_ERROR),
  });
  expect(existsSync(outputPath)).toBe(false);
  expect(embedSite(SITE_JSON.replace('Our health', '</script><!-- Our health')).status).toBe(0);
  await app.open(pathToFileURL(outputPath).href);
  await expectSiteVerdict(app);
  await expect(app.verdict).toContainText('</script><!-- Our health');
});

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} px`, { tag: '@file' }, () => {
    test.use(screen);
    test('the site-specific UI passes axe', async ({ app, page }) => {
      await loadSiteFile(page, SITE_JSON);
      await expect(page.getByTestId('site')).toBeVisible();
      await checkAccessibility(page, 'rules');
      await expectSiteVerdict(app);
      await checkAccessibility(page, 'verdict');
    });
  });
}
