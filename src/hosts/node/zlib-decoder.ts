import type { ByteStream } from '../../input/bytes.ts';

const CHUNK_BYTES = 1 << 20;

/** zlib runs in libuv's thread pool, so the next chunks are decoded while the caller scans this one. */
export async function* decodeWithZlib(
  factory: 'createGunzip' | 'createZstdDecompress',
  input: ByteStream,
): ByteStream {
  const [zlib, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  const options = { chunkSize: CHUNK_BYTES, readableHighWaterMark: 2 * CHUNK_BYTES };
  const decoder = zlib[factory](options);
  let inputBytes = 0;
  async function* countInput(): ByteStream {
    for await (const chunk of input) {
      inputBytes += chunk.length;
      yield chunk;
    }
  }
  // An error destroys `decoder`, which ends the iteration below with that error.
  pipeline(countInput(), decoder, () => undefined);
  // A Buffer's `slice` does not copy, which the engine relies on.
  for await (const chunk of decoder as AsyncIterable<Buffer>)
    yield new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
  if (decoder.bytesWritten < inputBytes)
    throw new Error(`The compressed data ends at byte ${decoder.bytesWritten} of ${inputBytes}.`);
}
