/** Compiles `workers/kernel` on demand. The installed command has the result embedded in place of this module. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const PROJECT_ROOT = join(import.meta.dirname, '../../..');
const SOURCE_DIRECTORY = join(PROJECT_ROOT, 'workers/kernel');
const CACHE_DIRECTORY = join(PROJECT_ROOT, 'build');
// Warning 112 is about vectors that cross to JavaScript; the kernel's only cross between source files.
const COMPILER_FLAGS = [
  '--enable',
  'simd',
  '--runtime',
  'stub',
  '-O3',
  '--noAssert',
  '--disableWarning',
  '112',
];

const resolveCompilerFile = (name: string): string =>
  fileURLToPath(import.meta.resolve(`assemblyscript/${name}`));

/** Covers everything that determines the output: the flags, the compiler's version and the sources. */
function computeCacheKey(): string {
  const hash = createHash('sha256').update(COMPILER_FLAGS.join(' '));
  hash.update(readFileSync(resolveCompilerFile('package.json')));
  for (const name of globSync('**/*.ts', { cwd: SOURCE_DIRECTORY }).sort())
    hash.update(name).update(readFileSync(join(SOURCE_DIRECTORY, name)));
  return hash.digest('hex').slice(0, 16);
}

function compileKernel(outputPath: string): void {
  // Several processes may compile at once. The atomic rename keeps them from reading a partial file.
  const temporaryPath = `${outputPath}.${process.pid}.wasm`;
  mkdirSync(CACHE_DIRECTORY, { recursive: true });
  execFileSync(
    process.execPath,
    [resolveCompilerFile('bin/asc.js'), 'index.ts', '--outFile', temporaryPath, ...COMPILER_FLAGS],
    { cwd: SOURCE_DIRECTORY, stdio: 'pipe' },
  );
  renameSync(temporaryPath, outputPath);
}

/** Returns the WebAssembly module in base64. Compiling takes seconds, so the result is cached in `build/`. */
export function loadKernelBase64(): string {
  const cachePath = join(CACHE_DIRECTORY, `kernel-${computeCacheKey()}.wasm`);
  if (!existsSync(cachePath)) compileKernel(cachePath);
  return readFileSync(cachePath, 'base64');
}
