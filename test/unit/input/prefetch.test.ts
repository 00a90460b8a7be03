import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { prefetchSources } from '../../../src/input/prefetch.ts';

async function prefetchTexts(blobs: Blob[]) {
  const prefetched = [];
  for await (const { source } of prefetchSources(
    blobs.map((blob) => ({ source: { name: '', blob, layers: [] } })),
  )) {
    prefetched.push(source.bytes && Buffer.from(source.bytes).toString());
  }
  return prefetched;
}

test('small files are prefetched, and large or empty files are not', async () => {
  const blobs = ['first', 'x'.repeat(2 << 20), '', 'last'].map((text) => new Blob([text]));
  expect(await prefetchTexts(blobs)).toEqual(['first', undefined, undefined, 'last']);
});

test('no file gets the bytes of another', async () => {
  await fc.assert(
    fc.property(fc.array(fc.string(), { maxLength: 200, size: 'max' }), async (texts) => {
      const prefetched = await prefetchTexts(texts.map((text) => new Blob([text])));
      expect(prefetched.map((text, index) => text ?? texts[index])).toEqual(texts);
    }),
    { numRuns: 30 },
  );
});

test('a file whose size has changed disables prefetching for its batch', async () => {
  const shrunk = Object.defineProperty(new Blob(['short']), 'size', { value: 9 });
  expect(await prefetchTexts([shrunk, new Blob(['next'])])).toEqual([undefined, undefined]);
});
