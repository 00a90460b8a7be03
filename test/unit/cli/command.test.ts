import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openPath } from '../../../src/hosts/node/open-path.ts';
import { chooseThreadCount } from '../../../src/hosts/node/threaded-engine.ts';
import { getSharedEngine } from '../../tools/local-engine.ts';
import {
  COMMAND_PATH,
  CRASH_LOG,
  createDirectory,
  HEALTHY_LOG,
  runCommand,
  runJson,
  startCommand,
} from './support.ts';

const SITE_PATH = resolve('test/fixtures/firstfault-site.json');
const TWO_JOBS = { 'runs/slurm-4711.out': CRASH_LOG, 'runs/slurm-4712.out': HEALTHY_LOG };
const CONTROL_CHARACTER = /[^\P{Cc}\n\r]|\u202e/u;

describe('input', () => {
  test('a log gives outcome, headline, evidence as file:line and steps', () => {
    const { status, stdout, stderr } = runCommand(createDirectory(TWO_JOBS), ['runs/slurm-4711.out']);
    expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
    expect(stdout).toMatch(
      /^✕ Failed.*\nRank 17 on cn042 [^]*\nruns\/slurm-4711.out:3: srun: error[^]*\n1\. /,
    );
    expect(stdout.split('\n').length).toBeLessThanOrEqual(24);
  });

  test('a directory or an archive is grouped into jobs, unless --one-job is given', () => {
    const directory = createDirectory(TWO_JOBS);
    execFileSync('tar', ['-czf', 'runs.tgz', 'runs'], { cwd: directory });
    for (const path of ['runs', 'runs.tgz']) {
      expect(runCommand(directory, [path]).stdout).toMatch(
        /^JOB .*\n.*slurm-4711.out +Failed.*\n.*slurm-4712.out +Finished/,
      );
      expect(runJson(directory, [path])).toHaveLength(2);
      expect(runJson(directory, ['--one-job', path])).toMatchObject([{ files: { length: 2 } }]);
    }
  });

  test('- reads standard input and leaves no temporary file', () => {
    const directory = createDirectory();
    const { stdout } = runCommand(directory, ['-'], { input: CRASH_LOG, env: { TMPDIR: directory } });
    expect(stdout).toContain('\nstdin:3: ');
    expect(readdirSync(directory)).toEqual([]);
  });

  test('a growing log is read as far as it was when opened', async () => {
    const path = join(createDirectory({ 'job.log': HEALTHY_LOG }), 'job.log');
    const files = await openPath(path);
    appendFileSync(path, CRASH_LOG);
    const { diagnosis } = await getSharedEngine().analyzeJob(await getSharedEngine().openJob(files));
    expect(diagnosis).toMatchObject({ partial: [], totals: { bytes: HEALTHY_LOG.length } });
  });

  test.each([
    ['gz', gzipSync],
    ['zst', zstdCompressSync],
  ])('.%s: all members are read, and damage is reported', (extension, compress) => {
    const member = compress('step 1 done\n'.repeat(1000));
    const directory = createDirectory({
      [`two.log.${extension}`]: Buffer.concat([member, compress(CRASH_LOG)]),
      [`cut.log.${extension}`]: Buffer.concat([member, member.subarray(0, -6)]),
      [`junk.log.${extension}`]: Buffer.concat([member, Buffer.from('\0\0trailing text')]),
    });
    expect(runCommand(directory, [`two.log.${extension}`]).stdout).toContain(`two.log.${extension}:1003: `);
    for (const name of [`cut.log.${extension}`, `junk.log.${extension}`])
      expect(runCommand(directory, [name])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`${name}: The `),
      });
  });

  test('threads give the result of one thread, for a large log and for many jobs', () => {
    const filler = 'step 1 residual 0.25\n'.repeat(1_700_000);
    const smallJobs = Array.from({ length: 140 }, (_, index) => [
      `runs/slurm-${4701 + index}.out`,
      CRASH_LOG,
    ]);
    const directory = createDirectory({
      'job.log': filler + CRASH_LOG + filler,
      ...Object.fromEntries(smallJobs),
    });
    for (const [path, jobCount] of [
      ['job.log', 1],
      ['runs', 140],
    ] as const) {
      const reports = runJson(directory, ['--threads', '2', path]);
      expect(reports).toHaveLength(jobCount);
      expect(reports[0].partial).toEqual([]);
      expect(reports).toEqual(runJson(directory, ['--threads', '1', path]));
    }
  });

  test('small input uses one thread, and large input at most the limit', () => {
    const createFiles = (size: number) => [{ name: 'job.log', blob: { size } as Blob }];
    expect(chooseThreadCount(createFiles(100_000), 8)).toBe(1);
    expect(chooseThreadCount(createFiles(1e10), 3)).toBe(3);
    expect(chooseThreadCount(createFiles(1e10))).toBeLessThanOrEqual(4);
  });
});

describe('output', () => {
  const PRIVATE_LOG =
    'bash: line 4: /home/mbrandt/case7/solver: No such file or directory\nsrun: error: cn042: task 0: Exited with exit code 127\n';

  test.each(['markdown', 'json', 'csv'])('--format %s is redacted unless --no-redact is given', (format) => {
    const directory = createDirectory({ 'job.log': PRIVATE_LOG });
    const { stdout } = runCommand(directory, ['--format', format, join(directory, 'job.log')]);
    expect(stdout).toContain('No such file');
    expect(stdout).not.toContain('mbrandt');
    expect(runCommand(directory, ['--format', format, '--no-redact', 'job.log']).stdout).toContain('mbrandt');
  });

  test.each([
    [[], false],
    [['--no-redact'], true],
  ])('a link and a report open again, with options %j', (options, hasName) => {
    const directory = createDirectory({ 'job.log': PRIVATE_LOG });
    const link = runCommand(directory, [
      ...options,
      '--format=link',
      '--report=report.html',
      'job.log',
    ]).stdout;
    expect(link).toMatch(/^http:\/\/127.0.0.1:\d+\/#\S+\n$/);
    for (const { stdout } of [
      runCommand(directory, ['-'], { input: link }),
      runCommand(directory, ['report.html']),
    ]) {
      expect(stdout).toMatch(/^✕ Failed[^]*job.log:1: /);
      expect(stdout.includes('mbrandt')).toBe(hasName);
    }
  });

  test('the default text is not redacted', () => {
    expect(runCommand(createDirectory({ 'job.log': PRIVATE_LOG }), ['job.log']).stdout).toContain(
      '/home/mbrandt/',
    );
  });

  test.each(['text', 'markdown', 'json', 'csv'])(
    '--format %s prints no control character of a log or a name',
    (format) => {
      const name = 'job\x1b[2J\u009b.log';
      const directory = createDirectory({
        [name]: CRASH_LOG.replace('dumped)', 'dumped) \x1b]0;title\x07\u009b2J\u202e\x7f\b'),
      });
      const { stdout } = runCommand(directory, ['--format', format, name]);
      expect(stdout).toContain('Segmentation fault');
      expect(stdout).not.toMatch(CONTROL_CHARACTER);
      expect(runCommand(directory, [`${name}.missing`]).stderr).not.toMatch(CONTROL_CHARACTER);
    },
  );

  test.skipIf(process.platform !== 'linux')('a terminal gets colour, unless NO_COLOR is set', () => {
    const cwd = createDirectory({ 'job.log': CRASH_LOG });
    const runInTerminal = (NO_COLOR: string) =>
      spawnSync('script', ['-qc', '"$NODE" "$COMMAND" job.log 2> /dev/null', '/dev/null'], {
        cwd,
        env: {
          PATH: process.env.PATH,
          TERM: 'xterm',
          NODE: process.execPath,
          COMMAND: COMMAND_PATH,
          NO_COLOR,
        },
        encoding: 'utf8',
      }).stdout;
    expect(runInTerminal('')).toContain('\x1b[31m');
    expect(runInTerminal('1')).toMatch(/^✕ Failed[^\x1b]*$/);
  });

  test('--good lists what differs from a good run', () => {
    const directory = createDirectory({
      'bad.log': `OMP_NUM_THREADS=8\n${CRASH_LOG}`,
      'good.log': `OMP_NUM_THREADS=2\n${HEALTHY_LOG}`,
    });
    const { stdout } = runCommand(directory, ['--good', 'good.log', 'bad.log']);
    expect(stdout).toMatch(
      /Compared with good.log[^]*OMP_NUM_THREADS[^]*Only in this run[^]*Missing from this run/,
    );
  });

  test('--site and FIRSTFAULT_SITE apply rules and the public address', () => {
    const directory = createDirectory({ 'job.log': 'healthcheck: /scratch is not mounted on cn017\n' });
    const title = '/scratch was not mounted on cn017';
    expect(runCommand(directory, ['job.log']).stdout).not.toContain(title);
    expect(runCommand(directory, ['--site', SITE_PATH, 'job.log']).stdout).toContain(title);
    const env = { FIRSTFAULT_SITE: SITE_PATH };
    expect(runCommand(directory, ['job.log'], { env }).stdout).toContain(title);
    expect(runCommand(directory, ['--format=link', 'job.log'], { env }).stdout).toMatch(
      /^https:\/\/hpc.example.org\//,
    );
  });
});

describe('exit status', () => {
  test('is 0 if no job failed, and 1 if one of several did', () => {
    const directory = createDirectory(TWO_JOBS);
    expect(runCommand(directory, ['runs/slurm-4712.out']).status).toBe(0);
    expect(runCommand(directory, ['runs']).status).toBe(1);
  });

  test.each([
    [['missing.log'], 'missing.log: No such file or directory'],
    [['empty.log'], 'empty.log is no log'],
    [['--good', 'missing.log', 'runs'], 'missing.log: No such file'],
    [['--site', 'empty.log', 'runs'], 'empty.log was not loaded'],
    [['--format', 'xml', 'runs'], '--format takes one of'],
    [['--threads', '0', 'runs'], '--threads takes a number'],
    [['--port', '80', 'runs'], '--port cannot be used with'],
    [['--report', 'report.html', 'runs'], '--report holds one job'],
    [['--report', 'runs/slurm-4711.out', 'runs/slurm-4711.out'], 'would overwrite'],
  ])('is 2 for %j', (args, message) => {
    const result = runCommand(createDirectory({ ...TWO_JOBS, 'empty.log': '' }), args);
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });

  test('a closed pipe ends the command quietly', async () => {
    const child = startCommand(createDirectory(TWO_JOBS), ['runs']);
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [1, null]]);
  });

  test('Ctrl-C ends the command quietly', async () => {
    const directory = createDirectory();
    const child = startCommand(directory, ['-'], { env: { TMPDIR: directory } });
    // The write exceeds the pipe's capacity, so it completes only once the command is reading.
    await new Promise((resolve) => child.stdin.write(HEALTHY_LOG.repeat(50_000), resolve));
    child.kill('SIGINT');
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [null, 'SIGINT']]);
    expect(readdirSync(directory)).toEqual([]);
  });
});

test('a copy of the bundle alone diagnoses, writes the page and serves it', async () => {
  const directory = createDirectory({ 'job.log': CRASH_LOG });
  const commandPath = join(directory, 'firstfault');
  copyFileSync('build/bin/firstfault.js', commandPath);
  expect(runCommand(directory, ['job.log'], { commandPath }).stdout).toContain('Rank 17');
  runCommand(directory, ['--site', SITE_PATH, '--out', 'page.html'], { commandPath });
  const html = readFileSync(join(directory, 'page.html'), 'utf8');
  expect(html.includes('example.scratch-unmounted')).toBe(true);
  const server = startCommand(directory, ['--site', SITE_PATH, '--port', '0'], { commandPath });
  const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
  expect((await (await fetch(url)).text()) === html).toBe(true);
  expect((await fetch(`${url}firstfault-sw.js`)).status).toBe(200);
});

test('a site file with a misspelt placeholder is applied, but not embedded', () => {
  const site = readFileSync(SITE_PATH, 'utf8').replace(/("title": ")/, '$1{hots} ');
  const directory = createDirectory({
    'site.json': site,
    'job.log': 'healthcheck: /work is not mounted on gpu3\n',
  });
  const stderr = expect.stringContaining('field title: {hots} names no capture');
  expect(runCommand(directory, ['--site', 'site.json', 'job.log'])).toMatchObject({
    stdout: expect.stringContaining('was not mounted on gpu3'),
    stderr,
  });
  expect(runCommand(directory, ['--site', 'site.json', '--out', 'page.html'])).toMatchObject({
    status: 1,
    stderr,
  });
  expect(readdirSync(directory)).not.toContain('page.html');
});

test('npm run diagnose prints one unredacted line for each PATH', () => {
  const directory = createDirectory(TWO_JOBS);
  const paths = ['runs', 'missing'].map((name) => join(directory, name));
  const stdout = execFileSync('npm', ['run', '-s', 'diagnose', '--', ...paths], { encoding: 'utf8' });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ files: { length: 2 } }, { error: expect.stringContaining('missing') }]);
  expect(stdout).toContain('mbrandt');
});
