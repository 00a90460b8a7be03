import { expect, test } from 'vitest';
import { assignRanks } from '../../../src/input/ranks.ts';

const getRanks = (...names: string[]) =>
  assignRanks(names.map((name) => ({ name, blob: new Blob(), layers: [] }))).map(({ rank }) => rank);

test.each([
  ['run/rsl.error.0007', 7],
  ['rsl.out.0012.gz', 12],
  ['out/1/rank.12/stderr', 12],
  ['train_rank3.log', 3],
  ['PET042.ESMF_LogFile', 42],
  ['STDERR.0003', 3],
  ['out.prterun-cn1-4242@1.5.err', 5],
  ['case/processor9/log', 9],
  ['rank.2147483647', 2147483647],
  ['rank.2147483648', undefined],
  ['slurm-123.out', undefined],
  ['rank4/slurm-123.out', undefined],
  ['local_rank_3.log', undefined],
  ['crank2.log', undefined],
  ['stderr.4711', undefined],
])('%s has rank %s', (name, rank) => expect(getRanks(name)).toEqual([rank]));

test('a bare number is a rank only in a zero-based series', () => {
  expect(getRanks('stderr.0', 'stderr.1', 'stderr.7')).toEqual([0, 1, 7]);
  expect(getRanks('stderr.1', 'stderr.2')).toEqual([undefined, undefined]);
});
