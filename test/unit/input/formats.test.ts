import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openJob } from '../../../src/input/open-job.ts';
import { readSource } from '../../../src/input/read.ts';
import { canSeek } from '../../../src/input/source.ts';
import { DEFAULT_MEMORY_BUDGET } from '../../../src/input/blob-store.ts';
import {
  createGzip,
  concatBuffers,
  readFixture,
  ELF_BINARY,
  SAMPLE_LOG,
  createTar,
  createZip,
} from './archives.ts';
import { openFiles, readText, readJob } from './read-helpers.ts';

const STREAMED = { ...DEFAULT_MEMORY_BUDGET, copies: 0, unpacked: 0 };
const encodeUtf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

const COMPRESSED = {
  gzip: createGzip(SAMPLE_LOG),
  zstd: readFixture('steps.zst'),
  xz: readFixture('steps.xz'),
  bzip2: readFixture('steps.bz2'),
};
const FORMATS = {
  ...COMPRESSED,
  plain: SAMPLE_LOG,
  zip: createZip({ log: SAMPLE_LOG }),
  'stored zip': createZip({ log: SAMPLE_LOG }, 0),
  tar: await createTar({ log: SAMPLE_LOG }),
  'tar in gzip': createGzip(await createTar({ log: SAMPLE_LOG })),
  'zstd in tar': await createTar({ log: COMPRESSED.zstd }),
  'zip in tar in gzip': createGzip(await createTar({ inner: createZip({ log: SAMPLE_LOG }) })),
  'UTF-16LE': encodeUtf16(SAMPLE_LOG),
  'UTF-16BE in gzip': createGzip(encodeUtf16(SAMPLE_LOG).swap16()),
};

describe.each([
  ['in memory', DEFAULT_MEMORY_BUDGET],
  ['streamed', STREAMED],
])('%s', (_, budget) => {
  test.each(Object.entries(FORMATS))('%s is decoded regardless of its file name', async (_, content) => {
    const { texts, errors } = await readJob(await openFiles({ 'job.pdf': content }, budget));
    expect(Object.values(texts)).toEqual([SAMPLE_LOG]);
    expect(errors).toEqual([]);
  });

  test.each(Object.entries(COMPRESSED))(
    'two concatenated %s streams are both decoded',
    async (_, content) => {
      const job = await openFiles({ log: concatBuffers(content, content) }, budget);
      expect(await readJob(job)).toEqual({ texts: { log: SAMPLE_LOG + SAMPLE_LOG }, errors: [] });
    },
  );

  test('xz inside xz does not deadlock', async () => {
    const { texts } = await readJob(await openFiles({ a: readFixture('xz-in-tar.xz') }, budget));
    expect(texts).toEqual({ 'a/a.log': SAMPLE_LOG, 'a/steps.xz': SAMPLE_LOG });
  });

  test('any range of any format equals that range of the text', async () => {
    const offset = fc.nat(SAMPLE_LOG.length + 10);
    const format = fc.constantFrom(...Object.values(FORMATS));
    await fc.assert(
      fc.property(format, offset, offset, async (content, start, end) => {
        const { sources } = await openFiles({ log: content }, budget);
        expect(await readText(sources[0], start, end)).toEqual({ text: SAMPLE_LOG.slice(start, end) });
      }),
      { numRuns: 40 },
    );
  });

  test('arbitrary files round-trip through nested archives', async () => {
    const text = fc.string({ unit: 'grapheme', maxLength: 700, size: 'max' }).map((rest) => `log ${rest}`);
    const files = fc.dictionary(fc.stringMatching(/^[a-zé]{1,150}\.log$/), text, { minKeys: 1 });
    const archivers = fc.array(
      fc.constantFrom(createTar, createZip, async (files) => createGzip(await createTar(files))),
      {
        minLength: 1,
        maxLength: 3,
      },
    );
    await fc.assert(
      fc.property(files, archivers, async (logs, archivers) => {
        let files = logs;
        for (const createArchive of archivers) files = { a: await createArchive(files) };
        const expectedEntries = Object.entries(logs).map(([name, text]) => [
          'a/'.repeat(archivers.length) + name,
          text,
        ]);
        expect(await readJob(await openFiles(files, budget))).toEqual({
          texts: Object.fromEntries(expectedEntries),
          errors: [],
        });
      }),
      { numRuns: 40 },
    );
  });
});

test('gzip may be padded with NULs, as from a tape', async () => {
  const job = await openFiles({ log: concatBuffers(COMPRESSED.gzip, new Uint8Array(5000)) });
  expect(await readJob(job)).toEqual({ texts: { log: SAMPLE_LOG }, errors: [] });
});

test('a large member is streamed from a compressed archive, and seekable in an uncompressed one', async () => {
  const large = SAMPLE_LOG.repeat(52);
  const archive = await createTar({ a: large, b: 'after\n' });
  const job = await openFiles({ gz: createGzip(archive), tar: archive });
  expect(job.sources.map(canSeek)).toEqual([false, true, true, true]);
  const { texts } = await readJob(job);
  expect(Object.values(texts).map((text) => text === large || text)).toEqual([
    true,
    'after\n',
    true,
    'after\n',
  ]);
});

test('progress counts stored bytes, up to their total', async () => {
  const { sources } = await openFiles({ log: COMPRESSED.gzip }, STREAMED);
  let last = 0;
  for await (const { storedBytes } of readSource(sources[0])) last = storedBytes;
  expect(last).toBe(COMPRESSED.gzip.length);
});

test.each([
  ['an ASCII file signature', 'BZh9 is the case\n'],
  ['colours and a bell', '\x1b[31merror\x1b[0m\x07\r\n'],
  ['Latin-1', Buffer.from('Speicherzugriffsfehler: Gr\xf6\xdfe\n', 'latin1')],
  ['megabytes of NULs', concatBuffers(new Uint8Array(3 << 20), 'error\n')],
  ['a NUL after each line', 'one\n\0two\n\0three\n\0'],
  [
    'lines that binary data follows',
    concatBuffers(SAMPLE_LOG.slice(0, 2000), ELF_BINARY, ELF_BINARY, ELF_BINARY, ELF_BINARY),
  ],
])('a log may start with %s', async (_, content) => {
  const { sources } = await openFiles({ log: content });
  expect((await readText(sources[0])).text === concatBuffers(content).toString()).toBe(true);
});

test('non-log files are skipped and listed, in a directory and in an archive', async () => {
  const files = {
    core: ELF_BINARY,
    empty: '',
    'out.h5': concatBuffers(Uint8Array.of(0x89), 'HDF\r\n\x1a\n'),
    log: SAMPLE_LOG,
  };
  for (const input of [files, { a: createZip(files) }, { a: createGzip(await createTar(files)) }]) {
    const { sources, skipped, unread } = await openFiles(input);
    expect([sources.length, unread]).toEqual([1, []]);
    expect(skipped.map(({ reason }) => reason)).toEqual([
      'It is a program or a core file.',
      'It is empty.',
      'It is an HDF5 or NetCDF data set.',
    ]);
  }
});

test('names are unique and in natural order', async () => {
  const inputFiles = ['out.10', 'out.9', 'out.9'].map((name) => ({ name, blob: new Blob(['text']) }));
  expect((await openJob(inputFiles)).sources.map(({ name }) => name)).toEqual([
    'out.9',
    'out.9 (2)',
    'out.10',
  ]);
});

test('the format of a long series is sampled, and a mismatch is reported on read', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 600 }, (_, i) => [`rank.${i}/stderr`, `I am ${i}\n`]),
  );
  const job = await openFiles({ ...files, 'rank.300/stderr': ELF_BINARY, 'core.300': ELF_BINARY }, STREAMED);
  expect(job.skipped.map(({ name }) => name)).toEqual(['core.300']);
  expect(job.sources[599]).toMatchObject({ rank: 599, presumed: true });
  expect(await readJob(job)).toEqual({
    texts: { ...files, 'rank.300/stderr': '' },
    errors: [expect.stringContaining('it is not plain text')],
  });
});
