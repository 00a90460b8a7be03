import { once } from 'node:events';
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { LOOPBACK, serveDirectory } from '../../src/cli/static-server.ts';
import { DIST } from './support/dist.ts';
import { test as base, expect, type App } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

/** A per-test deployment, which the test may modify or shut down. */
const test = base.extend<{ site: { directory: string; url: string; close: () => void } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
  site: async ({}, use, info) => {
    const directory = info.outputPath('site');
    cpSync(DIST, directory, { recursive: true });
    writeFileSync(join(directory, 'neighbour.html'), '<p>Another page</p>');
    const server = await serveDirectory(directory, { base: '/help/ff/' });
    await use({ directory, ...server });
    server.close();
  },
});

async function openAndInstall(app: App, url: string) {
  await app.open(url);
  await expect
    .poll(() => app.page.evaluate(() => navigator.serviceWorker.controller?.state))
    .toBe('activated');
}

test.describe('a served copy', { tag: '@served' }, () => {
  test('diagnoses with its server stopped, after one visit', async ({ app, site }) => {
    await openAndInstall(app, site.url);
    site.close();
    await app.open(`${site.url}index.html?from=mail`);
    await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
  });

  const serverFailures: Record<string, RequestListener> = {
    hangs: () => undefined,
    'answers 502': (_, response) => response.writeHead(502).end(),
  };
  for (const [failure, listener] of Object.entries(serverFailures)) {
    test(`loads when its server ${failure}`, async ({ app, site }) => {
      await openAndInstall(app, site.url);
      site.close();
      const server = createServer(listener).listen(Number(new URL(site.url).port), LOOPBACK);
      await once(server, 'listening');
      try {
        await app.open(site.url);
        await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
      } finally {
        server.close().closeAllConnections();
      }
    });
  }

  test('applies an update at the next load, and keeps its sessions', async ({ app, site }) => {
    await openAndInstall(app, site.url);
    await app.diagnose(SAMPLE.text);
    await app.copyLink();
    const file = join(site.directory, 'index.html');
    writeFileSync(file, readFileSync(file, 'utf8').replace('<html', '<html data-release="next"'));

    await app.open(site.url);
    await expect(app.page.locator('html')).toHaveAttribute('data-release', 'next');
    await app.page.getByTestId('session').click();
    await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', SAMPLE.cause);

    site.close();
    await app.open(site.url);
    await expect(app.page.locator('html')).toHaveAttribute('data-release', 'next');
  });

  test('reloads offline under another file name', async ({ app }, info) => {
    const directory = info.outputPath('renamed');
    cpSync(DIST, directory, { recursive: true });
    renameSync(join(directory, 'index.html'), join(directory, 'firstfault.html'));
    const server = await serveDirectory(directory, { base: '/help/' });
    await openAndInstall(app, `${server.url}firstfault.html`).finally(() => server.close());
    await app.page.reload();
    await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
  });

  test('of a saved report offers an offline copy without that report', async ({ app, site }) => {
    await app.diagnose(SAMPLE.text);
    const plainCopy = await app.open().then(() => app.download('Download for offline use'));
    await app.page.getByTestId('session').click();
    writeFileSync(join(site.directory, 'neighbour.html'), (await app.download('Save report')).text);
    await app.open(`${site.url}neighbour.html`);
    await expect(await app.waitForFinalVerdict()).toContainText('StepId=4711.0');
    await app.page.getByRole('button', { name: 'Firstfault' }).click();
    const { text } = await app.download('Download for offline use');
    expect(text.includes('step 600 residual')).toBe(false);
    const getBodyTokens = (html: string) => html.slice(html.lastIndexOf('<body')).split(/\s+/);
    expect(getBodyTokens(text)).toEqual(getBodyTokens(plainCopy.text));
  });

  test('does not intercept other pages in its directory', async ({ app, site }) => {
    await openAndInstall(app, site.url);
    const response = await app.page.goto(`${site.url}neighbour.html`);
    expect(response?.fromServiceWorker()).toBe(false);
  });

  test('can be installed', async ({ app, context, site }) => {
    await openAndInstall(app, site.url);
    const devtools = await context.newCDPSession(app.page);
    const { url, errors, data } = await devtools.send('Page.getAppManifest');
    expect({ url, errors }).toEqual({ url: `${site.url}firstfault.webmanifest`, errors: [] });
    const icons: { src: string; sizes: string }[] = JSON.parse(data ?? '').icons;
    const iconSizes = await app.page.evaluate(
      (icons) =>
        Promise.all(
          icons.map(async ({ src }) => {
            const image = Object.assign(new Image(), { src });
            await image.decode();
            return `${image.width}x${image.height}`;
          }),
        ),
      icons,
    );
    expect(iconSizes).toEqual(['192x192', '512x512']);
  });

  test('works when only index.html was put on the server', async ({ app, site }) => {
    rmSync(join(site.directory, 'firstfault-sw.js'));
    await app.open(site.url);
    await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
  });

  test('offers a copy that works from disk and contains no user data', async ({ app }, info) => {
    await app.diagnose(SAMPLE.text, 'private-run.log');
    await app.copyLink();
    await app.open();
    await expect(app.page.getByTestId('session')).toBeVisible();
    const { name, text } = await app.download('Download for offline use');
    expect(text).not.toContain('private-run');

    writeFileSync(info.outputPath(name), text);
    await app.open(pathToFileURL(info.outputPath(name)).href);
    await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
  });
});

test(
  'from disk, the page requests no other file and logs no error',
  { tag: '@file' },
  async ({ app, page }) => {
    const events: string[] = [];
    page.on('console', (message) => message.type() === 'error' && events.push(message.text()));
    page.on('request', (request) => /^(blob|data):/.test(request.url()) || events.push(request.url()));
    await app.open();
    await expect(page.getByRole('button', { name: 'Download for offline use' })).toHaveCount(0);
    await app.diagnose(SAMPLE.text);
    expect(events).toEqual([app.url]);
  },
);
