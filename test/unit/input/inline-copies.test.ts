import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { describe, expect, test } from 'vitest';
import { DEFAULT_MEMORY_BUDGET } from '../../../src/input/blob-store.ts';
import { openJob } from '../../../src/input/open-job.ts';
import { prefetchFiles } from '../../../src/ui/intake/prefetch-files.ts';
import { readText } from './read-helpers.ts';

const TEXTS = ['first log\n', 'other log\n', 'third log\n'];
const MEMBERS = TEXTS.map((text, index) => [`${index}.out`, Buffer.from(text)] as const);
const TAR = await packTar(MEMBERS.map(([name, body]) => ({ header: { name, size: body.length }, body })));
const ARCHIVES = {
  tar: TAR,
  'tar.gz': gzipSync(TAR),
  zip: zipSync(Object.fromEntries(MEMBERS)),
  'stored zip': zipSync(Object.fromEntries(MEMBERS), { level: 0 }),
};

const readTexts = (sources) => Promise.all(sources.map(async (source) => (await readText(source)).text));
const createFiles = (count, formatName) =>
  Array.from({ length: count }, (_, index) => ({
    name: formatName(index),
    blob: new File([`line ${index}\n`], '', { lastModified: index }),
  }));

test.each(Object.entries(ARCHIVES))(
  'members of a %s get a blob only beyond the copy budget',
  async (name, bytes) => {
    const budget = { ...DEFAULT_MEMORY_BUDGET, copies: 2 * TEXTS[0].length };
    const { sources } = await openJob([{ name, blob: new Blob([bytes]) }], budget);
    expect(sources.filter(({ blob }) => blob instanceof Blob)).toHaveLength(1);
    expect(await readTexts(sources)).toEqual(TEXTS);
  },
);

test.each([DEFAULT_MEMORY_BUDGET.copies, 1000])(
  'files that the page prefetched keep their text, with a copy budget of %i bytes',
  async (copies) => {
    const files = await prefetchFiles(createFiles(640, (index) => `rsl.out.${index}`));
    expect(files.map(({ blob }) => blob)).toEqual(
      files.map((_, index) => ({ size: `line ${index}\n`.length, lastModified: index })),
    );
    const { sources } = await openJob(files, { ...DEFAULT_MEMORY_BUDGET, copies });
    expect(await readTexts(sources)).toEqual(files.map((_, index) => `line ${index}\n`));
  },
);

describe('wrapper learning', () => {
  async function countLearntFiles(formatName, wrapper?: string): Promise<number> {
    let callCount = 0;
    await openJob(createFiles(300, formatName), undefined, () => (callCount++ === 0 ? wrapper : undefined));
    return callCount;
  }

  test('stops in a series of per-rank files without a wrapper', async () => {
    expect(await countLearntFiles((index) => `rsl.out.${index}`)).toBe(256);
  });

  test('continues if one file of the series has a wrapper', async () => {
    expect(await countLearntFiles((index) => `rsl.out.${index}`, 'pod')).toBe(300);
  });

  test('continues in a series of separate jobs', async () => {
    expect(await countLearntFiles((index) => `slurm-${index}.out`)).toBe(300);
  });
});
