import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

export const LOOPBACK = '127.0.0.1';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.webmanifest': 'application/manifest+json',
};

export interface ServerOptions {
  /** 0, the default, selects a free port. */
  port?: number;
  /** The URL path of the directory. */
  base?: string;
}

export interface StaticServer {
  url: string;
  close(): void;
}

export function serveDirectory(directory: string, options?: ServerOptions): Promise<StaticServer> {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  return serveFiles(names, (name) => readFile(join(directory, name)), options);
}

/** Serves the files `names` on the loopback interface. No other name is read, which rules out path traversal. */
export async function serveFiles(
  names: string[],
  readContent: (name: string) => Promise<Buffer>,
  { port = 0, base = '/' }: ServerOptions = {},
): Promise<StaticServer> {
  const files = new Map(names.map((name) => [base + name, name])).set(base, 'index.html');
  // The bundle loads all of its static imports at each start, and a diagnosis needs no server.
  const { createServer } = process.getBuiltinModule('node:http');
  const server = createServer((request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { allow: 'GET, HEAD' }).end();
      return;
    }
    const sendNotFound = () =>
      void response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found\n');
    const path = files.get(request.url?.split('?')[0] ?? '');
    if (!path) return sendNotFound();
    readContent(path).then((body) => {
      response.writeHead(200, {
        'content-type': CONTENT_TYPES[extname(path)] ?? 'text/plain; charset=utf-8',
        'content-length': body.length,
        'cache-control': 'no-cache',
        'x-content-type-options': 'nosniff',
      });
      response.end(body);
    }, sendNotFound);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  const address = server.address() as AddressInfo;
  return {
    url: `http://${LOOPBACK}:${address.port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}
