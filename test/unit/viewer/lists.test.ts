import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AllLines } from '../../../src/viewer/all-lines.ts';
import { copyRows } from '../../../src/viewer/copy-rows.ts';
import { JobText } from '../../../src/viewer/job-text.ts';
import { SearchTermMatcher } from '../../../src/viewer/search-terms.ts';
import { FilteredRows } from '../../../src/viewer/filtered-rows.ts';
import { parseView } from '../../../src/ui/state/view.ts';
import { analyzeText, createLocalEngine } from '../../tools/local-engine.ts';

const engine = createLocalEngine(2);
const options = { signal: new AbortController().signal };
const createPlainQuery = (text) => ({ terms: [{ text, kind: 'plain' }] });
const createPatternQuery = (text) => ({ terms: [{ text, kind: 'pattern' }] });
const readAllRows = (list) => list.getRows(0, list.count, options);
const getLineNumbers = (rows) => rows.map(({ line }) => line);

async function openJobText(input, analyzeOptions = {}) {
  const { logs, diagnosis, details } = await analyzeText(input, analyzeOptions, engine);
  return Object.assign(new JobText(engine.pool, logs, diagnosis.files), { details });
}

async function runSearch(text, query, file?) {
  const selection = new FilteredRows(text, query, file);
  await selection.search(options.signal, () => undefined);
  return selection;
}

const selectRows = async (text, query, file?) => readAllRows(await runSearch(text, query, file));

/** Exceeds `MAX_SMALL_JOB_BYTES`, the size up to which every line is repaired. */
const STEPS = Array.from(
  { length: 40_000 },
  (_, n) => `${n % 97}: step ${n + 1} of the Solver on cn${n % 13}`,
);
const findLineNumbers = (lines, predicate) => lines.flatMap((line, n) => (predicate(line) ? [n + 1] : []));

describe.each([
  ['LF', STEPS.join('\n') + '\n'],
  ['CRLF', STEPS.join('\r\n') + '\r\n'],
  ['CR without a last one', STEPS.join('\r')],
  ['gzip', new Uint8Array(gzipSync(STEPS.join('\n')))],
])('a log with %s', (_form, input) => {
  test('returns any range of lines', async () => {
    const all = new AllLines(await openJobText(input, { taskBytes: 300_000 }));
    expect(all.count).toBe(STEPS.length);
    for (const from of [0, 1800, 22_222, STEPS.length - 150]) {
      const rows = await all.getRows(from, from + 200, options);
      expect(rows.map(({ raw }) => raw)).toEqual(STEPS.slice(from, from + 200));
      expect(rows[0].line).toBe(from + 1);
    }
  });

  test.each([
    ['text in any case', createPlainQuery('99 OF THE s'), /99 of the S/],
    ['a pattern', createPatternQuery('step \\d*(77|123) .*1$'), /step \d*(77|123) .*1$/],
    [
      'a pattern without a literal',
      createPatternQuery('^[5][6]\\W+\\w+\\s[1]\\d{3}\\s'),
      /^56: step 1\d{3} /,
    ],
    ['a host', { terms: [{ text: 'CN1', kind: 'hosts' }], ranks: [[9, 9]] }, /^9: .*cn1$/],
    [
      'ranks',
      {
        terms: [],
        ranks: [
          [3, 3],
          [40, 41],
        ],
      },
      /^(3|40|41):/,
    ],
    [
      'two terms',
      { terms: [...createPlainQuery('cn12').terms, ...createPlainQuery('step 39').terms] },
      /step 39.*cn12/,
    ],
  ])('is filtered by %s', async (_name, query, reference) => {
    const expected = findLineNumbers(STEPS, (line) => reference.test(line));
    expect(expected.length).toBeGreaterThan(5);
    const rows = await selectRows(await openJobText(input), query);
    expect(getLineNumbers(rows)).toEqual(expected);
    expect(rows.map(({ raw }) => raw)).toEqual(expected.map((line) => STEPS[line - 1]));
  });
});

test('indexOf finds the first row at or after a line', async () => {
  const selection = await runSearch(await openJobText(STEPS.join('\n')), { terms: [], ranks: [[0, 0]] });
  for (const line of [1, 2, 98, 99, 30_000, 40_000, 40_001])
    expect(await selection.indexOf({ file: 0, line }, options)).toBe(Math.ceil((line - 1) / 97));
});

test('a cancelled search keeps its partial counts', async () => {
  const selection = new FilteredRows(
    await openJobText(STEPS.join('\n').repeat(10)),
    createPlainQuery('step'),
  );
  const controller = new AbortController();
  await expect(
    selection.search(controller.signal, () => selection.count > 0 && controller.abort()),
  ).rejects.toThrow();
  const { count } = selection;
  expect(selection.progress).toBeLessThan(1);
  expect(getLineNumbers(await selection.getRows(count - 1, count, options))).toEqual([count]);
});

test('rows and matches equal a reference implementation for any line length', async () => {
  const filler = fc.oneof(fc.nat(40), fc.nat(40), fc.integer({ min: 4080, max: 8200 }), fc.nat(200_000));
  const line = fc.tuple(filler, fc.constantFrom('', 'Needle'), filler);
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 25, size: 'max' }), async (parts) => {
      const lines = ['first', ...parts.map(([a, word, b]) => 'x'.repeat(a) + word + 'y'.repeat(b)), 'last'];
      const text = await openJobText(lines.join('\n'), { taskBytes: 100_000 });
      const rows = await readAllRows(new AllLines(text));
      expect(getLineNumbers(rows)).toEqual(lines.map((_, n) => n + 1));
      for (const { line, raw, truncatedEnd } of rows) {
        expect(lines[line - 1].startsWith(raw)).toBe(true);
        expect(truncatedEnd || raw === lines[line - 1]).toBe(true);
      }
      const expected = findLineNumbers(lines, (each) => each.includes('Needle'));
      expect(getLineNumbers(await selectRows(text, createPlainQuery('needle')))).toEqual(expected);
    }),
    { numRuns: 25 },
  );
});

test('every segment of a very long line can be read', async () => {
  const long = Array.from({ length: 60_000 }, (_, n) => n).join(' ');
  const text = await openJobText(`before\n${long}\nafter\n`);
  const location = { file: 0, line: 2 };
  const [first, last] = text.getBlockRange(location);
  let joined = '';
  for (let block = first; block <= last; block++)
    for (const { raw } of await text.readSegments(location, [block], options)) joined += raw;
  expect(joined).toBe(long);
});

test('a row shows the text after a run of NUL bytes', async () => {
  const rows = await readAllRows(new AllLines(await openJobText(`one\n${'\0'.repeat(500_000)}two\nthree\n`)));
  expect(rows.map(({ messages }) => messages)).toEqual([['one'], ['two'], ['three']]);
});

test('ANSI colour codes are removed from messages and kept in raw', async () => {
  const [row] = await readAllRows(new AllLines(await openJobText('\x1b[31mred\x1b[0m alert\n')));
  expect(row).toMatchObject({ messages: ['red alert'], raw: '\x1b[31mred\x1b[0m alert' });
});

describe('the rank filter', () => {
  const rank = { terms: [], ranks: [[170, 170]] };

  test('includes launcher messages about the rank, but not messages from other ranks', async () => {
    const lines = [
      '170: my own',
      '3: lost rank 170',
      'srun: error: cn1: tasks 4,168-171: Killed',
      'srun: error: cn1: task 1700: Killed',
      'mpirun noticed that process rank 170 exited',
    ];
    expect(getLineNumbers(await selectRows(await openJobText(lines.join('\n')), rank))).toEqual([1, 3, 5]);
  });

  test.each([
    ['a wrapper', (rank) => `[pod/solver-0/mpi] ${rank}: solving`],
    ['a later number', (rank) => `[1,${rank}]<stdout>: ${rank === 170 ? 9 : 170}: solving`],
    ['a label without a space', (rank) => `${rank}:solving`],
  ])('reads the label in spite of %s', async (_, formatLine) => {
    const text = await openJobText([170, 171, 3, 170].map(formatLine).join('\n'));
    expect(getLineNumbers(await selectRows(text, rank))).toEqual([1, 4]);
  });

  test('extracts the rank’s part of an interleaved line in a large log', async () => {
    const lines = STEPS.toSpliced(30_000, 0, '[cli_4]: half a wo[cli_170]: aborting job');
    const rows = await selectRows(await openJobText(lines.join('\n')), rank);
    expect(rows).toMatchObject([{ line: 30_001, messages: ['[cli_170]: aborting job'] }]);
  });

  test('extracts the rank’s messages from a log without line breaks', async () => {
    const flat = Array.from({ length: 30 }, (_, n) => `${168 + (n % 3)}: finished sweep number ${n}.`);
    const [row] = await selectRows(await openJobText(flat.join(' ')), rank);
    expect(row.messages).toEqual(flat.filter((message) => message.startsWith('170')));
  });
});

test('a message’s template ids select as many lines as its count', async () => {
  const text = await openJobText(
    STEPS.map((line, n) => (n % 1000 ? line : `7: wrote checkpoint ${n}`)).join('\n'),
  );
  const { shapes: templateIds, count } = text.details.messages.find(({ lines }) =>
    lines[0].includes('checkpoint'),
  );
  expect(count).toBe(40);
  expect((await runSearch(text, { terms: [], templateIds })).count).toBe(40);
});

test('files are concatenated, and lines inherit the rank of their file', async () => {
  const names = Array.from({ length: 150 }, (_, n) => `rsl.error.${String(n).padStart(4, '0')}`);
  const text = await openJobText(Object.fromEntries(names.map((name, n) => [name, `start\nvalue ${n}\n`])));
  const rows = await readAllRows(new AllLines(text));
  expect(rows.map(({ raw }) => raw)).toEqual(names.flatMap((_, n) => ['start', `value ${n}`]));
  expect(await readAllRows(new AllLines(text, 149))).toEqual(rows.slice(-2));
  expect(await selectRows(text, { terms: [], ranks: [[70, 70]] })).toEqual(rows.slice(140, 142));
  expect(await selectRows(text, createPlainQuery('value'), 70)).toEqual([rows[141]]);
});

test('an invalid pattern fails the search', async () => {
  await expect(runSearch(await openJobText('text\n'), createPatternQuery('a('))).rejects.toThrow(
    'missing closing ): `a(`',
  );
});

test('a pattern’s needles have no false negatives', async () => {
  const token = fc.constantFrom(
    ...'ab B.|()?*+^$'.split(''),
    '\\.',
    '\\d',
    '[ab]',
    '{2}',
    '{0,1}',
    '[[:digit:]b]',
  );
  const line = fc.string({ unit: fc.constantFrom(...'aAb .1'), maxLength: 6 });
  await fc.assert(
    fc.property(fc.array(token, { maxLength: 6 }), fc.array(line, { minLength: 30 }), (tokens, lines) => {
      let matcher;
      try {
        matcher = new SearchTermMatcher({ text: tokens.join(''), kind: 'pattern' });
      } catch {
        fc.pre(false);
      }
      const texts = matcher.needles;
      for (const match of texts.length > 0 ? lines.filter((each) => matcher.test(each)) : [])
        expect(texts.some((text) => match.toLowerCase().includes(text.toLowerCase()))).toBe(true);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['gpu-1', [1, 4, 6, 7]],
  ['gpu-1-2', [2]],
  ['gpu-1-2, gpu-10.cluster', [2, 3]],
  ['gpu-[2-40]', [3]],
  ['my_node3,10.0.0.1', [8, 9]],
])('the host filter %s matches whole names', async (hosts, expected) => {
  const lines = [
    '[gpu-1:17] a',
    'on gpu-1-2',
    'on GPU-10',
    'gpu-1.cluster up',
    'on big-gpu-1',
    'via gpu-1-ib0',
    '\x1b[1mgpu-1\x1b[0m',
    'on my_node3',
    'at 10.0.0.1:22',
    'at 10.0.0.12',
  ];
  const query = { terms: [{ text: hosts, kind: 'hosts' }] };
  expect(getLineNumbers(await selectRows(await openJobText(lines.join('\n')), query))).toEqual(expected);
});

test.each([
  [createPlainQuery('error: disk full'), [2, 3, 4]],
  [createPatternQuery('^error: d\\w+ full$'), [2, 3, 4]],
  [createPlainQuery('[1;31mERROR'), [2]],
])('text is found across colour codes: %j', async (query, expected) => {
  const lines = [
    '\x1b[31merror\x1b[0m',
    '\x1b[1;31mERROR\x1b[0m: disk full',
    'e\x1b[m\x1b[Krror: \x1b[1mdisk ful\x1b[0ml',
    'error: disk full',
    'error\x1b[0m: disk',
    ' full',
  ];
  expect(getLineNumbers(await selectRows(await openJobText(lines.join('\n')), query))).toEqual(expected);
});

test('stepping back from the first hit waits for the last one', async () => {
  const hits = new FilteredRows(
    await openJobText(`${STEPS.join('\n')}\n`.repeat(10)),
    createPlainQuery('step 77 '),
  );
  const index = hits.findAdjacentIndex({ file: 0, line: 77 }, -1, options);
  await hits.search(options.signal, () => undefined);
  expect(await index).toBe(9);
  expect(await hits.findAdjacentIndex({ file: 0, line: 399_000 }, 1, options)).toBe(0);
});

test('a copy holds each long line once and in full', async () => {
  const long = Array.from({ length: 60_000 }, (_, n) => `e${n}`).join(' ');
  const log = `before\n${long}\n${long.slice(0, 9000)}\nafter\n`;
  const text = await openJobText(log);
  for (const rows of [await readAllRows(new AllLines(text)), await selectRows(text, createPlainQuery('e'))])
    expect(await copyRows(text, rows, false, options)).toEqual({
      text: log,
      lineCount: 4,
      isTruncated: false,
    });
});

test('the text filter of a version 1 session is restored', () => {
  const { filters } = parseView({ tab: 'log', filters: { text: 'a+', isPattern: true } });
  expect(filters).toEqual({ texts: [{ text: 'a+', isPattern: true }] });
});
