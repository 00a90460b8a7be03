import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { diagnoseText } from '../../tools/local-engine.ts';

/** The fixtures are the output of Slurm 22.05 for jobs 4711 to 4720. */
const readFixture = (name) =>
  readFileSync(new URL(`../../fixtures/slurm-accounting/${name}`, import.meta.url), 'utf8');
const PROGRESS = 'step 1\nstep 2\n';
const diagnoseWithRecord = (jobId, record, output = PROGRESS) =>
  diagnoseText({ [`slurm-${jobId}.out`]: output, 'record.txt': record });
const getRecordFile = ({ files }) => files.find(({ name }) => name === 'record.txt');
const TABLES = ['default', 'parsable', 'parsable-trailing', 'comma', 'no-header', 'reordered'];

describe.each(TABLES)('sacct-%s.txt', (format) => {
  test.each([
    ['4711', 'failed', 'limit.time'],
    ['4712', 'succeeded', 'none'],
    ['4713', 'failed', 'app.crash'],
    ['4714', 'failed', 'unknown'],
    ['4715', 'failed', 'cancelled'],
    ['4717_1', 'succeeded', 'none'],
    ['4717_2', 'failed', 'unknown'],
    ['4720', 'failed', 'app.crash'],
  ])('job %s: %s, %s', async (jobId, outcome, cause) => {
    const report = await diagnoseWithRecord(jobId, readFixture(`sacct-${format}.txt`));
    expect(report.verdict).toMatchObject({ outcome, cause });
    expect(report.facts.jobId).toBe(jobId);
    expect(getRecordFile(report)).toMatchObject({ kind: 'accounting', joins: { joined: 1, 'other-job': 9 } });
  });
});

test.each([
  ['4711', 'seff-4711.txt', 'limit.time'],
  ['4711', 'sacct-long.txt', 'limit.time'],
  ['4711', 'scontrol.txt', 'limit.time'],
  ['4712', 'scontrol.txt', 'none'],
  ['4712', 'seff-4712.txt', 'none'],
  ['4712', 'seff-4711.txt', 'none'],
  ['4714', 'seff-4714.txt', 'unknown'],
  ['4715', 'seff-4715.txt', 'cancelled'],
  ['4715', 'sacct-4715.txt', 'cancelled'],
  ['4717_2', 'seff-4717_2.txt', 'unknown'],
  ['4717_1', 'seff-4717_2.txt', 'none'],
])('job %s with %s: %s', async (jobId, name, cause) => {
  expect((await diagnoseWithRecord(jobId, readFixture(name))).verdict.cause).toBe(cause);
});

test.each([
  ['4711', 'sacct-default.txt'],
  ['4713', 'sacct-default.txt'],
  ['4713', 'seff-4713.txt'],
  ['4714', 'sacct-parsable.txt'],
  ['4715', 'sacct-default.txt'],
  ['4716', 'sacct-default.txt'],
  ['4717_2', 'sacct-default.txt'],
  ['4720', 'sacct-default.txt'],
])('the cause and the culprit of job %s are the same with %s', async (jobId, name) => {
  const output = readFixture(`slurm-${jobId}.out`);
  const { cause, ranks, hosts } = (await diagnoseText(output)).verdict;
  expect((await diagnoseWithRecord(jobId, readFixture(name), output)).verdict).toMatchObject({
    cause,
    ranks,
    hosts,
  });
});

test('the extern step is no success and gives no exit status, and the killed task stays the culprit', async () => {
  const table =
    'JobID State ExitCode\n4711 OUT_OF_ME+ 0:125\n4711.exter+ COMPLETED 0:0\n4711.0 OUT_OF_ME+ 0:125\n';
  const output = 'srun: error: cn017: task 45: Killed\nsrun: error: cn016: tasks 0-31: Terminated\n';
  const { verdict, facts } = await diagnoseWithRecord('4711', table, output);
  expect(verdict).toMatchObject({ cause: 'memory.host', ranks: [45], hosts: ['cn017'] });
  expect(facts).not.toHaveProperty('exitStatus');
});

test.each([
  ['FAILED|1:0', 'failed'],
  ['CANCELLED by 1042|0:9', 'failed'],
  ['CANCELLED|0:9', 'succeeded'],
])('a COMPLETED job with a step %s has %s', async (step, outcome) => {
  const table = `JobID|State|ExitCode\n4711|COMPLETED|0:0\n4711.0|${step}\n`;
  expect((await diagnoseText(PROGRESS + table)).verdict.outcome).toBe(outcome);
});

test('a job name is not read as a state or a message', async () => {
  const table =
    'JobID|JobName|State|ExitCode\n4711|TIMEOUT|COMPLETED|0:0\n4711.0|Segmentation fault|COMPLETED|0:0\n';
  expect((await diagnoseWithRecord('4711', table)).verdict.outcome).toBe('succeeded');
});

describe('output without a job id', () => {
  const diagnoseUnnamed = (record, output = PROGRESS) =>
    diagnoseText({ 'run.log': output, 'record.txt': record });

  test('joins the record of a single job', async () => {
    expect((await diagnoseUnnamed(readFixture('seff-4711.txt'))).verdict.cause).toBe('limit.time');
  });

  test('takes no verdict and no facts from a table of several jobs', async () => {
    const report = await diagnoseUnnamed(readFixture('sacct-parsable.txt'));
    expect(report.verdict).toMatchObject({ cause: 'none', outcome: 'undetermined' });
    expect(report.facts).toEqual({});
    expect(getRecordFile(report).joins).toEqual({ unchecked: 10 });
  });

  test('selects the only job that ran on its host', async () => {
    const table = 'JobID|State|NodeList\n4690|OUT_OF_MEMORY|cn[001-004]\n4711|TIMEOUT|cn[016-017]\n';
    const report = await diagnoseUnnamed(table, '[cn017:4242] step 1\n');
    expect(report.verdict.cause).toBe('limit.time');
    expect(getRecordFile(report).joins).toEqual({ joined: 1, 'other-host': 1 });
  });

  test('rejects a job of another date', async () => {
    const table = 'JobID|State|Start|End\n4690|TIMEOUT|2026-01-02T10:00:00|2026-01-02T11:00:00\n';
    const report = await diagnoseUnnamed(table, 'Start: Tue Mar  3 13:40:00 CET 2026\n');
    expect(getRecordFile(report).joins).toEqual({ 'other-time': 1 });
  });
});

test('an array task joins by its own id', async () => {
  const report = await diagnoseText({
    'run.log': 'SLURM_JOB_ID=4719\n',
    'record.txt': readFixture('sacct-parsable.txt'),
  });
  expect(report.facts.exitStatus).toBe('1');
});

test('the id of a job that the script submits is not its own', async () => {
  const report = await diagnoseWithRecord(
    '4712',
    readFixture('sacct-default.txt'),
    'Submitted batch job 4713\n',
  );
  expect(report.verdict.cause).toBe('none');
});

test('a record given alone is diagnosed', async () => {
  expect((await diagnoseText(`$ sacct -j 4715\n${readFixture('sacct-4715.txt')}`)).verdict.cause).toBe(
    'cancelled',
  );
});

test.each([
  ['qstat', 'Job Id: 4690.head\n    Job_Name = solver\n    Exit_status = -29\n'],
  [
    'qacct',
    `${'='.repeat(62)}\nqname        all.q\njobnumber    4690\ntaskid       undefined\nfailed       37  : qmaster enforced h_rt, h_cpu, or h_vmem limit\n`,
  ],
  [
    'bjobs',
    'Job <4690>, User <ada>, Status <EXIT>\nTue Mar  3 14:02:11: Completed <exit>; TERM_RUNLIMIT: job killed after reaching LSF run time limit.\n',
  ],
])('a record from %s counts for its own job only', async (_, record) => {
  const diagnoseJob = (jobId) => diagnoseText({ [`solver.o${jobId}`]: PROGRESS, 'record.txt': record });
  expect((await diagnoseJob(4690)).verdict.outcome).toBe('failed');
  const other = await diagnoseJob(4711);
  expect(other.verdict.cause).toBe('none');
  expect(getRecordFile(other).joins).toEqual({ 'other-job': 1 });
});

test('the chain does not count the rows of other jobs', async () => {
  const { chain } = await diagnoseWithRecord(
    '4713',
    readFixture('sacct-default.txt'),
    readFixture('slurm-4713.out'),
  );
  expect(chain.find(({ rule }) => rule === 'slurm.step-failed').count).toBe(1);
});

test.each([
  ['a running job', '4711 solver jdoe short 2 64 RUNNING 0:11 9:49 cn[001-002]\n'],
  [
    'any job under its header',
    'JOBID NAME STATE TIME NODES\n4710 mesh RUNNING 5:00 1\n4711 solver CANCELLED 0:11 2\n',
  ],
])('the time that squeue gives for %s is no exit code', async (_name, listing) => {
  const { verdict } = await diagnoseText({ 'slurm-4711.out': `${PROGRESS}${listing}` });
  expect(verdict.cause).toBe('none');
});
