import type { ByteStream } from './bytes.ts';
import { createUnreadableError } from './errors.ts';

/** The amount that Chromium buffers for a stream. Each read wakes several of its threads. */
const READ_BUFFER_BYTES = 1 << 21;
/** Up to this size, `arrayBuffer()` is cheaper than creating a stream. */
const MAX_SINGLE_READ_BYTES = 1 << 17;

/**
 * Chromium garbage-collects a file stream during a read if only the awaiting code references it, and the read
 * never settles. This set keeps open readers reachable.
 */
const openReaders = new Set<ReadableStreamBYOBReader>();

/** Returns the non-empty buffer that the next chunk may be read into. */
export type BufferProvider = () => Uint8Array;

/** A host's blob that reads without a stream, and into any memory, which a BYOB reader cannot. */
export interface DirectBlob extends Blob {
  readChunks(getBuffer?: BufferProvider): ByteStream;
}

const isDirectBlob = (blob: Blob): blob is DirectBlob => 'readChunks' in blob;

/** With `reuseBuffer`, which is faster, each chunk is valid only until the next one is requested. */
export async function* readBlob(blob: Blob, reuseBuffer: boolean, getBuffer?: BufferProvider): ByteStream {
  let remainingBytes = blob.size;
  try {
    const chunks = isDirectBlob(blob)
      ? blob.readChunks(getBuffer)
      : remainingBytes <= MAX_SINGLE_READ_BYTES
        ? [new Uint8Array(await blob.arrayBuffer())]
        : streamBlob(blob, reuseBuffer);
    for await (const chunk of chunks) {
      // Firefox reads past `blob.size` if a running job has appended to the file since its selection.
      const part = chunk.subarray(0, remainingBytes);
      remainingBytes -= part.length;
      yield part;
    }
  } catch (error) {
    throw createUnreadableError(error);
  }
  if (remainingBytes > 0) throw createUnreadableError();
}

async function* streamBlob(blob: Blob, reuseBuffer: boolean): ByteStream {
  const reader = blob.stream().getReader({ mode: 'byob' });
  openReaders.add(reader);
  let buffer = new ArrayBuffer(Math.min(READ_BUFFER_BYTES, blob.size));
  try {
    // Counting the bytes avoids a final read that would only report the end of the stream.
    for (let remainingBytes = blob.size; remainingBytes > 0;) {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return;
      remainingBytes -= value.length;
      buffer = value.buffer;
      yield reuseBuffer ? value : value.slice();
    }
  } finally {
    await reader.cancel().catch(() => undefined);
    openReaders.delete(reader);
  }
}
