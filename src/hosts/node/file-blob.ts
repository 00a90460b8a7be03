import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { getSystemErrorMessage } from 'node:util';
import { toReadableStream, type ByteStream } from '../../input/bytes.ts';
import { ReadError } from '../../input/errors.ts';
import type { BufferProvider, DirectBlob } from '../../input/read-blob.ts';

/** The cloneable form of a `FileBlob`. */
export interface FileRange {
  path: string;
  start: number;
  size: number;
  lastModified?: number;
}

const CHUNK_BYTES = 1 << 18;
/** Reads are synchronous, so the event loop runs after this many bytes to deliver the messages of other threads. */
const YIELD_INTERVAL_BYTES = 2 << 20;

/** The operating system's description, such as "No such file or directory". */
export function describeSystemError(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return errno ? getSystemErrorMessage(errno).replace(/^./, (letter) => letter.toUpperCase()) : message;
}

/**
 * A byte range of a file, read on demand. `fs.openAsBlob` (Node 26.15) does not serve: a cancelled stream keeps its
 * descriptor until garbage collection, it fails on a log that is still growing, and it cannot be cloned.
 */
export class FileBlob extends Blob implements DirectBlob {
  readonly range: FileRange;

  constructor(range: FileRange) {
    super();
    this.range = range;
  }

  override get size(): number {
    return this.range.size;
  }

  get lastModified(): number | undefined {
    return this.range.lastModified;
  }

  override slice(start = 0, end = this.size): Blob {
    const clampOffset = (offset: number) =>
      offset < 0 ? Math.max(0, this.size + offset) : Math.min(offset, this.size);
    return new FileBlob({
      path: this.range.path,
      start: this.range.start + clampOffset(start),
      size: Math.max(0, clampOffset(end) - clampOffset(start)),
    });
  }

  override async bytes(): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(this.size);
    let offset = 0;
    for await (const chunk of this.readChunks(() => bytes.subarray(offset))) offset += chunk.length;
    return bytes;
  }

  override async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer;
  }

  override async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  override stream(): ReadableStream<Uint8Array<ArrayBuffer>> {
    return toReadableStream(this.readChunks());
  }

  /** Holds a descriptor only while it is iterated. A removed or truncated file fails as a browser's `File` does. */
  async *readChunks(getBuffer?: BufferProvider): ByteStream {
    const { path, start, size } = this.range;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      for (let offset = 0, yieldOffset = YIELD_INTERVAL_BYTES; offset < size;) {
        const buffer = getBuffer?.() ?? new Uint8Array(Math.min(CHUNK_BYTES, size - offset));
        const length = readSync(
          descriptor,
          buffer,
          0,
          Math.min(buffer.length, size - offset),
          start + offset,
        );
        if (length === 0)
          throw new DOMException(`${path} ends before byte ${start + offset}.`, 'NotReadableError');
        offset += length;
        yield buffer.subarray(0, length);
        if (offset < yieldOffset) continue;
        yieldOffset = offset + YIELD_INTERVAL_BYTES;
        await setImmediate();
      }
    } catch (cause) {
      if (cause instanceof DOMException) throw cause;
      if ((cause as NodeJS.ErrnoException).code === 'ENOENT')
        throw new DOMException(String(cause), 'NotFoundError');
      throw new ReadError(`${describeSystemError(cause)}.`, { cause });
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
