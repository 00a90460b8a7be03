import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serveDirectory } from '../../src/cli/static-server.ts';
import { embedJsonBlock } from '../../src/share/json-block.ts';
import { DIST } from './support/dist.ts';
import { expect, test } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

test('the page cannot reach another origin', async ({ app, problems }) => {
  const other = await serveDirectory(DIST);
  const reached = await app.page.evaluate(
    (url) =>
      fetch(url, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      ),
    other.url,
  );
  other.close();
  expect(reached).toBe(false);
  await expect.poll(() => problems).toContainEqual(expect.stringContaining('connect-src'));
  await app.open();
  problems.length = 0;
});

test('an injected script does not run', async ({ app, problems }) => {
  const ran = await app.page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ran).toBe(false);
  await expect.poll(() => problems.splice(0)).toContainEqual(expect.stringContaining('script-src'));
});

test(
  'a JSON block that contains markup round-trips, and the page still runs',
  { tag: '@file' },
  async ({ app }, info) => {
    const value = { line: "</script><!-- <script> </body> <body> $& $' \u2028" };
    const built = readFileSync(join(DIST, 'index.html'), 'utf8');
    const file = info.outputPath('index.html');
    writeFileSync(file, embedJsonBlock(embedJsonBlock(built, 'sample', 'replaced'), 'sample', value));

    await app.open(pathToFileURL(file).href);
    await expect(app.page.locator('input[type="file"]').first()).toBeAttached();
    const blocks = await app.page.evaluate(() =>
      Array.from(document.querySelectorAll('#sample'), (block) => block.textContent),
    );
    expect(blocks.map((text) => JSON.parse(text))).toEqual([value]);
  },
);

test(
  "the server's policy in docs/hosting.md lets the page work",
  { tag: '@served' },
  async ({ app, page }) => {
    const [documented] = /^script-src [^`]+/m.exec(readFileSync('docs/hosting.md', 'utf8'))!;
    const policy = `default-src 'none'; ${documented.replaceAll('\n', ' ').trim()}`;
    const url = `${app.url}behind-a-policy`;
    await page.route(url, (route) =>
      route.fulfill({ path: join(DIST, 'index.html'), headers: { 'content-security-policy': policy } }),
    );
    await app.open(url);
    await expect(await app.diagnose(SAMPLE.text)).toHaveAttribute('data-cause', SAMPLE.cause);
  },
);
