// Usage: node create-code-cache.js PROGRAM CACHE ARG...
// Runs PROGRAM with the ARGs, and writes the code that V8 compiled for that run to CACHE.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

const [programPath = '', cachePath = ''] = process.argv.splice(2, 2);
const script = new Script(readFileSync(programPath, 'utf8'), { filename: 'firstfault' });
process.on('exit', () => writeFileSync(cachePath, script.createCachedData()));
script.runInThisContext()(createRequire(programPath), programPath);
