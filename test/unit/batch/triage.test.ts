import { describe, expect, test } from 'vitest';
import { mergeJobs, splitJob } from '../../../src/batch/regroup.ts';
import { binOutcomes } from '../../../src/batch/timeline.ts';
import { diagnoseJobs } from '../../../src/engine/batch-run.ts';
import { createJobRow, formatDate, formatTableTitle } from '../../../src/report/batch-table.ts';
import { toCsv } from '../../../src/share/batch-csv.ts';
import { formatGroupReply } from '../../../src/share/batch-reply.ts';
import {
  filterRows,
  formatLostCoreHours,
  groupByFirstError,
  sortByName,
  sortRows,
} from '../../../src/ui/batch/rows.ts';
import { getSharedEngine, ruleRegistry } from '../../tools/local-engine.ts';

const groupFiles = async (files) =>
  (
    await getSharedEngine().groupJobs(
      Object.entries(files).map(([name, text]) => ({ name, blob: new Blob([text]) })),
    )
  ).jobs;

async function createRows(files) {
  const results = [];
  await diagnoseJobs(getSharedEngine(), await groupFiles(files), {
    signal: new AbortController().signal,
    onResult: (result) => results.push(result),
    onFailure: ({ reason }) => expect.fail(reason),
  });
  return sortByName(results.map((result) => createJobRow(result, ruleRegistry)));
}

const listNames = (items) => items.map((item) => item.name ?? item.result.name);
const SEGFAULT = 'srun: error: cn01: tasks 4-5: Segmentation fault\n';
const SEFF =
  'Job ID: 1\nCluster: c\nState: FAILED (exit code 1)\nCores: 64\nCPU Utilized: 00:10:00\nJob Wall-clock time: 01:30:00\n';
const formatImportError = (module, rank = 0) =>
  `[rank${rank}]: Traceback (most recent call last):\n[rank${rank}]:   File "/home/jdoe/a.py", line 1, in <module>\n[rank${rank}]: ModuleNotFoundError: No module named '${module}'\n`;

describe('figures', () => {
  test('core-hours are lost only by a job that did not finish, and only if both factors are known', async () => {
    const rows = await createRows({
      'slurm-1.out': SEGFAULT + SEFF,
      'slurm-2.out': SEGFAULT,
      'slurm-3.out': SEFF.replace('FAILED (exit code 1)', 'COMPLETED (exit code 0)').replace(
        'ID: 1',
        'ID: 3',
      ),
    });
    expect(rows.map(({ lostCoreHours }) => lostCoreHours)).toEqual([96, undefined, undefined]);
    expect([formatLostCoreHours(rows.slice(0, 1)), formatLostCoreHours(rows.slice(0, 2))]).toEqual([
      '96',
      '≥ 96',
    ]);
  });

  test('a job that reached its time limit ran at least that long', async () => {
    const [row] = await createRows({
      'slurm-1.out':
        'slurmstepd: error: *** JOB 1 ON cn01 CANCELLED AT 2026-01-31T10:00:00 DUE TO TIME LIMIT ***\n',
      'job.sh': '#!/bin/bash\n#SBATCH --time=02:00:00\n#SBATCH --ntasks=8\nsrun ./solver\n',
    });
    expect(formatLostCoreHours([row])).toBe('≥ 16');
  });

  test('the dates that a log prints bound its elapsed time, without build dates and simulated dates', async () => {
    const [row] = await createRows({
      'slurm-1.out': [
        'Built at 2026-01-30 08:00:00',
        'Sat Jan 31 10:00:00 CET 2026',
        '[2026-01-31 10:45:00] step 1',
        'Writing the state of 2026-02-15 00:00:00',
      ].join('\n'),
    });
    expect([formatDate(row.time), row.elapsedSeconds, row.isLowerBound]).toEqual([
      '2026-01-31 10:45',
      2700,
      true,
    ]);
  });
});

test('jobs are grouped by their first error, whatever its rank and host', async () => {
  const rows = await createRows({
    'slurm-1.out': formatImportError('h5py'),
    'slurm-2.out': formatImportError('h5py', 17),
    'slurm-3.out': formatImportError('mpi4py'),
    'slurm-4.out': SEGFAULT,
    'slurm-5.out': 'srun: error: gpu-b7: task 9: Segmentation fault\n',
    'slurm-6.out': 'step 1\n',
  });
  const groups = groupByFirstError(rows);
  expect(groups.map((group) => group.map(({ result }) => result.id))).toEqual([
    ['1', '2'],
    ['4', '5'],
    ['3'],
  ]);
  const reply = formatGroupReply(
    groups[0].map(({ result }) => result),
    ruleRegistry,
    false,
  );
  expect(reply).toMatch(/^2 jobs failed with the same first error: `1, 2`\..*h5py/s);
  expect(reply).not.toContain('jdoe');
});

test('failures sort first, empty cells last in both directions, and the filter finds every file name', async () => {
  const rows = await createRows({
    'a.out': 'step 1\n',
    'b.out': 'step 1\n',
    'b.err': SEGFAULT,
    'c.out': SEGFAULT.replace('cn01', 'cn02'),
  });
  expect(listNames(sortRows(rows, 'outcome', false))).toEqual(['b.out', 'c.out', 'a.out']);
  expect(listNames(sortRows(rows, 'hosts', false))).toEqual(['b.out', 'c.out', 'a.out']);
  expect(listNames(sortRows(rows, 'hosts', true))).toEqual(['c.out', 'b.out', 'a.out']);
  expect(listNames(filterRows(rows, { query: 'B.ERR' }))).toEqual(['b.out']);
});

test('the CSV has the outcome, a rank range that is no date, and line numbers of the whole file', async () => {
  const rows = await createRows({
    'all.out': `Job 4711 running on cn01\nstep 1\nJob 4712 running on cn01\n${SEGFAULT}`,
  });
  const [header, ...lines] = toCsv(
    rows.map(({ result }) => result),
    ruleRegistry,
  )
    .trim()
    .split('\r\n')
    .map((line) => line.slice(1, -1).split('","'));
  const records = lines.map((cells) =>
    Object.fromEntries(header.map((column, index) => [column, cells[index]])),
  );
  expect(records).toMatchObject([
    { job_id: '4711', outcome: 'undetermined', ranks: '' },
    { job_id: '4712', outcome: 'failed', ranks: '[4-5]', evidence_file: 'all.out', evidence_line: '4' },
  ]);
});

test.each([
  [[{ name: 'a/b/x.out' }, { name: 'a/b/c/y.out' }], 'a/b: 2 jobs'],
  [
    [
      { name: 'x', id: '12' },
      { name: 'y', id: '9' },
    ],
    '2 jobs, ids 9 to 12',
  ],
  [
    [
      { name: 'x', id: '9_0' },
      { name: 'y', id: '9_1' },
    ],
    'Array 9: 2 jobs',
  ],
  [[{ name: 'x.out' }, { name: 'y.out' }], 'x.out and 1 more job'],
])('the title of table %#', (jobs, expected) => {
  expect(formatTableTitle(jobs)).toBe(expected);
});

test('the chart’s bins are contiguous and count every job', () => {
  const day = 86_400_000;
  const { bins, binMs } = binOutcomes([
    { time: 100 * day, outcome: 'failed' },
    { time: 100.5 * day, outcome: 'succeeded' },
    { time: 120 * day, outcome: 'incomplete' },
  ]);
  expect([bins.length, binMs]).toEqual([21, day]);
  expect(bins[0].counts).toEqual({ failed: 1, incomplete: 0, undetermined: 0, succeeded: 1 });
  expect(bins[20].counts.incomplete).toBe(1);
  expect(binOutcomes([{ time: 5, outcome: 'failed' }]).bins).toEqual([]);
});

test('splitting undoes a merge, and then separates a pair', async () => {
  const jobs = await groupFiles({ 'a.out': 'x', 'a.err': 'x', 'b.out': 'x', 'b.err': 'x' });
  const merged = mergeJobs(jobs);
  expect(listNames(merged.sources)).toEqual(['a.err', 'a.out', 'b.err', 'b.out']);
  expect(splitJob(merged, merged.sources)).toEqual(jobs);
  expect(listNames(splitJob(jobs[0], jobs[0].sources))).toEqual(['a.err', 'a.out']);
});
