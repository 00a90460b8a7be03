import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako';
import { countLeadingZeros, splitBytes, iterateStream, toReadableStream, type ByteStream } from '../bytes.ts';
import { createTruncatedError, createCorruptError } from '../errors.ts';
import { decodeWithFallback, getNativeDecoder, type Decoder } from './native.ts';

/** A `DecompressionStream` inflates each input chunk in full, to at most 1,032 times its size. */
const MAX_NATIVE_CHUNK_BYTES = 1 << 16;
const OUTPUT_BYTES = 1 << 18;
const GZIP_WINDOW_BITS = 31;
const RAW_WINDOW_BITS = -15;
const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3);

const decodeWithStream: Decoder = (input) =>
  iterateStream(toReadableStream(limitChunkSize(input)).pipeThrough(new DecompressionStream('gzip')));

export const decompressGzip = (open: () => ByteStream, format = 'gzip'): ByteStream =>
  decodeWithFallback(open, getNativeDecoder('gzip') ?? decodeWithStream, (input) =>
    inflate(input, GZIP_WINDOW_BITS, format),
  );

/** Wraps a zip entry's raw deflate data in a gzip header and trailer, so that the decoder verifies its CRC. */
export function inflateZipEntry(
  open: () => ByteStream,
  expected?: { crc32: number; size: number },
): ByteStream {
  if (!expected) return inflate(open(), RAW_WINDOW_BITS, 'zip');
  return decompressGzip(async function* () {
    const trailer = new DataView(new ArrayBuffer(8));
    trailer.setUint32(0, expected.crc32, true);
    trailer.setUint32(4, expected.size, true);
    yield GZIP_HEADER;
    yield* open();
    yield new Uint8Array(trailer.buffer);
  }, 'zip');
}

async function* limitChunkSize(input: ByteStream): ByteStream {
  for await (const chunk of input) yield* splitBytes(chunk, MAX_NATIVE_CHUNK_BYTES);
}

async function* inflate(input: ByteStream, windowBits: number, format: string): ByteStream {
  const stream = new ZStream();
  zlibInflateInit2(stream, windowBits);
  stream.output = new Uint8Array(OUTPUT_BYTES);
  let betweenMembers = false;
  for await (let chunk of input) {
    do {
      if (betweenMembers) {
        chunk = chunk.subarray(countLeadingZeros(chunk));
        if (chunk.length === 0) break;
        zlibInflateReset(stream);
      }
      stream.input = chunk;
      stream.avail_in = chunk.length;
      stream.avail_out = OUTPUT_BYTES;
      stream.next_in = stream.next_out = 0;
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (stream.next_out > 0) yield stream.output.slice(0, stream.next_out);
      betweenMembers = status === Z_STREAM_END;
      if (!betweenMembers && status !== Z_OK && status !== Z_BUF_ERROR) throw createCorruptError(format);
      chunk = chunk.subarray(stream.next_in);
    } while (chunk.length > 0 || stream.avail_out === 0);
  }
  if (!betweenMembers) throw createTruncatedError(format);
}
