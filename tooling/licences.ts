import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** The directories of the packages whose code is in the page or its worker. */
const packageDirectories = new Set([
  // Its binary is bundled as src/input/codecs/zstd-wasm.ts, so no module id names the package.
  join(import.meta.dirname, '../node_modules/zstddec'),
]);

export function trackPackagesPlugin(): Plugin {
  return {
    name: 'firstfault:track-packages',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) {
        const directory = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0];
        if (directory) packageDirectories.add(directory);
      }
    },
  };
}

/** The page is distributed as a single file, so it includes its libraries' licences in an HTML comment. */
export function buildLicenceComment(): string {
  const notices = [join(import.meta.dirname, '..'), ...[...packageDirectories].sort()].map((directory) => {
    const { name, license } = JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')) as Record<
      string,
      string
    >;
    const file = readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n${file ? readFileSync(join(directory, file), 'utf8').trim() : ''}`;
  });
  return `<!--\n${notices.join('\n\n').replace(/-{2,}|[<>]/g, ' ')}\n-->\n`;
}
