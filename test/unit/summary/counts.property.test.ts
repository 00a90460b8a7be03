import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRanges } from '../../../src/parse/number-ranges.ts';
import { analyzeText, getSharedEngine } from '../../tools/local-engine.ts';
import { findCountMismatches, readMatchingRows } from '../../tools/count-mismatches.ts';

const MESSAGES: ((rank: number) => string)[] = [
  (rank) => `${rank}: step ${rank} residual 1e-3\n`,
  (rank) =>
    `${rank}: terminate called after throwing an instance of 'std::bad_alloc'\n${rank}:   what():  std::bad_alloc\n`,
  (rank) => `srun: error: cn${rank >> 3}: task ${rank}: Terminated\n`,
  (rank) => `srun: error: cn${rank >> 3}: task ${rank}: Exited with exit code ${[1, 137, 143][rank % 3]}\n`,
  (rank) => `${rank}: forrtl: error (78): process killed (SIGTERM)\n`,
  (rank) =>
    `[cn${rank >> 3}:${900 + rank}] *** Process received signal ***\n[cn${rank >> 3}:${900 + rank}] Signal: Segmentation fault (11)\n`,
  (rank) =>
    `[cn${rank >> 3}:${900 + rank}] [ ${rank % 4}] ./a(${['halo', 'sum', 'put'][rank % 3]}+0x1f)[0x40123a]\n`,
  // Without a terminator, so the next message continues its line.
  (rank) => `[cn${rank >> 3}:${900 + rank}] writing output`,
  () => '-----\n',
];

const logs = fc
  .array(fc.tuple(fc.constantFrom(...MESSAGES), fc.nat(60), fc.constantFrom(1, 1, 2, 5, 40, 3000)), {
    minLength: 1,
    maxLength: 12,
  })
  .map((bursts) =>
    bursts
      .flatMap(([format, firstRank, count]) =>
        Array.from({ length: format(0).endsWith('\n') ? count : 1 }, (_, index) => format(firstRank + index)),
      )
      .join(''),
  );

test('each count of the chain and of the messages opens exactly that many lines', async () => {
  await fc.assert(
    fc.asyncProperty(logs, async (text) => {
      expect(await findCountMismatches(getSharedEngine(), await analyzeText(`start\n${text}end\n`))).toEqual(
        [],
      );
    }),
    { seed: 15, numRuns: 40 },
  );
});

const KILLED = 'forrtl: error (78): process killed (SIGTERM)';

test('the culprit is not among the victims, and the map opens the lines of exactly the victims', async () => {
  const kills = Array.from({ length: 4096 }, (_, rank) => `${rank}: ${KILLED}\n`).join('');
  const analysis = await analyzeText(MESSAGES[1](17) + kills);
  const { census, chain } = analysis.diagnosis;
  expect(census.ranks.victim).toEqual({ count: 4095, folded: '0-16,18-4095' });
  expect(chain.at(-1)).toMatchObject({ count: 4096, ranks: census.ranks.victim });
  const rows = await readMatchingRows(getSharedEngine(), analysis, {
    ranks: parseRanges(census.ranks.victim.folded),
  });
  expect(new Set(rows.map(({ raw }) => raw)).size).toBe(4095);
});

test('ranks that only the text of unread lines names are a lower bound', async () => {
  const kills = Array.from({ length: 9000 }, (_, rank) => MESSAGES[2](rank + 20)).join('');
  const { chain } = (await analyzeText(MESSAGES[1](17) + kills)).diagnosis;
  expect(chain.at(-1)).toMatchObject({ count: 9000, hasMoreProcesses: true });
});

test('lines are one message only if they always occur together', async () => {
  const names = ['halo', 'sum', 'put', 'poll'];
  const text = Array.from({ length: 400 }, (_, rank) =>
    [
      'dumping state',
      'state follows',
      ...[0, 1].map((depth) => `#${depth} 0x7f12 in ${names[(rank >> (2 * depth)) % 4]}_${'io'[depth]} ()`),
    ]
      .map((line) => `${rank}: ${line}\n`)
      .join(''),
  ).join('');
  const { messages } = (await analyzeText(text)).details;
  expect(messages.filter(({ lines }) => lines.length > 1)).toMatchObject([
    { lines: ['dumping state', 'state follows'], count: 400, lineCount: 800 },
  ]);
});
