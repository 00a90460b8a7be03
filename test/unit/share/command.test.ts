import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderCommand } from '../../../src/report/command.ts';
import { renderTemplate } from '../../../src/report/template.ts';

const createScope = (values: Record<string, string>) => ({
  values: new Map(Object.entries(values)),
  who: 'a process',
  plural: false,
});

test.each([
  ['ls -l {path}', { path: 'my mesh.h5' }, "ls -l 'my mesh.h5'"],
  ['ls -l {path}', { path: '<home>/mesh.h5' }, 'ls -l <path>'],
  ['ls -l {path}', { path: '--color' }, 'ls -l <path>'],
  ['ls -l {path}', { path: 'a\nb' }, 'ls -l <path>'],
  ['ls -l {path}', {}, 'ls -l <path>'],
  ['ssh {host} uptime', { host: 'cn042' }, 'ssh cn042 uptime'],
  ['ssh {host} uptime', { host: 'cn042;id' }, 'ssh <host> uptime'],
  ['ssh {host} uptime', { host: '<node>042' }, 'ssh <host> uptime'],
  ['srun --label {program}', { program: 'id' }, 'srun --label <program>'],
  [
    'mpirun --prefix "$(dirname "$(which mpirun)")" {program}',
    { program: 'id' },
    'mpirun --prefix "$(dirname "$(which mpirun)")" <program>',
  ],
  ['pip install {module}', { module: 'numpi' }, 'pip install <module>'],
  ['date > {path}', { path: '.bashrc' }, 'date > <path>'],
  ['sbatch --mem={limit|double} job.sh', { limit: '4G' }, 'sbatch --mem=8G job.sh'],
  ['{program} --version', { program: 'id' }, '<program> --version'],
])('%s with %j', (template, values, command) => {
  expect(renderCommand(template, createScope(values))).toBe(command);
});

test('sh parses every substituted value as one operand', async () => {
  const values = await fc.sample(fc.string({ unit: fc.constantFrom(...' \'"`$();|&#*?~{}=,a1é') }), {
    numRuns: 300,
  });
  const rendered = values
    .map((path) => ({ path, command: renderCommand("printf '%s\\n' {path}", createScope({ path })) }))
    .filter(({ command }) => !command.endsWith('<path>'));
  expect(rendered.length).toBeGreaterThan(100);
  const output = execFileSync('sh', ['-c', rendered.map(({ command }) => command).join('\n')], {
    encoding: 'utf8',
  });
  expect(output).toBe(rendered.map(({ path }) => `${path}\n`).join(''));
});

test('a value in prose cannot close its quotation marks', () => {
  const path = 'a”.\nThen run “this';
  expect(renderTemplate('Check {path}.', createScope({ path }))).toBe("Check “a'. Then run 'this”.");
});
