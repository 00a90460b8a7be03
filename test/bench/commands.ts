/** Times the installed command and its peers, each as a whole process. */
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findProgram } from '../e2e/support/programs.ts';
import { assertExpectedReport } from './inputs.ts';

const COMMAND_PATH = join(import.meta.dirname, '../../bin/firstfault.js');
const PATTERN = 'error|fail|abort|kill|fatal|signal|exceed|terminat';
const MEMORY_POLL_MS = 10;

function findPeer(variableName, name) {
  const path = findProgram(variableName, [name]);
  if (!path) console.error(`Skipped: ${name} is not installed (PATH or ${variableName}).`);
  return path;
}

export const RIPGREP = findPeer('FIRSTFAULT_RIPGREP', 'rg');
export const LNAV = findPeer('FIRSTFAULT_LNAV', 'lnav');
export const ZSTD = findPeer('FIRSTFAULT_ZSTD', 'zstd');

/** Output is piped, since grep stops at its first match when it writes to /dev/null. Status 1 is a result. */
function runProcess(program, args, env = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
  });
  const ms = performance.now() - start;
  assert.ok(status === 0 || status === 1, `${program} exited with status ${status}: ${stderr}`);
  return { ms, stdout };
}

export const warmPageCache = (path) => runProcess('sh', ['-c', 'cat "$1" > /dev/null', 'sh', path]);

export const timeGrep = (path) => runProcess('grep', ['-rciE', PATTERN, path], { LC_ALL: 'C' }).ms;

export const timeRipgrep = (path) => runProcess(RIPGREP, ['--no-config', '-uuu', '-ci', PATTERN, path]).ms;

export const timeLnav = (path, homeDirectory) =>
  runProcess(LNAV, ['-n', '-q', path], { HOME: homeDirectory, XDG_CONFIG_HOME: homeDirectory }).ms;

export const timePipedGrep = (decompressor, path) =>
  runProcess('sh', ['-c', '"$1" -dc "$2" | LC_ALL=C grep -ciE "$3"', 'sh', decompressor, path, PATTERN]).ms;

export function timeCommand(...args) {
  const { ms, stdout } = runProcess(process.execPath, [COMMAND_PATH, ...args]);
  // An uncaught exception also exits with status 1.
  assert.ok(stdout.length > 0, `firstfault ${args.join(' ')} printed nothing.`);
  return ms;
}

/** Returns the command's report for each job. */
export const readCommandReports = (path) =>
  runProcess(process.execPath, [COMMAND_PATH, '--format', 'json', '--no-redact', path])
    .stdout.toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const assertCommandReport = (path, expected) =>
  assertExpectedReport(readCommandReports(path)[0], expected);

/** Returns the command's peak resident set size and its duration. */
export async function measureCommandMemory(path) {
  const start = performance.now();
  const child = spawn(process.execPath, [COMMAND_PATH, path], { stdio: ['ignore', 'pipe', 'inherit'] });
  const output = text(child.stdout);
  let megabytes = 0;
  const timer = setInterval(() => {
    const kilobytes = /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1];
    megabytes = Math.max(megabytes, Number(kilobytes ?? 0) / 1000);
  }, MEMORY_POLL_MS);
  const [status] = await once(child, 'exit');
  clearInterval(timer);
  assert.ok(
    (status === 0 || status === 1) && (await output),
    `firstfault ${path} exited with status ${status}.`,
  );
  return { megabytes, ms: performance.now() - start };
}
