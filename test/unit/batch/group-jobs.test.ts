import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { SAMPLE_FILE_COUNT } from '../../../src/input/series.ts';
import { renderReport } from '../../../src/report/render.ts';
import { getSharedEngine, ruleRegistry } from '../../tools/local-engine.ts';
import { ELF_BINARY, SAMPLE_LOG, createTar, createZip } from '../input/archives.ts';

const groupFiles = (files) =>
  getSharedEngine().groupJobs(
    Object.entries(files).map(([name, content]) => ({ name, blob: new Blob([content]) })),
  );
const groupNames = (names: string[], text = 'text') =>
  groupFiles(Object.fromEntries(names.map((name) => [name, text])));
const SEGFAULT = 'step 1\nsrun: error: cn01: task 0: Segmentation fault\n';
const listFileNames = ({ jobs }) =>
  jobs
    .map(({ sources }) =>
      sources
        .map(({ name }) => name)
        .sort()
        .join(' '),
    )
    .sort();

// Each string is one job.
test.each([
  ['Slurm', ['slurm-12.err slurm-12.out', 'slurm-13.out.gz']],
  ['array tasks', ['slurm-12_0.out', 'slurm-12_1.out', 'a_4711_1.err a_4711_1.out', 'a_4711_2.out']],
  [
    'PBS and Grid Engine',
    ['a.e12 a.o12 a.po12', 'a.e13.1 a.o13.1', 'a.o13.2', '14.pbs.ER 14.pbs.OU', '15[1].pbs.OU'],
  ],
  ['Flux and Cobalt', ['flux-f2Ab3.out', 'flux-f2Ab4.out', '7.error 7.output']],
  ["users' patterns", ['wrf-4711.err wrf-4711.out', 'wrf-4712.out', 'err.4713 out.4713', 'job_7.log']],
  ['one id in two directories', ['err/a-4711.err out/a-4711.out', 'err/a-4712.err out/a-4712.out']],
  ['one name in two directories', ['x/rsl.out.0000 x/slurm-1.out', 'y/slurm-1.out']],
  ['directories', ['x/stderr x/stdout', 'y/stdout']],
  ['directories named for a job', ['job_1/logs/err job_1/out', 'job_2/out']],
  [
    'per-rank files',
    ['x/1/rank.0/stderr x/1/rank.1/stderr x/slurm-1.out', 'y/rsl.error.0000 y/rsl.error.1234'],
  ],
  ['a directory of per-rank files', ['run/rsl.error.0000 slurm-1.out']],
  ['a directory of logs', ['results/train.log slurm-1.out', 'x/run/rank_0.log x/train.out']],
  ['two directories of per-rank files', ['x/rsl.error.0000', 'y/rsl.error.0000', 'slurm-1.out']],
  ['an id within a path', ['4711/rank.0/stderr cesm.log.4711.1200 slurm-4711.out', 'slurm-4712.out']],
  ['ids beside ranks', ['out.4711.rank0 out.4711.rank1', 'out.4712.rank0']],
  ['a series from 0', ['out.0 out.1000 out.1001']],
  ['dates and sizes', ['model-20260131.log np-512.log slurm-1.out']],
  ['name%J.out', ['solver4711.err solver4711.out', 'solver4712.out', 'solver4800.out']],
  ['%j-%x.out', ['4711-solver.err 4711-solver.out', '4712-solver.out']],
  ['%x.%j.%N.out', ['a.4711.cn01.out a.4711.cn02.out', 'a.4712.cn01.out']],
  ['res_%j.txt', ['res_4711.txt', 'res_4712.txt']],
  ['output<id>.txt', ['error4711.txt output4711.txt', 'error12.txt output12.txt', 'output13.txt']],
  ['arrays from 0', ['solver-4711_0.out', 'solver-4711_1.out', '4712.0.out', '4712.3.err 4712.3.out']],
  ['ranks beside the job’s own file', ['a-4711_0.out a-4711_1.out slurm-4711.out', 'slurm-4712.out']],
  ['submitit', ['41_0_log.err 41_0_log.out 41_1_log.out', '42_0_0_log.out 42_0_1_log.out', '42_1_0_log.out']],
  [
    'CESM',
    ['atm.log.4711.pbs1.260131-101500 cesm.log.4711.pbs1.260131-101500', 'cesm.log.4712.260131-111500'],
  ],
  [
    'torchrun',
    [
      'x/7_ab12cd34/attempt_0/0/stderr.log x/7_ab12cd34/attempt_0/1/stderr.log x/7_zz12cd34/attempt_0/0/stderr.log',
      'x/none_ab12cd34/attempt_0/0/stderr.log',
      'x/none_zz12cd34/attempt_0/0/stderr.log',
    ],
  ],
  ['NCCL debug files', ['nccl.gpu01.31337.log nccl.gpu01.31338.log nccl.gpu02.4242.log']],
  ['stream directories', ['x/err/stderr.txt x/out/stdout.txt', 'err/a.txt out/a.txt', 'err/b.txt out/b.txt']],
  ['pairs without an id', ['a.err a.out', 'b.err b.out', 'c c_err']],
  ['a generic name for one stream', ['x/output.txt x/solver.err', 'y/a.out', 'y/b.err']],
  ['decimal Flux ids', ['a-node-001-363428052992.out', 'a-node-002-365877526528.out']],
  ['a crash report without other output', ['x/CRASH', 'y/pw.out']],
  ['a model number', ['gtx2080ti_cuda.out', 'gtx2080ti_omp.out']],
  ['a version', ['a_cc-210105.out', 'b_cc-210105.out', 'c_cc-210105.out']],
  ['few names with an id', ['a_cc-210105.out', 'b.out', 'c.out', 'd.out']],
  ['one size in two names', ['lu_8192.out', 'qr_8192.out']],
  [
    'logs of one run',
    ['console.log train.log', 'x/task-0.log x/task-1.log', 'y/log.blockMesh y/log.pimpleFoam'],
  ],
  ['logs of several runs', ['train_a.log', 'train_b.log', 'x/run1.log', 'x/run2.log']],
  ['text files without any sign', ['first.txt second.txt']],
])('%s', async (_, jobs) => {
  expect(listFileNames(await groupNames(jobs.flatMap((job) => job.split(' '))))).toEqual(jobs.toSorted());
});

test('a job is named for its main file, or for its directory if that name is generic', async () => {
  const { jobs } = await groupNames(['a/rsl.out.0000', 'a/slurm-7_1.out', 'b/stdout', 'c/x.err', 'c/x.out']);
  expect(jobs.map(({ name, id }) => [name, id])).toEqual([
    ['a/slurm-7_1.out', '7_1'],
    ['b', undefined],
    ['c/x.out', undefined],
  ]);
});

test('logs that may belong to any of several jobs get a row only if they show a failure', async () => {
  const jobFiles = { 'slurm-4711.out': 'text', 'slurm-4712.out': 'text' };
  const { jobs, unassigned } = await groupFiles({
    ...jobFiles,
    'rsl.error.0000': 'text',
    'app.log': SEGFAULT,
  });
  expect(jobs.map(({ name }) => name)).toEqual(['app.log', 'slurm-4711.out', 'slurm-4712.out']);
  expect(unassigned.skipped.map(({ name }) => name)).toEqual(['rsl.error.0000']);
});

test('a failure that only the rules know is found in a file of any name', async () => {
  const { jobs } = await groupFiles({
    'a/slurm-1.out': 'text',
    'b/trial': './app: error while loading shared libraries: libmpi.so.40: cannot open shared object file\n',
    'b/hosts': 'cn01\ncn02\n',
  });
  expect(jobs.map(({ name }) => name)).toEqual(['a/slurm-1.out', 'b/trial']);
});

test('a file of any name is output if it reads like a log', async () => {
  const log = 'INFO starting\n' + 'Epoch 1: loss 0.5\n'.repeat(20);
  const grouping = await groupFiles({
    'result_1.txt': log,
    'result_2.txt': log,
    'hosts.txt': 'cn01\n'.repeat(20),
  });
  expect(listFileNames(grouping)).toEqual(['result_1.txt', 'result_2.txt']);
});

test('ids in the text join files with unrelated names, and separate files with one stem', async () => {
  const grouping = await groupFiles({
    'slurm-4711.out': 'text',
    'slurm-4712.out': 'text',
    'solver.err': 'slurmstepd: error: *** STEP 4712.0 ON cn01 CANCELLED AT 2026-01-31T10:00:00 ***\n',
    'solver.out': 'text',
    'x.out': 'Job ID: 4713\n',
    'x.err': 'srun: Terminating job step 4714.0\n',
  });
  expect(listFileNames(grouping)).toEqual([
    'slurm-4711.out',
    'slurm-4712.out solver.err solver.out',
    'x.err',
    'x.out',
  ]);
});

const SCRIPT = '#!/bin/bash\n#SBATCH -J solver\n#SBATCH -o out/%x-%j.out\nsrun ./solver\n';
const SACCT = 'JobID|State|ExitCode\n4711|FAILED|1:0\n';

test('a job with its script, accounting, kernel log and README stays one job', async () => {
  const grouping = await groupFiles({
    'job.log': SEGFAULT,
    'job.sh': SCRIPT,
    'sacct.txt': SACCT,
    'nodes/dmesg.log': '[ 12.345678] app[7]: segfault at 0 ip 0 sp 0 error 4\n',
    README: `It fails with:\n${SEGFAULT}`,
  });
  expect(listFileNames(grouping)).toEqual(['job.log job.sh nodes/dmesg.log sacct.txt']);
  expect(grouping.jobs[0].skipped).toEqual([{ name: 'README', reason: 'It is a document or a notebook.' }]);
});

test('among several jobs, scripts, inputs and accounting join the jobs that they name', async () => {
  const grouping = await groupFiles({
    'out/solver-4711.out': 'text',
    'out/solver-4712.out': 'text',
    'out/mesher-4713.out': 'text',
    'scripts/submit.sh': SCRIPT,
    'mesher.in': 'cells 100\n',
    'sacct.txt': SACCT,
  });
  expect(listFileNames(grouping)).toEqual([
    'mesher.in out/mesher-4713.out',
    'out/solver-4711.out sacct.txt scripts/submit.sh',
    'out/solver-4712.out scripts/submit.sh',
  ]);
});

test('source, documents, meshes, tables and images make no row and are listed', async () => {
  const others = {
    '0/U': 'FoamFile\n{\n class volVectorField;\n}\n',
    'processor0/0/U': 'text',
    'constant/polyMesh/points': 'text',
    'src/error.c': 'puts("Segmentation fault");\n',
    'plots/a.ipynb': SEGFAULT,
    'plots/a.svg': '<?xml version="1.0"?>\n<svg xmlns="x"></svg>',
    'plots/a.bmp': `BM6\0\0\0\0\0\0\x006\0\0\0${'a'.repeat(5000)}`,
    'results/out_4711.npz': createZip({ 'arr_0.npy': SEGFAULT }),
    'paper/main.log': 'This is pdfTeX, Version 3.14\n',
    'results/times_4711.txt': '1 2.5e-3\n'.repeat(50),
    '.git/logs/HEAD': 'text',
  };
  const { jobs } = await groupFiles({ ...others, 'log.blockMesh': 'text', 'log.pimpleFoam': SEGFAULT });
  expect(listFileNames({ jobs })).toEqual(['log.blockMesh log.pimpleFoam']);
  expect(jobs[0].skipped.map(({ name }) => name).sort()).toEqual(Object.keys(others).sort());
});

describe('a `.out` file of numbers only', () => {
  const table = '16 0.25\n'.repeat(12);
  const tables = { 'a/2tasks.out': table, 'a/4tasks.out': table, 'a/8tasks.out': table };
  const otherJob = { 'slurm-4711.out': 'text' };

  test('is output if a job script names it', async () => {
    const script = '#!/bin/bash\n#SBATCH --output=times.out\nsrun ./solver\n';
    const files = {
      ...otherJob,
      'a/run.sh': script,
      'a/times.out': table,
      'a/x.out': 'text',
      'a/y.out': table,
    };
    expect((await groupFiles(files)).jobs.map(({ name }) => name)).toEqual([
      'a/times.out',
      'a/x.out',
      'slurm-4711.out',
    ]);
  });

  test.each([
    ['is output in a series beside a job script without other output', { 'a/run.sh': SCRIPT }, 4],
    ['is data beside the output of that script', { 'a/run.sh': SCRIPT, 'a/slurm-4712.out': 'text' }, 2],
    ['is data without a job script', {}, 1],
  ])('%s', async (_, files, jobCount) => {
    expect((await groupFiles({ ...otherJob, ...tables, ...files })).jobs).toHaveLength(jobCount);
  });
});

test('a renamed output is a job, unlike a redirected stream or a copy', async () => {
  const formatLog = (size) => `Using ${size} ranks\nRead the mesh\nSolved in ${60 / size} s\n`;
  const { jobs } = await groupFiles({
    'slurm-4711.out': formatLog(1),
    'slurm-4712.out': formatLog(2),
    'final.out': formatLog(4),
    'copy.out': formatLog(2),
    'mesher.out': 'Meshing\nRefining\nWriting\n',
  });
  expect(jobs.map(({ name }) => name)).toEqual(['final.out', 'slurm-4711.out', 'slurm-4712.out']);
});

test.each([
  ['descriptions of the machine', ['info/lscpu.out', 'info/meminfo.out']],
  ['a text file named for a model', ['info/xeon-6148.txt']],
  ['the logs of a parameter sweep', ['logs2/solver_T1.log', 'logs2/solver_T2.log', 'logs2/solver_T4.log']],
])('%s: no row', async (_, names) => {
  const { jobs } = await groupNames(['slurm-11.out', 'slurm-12.out', ...names]);
  expect(jobs.map(({ name }) => name)).toEqual(['slurm-11.out', 'slurm-12.out']);
});

test('a report from `time -o` makes no row', async () => {
  const report =
    '1.50user 0.25system 0:02.00elapsed 87%CPU\n0inputs+0outputs (0major+9minor)pagefaults 0swaps\n';
  const { jobs } = await groupFiles({
    'slurm-11.out': 'text',
    'slurm-12.out': 'text',
    'time/time-4193.txt': report,
  });
  expect(jobs.map(({ name }) => name)).toEqual(['slurm-11.out', 'slurm-12.out']);
});

test('grouping does not read per-rank files or files with a job id in their name', async () => {
  const names = Array.from({ length: 600 }, (_, index) => [
    `rank.${index}.log`,
    `x/slurm-${index}.out`,
  ]).flat();
  const blobs = names.map(() => new Blob(['step 1\n'.repeat(5000)]));
  const spies = blobs.map((blob) =>
    (['slice', 'stream', 'arrayBuffer'] as const).map((key) => vi.spyOn(blob, key)),
  );
  const { jobs } = await getSharedEngine().groupJobs(
    names.map((name, index) => ({ name, blob: blobs[index] })),
  );
  expect(jobs).toHaveLength(601);
  const readCount = spies.filter((group) => group.some((spy) => spy.mock.calls.length > 0)).length;
  expect(readCount).toBe(2 * SAMPLE_FILE_COUNT);
});

describe('a file that several jobs appended to', () => {
  const formatLsfReport = (id, ending) =>
    `${'-'.repeat(60)}\nSender: LSF System <lsf@cn01>\nSubject: Job ${id}: <a> in cluster <c> Done\n\n${ending}\n`;
  const formats = {
    'a prologue': (id, body) => `${'-'.repeat(40)}\nJob Id:\t\t${id}.pbs\nQueue: normal\n${body}`,
    'a one-line prologue': (id, body) => `Job ${id} running on cn01\n${body}`,
    'an epilogue': (id, body) => `${body}Job ID: ${id}\nCluster: c\nState: see above\nNodes: 1\n`,
    'an LSF report before the output': (id, body) =>
      formatLsfReport(id, 'The output (if any) follows:') + body,
    'an LSF report after the output': (id, body) =>
      body + formatLsfReport(id, 'The output (if any) is above this job summary.'),
    'a cancellation': (id, body) =>
      `${body}slurmstepd: error: *** JOB ${id} ON cn01 CANCELLED AT 2026-01-31T10:00:00 ***\nsrun: forcing job termination\n`,
  };

  test.each(Object.entries(formats))('is split exactly at %s', async (_, format) => {
    const parts = [format(4711, 'é\n'.repeat(20_000)), format(4712, SEGFAULT), format(4713, 'step 1\n')];
    const { jobs } = await groupFiles({ 'all.out': parts.join('') });
    expect(await Promise.all(jobs.map(({ sources }) => sources[0].blob.text()))).toEqual(parts);
    expect(jobs.map(({ id }) => id)).toEqual(['4711', '4712', '4713']);
    expect(jobs[1].name).toBe(`all.out (from line ${parts[0].split('\n').length})`);
  });

  test('gives each job its own verdict, also when it is compressed', async () => {
    const format = formats['a prologue'];
    const text = format(4711, SEGFAULT) + format(4712, 'step 1 of many\n'.repeat(600_000));
    const { jobs } = await groupFiles({ 'all.out.gz': gzipSync(text) });
    const causes = [];
    for (const job of jobs)
      causes.push(
        renderReport((await getSharedEngine().analyzeJob(job)).diagnosis, ruleRegistry).verdict.cause,
      );
    expect(causes).toEqual(['app.crash', 'none']);
  });

  test.each([
    ['a list of jobs', 'Job ID: 4711\nJob ID: 4712\nJob ID: 4713\n'],
    ['alternating ids', 'Job ID: 4711\na\nJob ID: 4712\nb\nJob ID: 4711\nc\n'],
    ['a requeued job', 'Job ID: 4711\na\nJob ID: 4711\nb\n'],
    ['submissions', 'Submitted batch job 4711\na\nSubmitted batch job 4712\nb\n'],
  ])('is not assumed for %s', async (_, text) => {
    expect(listFileNames(await groupFiles({ 'all.out': text }))).toEqual(['all.out']);
  });
});

test('skipped and unread files are assigned to their job, and a truncated archive to every job in it', async () => {
  const archive = await createTar({ 'slurm-1.out': 'text', 'slurm-2.out': SAMPLE_LOG });
  const { jobs, unassigned } = await groupFiles({
    all: archive.subarray(0, 5000),
    'slurm-3.out': 'text',
    'x/core': ELF_BINARY,
    'x/stdout': 'text',
    'y/slurm-4.out': '',
  });
  expect(jobs.map(({ name, skipped, unread }) => [name, skipped.length, unread.length])).toEqual([
    ['all/slurm-1.out', 0, 1],
    ['all/slurm-2.out', 0, 1],
    ['slurm-3.out', 0, 0],
    ['x', 1, 0],
  ]);
  expect(unassigned).toEqual({ skipped: [{ name: 'y/slurm-4.out', reason: 'It is empty.' }], unread: [] });
});

test('every file is in one job or listed, no job has two ids, and no two jobs have one name', async () => {
  const directory = fc.constantFrom('', 'a/', 'a/b/', 'job_1/', 'job_1/a/', 'a/rank.0/', '1001/');
  const file = fc.constantFrom('slurm-1001.out', 'slurm-1002.out', 'x.e1001', 'rsl.out.0000', 'log', 'b.txt');
  const paths = fc.uniqueArray(
    fc.tuple(directory, file).map((parts) => parts.join('')),
    { minLength: 1 },
  );
  await fc.assert(
    fc.property(paths, async (names) => {
      const grouping = await groupNames(names);
      const jobs = listFileNames(grouping);
      const listed = [grouping.unassigned, ...grouping.jobs].flatMap(({ skipped }) => skipped);
      expect([...jobs.join(' ').split(' '), ...listed.map(({ name }) => name)].sort()).toEqual(
        names.toSorted(),
      );
      for (const job of jobs) expect(job.includes('1002.out') && /1001\.out|e1001/.test(job)).toBe(false);
      expect(new Set(grouping.jobs.map(({ name }) => name)).size).toBe(jobs.length);
    }),
    { numRuns: 300, seed: 17 },
  );
});
