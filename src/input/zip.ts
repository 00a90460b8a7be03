// This entry point contains no decompressor: zip.js only parses the central directory.
import { Reader, ZipReader } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { ByteReader } from './byte-reader.ts';
import { createCorruptError, createEncryptedError, ReadError, createUnsupportedError } from './errors.ts';
import { readContent } from './read.ts';
import { getBlob, MAX_FILES, type Layer, type Source } from './source.ts';
import { getLocalHeaderLength, scanLocalHeaders, type ZipEntry } from './zip-local-headers.ts';

export interface ZipMember {
  path: string;
  /** Uncompressed size as declared by the archive, or 0 if it is unknown. */
  size: number;
  /** `canCopy` tells whether an entry of this stored size may be held in memory, without a blob. */
  open(canCopy: (size: number) => boolean): Promise<Pick<Source, 'blob' | 'layers' | 'bytes'>>;
}

const DEFLATE = 8;
/** Stored, bzip2, zstd and xz. The entry's data is a complete file, which `detectFormat` identifies. */
const SELF_CONTAINED_METHODS = new Set([0, 12, 93, 95]);
const SPANNING_SIGNATURE_BYTES = 4;
/** One read of this size covers the local header and the data of a small entry. */
const ENTRY_READ_BYTES = 1 << 15;
const WINDOW_BYTES = 1 << 19;

/** Reads through `readContent`, so that a modified file raises the same `ReadError` as elsewhere. */
class SourceReader extends Reader<Source> {
  readonly #source: Source;
  #window?: { start: number; bytes: Promise<Uint8Array> };

  constructor(source: Source) {
    super(source);
    this.#source = source;
    this.size = source.blob.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    const reader = new ByteReader(readContent(this.#source, start, start + length));
    const bytes = await reader.peek(length);
    await reader.close();
    if (reader.error) throw reader.error;
    return bytes.slice();
  }

  /** Adjacent entries share one read, since per-read overhead dominates in browsers. */
  async readCached(start: number, length: number): Promise<Uint8Array> {
    let window = this.#window;
    if (!window || start < window.start || start + length > window.start + WINDOW_BYTES) {
      window = this.#window = { start, bytes: this.readUint8Array(start, WINDOW_BYTES) };
    }
    return (await window.bytes).subarray(start - window.start, start - window.start + length);
  }
}

/** Lists the files in the central directory. Returns undefined if the directory is missing or invalid. */
export async function listZipMembers(archive: Source): Promise<ZipMember[] | undefined> {
  const reader = new SourceReader(archive);
  const members: ZipMember[] = [];
  let hasEntryAtStart = false;
  try {
    // File names are only displayed, never used as paths, so path traversal checks are unnecessary.
    const zip = new ZipReader(reader, { filenameValidation: 'tolerant' });
    for await (const entry of zip.getEntriesGenerator()) {
      // One entry beyond `MAX_FILES` suffices for the caller to reject the archive.
      if (!entry.directory && members.push(toZipMember(getBlob(archive), reader, entry)) > MAX_FILES) break;
      hasEntryAtStart ||= entry.offset <= SPANNING_SIGNATURE_BYTES;
    }
  } catch (error) {
    if (error instanceof ReadError) throw error;
    return undefined;
  }
  // In a truncated archive, the directory that was found may belong to a nested archive.
  if (members.length > 0 && !hasEntryAtStart) return undefined;
  return members;
}

function toZipMember(archive: Blob, reader: SourceReader, entry: ZipEntry): ZipMember {
  // The closure retains a copy, because each zip.js entry occupies kilobytes.
  const { filename, offset, compressedSize, uncompressedSize, compressionMethod, crc32, encrypted } = entry;
  const metadata = {
    filename,
    offset,
    compressedSize,
    uncompressedSize,
    compressionMethod,
    crc32,
    encrypted,
  };
  return {
    path: filename,
    size: uncompressedSize,
    open: (canCopy) => openEntry(archive, reader, metadata, canCopy),
  };
}

async function openEntry(
  archive: Blob,
  reader: SourceReader,
  entry: ZipEntry,
  canCopy: (size: number) => boolean,
): ReturnType<ZipMember['open']> {
  if (entry.encrypted) throw createEncryptedError();
  const { crc32, uncompressedSize: size } = entry;
  const layers = getLayers(entry.compressionMethod, crc32 === undefined ? undefined : { crc32, size });
  const local = await reader.readCached(entry.offset, ENTRY_READ_BYTES);
  const start = getLocalHeaderLength(local);
  if (start === undefined) throw createCorruptError('zip');
  const end = start + entry.compressedSize;
  const bytes = end <= local.length ? local.slice(start, end) : undefined;
  if (bytes && canCopy(bytes.length)) return { blob: { size: bytes.length }, layers, bytes };
  return { blob: archive.slice(entry.offset + start, entry.offset + end), layers, bytes };
}

function getLayers(method: number, expected?: { crc32: number; size: number }): Layer[] {
  if (method === DEFLATE) return [{ kind: 'deflate', expected }];
  if (SELF_CONTAINED_METHODS.has(method)) return [];
  throw createUnsupportedError(method === 9 ? 'Deflate64' : `zip method ${method}`);
}

/** Lists the files of an archive that has no central directory, from their local headers. */
export async function recoverZipMembers(archive: Source): Promise<ZipMember[]> {
  const reader = new SourceReader(archive);
  const members: ZipMember[] = [];
  for await (const entry of scanLocalHeaders(readContent(archive))) {
    if (
      !entry.filename.endsWith('/') &&
      members.push(toZipMember(getBlob(archive), reader, entry)) > MAX_FILES
    )
      break;
  }
  return members;
}
