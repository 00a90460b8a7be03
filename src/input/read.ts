import { sliceStream, type ByteStream } from './bytes.ts';
import { decompressBzip2 } from './codecs/bzip2.ts';
import { decompressGzip, inflateZipEntry } from './codecs/deflate.ts';
import { decodeJsonLines } from './codecs/json-lines.ts';
import { decodeWithFallback, getNativeDecoder } from './codecs/native.ts';
import { replaceNoBreakSpaces } from './codecs/no-break-spaces.ts';
import { transcodeUtf16 } from './codecs/utf-16.ts';
import { decompressXz } from './codecs/xz.ts';
import { decompressZstd } from './codecs/zstd.ts';
import { createExpansionError, createSeriesMismatchError, createFileSizeError } from './errors.ts';
import { readBlob, type BufferProvider } from './read-blob.ts';
import { PREFIX_BYTES, detectFormat } from './detect-format.ts';
import { canSeek, getBlob, MAX_FILE_BYTES, type Layer, type Source } from './source.ts';

export interface Chunk {
  /** Valid only until the next chunk is requested. */
  bytes: Uint8Array;
  /** Number of stored (undecoded) bytes consumed so far. */
  storedBytes: number;
}

/**
 * Yields the decoded byte range [`start`, `end`) of `source`. A non-seekable source is decoded from offset 0.
 * Throws a `ReadError` after the readable part if reading fails. A chunk may be a view of `getBuffer()`.
 */
export async function* readSource(
  source: Source,
  start = 0,
  end = Infinity,
  getBuffer?: BufferProvider,
): AsyncGenerator<Chunk> {
  let stored = 0;
  async function* countStoredBytes(input: ByteStream): ByteStream {
    let count = 0;
    for await (const chunk of input) {
      // A layer may reopen its input, and progress must be monotonic.
      stored = Math.max(stored, (count += chunk.length));
      yield chunk;
    }
  }
  if (start >= end) return;
  const text = canSeek(source)
    ? countStoredBytes(readStored(source, start, end, true, getBuffer))
    : sliceStream(
        limitSize(
          decodeLayers(source.layers, () => countStoredBytes(readStored(source))),
          source.maxBytes,
        ),
        start,
        end,
      );
  let needsFormatCheck = source.presumed && start === 0;
  for await (const bytes of text) {
    if (bytes.length === 0) continue;
    if (needsFormatCheck && detectFormat(bytes.subarray(0, PREFIX_BYTES)).kind !== 'text')
      throw createSeriesMismatchError();
    needsFormatCheck = false;
    yield { bytes, storedBytes: stored };
  }
}

/** Like `readSource`, but chunks may be retained and no size limit is enforced. */
export function readContent(source: Source, start = 0, end = Infinity): ByteStream {
  if (canSeek(source)) return readStored(source, start, end);
  return sliceStream(
    decodeLayers(source.layers, () => readStored(source)),
    start,
    end,
  );
}

async function* readStored(
  source: Source,
  start = 0,
  end = Infinity,
  recycle = false,
  getBuffer?: BufferProvider,
): ByteStream {
  if (source.bytes) {
    yield source.bytes.subarray(start, end);
    return;
  }
  const blob = getBlob(source);
  if (start === 0 && end >= blob.size) yield* readBlob(blob, recycle, getBuffer);
  else yield* readBlob(blob.slice(start, Math.min(end, blob.size)), recycle, getBuffer);
}

function decodeLayers(layers: Layer[], openStored: () => ByteStream): ByteStream {
  const layer = layers.at(-1);
  if (!layer) return openStored();
  const open = (): ByteStream => decodeLayers(layers.slice(0, -1), openStored);
  switch (layer.kind) {
    case 'gzip':
      return decompressGzip(open);
    case 'deflate':
      return inflateZipEntry(open, layer.expected);
    case 'zstd':
      return decodeWithFallback(open, getNativeDecoder('zstd'), decompressZstd);
    case 'xz':
      return decompressXz(open());
    case 'bzip2':
      return decompressBzip2(open());
    case 'no-break-spaces':
      return replaceNoBreakSpaces(open());
    case 'json-lines':
      return decodeJsonLines(open());
    case 'member':
      return sliceStream(open(), layer.start, layer.start + layer.size);
    case 'utf-16le':
    case 'utf-16be':
      return transcodeUtf16(open(), layer.kind);
  }
}

async function* limitSize(input: ByteStream, maxBytes = Infinity): ByteStream {
  let total = 0;
  for await (const chunk of input) {
    total += chunk.length;
    if (total > MAX_FILE_BYTES) throw createFileSizeError();
    if (total > maxBytes) throw createExpansionError();
    yield chunk;
  }
}
