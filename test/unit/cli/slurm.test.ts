import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expandPattern } from '../../../src/cli/slurm/output-paths.ts';
import { CRASH_LOG, createDirectory, HEALTHY_LOG, runCommand, runJson } from './support.ts';

const SCRIPT = '#!/bin/bash\n#SBATCH --ntasks=32\n#SBATCH -o "out/%x.%j.txt"\nsrun ./solver\n';

/** Installs a mock sacct that prints the requested fields of `jobs`, and a mock scontrol that prints `record`. */
function installSlurm(
  directory: string,
  jobs: Record<string, string>[],
  { record = '', script = '' } = {},
): void {
  const rows = jobs.map((job) => ({
    JobIDRaw: job.JobID,
    JobName: 'solver',
    State: 'FAILED',
    ExitCode: '1:0',
    WorkDir: directory,
    ...job,
  }));
  const source = `#!${process.execPath}
    const [rows, record, script] = ${JSON.stringify([rows, record, script])};
    const args = process.argv.slice(2);
    const getOption = (name) => args.find((arg) => arg.startsWith(name + '='))?.slice(name.length + 1);
    if (process.argv[1].endsWith('scontrol')) {
      if (record) console.log(args[0] === 'write' ? script : record);
      else console.error('slurm_load_jobs error: Invalid job id specified'), (process.exitCode = 1);
    } else if (args.includes('--helpformat')) console.log(Object.keys(rows[0] ?? {}).join(' '));
    else if (args.includes('--batch-script')) console.log('Batch Script for 4711\\n-----\\n' + (script || 'NONE'));
    else {
      const [fields, delimiter] = [getOption('--format').split(','), getOption('--delimiter') ?? '|'];
      if (!args.includes('--noheader')) console.log(fields.join(delimiter));
      for (const row of rows) console.log(fields.map((field) => row[field] ?? '').join(delimiter));
    }`;
  mkdirSync(join(directory, 'bin'));
  for (const name of ['sacct', 'scontrol'])
    writeFileSync(join(directory, 'bin', name), source, { mode: 0o755 });
}

test('a job that the controller remembers is diagnosed with its output, script and records', () => {
  const directory = createDirectory({ 'my $(run) output': CRASH_LOG });
  const record = `JobId=4711 JobName=solver\n   JobState=FAILED Reason=None\n   WorkDir=${directory}\n   StdOut=${directory}/my $(run) output\n`;
  installSlurm(directory, [{ JobID: '4711' }], { record, script: SCRIPT });
  const [{ verdict, files }] = runJson(directory, ['--no-redact', '--job', '4711']);
  expect(verdict.ranks).toEqual([17]);
  expect(files.map(({ kind }) => kind)).toEqual([undefined, 'accounting', 'accounting', 'script']);
});

test.each([
  ['the default name', 'slurm-4711.out', {}, ''],
  ['the StdOut field', 'out/solver.4711.txt', { StdOut: 'out/%x.%j.txt' }, ''],
  ['the submit line', 'out/run.txt', { SubmitLine: 'sbatch --output=out/run.txt job.sh' }, SCRIPT],
  ['the stored script', 'out/solver.4711.txt', {}, SCRIPT],
  ['the job id in its name', 'logs/solver-4711.err', {}, ''],
])('after the controller forgets a job, its output is found by %s', (_, path, fields, script) => {
  const directory = createDirectory({ [path]: CRASH_LOG, 'slurm-47110.out': HEALTHY_LOG });
  installSlurm(directory, [{ JobID: '4711', ...fields }], { script });
  expect(runCommand(directory, ['--job', '4711'])).toMatchObject({
    status: 1,
    stderr: '',
    stdout: expect.stringContaining(`\n${path}:3: `),
  });
});

test('an array gives one job for each task, unless a task asks for itself', () => {
  const directory = createDirectory({ 'slurm-4711_1.out': HEALTHY_LOG, 'slurm-4711_2.out': CRASH_LOG });
  installSlurm(directory, [
    { JobID: '4711_1', JobIDRaw: '4712', State: 'COMPLETED', ExitCode: '0:0' },
    { JobID: '4711_2', JobIDRaw: '4711' },
  ]);
  expect(runCommand(directory, ['--job', '4711']).stdout).toMatch(
    /\n4711_2 +Failed.*Rank 17.*\n4711_1 +Finished/,
  );
  const env = { SLURM_JOB_ID: '4711' };
  expect(runCommand(directory, ['--job', '4711'], { env }).stdout).toMatch(/^✕ Failed.*job 4711_2\n/);
});

test.each([
  ['is missing', {}, 'only its record is diagnosed'],
  [
    'was overwritten by a later job',
    { StdOut: 'job.log', End: '2020-01-01T00:00:00' },
    'was written after job 4711 ended',
  ],
])('if the output %s, the record alone is diagnosed', (_, fields, message) => {
  const directory = createDirectory({ 'job.log': CRASH_LOG });
  installSlurm(directory, [{ JobID: '4711', State: 'TIMEOUT', ...fields }]);
  const { stdout, stderr } = runCommand(directory, ['--format=json', '--job', '4711']);
  expect(stderr).toContain(message);
  expect(JSON.parse(stdout).verdict.cause).toBe('limit.time');
});

test.each([
  [undefined, '4711', 'neither sacct nor scontrol is on PATH'],
  [[], '4711', 'does not know job 4711, or has forgotten it'],
  [[{ JobID: '4711', State: 'PENDING' }], '4711', 'is pending'],
  [[], '4711; ls', '--job takes a Slurm job id'],
])('with the jobs %j, --job %s is an input error', (jobs, jobId, message) => {
  const directory = createDirectory();
  if (jobs) installSlurm(directory, jobs);
  expect(runCommand(directory, ['--job', jobId])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('expandPattern follows sbatch', () => {
  const job = {
    id: '4711_3',
    fields: { JobIDRaw: '4714', JobName: 'md', User: 'kim', NodeList: 'cn[07-09]' },
  };
  expect(expandPattern('%u/%x-%A_%3a-%j-%N-%%j', job)).toBe('kim/md-4711_003-4714-cn07-%j');
});

test('in an epilog, a completing job with a non-zero exit code has failed', () => {
  const directory = createDirectory({ 'slurm-4711.out': 'step 1 done\n' });
  const record = `JobId=4711 JobName=solver\n   JobState=COMPLETING Reason=NonZeroExitCode\n   WorkDir=${directory}\n`;
  installSlurm(directory, [{ JobID: '4711', State: 'RUNNING', ExitCode: '0:0' }], { record });
  expect(runJson(directory, ['--job', '4711'])).toMatchObject([{ verdict: { outcome: 'failed' } }]);
});
