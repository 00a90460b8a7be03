import { decodeBase64 } from '../base64.ts';
import { splitBytes, type ByteStream } from '../bytes.ts';
import { createTruncatedError, createCorruptError, createUnsupportedError } from '../errors.ts';
import { ZSTD_WASM_BASE64 } from './zstd-wasm.ts';

/** The streaming API of zstd.h. Pointers are offsets into `memory`. */
interface ZstdExports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_freeDCtx(context: number): void;
  /** Returns 0 at the end of a frame, and a negative code on error. */
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

const BUFFER_BYTES = 1 << 17;
/** Size of ZSTD_inBuffer and of ZSTD_outBuffer: pointer, size and position. */
const STRUCT_BYTES = 12;
const WINDOW_TOO_LARGE = -16;

let zstdPromise: Promise<ZstdExports> | undefined;

/**
 * zstddec's JavaScript wrapper is unusable here: it loads the binary with `fetch`, which the Content Security
 * Policy blocks, accepts only synchronous input, and never terminates on corrupt data.
 */
async function instantiateZstd(): Promise<ZstdExports> {
  const wasm = decodeBase64(ZSTD_WASM_BASE64);
  const imports = { env: { emscripten_notify_memory_growth: () => undefined } };
  return (await WebAssembly.instantiate(wasm, imports)).instance.exports as unknown as ZstdExports;
}

export async function* decompressZstd(input: ByteStream): ByteStream {
  const zstd = await (zstdPromise ??= instantiateZstd());
  const context = zstd.ZSTD_createDCtx();
  const structsAddress = zstd.malloc(2 * STRUCT_BYTES + 2 * BUFFER_BYTES);
  const inputAddress = structsAddress + 2 * STRUCT_BYTES;
  const outputAddress = inputAddress + BUFFER_BYTES;
  // Any call may grow the memory, which detaches existing views.
  const getStructFields = (): Uint32Array => new Uint32Array(zstd.memory.buffer, structsAddress, 6);
  let frameEnded = false;
  try {
    for await (const chunk of input) {
      for (const slice of splitBytes(chunk, BUFFER_BYTES)) {
        new Uint8Array(zstd.memory.buffer).set(slice, inputAddress);
        for (let consumedBytes = 0, hasPendingData = true; hasPendingData;) {
          getStructFields().set([inputAddress, slice.length, consumedBytes, outputAddress, BUFFER_BYTES, 0]);
          const status = zstd.ZSTD_decompressStream(context, structsAddress + STRUCT_BYTES, structsAddress);
          if (status === WINDOW_TOO_LARGE) throw createUnsupportedError('a zstd window above 128 MiB');
          if (status < 0) throw createCorruptError('zstd');
          const [, , position = 0, , , producedBytes = 0] = getStructFields();
          consumedBytes = position;
          frameEnded = status === 0;
          hasPendingData = consumedBytes < slice.length || (producedBytes === BUFFER_BYTES && !frameEnded);
          yield new Uint8Array(zstd.memory.buffer, outputAddress, producedBytes).slice();
        }
      }
    }
    if (!frameEnded) throw createTruncatedError('zstd');
  } finally {
    zstd.ZSTD_freeDCtx(context);
    zstd.free(structsAddress);
  }
}
