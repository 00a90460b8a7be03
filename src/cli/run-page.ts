/** The command without a PATH: serves the page, writes it or prints its path. */
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../input/source.ts';
import { loadSite } from './load-site.ts';
import { UsageError, type Options } from './options.ts';
import { isSameFile, printErrors, writeOutputFile } from './output.ts';
import { loadPageFiles } from './page-files.ts';
import { buildPageHtml, PAGE_FILE, readPageFile } from './page.ts';
import { serveFiles, type StaticServer } from './static-server.ts';

function findPagePath(): string {
  // The same relative path holds from `src/cli/` and from the bundle in `build/bin/`.
  const path = join(realpathSync(import.meta.filename), '../../../dist', PAGE_FILE);
  if (existsSync(path)) return path;
  throw new Error('This copy has no HTML file beside it. Write one with: firstfault --out firstfault.html');
}

async function startServer(html: string, port: number): Promise<StaticServer> {
  const readContent = (name: string): Promise<Buffer> =>
    Promise.resolve(name === PAGE_FILE ? Buffer.from(html) : readPageFile(name));
  try {
    return await serveFiles(Object.keys(loadPageFiles()), readContent, { port });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw cause;
    throw new Error(
      `Port ${port} is taken. If you started firstfault earlier, it is still at the address that it printed.\n` +
        'Otherwise choose a port with --port, and keep to it: each port has its own saved sessions.',
      { cause },
    );
  }
}

function openInBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  const reportFailure = () => console.error('No browser could be started. Open the address above in one.');
  process
    .getBuiltinModule('node:child_process')
    .spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', reportFailure)
    .on('exit', (code) => code && reportFailure())
    .unref();
}

export async function runPageCommand(options: Options): Promise<void> {
  const { sitePath, outputPath } = options;
  if (options.shouldPrintPath) return console.log(findPagePath());
  if (sitePath && outputPath && isSameFile(sitePath, outputPath))
    throw new UsageError('--out would overwrite the site file.');
  const { site, warning } = sitePath ? await loadSite(sitePath) : {};
  if (warning && outputPath) throw new InputError(`${warning}\nNothing was written.`);
  if (warning) await printErrors([warning]);
  const html = buildPageHtml(site);
  if (outputPath) {
    writeOutputFile(outputPath, html);
    return console.log(`Wrote ${outputPath}${sitePath ? `, with the rules of ${sitePath}` : ''}.`);
  }
  const { url } = await startServer(html, options.port);
  console.log(`Firstfault is at ${url}\nPress Ctrl+C to stop.`);
  if (options.shouldOpen) openInBrowser(url);
}
