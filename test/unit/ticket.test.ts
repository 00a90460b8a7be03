import { expect, test } from 'vitest';
import { toMarkdown } from '../../src/report/markdown.ts';
import { toPlainText } from '../../src/report/plain-text.ts';
import { shortenText } from '../../src/report/text.ts';
import { diagnoseText } from '../tools/local-engine.ts';

const CRASH = `srun: error: cn042: task 17: Segmentation fault
srun: error: cn042: tasks 16,18-19: Terminated
slurmstepd: error: *** STEP 4711.0 ON cn042 CANCELLED AT 2025-03-02T10:00:00 ***
`;

test('a ticket gives the outcome, location, progress, steps and evidence in that order', async () => {
  const report = await diagnoseText(CRASH);
  const ticket = toPlainText({
    ...report,
    facts: { ...report.facts, elapsed: '1211', cpuTime: '28608.00' },
    progress: { step: 1900, totalSteps: 3000 },
  });
  const offsets = [
    'Job 4711 failed after 20 min',
    'The failure began at rank 17 on host cn042. 3 other ranks stopped only as a result.',
    'It reached step 1,900 of 3,000.',
    'What to do',
    '> srun: error: cn042: task 17',
  ].map((part) => ticket.indexOf(part));
  expect(offsets).not.toContain(-1);
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
  expect(ticket).not.toMatch(/app\.crash|1211|28608|[`#]{2}|\\/);
});

test('a ticket says "at least" where the number of victims is a lower bound', async () => {
  const report = await diagnoseText(CRASH);
  const chain = report.chain.map((step) => ({ ...step, hasMoreProcesses: true }));
  const dropped = { ...report.dropped, unlistedSpeakers: 1 };
  expect(toPlainText({ ...report, chain })).toContain('At least 3 other ranks');
  expect(toMarkdown({ ...report, dropped })).toContain('At least 3 other ranks');
});

test.each([
  ['succeeded', 'Job 4711 ended normally.'],
  ['incomplete', 'Job 4711 stopped before its end.'],
  ['undetermined', 'Job 4711 shows no failure in this log.'],
])('a ticket words the outcome %s', async (outcome, sentence) => {
  const report = await diagnoseText('step 1\n');
  const input = { ...report, facts: { jobId: '4711' }, verdict: { ...report.verdict, outcome } };
  expect(toPlainText(input)).toContain(sentence);
  expect(toMarkdown(input)).toContain(sentence.replace('4711', '`4711`'));
});

test('plain text holds no terminal control characters', async () => {
  const report = await diagnoseText(CRASH);
  const text = 'a\u001b]0;title\u0007\r\u202eb';
  const verdict = { ...report.verdict, evidence: [{ file: text, line: 1, text, before: [text] }] };
  expect(toPlainText({ ...report, verdict, facts: { program: text, jobId: text } })).not.toMatch(
    /[^\P{Cc}\n]|\p{Cf}/u,
  );
});

test('a long message keeps its start and its end', () => {
  const message = `cannot load the grid ${'of the outer domain '.repeat(9)}because it has 3 levels, expected 40`;
  expect(shortenText(message, 120)).toMatch(/^cannot load the grid .*… .*expected 40$/);
  expect(shortenText(message, 120).length).toBeLessThanOrEqual(120);
  expect(shortenText(`open ${'/directory'.repeat(20)}/run/mesh.h5: denied`, 120)).toBe(
    'open …/run/mesh.h5: denied',
  );
});

test('a fault that all ranks share is not headed by "A process"', async () => {
  const log = [0, 1, 2, 3].map(
    (rank) => `${rank}: forrtl: severe (174): SIGSEGV, segmentation fault occurred\n`,
  );
  expect((await diagnoseText(log.join(''))).verdict.title).toMatch(
    /^(?:Several processes|Every rank) crashed/,
  );
});
