import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST } from './support/dist.ts';

test('index.html is under 2.5 MB and holds the rules once', { tag: '@file' }, () => {
  const page = readFileSync(join(DIST, 'index.html'));
  expect(page.length).toBeLessThan(2_500_000);
  // The page passes the rules to its workers. If worker code imported them, the bundle would contain them twice.
  expect(page.toString().match(/id:\W+slurm\.oom-kill\W/g)).toHaveLength(1);
});
