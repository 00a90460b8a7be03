import { writeFileSync } from 'node:fs';
import { LOOPBACK, serveDirectory } from '../../src/cli/static-server.ts';
import { generateDivergenceLog } from '../../src/ui/start/examples/silent-failures.ts';
import { DIST, DIST_FILE_URL } from '../e2e/support/dist.ts';
import { test as base, expect } from '../e2e/support/served.ts';
import { SAMPLE } from '../e2e/support/sample-log.ts';
import { formatMail, SACCT_OUTPUT } from '../e2e/support/session-actions.ts';
import { ENTER, ESCAPE, Firefox, INSECURE_HOST } from './driver.ts';

const PASTE_FIELD = 'dialog textarea';
const VERDICT = '[data-testid="verdict"]';
const LINE_FIELD =
  '//input[@aria-label="Go to line" or ancestor::label[contains(., "Go to line")] or @id=//label[contains(., "Go to line")]/@for]';
const getControlXPath = (name: string) => `//*[self::button or @role="tab"][normalize-space()="${name}"]`;

const test = base.extend<{ firefox: Firefox }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
  firefox: async ({}, use) => {
    const firefox = await Firefox.launch();
    console.log(`Firefox ${firefox.version}`);
    await use(firefox);
    await firefox.close();
  },
});

for (const openedFrom of ['file://', 'a server', 'plain http://']) {
  test(`drop, link, viewer and session work from ${openedFrom}`, async ({ firefox, servedUrl }, info) => {
    const isInsecure = openedFrom === 'plain http://';
    const url =
      openedFrom === 'file://'
        ? DIST_FILE_URL
        : servedUrl.replace(LOOPBACK, isInsecure ? INSECURE_HOST : LOOPBACK);
    const log = info.outputPath('job.log');
    writeFileSync(log, SAMPLE.text);

    async function expectVerdict() {
      expect(await firefox.waitForFinalCause()).toBe(SAMPLE.cause);
      expect(await firefox.getProperty(VERDICT, 'textContent')).toContain(SAMPLE.host);
    }

    await test.step('drop', async () => {
      await firefox.open(url);
      expect(
        await firefox.evaluate('return document.createElement("canvas").getContext("webgl")'),
      ).toBeNull();
      expect(await firefox.evaluate('return isSecureContext')).toBe(!isInsecure);
      await firefox.dropFiles([log]);
      await expectVerdict();
    });

    const link = await test.step('copy the link', async () => {
      const readLink = () => firefox.getProperty('[data-testid="permalink"]', 'value');
      await firefox.click(getControlXPath('Copy link'));
      await expect.poll(readLink).toMatch(/#./);
      return readLink();
    });

    await test.step('viewer', async () => {
      await firefox.click(getControlXPath('Log'));
      await firefox.type(LINE_FIELD, `250${ENTER}`);
      const row = '[data-testid="log-line"][data-line="250"]';
      await expect.poll(() => firefox.getProperty(row, 'textContent')).toContain('step 250 residual');
    });

    await test.step('session', async () => {
      await firefox.open(url);
      await firefox.click('[data-testid="session"]');
      await firefox.click(getControlXPath('Verdict'));
      await expectVerdict();
    });

    await test.step('add text, reload and remove it', async () => {
      await firefox.click(getControlXPath('Add to this job'));
      await firefox.type(PASTE_FIELD, SACCT_OUTPUT);
      await firefox.click(getControlXPath('Diagnose again'));
      await firefox.waitForElement('[aria-label="Remove pasted.txt"]');
      await firefox.reload();
      await firefox.click('[aria-label="Remove pasted.txt"]');
      await firefox.waitForElement('//p[normalize-space()="Removed pasted.txt."]');
      expect(await firefox.getProperty(VERDICT, 'textContent')).toContain('603 lines');
    });

    await test.step('paste a mail with the link, interrupted by Esc', async () => {
      await firefox.open(url);
      await firefox.click(getControlXPath('Paste text'));
      await firefox.type(PASTE_FIELD, formatMail(link) + ESCAPE);
      await firefox.click(getControlXPath('Paste text'));
      await firefox.click(getControlXPath('Diagnose'));
      await firefox.waitForElement('[data-testid="shared-notice"]');
      await firefox.reload();
      await firefox.waitForElement('[data-testid="shared-notice"]');
      await expectVerdict();
    });

    await test.step('open the link', async () => {
      // The path of a file:// link is redacted, so only its fragment is usable.
      await firefox.open(url + link.slice(link.indexOf('#')));
      await expectVerdict();
    });
  });
}

test('a served copy loads and diagnoses with its server stopped', async ({ firefox }, info) => {
  const log = info.outputPath('job.log');
  writeFileSync(log, SAMPLE.text);
  const server = await serveDirectory(DIST, { base: '/help/ff/' });
  try {
    await firefox.open(server.url);
    const getWorkerState = () => firefox.evaluate('return navigator.serviceWorker.controller?.state');
    await expect.poll(getWorkerState).toBe('activated');
  } finally {
    server.close();
  }
  await firefox.open(server.url);
  await firefox.dropFiles([log]);
  expect(await firefox.waitForFinalCause()).toBe(SAMPLE.cause);
});

test('redaction removes a login, and follows the choices in the preview', async ({ firefox }, info) => {
  const log = info.outputPath('job.log');
  writeFileSync(log, SAMPLE.text.replace('slurmstepd:', 'results in /pscratch/sd/t/tnovak go to Wanda\n$&'));
  await firefox.open(DIST_FILE_URL);
  await firefox.dropFiles([log]);
  await firefox.waitForFinalCause();
  await firefox.click(getControlXPath('See what will leave'));
  await firefox.click(getControlXPath('All that a file holds'));
  const readPreview = () => firefox.getProperty('[aria-label="Text that will leave"]', 'value');
  await expect.poll(readPreview).toContain('results in <project> go to Wanda');
  expect(await readPreview()).not.toContain('tnovak');

  await firefox.type('[aria-label="Text to hide"]', `Wanda${ENTER}`);
  await firefox.click('[aria-label="Keep /pscratch/sd/t/tnovak"]');
  await expect.poll(readPreview).toContain('results in /pscratch/sd/t/tnovak go to <hidden>');
});

test('a plot is drawn from file://, and Enter opens the line of its onset', async ({ firefox }, info) => {
  const log = info.outputPath('job.log');
  writeFileSync(log, generateDivergenceLog());
  await firefox.open(DIST_FILE_URL);
  await firefox.dropFiles([log]);
  expect(await firefox.waitForFinalCause()).toBe('app.error');
  const hasPixels = `const canvas = document.querySelector('figure canvas');
    return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);`;
  await expect.poll(() => firefox.evaluate(hasPixels)).toBe(true);
  await firefox.type('[role="slider"]', ENTER);
  await expect.poll(() => firefox.evaluate('return history.state.view.target?.line')).toBe(417);
});
