import { describe, expect, test } from 'vitest';
import type { FrameNode } from '../../src/model/diagnosis.ts';
import { createMessageScope } from '../../src/report/scope.ts';
import { renderTemplate } from '../../src/report/template.ts';
import { createTimeAxis } from '../../src/ui/job/messages/timeline.ts';
import { buildBranches } from '../../src/ui/job/traces/branches.ts';
import { formatExitStatus, describeFacts } from '../../src/report/facts.ts';

describe('job facts', () => {
  test.each([
    ['137', '137 (SIGKILL)'],
    ['271', '271 (SIGTERM)'],
    ['0:9', '0:9 (SIGKILL)'],
    ['0:125', '0:125 (out of memory)'],
    ['174', '174'],
    ['255', '255'],
    ['0:0', '0:0 (success)'],
    ['-11', '-11'],
  ])('formats the exit status %s as %s', (status, expected) => {
    expect(formatExitStatus(status)).toBe(expected);
  });

  test('computes core-hours from CPUs, or a lower bound from ranks', () => {
    expect(describeFacts({ cpus: '1600', elapsed: '04:30:00' }, true)).toContainEqual([
      'Core-hours lost',
      '7,200',
    ]);
    expect(describeFacts({ worldSize: '10', elapsed: '7200' }, false)).toContainEqual([
      'Core-hours',
      'at least 20',
    ]);
  });

  test('scales memory given in KiB', () => {
    expect(describeFacts({ memUsed: '3145728kb', memLimit: '4G' }, true)).toEqual([
      ['Memory', '3 GiB (limit 4G)'],
    ]);
  });

  test('derives nothing from malformed values', () => {
    expect(describeFacts({ cpus: 'many', elapsed: 'long' }, true)).toEqual([['Run time', 'long']]);
  });
});

describe('createTimeAxis', () => {
  const createSlices = (...times: (number | undefined)[]) =>
    times.map((time, line) => ({ file: 'a', line, time }));

  test('preserves gaps, and assigns the previous timestamp to a slice without one', () => {
    const axis = createTimeAxis(createSlices(0, 1000, undefined, 10_000));
    expect(axis?.seconds).toBe(10);
    expect(axis?.spans.map(([, end]) => end)).toEqual([0, 0.1, 0.1, 1]);
  });

  test('requires monotonic timestamps', () => {
    expect(createTimeAxis(createSlices(undefined, undefined))).toBeUndefined();
    expect(createTimeAxis(createSlices(0, 900_000, 1000, 900_000))).toBeUndefined();
  });
});

test('buildBranches forks where backtraces diverge and sorts the outlier first', () => {
  const emptySet = { count: 0, folded: '' };
  const createNode = (frame: string, count: number, ...children: FrameNode[]) => ({
    frame,
    count,
    children,
    ranks: emptySet,
    hosts: emptySet,
    first: { file: 'a', line: 1 },
  });
  const [root] = buildBranches([
    createNode(
      'main',
      64,
      createNode('step', 64, createNode('wait', 63), createNode('flux', 1, createNode('slope', 1))),
    ),
  ]);
  expect(root?.frames.map(({ frame }) => frame)).toEqual(['main', 'step']);
  expect(root?.forks.map(({ frames, isOutlier }) => [frames.length, isOutlier])).toEqual([
    [2, true],
    [1, false],
  ]);
});

describe('renderTemplate', () => {
  test('renders placeholders for missing values in the catalogue', () => {
    const scope = { ...createMessageScope(undefined, {}), showMissingNames: true };
    expect(renderTemplate('{who} ran MPICH {mpiVersion}', scope)).toBe('A process ran MPICH <mpi version>');
  });

  test('groups the digits of a count, but not of a rank', () => {
    const scope = createMessageScope(undefined, { rank: '12000', cpus: '16000' });
    expect(renderTemplate('{who} of {cpus} CPUs', scope)).toBe('Rank 12000 of 16,000 CPUs');
  });
});
