import { Uint8ArrayWriter, TextReader, ZipWriter } from '@zip.js/zip.js';
import * as fc from 'fast-check';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openJob } from '../../../src/input/open-job.ts';
import { MAX_FILE_BYTES, MAX_FILES, InputError } from '../../../src/input/source.ts';
import { DEFAULT_MEMORY_BUDGET } from '../../../src/input/blob-store.ts';
import { openPath } from '../../../src/hosts/node/open-path.ts';
import {
  createEncryptedZip,
  createGzip,
  concatBuffers,
  readFixture,
  ELF_BINARY,
  SAMPLE_LOG,
  createTar,
  createZip,
} from './archives.ts';
import { openFiles, readText, readJob } from './read-helpers.ts';

const CHECKSUMMED = {
  gzip: createGzip(SAMPLE_LOG),
  zstd: readFixture('steps.zst'),
  xz: readFixture('steps.xz'),
  bzip2: readFixture('steps.bz2'),
  zip: createZip({ log: SAMPLE_LOG }),
  'tar in gzip': createGzip(await createTar({ log: SAMPLE_LOG })),
};

/** Returns the decoded text and whether an error is reported to the user. Rethrows all but `InputError`. */
async function readContent(content: Uint8Array) {
  try {
    const { texts, errors } = await readJob(await openFiles({ log: content }));
    for (const errorMessage of errors) expect(errorMessage).toMatch(/^(The \w+ data is|It is) /);
    return { text: Object.values(texts).join(''), isReported: errors.length > 0 };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { text: '', isReported: true };
  }
}

describe.each(Object.entries(CHECKSUMMED))('%s', (_, content) => {
  // Format detection needs the signature, and for bzip2 a control byte after it.
  const position = fc.integer({ min: 16, max: content.length - 1 });

  test('truncation at any offset yields a prefix of the text and an error', async () => {
    await fc.assert(
      fc.property(position, async (length) => {
        const { text, isReported } = await readContent(content.subarray(0, length));
        expect([SAMPLE_LOG.startsWith(text), isReported]).toEqual([true, true]);
      }),
      { numRuns: 30 },
    );
  });

  test('truncation near the end preserves most of the text', async () => {
    const { text } = await readContent(content.subarray(0, -150));
    expect(text.length).toBeGreaterThan(SAMPLE_LOG.length / 3);
  });

  test('any corrupt byte yields the original text or an error', async () => {
    await fc.assert(
      fc.property(position, fc.integer({ min: 1, max: 255 }), async (offset, bits) => {
        const corrupted = concatBuffers(content);
        corrupted[offset] ^= bits;
        const { text, isReported } = await readContent(corrupted);
        expect(isReported || text === SAMPLE_LOG).toBe(true);
      }),
      { numRuns: 60 },
    );
  });
});

test('a signature followed by random bytes yields a user-facing error', async () => {
  const start = fc.constantFrom(...Object.values(CHECKSUMMED).map((content) => content.subarray(0, 10)));
  await fc.assert(
    fc.property(
      start,
      fc.uint8Array({ minLength: 50, maxLength: 2000, size: 'max' }),
      async (start, rest) => {
        expect((await readContent(concatBuffers(start, rest))).isReported).toBe(true);
      },
    ),
  );
});

test.each([
  ['in a header', 1030, { 'a/one': 'first\n' }],
  ['between members', 1024, { 'a/one': 'first\n' }],
  ['in a body', 1540, { 'a/one': 'first\n', 'a/two': 'seco' }],
])('a tar archive truncated %s yields the preceding content', async (_, length, texts) => {
  const archive = await createTar({ one: 'first\n', two: 'second\n' });
  const result = await readJob(await openFiles({ a: archive.subarray(0, length) }));
  expect(result).toEqual({ texts, errors: [expect.stringContaining('cut short')] });
});

test.each([
  ['a plain header', 'two', 1024],
  ['a pax header', 'x'.repeat(200), 1024],
  ['the header after a pax header', 'x'.repeat(200), 2048],
])('a bad tar checksum in %s is reported as corruption', async (_, name, offset) => {
  const archive = await createTar({ one: 'first\n', [name]: 'second\n' });
  archive[offset] ^= 1;
  expect(await readJob(await openFiles({ a: archive }))).toEqual({
    texts: { 'a/one': 'first\n' },
    errors: [expect.stringContaining('tar data is damaged')],
  });
});

test.each([
  ['sizes in the header', { dataDescriptor: false }],
  ['Zip64 sizes', { dataDescriptor: false, zip64: true, level: 0 }],
  ['data descriptors', { dataDescriptor: true, dataDescriptorSignature: true }],
  ['data descriptors without a signature', { dataDescriptor: true, dataDescriptorSignature: false }],
  ['stored data and descriptors', { dataDescriptor: true, level: 0 }],
])('a zip archive with %s is recovered without its central directory', async (_, options) => {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { ...options, useWebWorkers: false });
  await writer.add('größe', new TextReader(SAMPLE_LOG));
  await writer.add('logs/', undefined, { directory: true });
  await writer.add('logs/two', new TextReader('second\n'));
  const archive = concatBuffers(await writer.close());
  const job = await openFiles({ a: archive.subarray(0, archive.indexOf('PK\x01\x02') + 10) });
  expect(await readJob(job)).toEqual({
    texts: { 'a/größe': SAMPLE_LOG, 'a/logs/two': 'second\n' },
    errors: [expect.stringContaining('zip data is cut short')],
  });
});

test.each([
  ['an empty file', '', 'It is empty.'],
  ['an empty file in gzip', createGzip(''), 'It is empty.'],
  ['a file of NUL bytes', new Uint8Array(100_000), 'nothing but NUL'],
  ['an executable', ELF_BINARY, 'a program or a core file'],
  ['unknown binary data', ELF_BINARY.subarray(100), 'binary data'],
  ['an image', concatBuffers(Uint8Array.of(0x89), 'PNG\r\n\x1a\n'), 'an image'],
  ['a PDF', '%PDF-1.7\n', 'a PDF'],
  ['an office document', createZip({ '[Content_Types].xml': '<Types/>' }), 'an office document'],
  ['an encrypted archive', await createEncryptedZip(), 'It is encrypted.'],
  ['7-Zip', Uint8Array.of(0x37, 0x7a, 0xbc, 0xaf, 0x27, 0x1c, 0, 4), 'packed with 7-Zip'],
  ['xz with SHA-256', readFixture('sha256.xz'), 'an unusual xz option'],
  ['zstd --long=31', readFixture('long-window.zst'), 'window above 128 MiB'],
  ['seven layers', Array.from({ length: 7 }).reduce(createGzip, 'text'), 'more than 6 layers'],
])('%s is rejected', async (_, content, message) => {
  const error = await openFiles({ input: content }).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('an unreadable archive next to a log makes the job partial', async () => {
  const { sources, unread } = await openFiles({ log: SAMPLE_LOG, more: await createEncryptedZip() });
  expect([sources.length, unread.map(({ name }) => name)]).toEqual([1, ['more/log']]);
});

test('too many files are rejected', async () => {
  const inputFiles = Array(MAX_FILES + 1).fill({ name: 'log', blob: new Blob(['text']) });
  await expect(openJob(inputFiles)).rejects.toThrow('more than 100,000 files');
});

test('a zip archive that declares more than the expansion limit is rejected', async () => {
  const archive = concatBuffers(createZip({ log: 'text' }));
  // The uncompressed size field of the central directory header.
  archive.writeUInt32LE(3 * 2 ** 30, archive.indexOf('PK\x01\x02') + 24);
  await expect(openFiles({ a: archive, b: archive })).rejects.toThrow('unpacks to more than the limit');
});

test('a stream ends at its share of the expansion limit', async () => {
  const { sources } = await openFiles({ log: CHECKSUMMED.gzip }, { ...DEFAULT_MEMORY_BUDGET, unpacked: 0 });
  expect(sources[0].maxBytes).toBe(4 * 2 ** 30 + 1100 * CHECKSUMMED.gzip.length);
  expect((await readText({ ...sources[0], maxBytes: 1000 })).errorMessage).toContain(
    'unpacks to more than the limit',
  );
});

test('an archive that exceeds the memory budget yields its first files', async () => {
  const archive = createGzip(await createTar({ a: SAMPLE_LOG, b: SAMPLE_LOG }));
  const job = await openFiles({ x: archive }, { copies: 0, unpacked: SAMPLE_LOG.length, repacked: 100 });
  expect(await readJob(job)).toEqual({
    texts: { 'x/a': SAMPLE_LOG },
    errors: [expect.stringContaining('memory limit')],
  });
});

describe('a file on disk', () => {
  function createLogFile() {
    const directory = mkdtempSync(`${tmpdir()}/firstfault-`);
    onTestFinished(() => rmSync(directory, { recursive: true }));
    writeFileSync(`${directory}/log`, SAMPLE_LOG);
    return `${directory}/log`;
  }

  test('that is truncated yields the remaining text and an error', async () => {
    const path = createLogFile();
    const { sources } = await openJob(await openPath(path));
    truncateSync(path, 1000);
    expect(await readText(sources[0])).toEqual({
      text: SAMPLE_LOG.slice(0, 1000),
      errorMessage: expect.stringContaining('changed'),
    });
  });

  test('that is removed is rejected', async () => {
    const path = createLogFile();
    const inputFiles = await openPath(path);
    rmSync(path);
    await expect(openJob(inputFiles)).rejects.toThrow('moved or removed');
  });

  test('above the size limit is rejected', async () => {
    const path = createLogFile();
    truncateSync(path, MAX_FILE_BYTES + 1);
    await expect(openJob(await openPath(path))).rejects.toThrow('limit of 64 GiB');
  });
});
