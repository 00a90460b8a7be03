import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import type { Plugin } from 'vite';

/** The declaration in which Vite embeds an inline worker's code. */
const WORKER_CODE = /^const jsContent = (".*");$/m;
const BASE64_MODULE = join(import.meta.dirname, '../src/input/base64.ts');

/** Embeds the worker's code deflated, which keeps the page under its size limit. */
export function compressWorkerPlugin(): Plugin {
  return {
    name: 'firstfault:compress-worker',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: /\?worker&inline$/ },
      handler(moduleCode, id) {
        const [declaration, literal] = WORKER_CODE.exec(moduleCode) ?? [];
        if (!declaration || !literal) throw new Error(`The module ${id} does not declare jsContent.`);
        const base64 = deflateRawSync(JSON.parse(literal) as string, { level: 9 }).toString('base64');
        const code = [
          `import { inflateRaw } from 'pako';`,
          `import { decodeBase64 } from ${JSON.stringify(BASE64_MODULE)};`,
          // Vite puts `jsContent` into a Blob, which takes the bytes without decoding them.
          `const jsContent = inflateRaw(decodeBase64('${base64}'));`,
        ].join('\n');
        return { code: moduleCode.replace(declaration, () => code), map: null };
      },
    },
  };
}
