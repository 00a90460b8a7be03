import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadKernelBase64 } from '../../src/hosts/node/load-kernel.ts';
import { Matcher } from '../../src/rules/matcher.ts';
import { findRequiredLiterals } from '../../src/rules/literals.ts';
import { parsePattern } from '../../src/rules/pattern.ts';
import { planTasks } from '../../src/scan/plan.ts';
import { PREFIX_FORMS } from '../../src/scan/prefixes.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { mergeTaskResults } from '../../src/scan/scan-result.ts';
import { MAX_PLAIN_TEMPLATES, PIECE } from '../../workers/kernel/layout.ts';
import { DAMAGES } from '../tools/damage.ts';
import { analyzeText, createLocalEngine, ruleRegistry } from '../tools/local-engine.ts';
import { makeProgressLines } from '../tools/sample-jobs.ts';

const scanner = await Scanner.load(loadKernelBase64());
const { literals } = new Matcher(ruleRegistry);
scanner.setLiterals(literals);

const examples = ruleRegistry.entries.flatMap(({ rule }) => rule.examples);
const example = fc.constantFrom(...examples);
const taskBytes = fc.integer({ min: 1, max: 40 }).map((pieces) => pieces * PIECE);

async function scanBytes(bytes, options) {
  const taskResults = [];
  for (const task of planTasks([{ name: 'log', blob: new Blob([bytes]), layers: [] }], {
    workers: 1,
    ...options,
  }))
    taskResults.push(await scanner.scanTask(task));
  return mergeTaskResults(taskResults, 1);
}

/** Long runs, so that lines cross pieces, tasks and the input buffer. */
const anyBytes = fc
  .array(
    fc.oneof(
      fc.uint8Array({ maxLength: 200 }).map(Buffer.from),
      example.map((text) => Buffer.from(`${text}\n`)),
      fc
        .tuple(
          fc.constantFrom('\n', '\0', ' ', 'x', '7: ', '\x1b[', 'ok\n'),
          fc.constantFrom(1, PIECE - 1, PIECE, 3 * PIECE, 300_000),
        )
        .map(([unit, count]) => Buffer.from(unit.repeat(count))),
    ),
    { minLength: 1, maxLength: 12 },
  )
  .map((parts) => Buffer.concat(parts))
  .filter(({ length }) => length > 0);

test('lines, offsets and windows agree with a naive count, on any bytes and any split', async () => {
  await fc.assert(
    fc.property(anyBytes, taskBytes, async (bytes, size) => {
      const before = new Uint32Array(bytes.length + 1);
      bytes.forEach((byte, offset) => (before[offset + 1] = before[offset] + Number(byte === 10)));
      const [whole, split] = [await scanBytes(bytes), await scanBytes(bytes, { taskBytes: size })];
      for (const {
        files: [{ lines, bytes: length, index }],
        windows,
      } of [whole, split]) {
        expect([lines, length]).toEqual([before[bytes.length] + Number(bytes.at(-1) !== 10), bytes.length]);
        expect([...index.lines]).toEqual([...index.offsets].map((offset) => before[offset] + 1));
        for (const window of windows) {
          expect(window.line).toBe(before[window.position]);
          expect(
            bytes.subarray(window.position, window.position + window.bytes.length).equals(window.bytes),
          ).toBe(true);
        }
      }
      const getCounts = ({ templates }) =>
        [...templates.values()].map(({ id, count, position }) => [id, count, position]);
      expect(getCounts(split)).toEqual(getCounts(whole));
    }),
    { numRuns: 60 },
  );
});

test('nested prefixes give the process identity and do not change the template hash', async () => {
  const number = fc.nat({ max: 2 ** 31 - 1 });
  const outer = fc.constantFrom(
    '',
    '> > ',
    '2026-05-04T10:00:00.5Z ',
    '[1700000000.25] ',
    '\x1b[31m',
    'Mon May  4 10:00:00 2026: ',
  );
  const label = fc.constantFrom(
    '#: ',
    '  #: ',
    '[#] ',
    '[cli_#]: ',
    '[rank#]: ',
    '[1,#]<stderr>:',
    '[[77,1],#] ',
    'P1 #: ',
  );
  await fc.assert(
    fc.property(outer, label, number, fc.boolean(), number, (before, form, rank, hasHost, value) => {
      const message = `solver stopped at step ${value} near 0x${value.toString(16)}`;
      const line = `${before}${form.replace('#', rank)}${hasHost ? '[cn7.site.org:0412] ' : ''}${message}`;
      const prefix = scanner.readPrefix(line);
      expect([prefix.rank, prefix.host, line.slice(prefix.length)]).toEqual([
        rank,
        hasHost ? 'cn7.site.org' : undefined,
        message,
      ]);
      expect(scanner.hashTemplate(line)).toBe(scanner.hashTemplate('solver stopped at step 1 near 0x0'));
      expect(scanner.hashTemplate(line)).not.toBe(scanner.hashTemplate('solver started at step 1 near 0x0'));
    }),
  );
});

test('template hashes equal the ids that version 1 stored', () => {
  const { messages } = JSON.parse(readFileSync('test/fixtures/version-1/report.json', 'utf8')).details;
  expect(messages.map(({ lines }) => lines.map((line) => scanner.hashTemplate(line)))).toEqual(
    messages.map(({ shapes }) => shapes),
  );
});

test('every prefix form contains a byte that mayContainPrefix tests for', () => {
  expect(PREFIX_FORMS.filter(({ form }) => !/[:[T]/.test(form))).toEqual([]);
});

/** Nearly identical lines, to provoke false hits in the prefix cache. */
const similarLines = fc
  .tuple(
    fc.array(
      fc.constantFrom(
        ...PREFIX_FORMS.map(({ form }) => form.replace('\n', '')),
        ...['', '\x1b[{n}m', '\ufeff', '> ', '[a.f{n}:{n}]', '{n}.{n}e+{n}', 'word'],
      ),
      { maxLength: 3 },
    ),
    fc.constantFrom('', ' '),
    fc.constantFrom('', 'went', '{n} more'),
    fc.iterator(fc.stringMatching(/^[019]{1,2}$/), { minLength: Infinity }),
    fc.iterator(fc.tuple(fc.nat(150), fc.constantFrom(...' :,-.[]019ak\r')), { minLength: Infinity }),
  )
  .map(([forms, separator, message, numbers, changes]) =>
    Array.from({ length: 150 }, () => {
      const line = [...forms, message]
        .join(separator)
        .replace(/\{[()_]\}/g, '')
        .replace(/\{(?:host|name|node)\}/g, 'n{n}.org')
        .replace(/\{\w+\}/g, () => numbers.next().value);
      const [offset, char] = changes.next().value;
      return offset < line.length ? line.slice(0, offset) + char + line.slice(offset + 1) : line;
    }),
  );

test('a scan gives each line the same template and process identity as the lexer', async () => {
  await fc.assert(
    fc.property(similarLines, async (lines) => {
      const expected = new Map();
      for (const line of lines) {
        // NULs are skipped as a byte-order mark is, and keep byte offsets equal to string indexes.
        const { rank, host } = scanner.readPrefix(line.replaceAll('\ufeff', '\0\0\0'));
        const id = scanner.hashTemplate(line);
        if (!expected.has(id)) expected.set(id, { count: 0, ranks: new Set(), hosts: new Set() });
        expected.get(id).count += 3;
        if (rank !== undefined) expected.get(id).ranks.add(rank);
        if (host) expected.get(id).hosts.add(host);
      }
      // By the third repetition, most lines hit the prefix cache.
      const scanResult = await scanBytes(Buffer.from(`${lines.join('\n')}\n`.repeat(3)));
      const listMembers = (set) =>
        set
          .toRanges()
          .flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, n) => first + n));
      const found = [...scanResult.templates].map(([id, { count, ranks, hosts }]) => [
        id,
        {
          count,
          ranks: new Set(listMembers(ranks)),
          hosts: new Set(listMembers(hosts).map((host) => scanResult.hosts[host])),
        },
      ]);
      expect(new Map(found)).toEqual(expected);
    }),
    { numRuns: 400 },
  );
});

const foldText = (text) => ` ${text} `.replace(/[^A-Za-z]+/g, ' ').toLowerCase();
function findLiteralTexts(text) {
  const found = new Set();
  scanner.findLiterals(text, (literal) => found.add(literals[literal].text));
  return found;
}

test('the literal search finds what a naive search finds', async () => {
  await fc.assert(
    fc.property(fc.array(fc.oneof(example, fc.string({ unit: 'binary' })), { maxLength: 8 }), (parts) => {
      const text = parts.join('');
      expect(findLiteralTexts(text)).toEqual(
        new Set(
          literals.map((literal) => literal.text).filter((literal) => foldText(text).includes(literal)),
        ),
      );
    }),
  );
});

const ALPHABET = Array.from({ length: 95 }, (_, code) => String.fromCharCode(32 + code)).concat('é');
const members = new Map();

/** Returns a text that `node` matches. */
function generateMatch(node, pickIndex) {
  if (node.type === 'edge') return node.source === '\\b' ? ' ' : '\n';
  if (node.type === 'group')
    return node.options[pickIndex(node.options.length)]
      .map((part) => generateMatch(part, pickIndex))
      .join('');
  if (node.type === 'repeat')
    return Array.from({ length: Math.min(node.max, node.min + pickIndex(3)) }, () =>
      generateMatch(node.node, pickIndex),
    ).join('');
  if (!members.has(node.source))
    members.set(
      node.source,
      ALPHABET.filter((char) => new RegExp(node.source).test(char)),
    );
  return members.get(node.source)[pickIndex(members.get(node.source).length)] ?? node.source;
}

test('a message with a literal is kept among lines that never repeat', async () => {
  const toWord = (number) =>
    [...number.toString(17)].map((digit) => 'ghijklmnopqrstuvw'[parseInt(digit, 17)]).join('');
  const createUniqueLines = (from, count) =>
    Array.from(
      { length: count },
      (_, index) => `${toWord(from + index)} z${toWord(7 * (from + index))}\n`,
    ).join('');
  const filler = createUniqueLines(5000, MAX_PLAIN_TEMPLATES + 1000);
  const message = fc.constantFrom(
    ...literals.map(({ text }) => text.trim()).filter((text) => /^\w*[g-w]\w*$/.test(text)),
  );
  const lineWithLiteral = fc
    .tuple(fc.constantFrom('', ' ', '7: ', '\x1b[31m'), message)
    .map((parts) => parts.join(''));
  await fc.assert(
    fc.property(fc.array(lineWithLiteral, { minLength: 20, maxLength: 30 }), async (lines) => {
      const text = lines
        .map((line, index) => `${createUniqueLines(50_000 + 100 * index, 50)}${line}\n`)
        .join('');
      const { templates, droppedLineCount } = await scanBytes(Buffer.from(filler + text));
      expect(droppedLineCount).toBeGreaterThan(1000);
      expect(lines.filter((line) => !templates.has(scanner.hashTemplate(line)))).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test('a rare exit code is kept among thousands of another', async () => {
  const status = fc.integer({ min: 0, max: 255 });
  const suffix = fc.constantFrom('', ' (pid 123456)', '\x1b[0m', ' after 12s');
  await fc.assert(
    fc.property(status, status, suffix, async (common, rare, after) => {
      const formatLine = (code) => `srun: error: cn1: task 3: Exited with exit code ${code}${after}\n`;
      const commonLines = formatLine(common).repeat(4000);
      const { windows } = await scanBytes(Buffer.from(commonLines + formatLine(rare) + commonLines));
      expect(windows.some(({ bytes }) => Buffer.from(bytes).includes(formatLine(rare)))).toBe(true);
    }),
    { numRuns: 60 },
  );
});

test('the prefilter loses no match of any rule', async () => {
  const patterns = ruleRegistry.entries
    .flatMap(({ rule }) => rule.match)
    .map((source) => [source, parsePattern(source).root]);
  await fc.assert(
    fc.property(
      fc.iterator(
        fc.nat().chain(() => fc.noBias(fc.nat())),
        { minLength: Infinity },
      ),
      (numbers) => {
        const pickIndex = (count) => numbers.next().value % count;
        const missed = patterns.filter(([, root]) => {
          const found = findLiteralTexts(generateMatch(root, pickIndex));
          return !findRequiredLiterals(root).some((literal) => found.has(literal));
        });
        expect(missed.map(([source]) => source)).toEqual([]);
      },
    ),
    { numRuns: 5, endOnFailure: true },
  );
});

const anyLog = fc
  .array(
    fc.oneof(
      example.map((text) => `${text}\n`),
      fc.nat({ max: 4000 }).map(makeProgressLines),
    ),
    { minLength: 1, maxLength: 30, size: 'max' },
  )
  .map((parts) => `${parts.join('')}end\n`);
const engines = [1, 2, 5].map((workers) => createLocalEngine(workers));

test('the diagnosis depends on neither the size of tasks nor the number of workers', async () => {
  await fc.assert(
    fc.property(anyLog, taskBytes, fc.constantFrom(...engines), async (text, size, engine) => {
      const split = await analyzeText(text, { taskBytes: size }, engine);
      expect(split.diagnosis).toEqual((await analyzeText(text)).diagnosis);
    }),
    { numRuns: 25 },
  );
});

test('nothing throws, and evidence points into the file, for any truncated or damaged log', async () => {
  const truncatedLine = fc
    .tuple(example, fc.nat(), fc.string({ unit: 'binary-ascii', maxLength: 3 }))
    .map(([text, offset, suffix]) => text.slice(0, 1 + (offset % (2 * text.length))) + suffix);
  await fc.assert(
    fc.property(
      fc.array(truncatedLine, { maxLength: 30, size: 'max' }),
      fc.constantFrom(...Object.values(DAMAGES)),
      async (parts, damage) => {
        const { diagnosis } = await analyzeText(damage(`${makeProgressLines(3)}${parts.join('\n')}\n`));
        for (const { line } of diagnosis.verdict.evidence)
          expect(line >= 1 && line <= diagnosis.totals.lines).toBe(true);
      },
    ),
    { numRuns: 150 },
  );
});
