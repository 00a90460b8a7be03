import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { constants, zstdCompressSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { BUILT_IN_PACKS } from '../src/rules/built-in.ts';

const ZSTD_OPTIONS = { params: { [constants.ZSTD_c_compressionLevel]: 9 } };

/** A failed job with progress output and many known messages, so that its diagnosis runs most of the code. */
function createWarmUpLog(): string {
  const steps = Array.from(
    { length: 2000 },
    (_, index) => `${index % 4}: step ${index >> 2} residual ${1 / (index + 1)}`,
  );
  return [...steps, ...BUILT_IN_PACKS.flatMap(({ rules }) => rules[0]?.examples ?? [])].join('\n');
}

function createCodeCache(program: string): Buffer {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'firstfault-'));
  const [programPath, cachePath] = [join(directory.path, 'program.js'), join(directory.path, 'cache')];
  const logPath = join(directory.path, 'job.log');
  writeFileSync(programPath, program);
  writeFileSync(logPath, createWarmUpLog());
  const args = [join(import.meta.dirname, 'create-code-cache.js'), programPath, cachePath, logPath];
  const { stderr } = spawnSync(process.execPath, args, { env: {}, encoding: 'utf8' });
  if (stderr) throw new Error(`The bundled command failed on its warm-up log: ${stderr}`);
  return readFileSync(cachePath);
}

/** Wraps the CommonJS bundle in `launcher.js`, which starts it from a code cache. */
export function launcherPlugin(): Plugin {
  return {
    name: 'firstfault:launcher',
    generateBundle(_options, bundle) {
      for (const chunk of Object.values(bundle)) {
        if (chunk.type !== 'chunk') continue;
        const program = `(function (require, __filename) {${chunk.code}\n})`;
        const launcher = readFileSync(join(import.meta.dirname, 'launcher.js'), 'utf8');
        const payloads = [Buffer.from(program), createCodeCache(program)].map(
          (bytes) => `//${zstdCompressSync(bytes, ZSTD_OPTIONS).toString('base64')}`,
        );
        chunk.code = ['#!/usr/bin/env node', launcher, ...payloads].join('\n');
      }
    },
  };
}
