import { describe, expect, test } from 'vitest';
import { loadKernelBase64 } from '../../src/hosts/node/load-kernel.ts';
import { scanSequentially } from '../../src/engine/scan-job.ts';
import { parseLines } from '../../src/parse/read-lines.ts';
import { planTasks } from '../../src/scan/plan.ts';
import { mergeTaskResults } from '../../src/scan/scan-result.ts';
import { Matcher } from '../../src/rules/matcher.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { learnWrapper } from '../../src/scan/wrappers/learn.ts';
import { PIECE } from '../../workers/kernel/layout.ts';
import { analyzeText, diagnoseText, ruleRegistry } from '../tools/local-engine.ts';
import { makeProgressLines } from '../tools/sample-jobs.ts';

const scanner = await Scanner.load(loadKernelBase64());
scanner.setLiterals(new Matcher(ruleRegistry).literals);

const getVerdict = async (text, options) => (await diagnoseText(text, options)).verdict;
const joinLines = (lines) => `${lines.join('\n')}\n`;
const formatTime = (index) => new Date(1.77e12 + 700 * index).toISOString();
const wrapHard = (text, width) => text.replace(new RegExp(`(.{${width}})(?=.)`, 'g'), '$1\n');

const SEGFAULT = 'forrtl: severe (174): SIGSEGV, segmentation fault occurred';
const LABELLED_LINES = [
  '3: reading the mesh',
  '7: reading the mesh',
  '0: writing a checkpoint',
  '3: solving',
  `7: ${SEGFAULT}`,
  '3: forrtl: error (78): process killed (SIGTERM)',
];

const WRAPPERS = {
  kubectl: (line) => `[pod/solver-worker-0/mpi] ${line}`,
  CRI: (line, index) => `${formatTime(index)} ${index % 2 ? 'stdout' : 'stderr'} F ${line}`,
  syslog: (line, index) => `Mar  3 ${formatTime(index).slice(11, 19)} login1 run.sh[4242]: ${line}`,
  'a bare clock': (line, index) => `${formatTime(index).slice(11, 19)}  ${line}`,
  'epoch seconds': (line, index) => `${1770000000 + index}.25 ${line}`,
  'a CI step': (line, index) => `build (linux)\tRun tests\t${formatTime(index)} ${line}`,
  'docker compose': (line) => `\x1b[36mmpi_head_1  |\x1b[0m ${line}`,
  Ray: (line, index) => `(Worker pid=31${index % 2 ? ', ip=10.0.0.7' : ''}) ${line}`,
  'a relay with a host and pid': (line) => `[login1:4242] ${line}`,
  'no-break spaces': (line) => ` ${line}`.replaceAll(' ', '\u00a0'),
  'grep -n': (line, index) => `${101 + index}:${line}`,
  'grep -Hn': (line, index) => `job.out:${1 + index}:${line}`,
  'cat -n': (line, index) => `     ${1 + index}\t${line}`,
  'JSON lines': (line, index) => JSON.stringify({ log: `${line}\n`, time: formatTime(index) }),
};

describe.each(Object.entries(WRAPPERS))('behind %s', (_, wrap) => {
  test('the label gives the rank, and the wrapper no host', async () => {
    expect(await getVerdict(joinLines(LABELLED_LINES.map(wrap)))).toMatchObject({
      cause: 'app.crash',
      ranks: [7],
      hosts: [],
      evidence: expect.arrayContaining([
        expect.objectContaining({ line: 5, text: expect.stringContaining(SEGFAULT) }),
      ]),
    });
  });

  test('the scan counts the ranks of a message', async () => {
    const lines = Array.from({ length: 3000 }, (_, index) => LABELLED_LINES[index % 4]);
    const { details } = await analyzeText(joinLines(lines.map(wrap)), { taskBytes: 4 * PIECE });
    const message = details.messages.find(({ lines: [text] }) => text === 'reading the mesh');
    expect(message).toMatchObject({ count: 1500, ranks: { folded: '3,7' } });
  });
});

test.each([
  ['one message', ['srun: error: cn1: task 3: Killed', 'srun: error: cn2: task 9: Killed']],
  ['line numbers of a script', [9, 4, 9, 4].map((line) => `/job/run.sh: line ${line}: cannot go on`)],
  ['a step counter', [1, 2, 3, 4].map((step) => `[step ${step}/4] residual 0.1`)],
  ['a table', [1, 2, 3, 4].map((row) => `${row} | 0.5`)],
  ['sentences', ['cells', 'faces', 'nodes', 'edges'].map((noun) => `Number of ${noun} = 3`)],
  ['one process', ['[cn1:77] *** Process received signal ***', '[cn1:77] Signal: Aborted (6)']],
  ['a known stamp', ['2026-03-02T09:00:10Z reading', '2026-03-02T09:00:11Z solving']],
  ['a kernel log', ['Mar  3 09:00:10 cn1 kernel: eth0 is up', 'Mar  3 09:00:11 cn1 kernel: eth0 is down']],
])('no wrapper is learned from %s', (_, lines) => {
  expect(learnWrapper(scanner, Buffer.from(joinLines(lines)))).toBeUndefined();
});

describe('labels', () => {
  test.each([
    ['[1,2]<stdout>: 120: text', 2, undefined],
    ['2: [120] text', 2, undefined],
    ['0: [rank5]: text', 5, undefined],
    ['[1,2][cn017:21579]<stderr>: text', 2, 'cn017'],
    ['[prterun-cn017-9@1,2]<stderr>: text', 2, undefined],
    ['nid001202 17: text', 17, 'nid001202'],
    ['[0]:text', 0, undefined],
  ])('%s', (line, rank, host) => {
    const identity = scanner.readPrefix(line);
    expect([identity.rank, identity.host, line.slice(identity.length)]).toEqual([rank, host, 'text']);
  });

  test('a word before a number is no host', () => {
    expect(scanner.readPrefix('float64 3: text').length).toBe(0);
  });

  test('a label needs no space if the whole file has it', async () => {
    const text = joinLines(LABELLED_LINES.map((line) => line.replace(': ', ':')));
    expect((await getVerdict(text)).ranks).toEqual([7]);
  });

  test('an iteration after the label is not the rank', async () => {
    const lines = [117, 118, 119].flatMap((step) =>
      [0, 1, 2].map((rank) => `${rank}: ${step}: residual 0.1`),
    );
    expect((await getVerdict(joinLines([...lines, `2: 120: ${SEGFAULT}`]))).ranks).toEqual([2]);
  });

  test('under nested launchers the inner label is the rank', async () => {
    expect((await getVerdict(joinLines(LABELLED_LINES.map((line) => `1: ${line}`)))).ranks).toEqual([7]);
  });
});

describe('hard wraps', () => {
  const MESSAGE = `./solver_with_a_long_name: error while loading shared libraries: libhdf5.so.310: cannot open shared object file: No such file or directory\n`;

  test.each([40, 50, 60, 80, 100, 132])('a message wrapped at %i columns is joined', async (width) => {
    const { cause, evidence } = await getVerdict(wrapHard(MESSAGE, width));
    expect([cause, evidence[0].line, evidence[0].text]).toEqual(['env.library', 1, MESSAGE.trim()]);
  });

  test('a literal that is cut in two is found deep in a large file', async () => {
    const line = `${'the run in /scratch/case ended with: '.padStart(74, 'x')}Segmentation fault\n`;
    const text = makeProgressLines(9000) + wrapHard(line, 80) + makeProgressLines(9000);
    const { details } = await analyzeText(text);
    expect(details.messages.flatMap(({ lines }) => lines)).toContain(line.trim());
  });

  test('a quoted line of 80 columns is not joined to the next', async () => {
    const text = joinLines([`> ${'the solver reads (in '.padEnd(78, 'x')}`, `> ) ${SEGFAULT}`]);
    expect((await getVerdict(text)).evidence[0].line).toBe(2);
  });

  test('the longest line of a file is not joined to the next', async () => {
    const text = joinLines([
      'The solver reads its mesh from the directory of the case',
      SEGFAULT.slice(0, 30),
    ]);
    expect((await getVerdict(text)).evidence[0].line).toBe(2);
  });
});

test.each([40, 3000])(
  '%i harmless templates on both sides do not keep an error from the rules',
  async (count) => {
    const toWord = (number) =>
      [...number.toString(16)].map((digit) => 'ghijklmnopqrstuv'[parseInt(digit, 16)]).join('');
    const makeNorms = (from) =>
      joinLines(
        Array.from({ length: count }, (_, index) => `L2 error: 1.2e-05 in field z${toWord(from + index)}z`),
      );
    const progress = makeProgressLines(5000);
    const text = `${makeNorms(4096)}${progress}solver error: negative density\n${progress}${makeNorms(8192)}${progress}`;
    const source = { name: 'log', blob: new Blob([text]), layers: [] };
    for (const taskBytes of [undefined, 8 * PIECE]) {
      const taskResults = await scanSequentially(scanner, planTasks([source], { workers: 1, taskBytes }));
      const lines = parseLines(scanner, mergeTaskResults(taskResults, 1));
      expect(lines.find(({ body }) => body === 'solver error: negative density')?.line).toBe(count + 5001);
    }
  },
);
