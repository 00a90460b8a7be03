import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_PACKS } from '../../src/rules/built-in.ts';

test('BUILT_IN_PACKS lists every file under stacks/ once, sorted by path', async () => {
  const paths = globSync('src/rules/stacks/**/*.ts').sort();
  const pathsByPack = new Map();
  for (const path of paths) pathsByPack.set((await import(resolve(path))).default, path);
  expect(BUILT_IN_PACKS.map((pack) => pathsByPack.get(pack))).toEqual(paths);
});
