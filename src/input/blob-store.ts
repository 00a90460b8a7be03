import { ByteReader } from './byte-reader.ts';
import { iterateStream, toReadableStream, type ByteStream } from './bytes.ts';
import { createMemoryLimitError } from './errors.ts';
import { getBlob, type BlobMetadata, type Source } from './source.ts';

/** Per-job memory limits, in bytes. */
export interface MemoryBudget {
  /** Inline copies of small files (`Source.bytes`), which are cloned to every worker. */
  copies: number;
  /** Decompressed files, which are seekable. */
  unpacked: number;
  /** Members of a compressed archive that exceeded `unpacked` and were recompressed individually. */
  repacked: number;
}

export const DEFAULT_MEMORY_BUDGET: MemoryBudget = {
  copies: 48 << 20,
  unpacked: 128 << 20,
  repacked: 2 ** 30,
};
const MAX_COPY_BYTES = 1 << 15;

/** Stores content as in-memory blobs, within a `MemoryBudget`. */
export class BlobStore {
  readonly #remaining: MemoryBudget;

  constructor(budget: MemoryBudget) {
    this.#remaining = { ...budget };
  }

  hasCapacity(size: number): boolean {
    return size <= this.#remaining.unpacked;
  }

  canCopy(size: number): boolean {
    return size <= Math.min(MAX_COPY_BYTES, this.#remaining.copies);
  }

  /** Returns `source` with only a copy of its `bytes` if the `copies` budget allows it, else with only a blob. */
  attachCopy(source: Source): Source {
    const { bytes, ...fields } = source;
    const { size, lastModified }: BlobMetadata = source.blob;
    if (bytes?.length !== size || !this.canCopy(size)) return { ...fields, blob: getBlob(source) };
    this.#remaining.copies -= size;
    // Cloning a view to a worker would copy its whole underlying buffer.
    return { ...fields, blob: { size, lastModified }, bytes: bytes.slice() };
  }

  storeBytes(name: string, bytes: Uint8Array): Source {
    this.#remaining.unpacked -= bytes.length;
    return { name, blob: { size: bytes.length }, layers: [], bytes };
  }

  async storeStream(name: string, content: ByteStream, size: number): Promise<Source> {
    if (this.hasCapacity(size)) return this.storeBytes(name, await new ByteReader(content).peek(size));
    const compressed = toReadableStream(content).pipeThrough(new CompressionStream('gzip'));
    const blob = await this.collectBlob(iterateStream(compressed));
    return { name, blob, layers: [{ kind: 'gzip' }], maxBytes: size };
  }

  async collectBlob(content: ByteStream): Promise<Blob> {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    for await (const part of content) {
      if (part.length > this.#remaining.repacked) throw createMemoryLimitError();
      this.#remaining.repacked -= part.length;
      parts.push(part as Uint8Array<ArrayBuffer>);
    }
    return new Blob(parts);
  }
}
