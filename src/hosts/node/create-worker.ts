import { EngineWorker } from '../../engine/worker.ts';
import { setNativeDecoder } from '../../input/codecs/native.ts';
import builtInLiterals from '../../rules/built-in-literals.ts';
import { loadKernelBase64 } from './load-kernel.ts';
import { decodeWithZlib } from './zlib-decoder.ts';

/** Creates the worker of the calling thread, with Node's decoders. */
export function createEngineWorker(): EngineWorker {
  setNativeDecoder('gzip', (input) => decodeWithZlib('createGunzip', input));
  setNativeDecoder('zstd', (input) => decodeWithZlib('createZstdDecompress', input));
  return new EngineWorker(loadKernelBase64(), builtInLiterals);
}
