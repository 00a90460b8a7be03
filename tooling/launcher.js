// The start of the bundled command. The last two lines of that file are comments that hold, compressed, the program
// and V8's code cache for it. V8 skips a comment much faster than it parses code, and the cache spares it compiling.
const { readFileSync } = process.getBuiltinModule('node:fs');
const { createRequire } = process.getBuiltinModule('node:module');
const { Script } = process.getBuiltinModule('node:vm');
const { zstdDecompressSync } = process.getBuiltinModule('node:zlib');

function loadProgram() {
  const file = readFileSync(import.meta.filename);
  const cacheStart = file.lastIndexOf('\n');
  const sourceStart = file.lastIndexOf('\n', cacheStart - 1);
  const decodeLine = (/** @type {number} */ start, /** @type {number} */ end) =>
    zstdDecompressSync(Buffer.from(file.toString('latin1', start + '\n//'.length, end), 'base64'), {
      chunkSize: 8 << 20,
    });
  // Another version of V8 rejects the cache, and compiles the source.
  return new Script(decodeLine(sourceStart, cacheStart).toString(), {
    filename: 'firstfault',
    cachedData: decodeLine(cacheStart, file.length),
  });
}

loadProgram().runInThisContext()(createRequire(import.meta.filename), import.meta.filename);
