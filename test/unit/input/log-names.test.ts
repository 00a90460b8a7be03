import { expect, test } from 'vitest';
import { isLogName, isOutputName } from '../../../src/input/log-names.ts';

test.each([
  'slurm-1.out',
  'run/job.e123',
  'job.o123.4',
  '12.pbs.OU',
  'stderr',
  'rsl.error.0000',
  'job.log.gz',
  'log.txt',
])('%s is the name of job output', (name) => expect(isOutputName(name)).toBe(true));

test.each(['a.out', 'output.h5', 'log.png', 'error.nc.1', 'layout', 'mesh.txt'])('%s may be binary', (name) =>
  expect(isOutputName(name)).toBe(false),
);

test('a stream word inside a name describes data', () => {
  expect(['log.simpleFoam', 'l2_error_table.txt'].map(isLogName)).toEqual([true, false]);
});
