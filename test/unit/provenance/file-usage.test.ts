import { expect, test } from 'vitest';
import { describeFileUsage } from '../../../src/report/file-usage.ts';

test.each([
  [{}, 'Job output.'],
  [{ kind: 'source' }, 'Source code: not used.'],
  [{ kind: 'kernel-log' }, 'Kernel log: it holds no known fault.'],
  [
    { kind: 'accounting', joins: { 'other-job': 9, joined: 1 } },
    'Accounting records. 1 record used. 9 records not used: another job id.',
  ],
])('describes %j', (file, expected) => {
  expect(describeFileUsage({ name: 'a', lines: 1, bytes: 1, ...file })).toBe(expected);
});
