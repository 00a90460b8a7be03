import { expect, test } from 'vitest';
import { getSharedEngine } from '../tools/local-engine.ts';

const explainMessage = (text) => getSharedEngine().explainMessage(text);

test.each([
  ['RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB', 'gpu.framework-out-of-memory'],
  ['CUDA out of memory', 'gpu.allocation-failed'],
  ['srun: error: cn042: task 17: Segmentation fault', 'general.segv'],
  ['exit code 137', 'general.killed'],
  ['Exited with exit code 137.', 'general.killed'],
  ['137', 'general.killed'],
  ['exitcode: -9', 'general.killed'],
  ['exit status 139', 'general.segv'],
  ['return code 143', 'general.stopped'],
  ['exit 127', 'general.not-runnable'],
  ['exit code 1', 'general.exit-status'],
  ['exit code 153', 'status.possible-file-size-limit'],
  ['signal 9', 'general.killed'],
  ['sigbus', 'general.bus'],
])('%j leads with %s', async (text, expectedRule) => {
  expect((await explainMessage(text))[0]?.rule).toBe(expectedRule);
});

test('lists each matching rule once, generic ones after the verdict', async () => {
  const line = 'RuntimeError: CUDA out of memory. Tried to allocate 20.00 MiB\n';
  const ids = (await explainMessage(line.repeat(2))).map(({ rule }) => rule);
  expect(ids.indexOf('python.exception')).toBeGreaterThan(0);
  expect(new Set(ids).size).toBe(ids.length);
});

test.each(['memlock', 'signal', 'exit code 0', 'exit code 999', 'step 137'])(
  '%j is left to the word search',
  async (text) => {
    expect(await explainMessage(text)).toEqual([]);
  },
);
