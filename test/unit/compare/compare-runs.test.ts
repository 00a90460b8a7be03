import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { parseJobBody } from '../../../src/sessions/job-body.ts';
import { ComparisonSchema, RunProfileSchema } from '../../../src/share/compare-schema.ts';
import { FAILED_RUN, GOOD_RUN, formatOutOfMemory, generateSteps } from '../../e2e/support/batch-logs.ts';
import { analyzeText } from '../../tools/local-engine.ts';
import { compareLogs } from './compare-logs.ts';

const getLines = (messages) => messages.flatMap(({ lines }) => lines);

test('lists added messages, missing messages, versions and hosts', async () => {
  const { comparison, good } = await compareLogs(FAILED_RUN, GOOD_RUN);
  expect(getLines(comparison.added)).toEqual([
    expect.stringContaining('oom_kill'),
    expect.stringContaining('Out Of Memory'),
    'Halo buffer grown again',
  ]);
  expect(getLines(comparison.missing)).toEqual([
    'Writing the restart file',
    'Simulation completed successfully',
  ]);
  expect(comparison.settings).toMatchObject([
    { kind: 'version', failed: { text: 'Solver version 4.2.0' }, good: { text: 'Solver version 4.1.5' } },
  ]);
  expect(comparison.hosts).toMatchObject({ failed: { folded: 'cn[003-004]' }, good: { folded: 'cn001' } });
  expect(v.parse(ComparisonSchema, comparison)).toEqual(comparison);
  expect(v.parse(RunProfileSchema, good.profile)).toEqual(good.profile);
});

test('finds the last progress line of a long log, ignoring the job script’s epilogue', async () => {
  const epilogue = 'Copying results home\n';
  const { comparison } = await compareLogs(
    generateSteps(20_000) + formatOutOfMemory(1, 'cn1') + epilogue,
    `${generateSteps(50_000)}Writing the restart file\n${epilogue}`,
  );
  expect(comparison.progress).toMatchObject([
    { evidence: { line: 20_000 }, count: 20_000, goodCount: 50_000 },
  ]);
  expect(comparison.next.lines).toEqual(['Writing the restart file']);
});

test('discounts an error that also occurs in the baseline', async () => {
  const noise = 'cp: error writing "old.bak": Disk quota exceeded\n';
  const failed = `${generateSteps(5)}${noise}srun: error: cn3: task 4: Segmentation fault\n`;
  expect((await analyzeText(failed)).diagnosis.verdict.cause).toBe('storage.full');
  const { verdict } = await compareLogs(failed, `${generateSteps(5)}${noise}${generateSteps(50)}`);
  expect(verdict.cause).toBe('app.crash');
  expect(verdict.remarks.map(({ rule }) => rule)).toContain('general.discounted');
});

test('a comparison of format version 1 opens whole', () => {
  const session = JSON.parse(readFileSync('test/fixtures/version-1/session.json', 'utf8'));
  const { diagnosis, details } = session[Object.keys(session).find((key) => key.startsWith('body:'))!];
  const [message] = details.messages;
  const hosts = { count: 1, folded: 'cn1' };
  const unchanged = {
    title: 'good.log',
    added: [message],
    missing: [message],
    incomplete: false,
    progress: [{ evidence: diagnosis.verdict.evidence[0], count: 2, goodCount: 9 }],
    hosts: { failed: hosts, good: hosts, both: hosts },
  };
  const stored = {
    ...unchanged,
    good: diagnosis,
    next: message,
    versions: [{ failed: 'v2.0', good: 'v1.0' }],
  };
  expect(parseJobBody({ diagnosis, comparison: stored }).comparison).toMatchObject({
    ...unchanged,
    good: { verdict: { cause: 'memory.host' } },
    next: { lines: message.lines },
    settings: [{ kind: 'version', failed: { text: 'v2.0' }, good: { text: 'v1.0' } }],
    series: [],
  });
});
