import { unpackTar, type TarHeader } from 'modern-tar';
import { ByteReader } from './byte-reader.ts';
import type { ByteStream } from './bytes.ts';
import { createTruncatedError, createCorruptError, createFileCountError } from './errors.ts';
import { readContent } from './read.ts';
import { PREFIX_BYTES } from './detect-format.ts';
import { canSeek, MAX_FILES, type Source } from './source.ts';

export interface TarMember {
  path: string;
  start: number;
  size: number;
  prefix: Uint8Array;
  /** Valid until the next member is requested. Ends early on a read error, which `readTarMembers` then throws. */
  content: ByteStream;
}

const BLOCK_BYTES = 512;
/** Includes the extension blocks that carry long names and attributes. */
const MAX_HEADER_BYTES = 256 * BLOCK_BYTES;
const MAX_PADDING_BYTES = 64 << 20;
/** Directories and links also count as entries. */
const MAX_ENTRIES = 2 * MAX_FILES;
const MIN_SEEK_BYTES = 4 << 20;
const SIZE_OFFSET = 124;
const SIZE_BYTES = 12;
const TYPE_FLAG_OFFSET = 156;
/** pax local and global attributes, GNU long name and long link name. */
const EXTENSION_TYPE_FLAGS = 'xgLK';

/** Shared, because capturing a stack trace for each entry costs more than parsing its header. */
const STOP_PARSING = new Error('The tar header is complete.');

const padToBlock = (size: number): number => Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;

/**
 * Lists the regular files in one pass. Reads past the end-of-archive marker, to support concatenated archives and
 * to reach the compressor's checksum.
 */
export async function* readTarMembers(
  archive: Source,
  onSymlink: (path: string, target: string) => void,
): AsyncGenerator<TarMember> {
  let reader = new ByteReader(readContent(archive));
  try {
    for (let entryCount = 0; entryCount < MAX_ENTRIES; entryCount++) {
      const header = await readHeader(reader);
      const { position: start } = reader;
      const { name: path, size, type } = header;
      // A hard link's content is that of an earlier member.
      if (type === 'symlink') onSymlink(path, header.linkname ?? '');
      if (type === 'file') {
        const prefix = await reader.peek(Math.min(size, PREFIX_BYTES));
        yield { path, start, size, prefix, content: readUntilError(reader.readChunks(size)) };
      }
      const nextOffset = start + padToBlock(size);
      if (canSeek(archive) && size > MIN_SEEK_BYTES) {
        await reader.close();
        reader = new ByteReader(readContent(archive, nextOffset));
        reader.position = nextOffset;
      }
      await reader.skip(nextOffset - reader.position);
      if (await reader.isAtEnd()) throw createTruncatedError('tar');
      await reader.skipZeros(MAX_PADDING_BYTES);
      if (await reader.isAtEnd()) return;
    }
    throw createFileCountError();
  } finally {
    await reader.close();
  }
}

async function* readUntilError(content: ByteStream): ByteStream {
  try {
    yield* content;
  } catch {
    // `ByteReader` retains the error and rethrows it at the next header.
  }
}

/**
 * The library's stream decoder reports no offsets and discards buffered data on error, so the library only parses
 * the header blocks of one entry at a time.
 */
async function readHeader(reader: ByteReader): Promise<TarHeader> {
  for (let length = BLOCK_BYTES; length <= MAX_HEADER_BYTES;) {
    const blocks = await reader.peek(length);
    if (blocks.length < length) throw reader.error ?? createTruncatedError('tar');
    const extensionBytes = getExtensionSize(blocks.subarray(-BLOCK_BYTES));
    if (extensionBytes === undefined) {
      const header = await parseHeader(blocks);
      await reader.skip(length);
      return header;
    }
    length += padToBlock(extensionBytes) + BLOCK_BYTES;
  }
  throw createCorruptError('tar');
}

/** Returns the payload size if `block` is a pax or GNU extension header, which precedes the entry's own header. */
function getExtensionSize(block: Uint8Array): number | undefined {
  if (!EXTENSION_TYPE_FLAGS.includes(String.fromCharCode(block[TYPE_FLAG_OFFSET] ?? 0))) return undefined;
  const size = parseInt(String.fromCharCode(...block.subarray(SIZE_OFFSET, SIZE_OFFSET + SIZE_BYTES)), 8);
  return size >= 0 ? size : undefined;
}

async function parseHeader(blocks: Uint8Array): Promise<TarHeader> {
  let parsed: TarHeader | undefined;
  const filter = (header: TarHeader): boolean => {
    parsed = header;
    throw STOP_PARSING;
  };
  // Only strict mode verifies checksums. It calls `filter` if and only if the header is valid, and must stop there
  // because `blocks` lacks the body.
  await unpackTar(blocks, { strict: true, filter }).catch(() => undefined);
  if (!parsed) throw createCorruptError('tar');
  return parsed;
}
