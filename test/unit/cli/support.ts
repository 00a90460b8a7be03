/** Runs the built command (`npm run build`) in a temporary directory. */
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const COMMAND_PATH = resolve('bin/firstfault.js');

export const CRASH_LOG = [
  'Reading /home/mbrandt/case7/input.dat',
  'step 1 done',
  'srun: error: cn042: task 17: Segmentation fault (core dumped)',
  '',
].join('\n');
export const HEALTHY_LOG = 'Reading input.dat\nstep 1 done\nstep 2 done\nTotal wall time: 0:00:04\n';

export function createDirectory(files: Record<string, string | Uint8Array> = {}): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'firstfault-')));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content, { mode: 0o755 });
  }
  return directory;
}

/** PATH holds only `directory/bin`, so that no test can reach a real Slurm. */
const createOptions = (directory: string, env = {}) => ({
  cwd: directory,
  env: { PATH: join(directory, 'bin'), ...env },
});

export const runCommand = (
  directory: string,
  args: string[],
  { env = {}, input = '', commandPath = COMMAND_PATH } = {},
) =>
  spawnSync(process.execPath, [commandPath, ...args], {
    ...createOptions(directory, env),
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });

export function startCommand(
  directory: string,
  args: string[],
  { env = {}, commandPath = COMMAND_PATH } = {},
) {
  const child = spawn(process.execPath, [commandPath, ...args], createOptions(directory, env));
  onTestFinished(() => void child.kill());
  return child;
}

export const runJson = (directory: string, args: string[], options = {}) =>
  runCommand(directory, ['--format', 'json', ...args], options)
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
