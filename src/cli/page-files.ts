/** Reads the built page from `dist/`. The bundled command has the result embedded in place of this module. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const PAGE_DIRECTORY = join(import.meta.dirname, '../../dist');

/** Returns each file's content, compressed with gzip and in base64, by name. */
export const loadPageFiles = (): Record<string, string> =>
  Object.fromEntries(
    readdirSync(PAGE_DIRECTORY).map((name) => [
      name,
      gzipSync(readFileSync(join(PAGE_DIRECTORY, name))).toString('base64'),
    ]),
  );
