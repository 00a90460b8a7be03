import { describe, expect, test } from 'vitest';
import { selectSteps } from '../../src/report/advice.ts';
import { createMessageScope } from '../../src/report/scope.ts';
import { diagnoseText, ruleRegistry } from '../tools/local-engine.ts';

const joinSteps = (steps) => steps.map(({ text, command = '' }) => `${text} ${command}`).join('\n');
const getAdvice = async (log) => joinSteps((await diagnoseText(log)).verdict.advice);

const formatTraceback = (path, exception) =>
  `Traceback (most recent call last):\n  File "${path}", line 9, in <module>\n    main()\n${exception}\n`;

const ORIGINS = ruleRegistry.entries.filter(({ rule }) => rule.role === 'origin' && rule.cause);

function selectStepsForFacts(known, facts) {
  const { rule } = known;
  return selectSteps(known, ruleRegistry.causes[rule.cause], createMessageScope(rule, {}, facts));
}

describe('every origin rule', () => {
  test.each([
    [{ scheduler: 'sge' }, 'scheduler', /\b(?:sbatch|srun|sacct|bsub) /],
    [{ scheduler: 'slurm' }, 'scheduler', /\b(?:qsub|qstat|bsub) /],
    [{ mpi: 'cray-mpich' }, 'mpi', /I_MPI_\w+=|--mca /],
    [{ mpi: 'open-mpi' }, 'mpi', /(?:I_MPI|MV2)_\w+=/],
  ])('under %o has no command of another %s', (facts, fact, foreignCommand) => {
    const offenders = ORIGINS.filter(({ rule, pack }) => !{ ...pack.implies, ...rule.implies }[fact]).filter(
      (known) => selectStepsForFacts(known, facts).some(({ command = '' }) => foreignCommand.test(command)),
    );
    expect(offenders.map(({ rule }) => rule.id)).toEqual([]);
  });

  test.each([
    {},
    { scheduler: 'pbs', mpi: 'cray-mpich' },
    { scheduler: 'slurm', framework: 'pytorch', language: 'python' },
  ])('has a step that the user can take under %o', (facts) => {
    const offenders = ORIGINS.filter((known) => selectStepsForFacts(known, facts)[0]?.who !== 'user');
    expect(offenders.map(({ rule }) => rule.id)).toEqual([]);
  });

  test('raises the locked-memory limit in one step only', () => {
    for (const known of ORIGINS.filter(({ rule }) => rule.cause === 'limit.memlock')) {
      const steps = selectStepsForFacts(known, { scheduler: 'slurm' });
      expect(steps.filter(({ command }) => command?.includes('ulimit -l')).length).toBeLessThanOrEqual(1);
    }
  });
});

test('mpi4py is advised only to its users', async () => {
  const exception = 'ValueError: shapes differ';
  expect(await getAdvice(formatTraceback('/env/torch/nn/module.py', exception))).not.toContain('mpi4py');
  expect(await getAdvice(formatTraceback('/env/mpi4py/run.py', exception))).toContain('python -m mpi4py');
});

test('the advice for a crash follows the language of its backtrace', async () => {
  const formatCrash = (frame) =>
    `[cn1:77] *** Process received signal ***\n[cn1:77] Signal: Segmentation fault (11)\n[cn1:77] [ 0] ${frame}\n`;
  const python = await getAdvice(formatCrash('/lib/libpython3.12.so(_PyEval_EvalFrame+0x1)[0x7f01]'));
  expect(python).toContain('PYTHONFAULTHANDLER');
  expect(python).not.toMatch(/ulimit -s|fcheck/);
  const fortran = await getAdvice(formatCrash('./model(__grid_MOD_sweep+0x1)[0x4011]'));
  expect(fortran).toMatch(/^.*ulimit -s unlimited/);
  expect(fortran).not.toContain('fsanitize');
});

test.each([
  ['/env/torch/cuda/__init__.py', '--nproc_per_node'],
  ['/env/jax/_src/xla_bridge.py', 'local_device_ids'],
])('a wrong device number in %s is corrected with %s', async (path, setting) => {
  const { verdict } = await diagnoseText(
    formatTraceback(path, 'RuntimeError: CUDA error: invalid device ordinal'),
  );
  expect(verdict.advice[0].text).toContain(setting);
});

test('a VNI is advised only on Slingshot', async () => {
  const formatLog = (host) =>
    `Open MPI failed an OFI Libfabric library call (fi_domain).  This is highly\nunusual; your job may behave unpredictably (and/or abort) after this.\n\n  Local host: ${host}\n`;
  expect(await getAdvice(formatLog('nid004211'))).toContain('single_node_vni');
  expect(await getAdvice(formatLog('cn17'))).not.toContain('single_node_vni');
});

test('the time to request is twice the limit', async () => {
  const { verdict } = await diagnoseText('=>> PBS: job killed: walltime 5412 exceeded limit 5400\n');
  expect(verdict.advice[0].command).toBe('qsub -l walltime=03:00:00 job.sh');
});

test("an assertion in Intel MPI's shared-memory code enlarges its heap", async () => {
  expect(
    await getAdvice('Assertion failed in file ../../src/mpid/ch4/src/intel/ch4_shm_coll.c at line 1477\n'),
  ).toContain('I_MPI_SHM_HEAP_VSIZE');
});

test('a binary of another architecture is rebuilt, not searched for', async () => {
  const { verdict, facts } = await diagnoseText(
    'Open MPI tried to fork a new process via the "execve" system call but\nfailed.\n\n' +
      '  Local host:        cn4\n  Application name:  ./solver\n  Error:             Exec format error\n',
  );
  expect(verdict.title).toContain('Exec format error');
  expect(verdict.advice.map(({ text }) => text)).toEqual([expect.stringContaining('Rebuild it')]);
  expect(facts.program).toBeUndefined();
});
