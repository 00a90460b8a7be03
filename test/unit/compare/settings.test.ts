import { expect, test } from 'vitest';
import { listSettingDifferences } from '../../../src/report/comparison.ts';
import { redactData } from '../../../src/share/redact/redact.ts';
import { formatOutOfMemory, generateSteps } from '../../e2e/support/batch-logs.ts';
import { compareLogs, SEGFAULT } from './compare-logs.ts';

const listRows = (comparison) =>
  listSettingDifferences(comparison).map(({ name, failed, good }) => [name, failed, good]);

async function diffPrologues(failed: string, good: string, failure = SEGFAULT) {
  return (await compareLogs(`${failed}\n${generateSteps(5)}${failure}`, `${good}\n${generateSteps(9)}`))
    .comparison;
}

test.each([
  ['  micro_batch_size ........ @', 'micro_batch_size'],
  ["Namespace(model='small', layers=@, seed=1)", 'layers'],
  ["2026-03-02 10:00:00,123 - INFO - {'model': 'small', 'layers': @}", 'layers'],
  ['&DOMAINS\n TIME_STEP = @,\n MAX_DOM = 1,\n /', 'TIME_STEP'],
  ['abort_on_nan = true, tolerance = @', 'tolerance'],
  ['Number of threads: @', 'Number of threads'],
  ['endTime = @', 'endTime'],
  ['OMP_NUM_THREADS=@', '$OMP_NUM_THREADS'],
  ['+ export UCX_RC_TIMEOUT=@', '$UCX_RC_TIMEOUT'],
  ['Currently Loaded Modules:\n  1) zlib/1.3   2) gcc/@', 'Module gcc'],
  ['#SBATCH --nodes=@', 'Request --nodes'],
  ['#PBS -l ncpus=@', 'Request -l ncpus'],
])('a value differs in %j', async (text, name) => {
  expect(listRows(await diffPrologues(text.replace('@', '12'), text.replace('@', '8')))).toEqual([
    [name, '12', '8'],
  ]);
});

test('launch lines, their options, exit statuses and numbers in other lines differ', async () => {
  const comparison = (
    await compareLogs(
      `+ mpirun -n 8 --bind-to none ./solver -v\nMesh has 4000 cells\n${generateSteps(5)}exit status 139\n`,
      `+ mpirun -n 4 ./solver -v\nMesh has 2000 cells\n${generateSteps(9)}exit status 0\n`,
    )
  ).comparison;
  expect(listRows(comparison)).toEqual([
    ['-n', '8', '4'],
    ['--bind-to', 'none', undefined],
    ['Launch line', 'mpirun -n 8 --bind-to none ./solver -v', 'mpirun -n 4 ./solver -v'],
    ['Line', 'Mesh has 4000 cells', 'Mesh has 2000 cells'],
    ['Exit status', '139 (SIGSEGV)', '0 (success)'],
  ]);
});

test('identifiers, timings and notation are no differences', async () => {
  const formatPrologue = (n, dt) =>
    `SLURM_JOB_ID=471${n}\nMASTER_PORT=2950${n}\nDate: 2026-03-0${n}\nMesh read in ${n}.25 s\noutput = run-2026-03-0${n}\ndt = ${dt}`;
  expect(listRows(await diffPrologues(formatPrologue(1, '1.0D-3'), formatPrologue(2, '0.001')))).toEqual([]);
});

test('a setting that bears on the cause comes first, and a name last', async () => {
  const formatPrologue = (n) => `run_name = trial${n}\nbeta = 0.${n}\nbatch_size = ${n}`;
  const comparison = await diffPrologues(formatPrologue(8), formatPrologue(4), formatOutOfMemory(1, 'cn1'));
  expect(listRows(comparison).map(([name]) => name)).toEqual(['batch_size', 'beta', 'run_name']);
});

test('redaction masks the values of settings', async () => {
  const formatPrologue = (user, secret) =>
    `export API_TOKEN=${secret}\n  db_password ..... ${secret}x\nUSER=${user}\ndata = /home/${user}/mesh\n+ srun -n 2 ./solver --password ${secret}y`;
  const comparison = await diffPrologues(
    formatPrologue('jdoe', 'hunter2a'),
    formatPrologue('asmith', 'letmein7b'),
  );
  expect(comparison.settings.length).toBeGreaterThanOrEqual(5);
  expect(JSON.stringify(redactData(comparison).data)).not.toMatch(/jdoe|asmith|hunter2|letmein7/);
});

test('further values of the run that got further are no difference', async () => {
  expect(listRows(await diffPrologues('cutoff = 30', 'cutoff = 30.0\ncutoff = 40'))).toEqual([]);
});

test('of a long search path, the entries that differ are shown', async () => {
  const formatPath = (version) =>
    `LD_LIBRARY_PATH=${'/opt/common/lib:'.repeat(60)}/opt/mpi-${version}/lib:/usr/lib`;
  expect(listRows(await diffPrologues(formatPath(5), formatPath(4)))).toEqual([
    ['$LD_LIBRARY_PATH', '…:/opt/mpi-5/lib:…', '…:/opt/mpi-4/lib:…'],
  ]);
});
