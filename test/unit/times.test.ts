import { expect, test } from 'vitest';
import { loadKernelBase64 } from '../../src/hosts/node/load-kernel.ts';
import { parseLines, parseMessage } from '../../src/parse/read-lines.ts';
import { getElapsedSeconds, parseLineTime } from '../../src/parse/times.ts';
import { planTasks } from '../../src/scan/plan.ts';
import { mergeTaskResults } from '../../src/scan/scan-result.ts';
import { Scanner } from '../../src/scan/scanner.ts';

const scanner = await Scanner.load(loadKernelBase64());
const parseText = (text) => parseLineTime(parseMessage(scanner, text));

test.each([
  ['2026-03-02T09:00:10Z a', '2026-03-02T09:00:10', 'date year zone'],
  ['3: [2026-03-02T10:00:10.5+01:00] a', '2026-03-02T09:00:10.500', 'date year zone'],
  ['[2026-03-02 04:00:10,250 -0500] a', '2026-03-02T09:00:10.250', 'date year zone'],
  ['2026-03-02 04:00:10 -0500 a', '2026-03-02T09:00:10', 'date year zone'],
  ['2026-03-02T14:00:10+05 a', '2026-03-02T09:00:10', 'date year zone'],
  ['2026-03-02 09:00:10,123 - INFO - a', '2026-03-02T09:00:10.123', 'date year'],
  ['Mon Mar  2 09:00:10 2026: a', '2026-03-02T09:00:10', 'date year'],
  ['Started: Mon Mar  2 09:00:10 CET 2026', '2026-03-02T09:00:10', 'date year'],
  ['Mon Mar  2 09:00:10 PM UTC 2026', '2026-03-02T21:00:10', 'date year zone'],
  ['Mon 02 Mar 2026 12:00:10 AM EST', '2026-03-02T00:00:10', 'date year'],
  ['Mar  2 09:00:10 cn1 kernel: a', '2000-03-02T09:00:10', 'date'],
  ['W0302 09:00:10.1 77 api.py:1] a', '2000-03-02T09:00:10.100', 'date'],
  ['[rank5]:[W302 09:00:10.000000000 a.cpp:1] a', '2000-03-02T09:00:10', 'date'],
  ['E20260302 09:00:10.000000 1 a.cc:1] a', '2026-03-02T09:00:10', 'date year'],
  ['[1772442010.5] [cn1:12 :0] a', '2026-03-02T09:00:10.500', 'date year zone'],
  ['09:00:10  a', '1970-01-01T09:00:10', ''],
])('reads the stamp of %s', (text, utc, fields) => {
  expect(parseText(text)).toEqual({
    milliseconds: Date.parse(`${utc}Z`),
    hasDate: fields.includes('date'),
    hasYear: fields.includes('year'),
    hasZone: fields.includes('zone'),
  });
});

test.each(['elapsed 00:10:02', '[  812.5] a', '2026-13-02 09:00:10 a', 'read 1772442010 bytes'])(
  'finds no stamp in %s',
  (text) => expect(parseText(text)).toBeUndefined(),
);

test.each([
  ['2026-03-02T09:00:00Z a', '2026-03-02T10:00:30+01:00 a', 30],
  ['2026-03-02T09:00:00Z a', '2026-03-02T15:00:00 a', undefined],
  ['W1231 23:59:00.0 a', '2027-01-01T00:01:00 a', 120],
  ['2026-03-02T09:00:00 a', 'Mar  2 08:59:00 a', -60],
  ['23:59:00 a', '00:01:00 a', 120],
  ['00:01:00 a', '23:59:00 a', -120],
  ['09:00:00 a', '2026-03-02T15:00:00 a', undefined],
])('from %s to %s is %s seconds', (from, to, expected) => {
  expect(getElapsedSeconds(parseText(from), parseText(to))).toBe(expected);
});

test('a line position is a byte offset', async () => {
  const blob = new Blob(['██\n', Uint8Array.of(0xff), '\nend\n']);
  const [task] = planTasks([{ name: 'log', blob, layers: [] }], { workers: 1 });
  const lines = parseLines(scanner, mergeTaskResults([await scanner.scanTask(task)], 1));
  expect(lines.map(({ position }) => position)).toEqual([0, 7, 9]);
});
