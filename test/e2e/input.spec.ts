import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  createEncryptedZip,
  createGzip,
  concatBuffers,
  readFixture,
  ELF_BINARY,
  SAMPLE_LOG,
  createTar,
  createZip,
} from '../unit/input/archives.ts';
import { expect, test, type App } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

async function expectVerdict(app: App, { partial }: { partial: boolean }) {
  const verdict = await app.waitForFinalVerdict();
  await expect(verdict).toHaveAttribute('data-cause', SAMPLE.cause);
  expect(await verdict.getAttribute('data-partial')).toBe(partial ? 'true' : null);
  return verdict;
}

function writeOutputFile(name: string, content: string | Uint8Array): string {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const ENCODED_LOGS = {
  'gzip in two members': concatBuffers(createGzip(SAMPLE_LOG), createGzip(SAMPLE.text)),
  zip: createZip({ 'job.log': SAMPLE.text, core: ELF_BINARY }),
  'tar in gzip': createGzip(await createTar({ 'job.log': SAMPLE.text, core: ELF_BINARY })),
  'UTF-16': Buffer.from(`\ufeff${SAMPLE.text.replaceAll('\n', '\r\n')}`, 'utf16le'),
};

for (const [format, content] of Object.entries(ENCODED_LOGS)) {
  test(`${format} gets the verdict of the plain log`, async ({ app }) => {
    await app.dropFiles({ input: content });
    await expectVerdict(app, { partial: false });
  });
}

test("zstd, xz and bzip2 are unpacked under the page's security policy", async ({ app }) => {
  await app.dropFiles({
    a: readFixture('steps.zst'),
    b: readFixture('steps.xz'),
    c: readFixture('steps.bz2'),
    d: SAMPLE.text,
  });
  await expectVerdict(app, { partial: false });
  const { totals } = JSON.parse((await app.download('Export JSON')).text);
  expect(totals.bytes).toBe(3 * SAMPLE_LOG.length + SAMPLE.text.length);
});

test('in a directory of per-rank files, the rank is parsed from the file name', async ({ app, page }) => {
  for (let rank = 0; rank < 600; rank++) {
    const finalLine = rank === 417 ? 'forrtl: severe (174): SIGSEGV, segmentation fault occurred\n' : '';
    writeOutputFile(
      `run/rsl.error.${String(rank).padStart(4, '0')}`,
      SAMPLE_LOG.slice(0, SAMPLE_LOG.indexOf('step 700 ')) + finalLine,
    );
  }
  await page
    .locator('input[webkitdirectory]')
    .first()
    .setInputFiles(dirname(writeOutputFile('run/core.417', ELF_BINARY)));
  await expect(await app.waitForFinalVerdict()).toContainText('core.417');
  expect(JSON.parse((await app.download('Export JSON')).text).verdict.ranks).toEqual([417]);
});

const withBadChecksum = concatBuffers(createGzip(SAMPLE.text));
withBadChecksum[withBadChecksum.length - 8] ^= 1;

const PARTIAL_INPUTS = {
  'The zip data is cut short': {
    input: createZip({ 'job.log': SAMPLE.text, more: SAMPLE_LOG }).subarray(0, -3000),
  },
  'The gzip data is damaged': { input: withBadChecksum },
  'It is encrypted': { 'job.log': SAMPLE.text, more: await createEncryptedZip() },
};

for (const [reason, files] of Object.entries(PARTIAL_INPUTS)) {
  test(`"${reason}" comes with the result so far, marked as partial`, async ({ app }) => {
    await app.dropFiles(files);
    await expect(await expectVerdict(app, { partial: true })).toContainText(reason);
  });
}

test('input errors state their cause and do not modify saved sessions', async ({ app, page }) => {
  await app.diagnose(SAMPLE.text);
  const invalidInputs = {
    'a program or a core file': ELF_BINARY,
    'a PDF': '%PDF-1.7\n',
    encrypted: await createEncryptedZip(),
    'more than 6 layers': Array.from({ length: 7 }).reduce(createGzip, SAMPLE.text),
  };
  for (const [cause, content] of Object.entries(invalidInputs)) {
    await app.dropFiles({ input: content });
    await expect(page.getByRole('alert')).toContainText(cause);
  }
  await app.open();
  await expect(page.getByTestId('session')).toHaveCount(1);
});

const FILE_MUTATIONS = {
  'If the job is still running': (path: string) => appendFileSync(path, 'one more step\n'),
  'moved or removed': (path: string) => rmSync(path),
};

for (const [message, mutateFile] of Object.entries(FILE_MUTATIONS)) {
  test(`a file that changes after it was chosen gets "${message}"`, async ({ app, page }) => {
    const path = writeOutputFile('job.log', SAMPLE.text);
    // Suppress the change event until the file is modified, to simulate a modification right after selection.
    await page.evaluate(() =>
      addEventListener('change', (event) => event.stopPropagation(), { capture: true, once: true }),
    );
    await app.dropFiles([path]);
    const input = page.locator('input[type="file"]').first();
    expect(await input.evaluate((field: HTMLInputElement) => field.files![0].size)).toBe(SAMPLE.text.length);
    mutateFile(path);
    await input.dispatchEvent('change');
    await expect(page.getByRole('alert')).toContainText(message);
  });
}

test('a file that changes during the scan gets a partial result', async ({ app, page }) => {
  const path = writeOutputFile('job.log', SAMPLE_LOG);
  // Append to the file after it is opened, just before the scan request is posted to a worker.
  await page.exposeFunction('beforeScan', () => appendFileSync(path, 'one more step\n'));
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = async function (message, transfer) {
      if (message.path?.includes('scanTask')) await window.beforeScan();
      postMessage.call(this, message, transfer);
    };
  });
  await app.dropFiles([path]);
  const verdict = await app.waitForFinalVerdict();
  await expect(verdict).toHaveAttribute('data-partial', 'true');
  await expect(verdict).toContainText('If the job is still running');
  await expect(verdict).not.toHaveAttribute('data-cause', 'none');
});

test('the page reads the rank label behind a wrapper', async ({ app }) => {
  const lines = ['3: solving', '7: forrtl: severe (174): SIGSEGV, segmentation fault occurred'];
  await app.dropFiles({ 'job.log': lines.map((line) => `[pod/solver-0/mpi] ${line}\n`).join('') });
  await app.waitForFinalVerdict();
  expect(JSON.parse((await app.download('Export JSON')).text).verdict.ranks).toEqual([7]);
});
