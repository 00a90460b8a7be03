/** Plants a login where the analysis copies text into a field of its own, and searches every export. */
import { expect, test } from 'vitest';
import { redactData } from '../../../src/share/redact/redact.ts';
import { analyzeText } from '../../tools/local-engine.ts';
import { exportAll, FAILURE, findLeaks } from './exports.ts';

const repeatLines = (createLine: (step: number) => string): string =>
  Array.from({ length: 60 }, (_, index) => `${createLine(index + 1)}\n`).join('');

const JOBS: Record<string, Record<string, string>> = {
  'a series label': {
    'job.log': `USER=tnovak\n${repeatLines((step) => `step ${step} tnovak_loss = ${step < 40 ? 1 / step : 'nan'}`)}${FAILURE}`,
  },
  'a series with a path': {
    'job.log': `${repeatLines((step) => `step ${step} /home/tnovak/run memory: ${step * step * 100} MB`)}${FAILURE}`,
  },
  'a checkpoint': {
    'job.log': `${repeatLines((step) => `step ${step}/100 loss ${1 / step}\nSaving checkpoint to /scratch/tnovak/ckpt/step_${step}.pt`)}slurmstepd: error: *** JOB 4711 ON cn017 CANCELLED AT 2026-03-03T10:00:00 DUE TO TIME LIMIT ***\n`,
  },
  'Python frames': {
    'job.log': `Traceback (most recent call last):\n  File "/gpfs/u/tnovak/train.py", line 9, in <module>\n    load(api_key="purplemonkeydish")\n  File "/opt/tnovak/io.py", line 3, in load\nKeyError: 'mesh'\n${FAILURE}`,
  },
  'native frames': {
    'job.log': `[cn017:00812] *** Process received signal ***\n[cn017:00812] Signal: Segmentation fault (11)\n[cn017:00812] [ 0] /opt/apps/tnovak/1.0/lib/libfoo.so(step+0x1a)[0x7f00]\n[cn017:00812] [ 1] /u/tnovak/solver[0x4011]\n[cn017:00812] *** End of error message ***\n${FAILURE}`,
  },
  'a rejected candidate': {
    'job.log': `cp: cannot stat '/data/tnovak/old.h5': No such file or directory\n${repeatLines((step) => `step ${step} ok`)}${FAILURE}`,
  },
  'an advice command': {
    'job.log': `/lus/tnovak/solver: error while loading shared libraries: libfoo.so.1: cannot open shared object file: No such file or directory\n`,
  },
  'a qualified host name': {
    'job.log':
      'mpirun noticed that process rank 3 with PID 812 on node cn017.zelkova.pl exited on signal 11 (Segmentation fault).\n',
  },
  'file names': {
    'tnovak_relax.o4711': `cd /home/tnovak\n${FAILURE}`,
    'home/tnovak/notes.md': '# Notes\n',
    'home/tnovak/empty.err': '',
  },
  'an unused accounting row': {
    'slurm-4711.out': FAILURE,
    'sacct.txt': 'JobID|JobName|User|State|ExitCode\n9000|tnovak-relax|tnovak|FAILED|1:0\n',
  },
  'a job script': {
    'slurm-4711.out': FAILURE,
    'job.sh':
      '#!/bin/bash\n#SBATCH -J tnovak_relax\n#SBATCH --mail-user=tnovak@zelkova.pl\nsrun /home/tnovak/solver --token purplemonkeydish\n',
  },
};

test.each(Object.entries(JOBS))('nothing private leaves in %s', async (_, files) => {
  const analysis = await analyzeText(files);
  const { learntValues, ...diagnosis } = analysis.diagnosis;
  expect(JSON.stringify([diagnosis, analysis.details])).toMatch(/tnovak|zelkova/);
  expect(learntValues).toBeDefined();
  const exported = exportAll(analysis, Object.keys(files)[0]);
  expect(findLeaks(exported, ['tnovak', 'purplemonkeydish', 'zelkova'])).toEqual([]);
});

test.each([
  'Died at analyse_run.pl line 12.',
  'bash: postproc.pl: command not found',
  'Running benzene.pl on 4 ranks',
  'Reading benzene.in',
  'cannot open /opt/apps/pnetcdf/1.12.3/lib/libpnetcdf.so',
  'cannot open /opt/spack/openmpi-4.1.5-k3xq7ab/lib/libmpi.so.40',
  'Waiting for processes of rank 3 on cn017',
])('keeps %s', (text) => {
  expect(redactData({ text }).data.text).toBe(text);
});
