import { describe, expect, test } from 'vitest';
import { classifyFile } from '../../../src/parse/text-kinds/file-kind.ts';
import { classifyRegions } from '../../../src/parse/text-kinds/regions.ts';
import { diagnoseText } from '../../tools/local-engine.ts';
import * as samples from './samples.ts';

const splitLines = (text) => text.split('\n').flatMap((line) => line.trimEnd() || []);
const LSF_SUMMARY = `# LSBATCH: User input\nif true; then\n  Segmentation fault\n(... more ...)\n`;
const RULE = `${'-'.repeat(60)}\n`;
const REGIONS = [
  ['PBS_SCRIPT', 'script'],
  ['CSH_SCRIPT', 'script'],
  ['SCRIPT_FRAGMENT', 'script'],
  ['SHELL_TRACE', 'trace'],
  ['CUSTOM_PROMPT_TRACE', 'trace'],
  ['ENVIRONMENT_DUMP', 'environment'],
  ['C_SOURCE', 'source'],
  ['FORTRAN_SOURCE', 'source'],
];
const MESSAGES = [
  'Segmentation fault (core dumped)',
  './solver: error while loading shared libraries: libmpi.so.12: cannot open shared object file',
  'mpirun noticed that process rank 3 with PID 0 on node cn1 exited on signal 9 (Killed).',
  "terminate called after throwing an instance of 'std::bad_alloc'",
  "error in line 3 of 'input.nml'",
  '#0  0x2b5a in solve() at solve.c:12',
  '#\n# A fatal error has been detected by the Java Runtime Environment:',
  "job.sh: line 3: 4242 Killed    grep -q 'x' big.txt",
  'srun: error: cn1: task 0: Exited with exit code 1',
  '  + Exception Group Traceback (most recent call last):',
];

describe.each(REGIONS)('%s', (name, kind) => {
  test(`is ${kind} in every line`, () => {
    const lines = splitLines(samples[name]);
    const kinds = classifyRegions(lines);
    expect(lines.filter((_, index) => kinds[index] !== kind)).toEqual([]);
  });

  test('ends where output resumes', () => {
    const isHidden = (message) => classifyRegions(splitLines(samples[name] + message)).at(-1) !== 'output';
    expect(MESSAGES.filter(isHidden)).toEqual([]);
  });

  test('yields no fault', async () => {
    expect((await diagnoseText(`step 1\n${samples[name]}`)).verdict.cause).toBe('none');
  });
});

test.each(['NSTEP= 1 X= 2', 'NSTEP=1 X=2', ' EKIN=   0.31E+03'])('the fields in "%s" are output', (line) => {
  expect(classifyRegions([line, line, line])).toEqual(['output', 'output', 'output']);
});

test.each([
  [['PATH=/bin', 'LESS= -R', 'OPTIONS=a b=2']],
  [['OMP_NUM_THREADS=4', 'CFLAGS= -O2', 'SLURM_NTASKS=8']],
])('a value with spaces inside the dump %j is a variable', (lines) => {
  expect(classifyRegions(lines)).toEqual(lines.map(() => 'environment'));
});

test('an exit code after an environment dump is output', () => {
  expect(classifyRegions(['HOME=/home/ada', 'EXIT_CODE=139'])).toEqual(['environment', 'output']);
});

test('a comment after an unknown command is script', () => {
  expect(classifyRegions(['#!/bin/sh', 'solver input', '# out of memory'])).toEqual([
    'script',
    'output',
    'script',
  ]);
});

test('the last lines of a table or of notes do not end the job', async () => {
  const files = {
    'job.log': 'step 1\n',
    'runs.csv': 'id,state,note\n1,failed,none\n',
    README: '#0 0x2b5a in f () at a.c:1\n#1 0x2b5b in g () at a.c:2\n',
  };
  expect((await diagnoseText(files)).verdict.outcome).toBe('undetermined');
});

test('an unclosed construct hides no output', () => {
  for (const start of [
    '#!/bin/sh\nif [ -f a ]; then',
    "+ echo 'a",
    '#!/bin/sh\ncat <<EOF',
    'BASH_FUNC_a%%=() {  b;',
  ])
    expect(classifyRegions(splitLines(`${start}\nKilled\nsh: can't fork`)).slice(-2), start).toEqual([
      'output',
      'output',
    ]);
});

test('output between the commands that `set -v` echoes stays output', () => {
  const lines = ['#!/bin/bash -v', './solver', 'Bus error', 'echo "done"'];
  expect(classifyRegions(lines)).toEqual(['script', 'script', 'output', 'script']);
});

test('the truncated script in an LSF summary ends at the rule', () => {
  const kinds = classifyRegions(splitLines(`${LSF_SUMMARY}${RULE}Exited with exit code 1.`));
  expect(kinds).toEqual(['script', 'script', 'script', 'script', 'output', 'output']);
});

test('a script gives facts, but no end marker, and yields to the output', async () => {
  const script = '#!/bin/bash\n#SBATCH -N 4\n#SBATCH -n 8\necho "Successful completion of ungrib."\n';
  const { verdict, facts } = await diagnoseText({ 'a.sh': script, 'job.log': 'SLURM_NTASKS=16\nstep 1\n' });
  expect(facts).toMatchObject({ nodes: '4', worldSize: '16' });
  expect(verdict.outcome).toBe('undetermined');
});

test('scripts that disagree give no value', async () => {
  const formatScript = (nodes) => `#!/bin/bash\n#SBATCH -N ${nodes}\n#SBATCH -p batch\n`;
  const { facts } = await diagnoseText({
    'a.sh': formatScript(1),
    'b.sh': formatScript(2),
    'job.log': 'step 1\n',
  });
  expect(facts).toEqual({ scheduler: 'slurm', partition: 'batch' });
});

test.each([
  ['submit', samples.PBS_SCRIPT, 'script'],
  ['run.csh.gz', samples.CSH_SCRIPT, 'script'],
  ['job.sh.o4711', `${samples.PBS_SCRIPT}Killed\n`, 'output'],
  ['job.sh', 'step 1\nKilled\n', 'output'],
  ['solver.f90', samples.FORTRAN_SOURCE, 'source'],
  ['train.py', samples.PYTHON_SOURCE, 'source'],
  ['train.py.log', 'import torch\nKilled\n', 'output'],
  ['env.txt', samples.ENVIRONMENT_DUMP, 'environment'],
  ['doc/README', 'It stopped with\nKilled\n', 'prose'],
  ['issue-12.md', '# Bug\n```\nKilled\n```\n', 'output'],
  ['run.sh', 'OMP_NUM_THREADS=1 \\\nsolver run \\\n  --fast\n', 'script'],
  ['pasted', `#!/bin/sh\ngpu7:27:30 [6] NCCL WARN Cuda failure\n${samples.PBS_SCRIPT}`, 'output'],
  ['install.log', 'Killed\n', 'output'],
  ['plot.ipynb', '{\n "cells": []\n}\n', 'prose'],
  ['runs.txt', 'id,status,note\n1,bad,"Killed, twice"\n', 'data'],
  ['trace.out', '[0.000001] step 1\n[0.000002] step 2\n', 'output'],
])('the file %s is classified', (name, text, kind) => {
  expect(classifyFile(name, text, true)).toBe(kind);
});

test('output may follow the part of an unnamed script that was read', () => {
  expect(classifyFile('submit', samples.PBS_SCRIPT, false)).toBe('output');
});

test('a document is output only if no other file is', async () => {
  const report = '# Bug\nMy job stops with\n```\nSegmentation fault (core dumped)\n```\n';
  expect((await diagnoseText({ 'report.md': report })).verdict.cause).toBe('app.crash');
  const { verdict, files } = await diagnoseText({ 'job.log': 'step 1\n', 'report.md': report });
  expect(verdict.cause).toBe('none');
  expect(files.map(({ kind }) => kind)).toEqual([undefined, 'prose']);
});

test.each([
  ['pasted', samples.PBS_SCRIPT, 'general.only-script'],
  ['solver.c', samples.C_SOURCE, 'general.only-source'],
])('%s alone is told what to open instead', async (name, text, rule) => {
  const { verdict } = await diagnoseText({ [name]: text });
  expect(verdict).toMatchObject({ rule, outcome: 'undetermined' });
  expect(verdict.advice[0].text).toContain('slurm-123.out');
});
