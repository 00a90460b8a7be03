import { expect, test } from 'vitest';
import { generateSteps } from '../../e2e/support/batch-logs.ts';
import { compareLogs, generateLines, SEGFAULT } from './compare-logs.ts';

const END = 'Writing the restart file\n';
const EPILOGUE = 'Copying results home\n';
/** A different word for each number, so that no two lines share a template. */
const spellNumber = (number: number): string =>
  number.toString(10).replace(/\d/g, (digit) => 'ghiklmnprs'.charAt(Number(digit)));

test('rows of figures are counted apart from blank lines and rules', async () => {
  const formatTable = (count) =>
    `Step Temp Press\n${generateLines(count, (n) => `${100 * n} 30${n}.5 4.25`)}`;
  const { comparison } = await compareLogs(
    `${formatTable(6)}\n=====\n${SEGFAULT}=====\n`,
    `${formatTable(24)}\n${END}`,
  );
  expect(comparison.progress).toMatchObject([{ evidence: { line: 7 }, count: 6, goodCount: 24 }]);
  expect(comparison.steps).toEqual({ failed: 600, good: 2400 });
});

test('the next message is none from before the point reached, and no warning', async () => {
  const steps = generateSteps(24)
    .replace('step 9 ', 'Rebalancing the load\nstep 9 ')
    .replace('step 20 ', 'WARNING: slow link\nstep 20 ');
  const { comparison } = await compareLogs(generateSteps(14) + SEGFAULT, steps + END);
  expect(comparison.next?.lines).toEqual([END.trim()]);
});

test('steps that were flushed after the error count, and the epilogue does not', async () => {
  const failed = generateSteps(14).replace('step 11 ', `${SEGFAULT}step 11 `) + EPILOGUE;
  const { comparison } = await compareLogs(failed, generateSteps(24) + END + EPILOGUE);
  expect(comparison.progress).toMatchObject([{ evidence: { line: 15 }, count: 14, goodCount: 24 }]);
  expect(comparison.next?.lines).toEqual([END.trim()]);
});

test.each([
  ['one file', (output) => SEGFAULT + output],
  ['separate files', (output) => ({ 'job.out': output, 'job.err': SEGFAULT })],
])('without a step counter, flushed output is aligned by its order: %s', async (_, createJob) => {
  const start = 'Reading the mesh\nPartitioning\n';
  const { comparison } = await compareLogs(createJob(start + EPILOGUE), `${start}Solving\n${END}${EPILOGUE}`);
  expect(comparison.progress.at(-1)?.evidence.text).toBe('Partitioning');
  expect(comparison.next?.lines).toEqual(['Solving']);
});

test('LSF’s report is no output of the program', async () => {
  const report =
    'Sender: LSF System <lsfadmin@cn1>\nYour job looked like:\nThe output (if any) is above this job summary.\nPS:\nRead file <job.err> for stderr output of this job.\n';
  const { comparison } = await compareLogs(
    `Reading the mesh\n${report}`,
    `Reading the mesh\n${END}${report}`,
  );
  expect(comparison.progress).toMatchObject([{ evidence: { line: 1 } }]);
});

test('the last line is found among 41,000 distinct lines', async () => {
  const formatLog = (count) => generateLines(count, (n) => `Loading the sample ${spellNumber(n)}`);
  const { comparison } = await compareLogs(formatLog(41_000) + SEGFAULT, formatLog(60_000) + END);
  expect(comparison.progress.at(-1)?.evidence.line).toBe(41_000);
});

test('a last line that the good run lacks is named', async () => {
  const { comparison } = await compareLogs(
    `${generateSteps(5)}Growing the halo\n${SEGFAULT}`,
    generateSteps(9),
  );
  expect(comparison.unshared).toMatchObject({ line: 6, text: 'Growing the halo' });
});

test('a message with a random id is matched by its first words', async () => {
  const formatStart = (id) => `Reading the mesh\nView this run at https://example.org/runs/${id}\n`;
  const { comparison } = await compareLogs(formatStart('qrstu') + SEGFAULT, formatStart('klmno') + END);
  expect(comparison.progress.at(-1)?.evidence.line).toBe(2);
  expect(comparison.next?.lines).toEqual([END.trim()]);
});

test('lines of equal length are counted one by one', async () => {
  const formatLog = (count) =>
    generateLines(
      count,
      (n) => `rank: ${n}: { host: 1; cpu: {${4 * n}-${4 * n + 3}}, {0-3,8-63} ; mem: {0-130415} } : app 0`,
    );
  const { comparison } = await compareLogs(formatLog(512), formatLog(64) + END);
  expect(comparison.progress).toMatchObject([{ evidence: { line: 512 }, count: 512, goodCount: 64 }]);
});

test('step lines align although one has a further field', async () => {
  const { comparison } = await compareLogs(
    generateSteps(14) + SEGFAULT,
    generateSteps(24).replaceAll('\n', ' memory 2.5\n'),
  );
  expect(comparison.steps).toEqual({ failed: 14, good: 24 });
  expect(comparison.progress).toMatchObject([{ evidence: { line: 14 } }]);
});

test('a message is matched with and without a logger’s prefix', async () => {
  const { comparison } = await compareLogs(
    `${generateSteps(9)}Training completed\n${SEGFAULT}`,
    `${generateSteps(9)}root - INFO - Training completed\n${END}`,
  );
  expect(comparison.next?.lines).toEqual([END.trim()]);
});

test('the first lines of an error stack are not the last output', async () => {
  const stack =
    'Fatal error in PMPI_Sendrecv: Unknown error class, error stack:\nPMPI_Sendrecv(236).........: MPI_Sendrecv(sbuf=0x561968c2d3a0) failed\nMPID_nem_tcp_connpoll(1845): Communication error with rank 2: Connection refused\n';
  expect((await compareLogs(generateSteps(5) + stack, generateSteps(9))).comparison.unshared).toBeUndefined();
});
