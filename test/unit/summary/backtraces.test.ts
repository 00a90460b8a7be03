import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { completeBacktraces } from '../../../src/engine/complete-backtraces.ts';
import type { FrameNode } from '../../../src/model/diagnosis.ts';
import { findOutlierFrames } from '../../../src/summary/backtraces/outliers.ts';
import { analyzeText, createLocalEngine, getSharedEngine } from '../../tools/local-engine.ts';

async function mergeAll(input, taskBlocks?: number, engine = getSharedEngine()): Promise<FrameNode[]> {
  const details = await completeBacktraces(engine.pool, await analyzeText(input, {}, engine), { taskBlocks });
  expect(details.hasAllBacktraces).toBe(true);
  return details.backtraces;
}

/** Maps each path to a leaf to its count. */
const listPaths = (nodes: FrameNode[], prefix = ''): [string, number][] =>
  nodes.flatMap(({ frame, count, children }) =>
    children.length > 0 ? listPaths(children, `${prefix}${frame} > `) : [[prefix + frame, count]],
  );

/** Each takes the names outermost first. */
const FORMATS: Record<string, (names: string[]) => string[]> = {
  gdb: (names) => [
    'Thread 1 (Thread 0x7f3a9c0 (LWP 4711)):',
    ...names.toReversed().map((name, depth) => `#${depth}  0x00007f12ab in ${name} (n=3) at a.c:7`),
  ],
  glibc: (names) => [...names.toReversed(), '_start'].map((name) => `./a(${name}+0x1f)[0x40123a]`),
  python: (names) => [
    'Traceback (most recent call last):',
    ...names.flatMap((name) => [`  File "/w/a.py", line 7, in ${name}`, '    call()']),
  ],
  faulthandler: (names) => [
    'Current thread 0x00007f3a9c0 (most recent call first):',
    ...names.toReversed().map((name) => `  File "/w/a.py", line 7 in ${name}`),
  ],
  'py-spy': (names) => [
    'Thread 4711 (idle): "MainThread"',
    ...names.toReversed().map((name) => `    ${name} (w/a.py:7)`),
  ],
};
const stripFiles = ([path, count]: [string, number]) => [
  path.replace(/ \(\S+\)/g, '').replace('_start > ', ''),
  count,
];

/** Prints the traces of each group of `groupSize` ranks line by line in turn. */
function interleaveTraces(traces: string[][], groupSize: number): string {
  let text = '';
  for (let first = 0; first < traces.length; first += groupSize) {
    const group = traces.slice(first, first + groupSize);
    for (let row = 0; group.some((lines) => row < lines.length); row++)
      group.forEach(
        (lines, index) => (text += row < lines.length ? `${first + index}: ${lines[row]}\n` : ''),
      );
  }
  return text;
}

describe.each(Object.entries(FORMATS))('%s', (_name, formatTrace) => {
  test('all backtraces of 4,096 ranks are merged, and only the unique one is an outlier', async () => {
    const getInnermost = (rank: number) =>
      rank === 2500 ? 'spin' : rank % 64 === 0 ? 'write_log' : rank % 8 === 0 ? 'probe' : 'wait';
    const traces = Array.from({ length: 4096 }, (_, rank) =>
      formatTrace(['main', 'step', getInnermost(rank)]),
    );
    const tree = await mergeAll(interleaveTraces(traces, 300), 2);
    expect(listPaths(tree).map(stripFiles)).toEqual([
      ['main > step > wait', 3583],
      ['main > step > probe', 448],
      ['main > step > write_log', 64],
      ['main > step > spin', 1],
    ]);
    expect(tree[0]?.ranks).toEqual({ count: 4096, folded: '0-4095' });
    expect(findOutlierFrames(tree).map(({ ranks }) => ranks.folded)).toEqual(['2500']);
  });

  test('consecutive backtraces in the file of one rank stay apart, and need no second pass', async () => {
    const text = [formatTrace(['main', 'wait']), formatTrace(['main', 'poll']), ['']].flat().join('\n');
    const { details } = await analyzeText({ 'rank.0.log': text, 'rank.1.log': text });
    expect(details.hasAllBacktraces).toBe(true);
    expect(listPaths(details.backtraces).map(stripFiles)).toEqual([
      ['main > wait', 2],
      ['main > poll', 2],
    ]);
    expect(details.backtraces[0]?.ranks.folded).toBe('0-1');
  });
});

test('a frame has the line number of its first occurrence, also among lines that never repeat', async () => {
  const toWord = (index: number) =>
    index.toString(16).replace(/./g, (digit) => 'ghijklmnopqrstuv'[parseInt(digit, 16)]);
  const noise = Array.from({ length: 90_000 }, (_, index) => `${toWord(index * 7919)} ${toWord(index)}\n`);
  const trace = `${FORMATS.faulthandler(['main', 'wait']).join('\n')}\n`;
  const text = noise.slice(0, 80_000).join('') + trace + noise.slice(80_000).join('');
  expect((await analyzeText(text)).details.backtraceFilter).toEqual({ start: 0 });
  expect(await mergeAll(text)).toMatchObject([{ count: 1, first: { line: 80_003 } }]);
});

test('the tree is independent of the task size and the worker count, also when it is pruned', async () => {
  const engine = createLocalEngine(3);
  const parameters = fc.record({
    format: fc.constantFrom(...Object.values(FORMATS)),
    nameCount: fc.constantFrom(2, 30),
    groupSize: fc.integer({ min: 1, max: 3000 }),
    taskBlocks: fc.integer({ min: 1, max: 5 }),
  });
  await fc.assert(
    fc.asyncProperty(parameters, async ({ format, nameCount, groupSize, taskBlocks }) => {
      const pickName = (rank: number, depth: number) =>
        `f${(Math.imul(rank + 1, 0x9e3779b1) >>> (6 * depth)) % nameCount}`;
      const traces = Array.from({ length: 3000 }, (_, rank) =>
        format([0, 1, 2, 3].map((depth) => pickName(rank, depth))),
      );
      const text = interleaveTraces(traces, groupSize);
      const expected = await mergeAll(text);
      expect(listPaths(expected).reduce((sum, [, count]) => sum + count, 0)).toBe(3000);
      expect(await mergeAll(text, taskBlocks, engine)).toEqual(expected);
    }),
    { seed: 15, numRuns: 10 },
  );
});
