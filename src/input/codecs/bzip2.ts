import bitIterator from 'unbzip2-stream/lib/bit_iterator.js';
import bzip2 from 'unbzip2-stream/lib/bzip2.js';
import { ByteReader } from '../byte-reader.ts';
import { concatBytes, type ByteStream } from '../bytes.ts';
import { toReadError, createTruncatedError, createCorruptError } from '../errors.ts';

/** The decoder reads synchronously, so the lookahead exceeds the largest possible compressed block. */
const BLOCK_INPUT_BYTES = 1 << 20;
const OUTPUT_BYTES = 1 << 18;

export async function* decompressBzip2(input: ByteStream): ByteStream {
  const reader = new ByteReader(input);
  try {
    do {
      yield* decodeStream(reader);
      await reader.skipZeros();
    } while (!(await reader.isAtEnd()));
  } catch (error) {
    throw toReadError(error, createCorruptError('bzip2'));
  } finally {
    await reader.close();
  }
}

async function* decodeStream(reader: ByteReader): ByteStream {
  let lookahead = await reader.peek(BLOCK_INPUT_BYTES);
  let consumedBytes = 0;
  // Supplies one byte per call: blocks are not byte-aligned, and a concatenated stream starts at the next byte.
  const next = new Uint8Array(1);
  const bits = bitIterator(() => {
    if (consumedBytes === lookahead.length) throw reader.error ?? createTruncatedError('bzip2');
    next[0] = lookahead[consumedBytes++] ?? 0;
    return next;
  });
  const scratch = new Int32Array(100_000 * bzip2.header(bits));
  for (let checksum: number | null = 0; checksum !== null;) {
    const block = new BlockWriter();
    checksum = bzip2.decompress(bits, block.writeByte, scratch, scratch.length, checksum);
    yield block.toBytes();
    await reader.skip(consumedBytes);
    lookahead = await reader.peek(BLOCK_INPUT_BYTES);
    consumedBytes = 0;
  }
}

class BlockWriter {
  readonly #fullChunks: Uint8Array[] = [];
  #chunk = new Uint8Array(OUTPUT_BYTES);
  #length = 0;

  readonly writeByte = (byte: number): void => {
    this.#chunk[this.#length++] = byte;
    if (this.#length < OUTPUT_BYTES) return;
    this.#fullChunks.push(this.#chunk);
    this.#chunk = new Uint8Array(OUTPUT_BYTES);
    this.#length = 0;
  };

  toBytes(): Uint8Array {
    return concatBytes([...this.#fullChunks, this.#chunk.subarray(0, this.#length)]);
  }
}
