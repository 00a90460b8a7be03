import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DIST } from './support/dist.ts';
import { expect, test } from './support/served.ts';

test.describe('the installed command', { tag: '@served' }, () => {
  const servers: ChildProcess[] = [];
  let installPrefix: string;

  const getCommandPath = () => join(installPrefix, 'bin/firstfault');
  const runCommand = (...args: string[]) => spawnSync(getCommandPath(), args, { encoding: 'utf8' });
  const readBuiltPage = () => readFileSync(join(DIST, 'index.html'), 'utf8');

  async function startServer(): Promise<URL> {
    const server = spawn(getCommandPath(), ['--port', '0']);
    servers.push(server);
    const [stdoutChunk] = await once(server.stdout, 'data');
    return new URL(/http\S+/.exec(String(stdoutChunk))?.[0] ?? '');
  }

  test.beforeAll(() => {
    installPrefix = realpathSync(mkdtempSync(join(tmpdir(), 'firstfault-')));
    // Packed from a copy with no scripts, since `prepare` would rebuild the page under the other tests.
    const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
    writeFileSync(join(installPrefix, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    for (const directory of manifest.files)
      cpSync(directory === 'dist' ? DIST : directory, join(installPrefix, directory), { recursive: true });
    const runNpm = (...args: string[]) =>
      execFileSync('npm', ['--silent', ...args], { cwd: installPrefix, encoding: 'utf8' });
    runNpm(
      'install',
      '--global',
      '--offline',
      '--prefix',
      installPrefix,
      join(installPrefix, runNpm('pack').trim()),
    );
    rmSync(join(installPrefix, 'dist'), { recursive: true });
  });

  test.afterAll(() => {
    for (const server of servers) server.kill();
    rmSync(installPrefix, { recursive: true });
  });

  test('prints the path of the single HTML file', () => {
    const path = runCommand('--path').stdout.trim();
    expect(path).toContain(installPrefix);
    expect(readFileSync(path, 'utf8') === readBuiltPage()).toBe(true);
  });

  test('serves the app on loopback, and nothing else', async () => {
    const url = await startServer();
    expect(url.hostname).toBe('127.0.0.1');
    expect((await (await fetch(url)).text()) === readBuiltPage()).toBe(true);
    expect((await fetch(`${url}..%2fpackage.json`)).status).toBe(404);
    expect((await fetch(`${url}%`)).status).toBe(404);
    expect((await fetch(url, { method: 'POST', body: 'a log' })).status).toBe(405);
  });

  test('fails if the requested port is in use, without falling back to another', async () => {
    const { port } = await startServer();
    expect(runCommand('--port', port)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`Port ${port} is taken`),
    });
  });

  test('embeds a site file, with no other package installed', () => {
    const outputPath = join(installPrefix, 'site.html');
    expect(runCommand('--site', 'test/fixtures/firstfault-site.json', '--out', outputPath).status).toBe(0);
    expect(readFileSync(outputPath, 'utf8').length).toBeGreaterThan(readBuiltPage().length);
  });

  test('prints usage, and rejects invalid arguments', () => {
    expect(runCommand('--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--port') });
    for (const args of [['--port', 'http'], ['--port', '70000'], ['--prot'], ['--format', 'json']]) {
      expect(runCommand(...args)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('Usage: firstfault'),
      });
    }
  });
});
