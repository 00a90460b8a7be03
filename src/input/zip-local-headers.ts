/** Locates zip entries by their local headers. zip.js cannot, as it needs the central directory at the end. */
import { ByteReader } from './byte-reader.ts';
import type { ByteStream } from './bytes.ts';

export interface ZipEntry {
  filename: string;
  /** Offset of the local header in the archive. */
  offset: number;
  compressedSize: number;
  uncompressedSize: number;
  compressionMethod: number;
  crc32?: number;
  encrypted: boolean;
}

const LOCAL_HEADER_SIGNATURE = 0x04034b50;
const CENTRAL_HEADER_SIGNATURE = 0x02014b50;
const DESCRIPTOR_SIGNATURE = 0x08074b50;
const SIGNATURES = [LOCAL_HEADER_SIGNATURE, CENTRAL_HEADER_SIGNATURE, DESCRIPTOR_SIGNATURE];
const SIGNATURE_FIRST_BYTE = 0x50;
const SIGNATURE_BYTES = 4;
const LOCAL_HEADER_BYTES = 30;
/** CRC and both sizes, without the optional signature. */
const DESCRIPTOR_BYTES = 12;
const ENCRYPTED_FLAG = 1;
const DESCRIPTOR_FLAG = 1 << 3;
const UTF8_FLAG = 1 << 11;
const ZIP64_SIZE_SENTINEL = 0xffffffff;
const ZIP64_FIELD_ID = 1;
const SEARCH_WINDOW_BYTES = 1 << 16;

const toDataView = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Returns the length of the local header at the start of `bytes`, including its name and extra fields. */
export function getLocalHeaderLength(bytes: Uint8Array): number | undefined {
  const view = toDataView(bytes);
  if (bytes.length < LOCAL_HEADER_BYTES || view.getUint32(0, true) !== LOCAL_HEADER_SIGNATURE)
    return undefined;
  return LOCAL_HEADER_BYTES + view.getUint16(26, true) + view.getUint16(28, true);
}

/** Yields each entry whose header is complete. `compressedSize` counts only the bytes that are present. */
export async function* scanLocalHeaders(input: ByteStream): AsyncGenerator<ZipEntry> {
  const reader = new ByteReader(input);
  try {
    while (await skipToSignature(reader, [LOCAL_HEADER_SIGNATURE])) {
      const offset = reader.position;
      const headerLength = getLocalHeaderLength(await reader.peek(LOCAL_HEADER_BYTES)) ?? LOCAL_HEADER_BYTES;
      const header = await reader.peek(headerLength);
      await reader.skip(headerLength);
      if (header.length < headerLength) return;
      const { hasDescriptor, ...entry } = parseLocalHeader(header);
      let descriptorBytes = 0;
      if (hasDescriptor) {
        // A streaming writer stores the sizes after the data, so the data extends to the next record.
        const signature = await skipToSignature(reader, SIGNATURES);
        if (signature && signature !== DESCRIPTOR_SIGNATURE) descriptorBytes = DESCRIPTOR_BYTES;
      } else {
        await reader.skip(entry.compressedSize);
      }
      const compressedSize = Math.max(0, reader.position - offset - headerLength - descriptorBytes);
      yield { ...entry, offset, compressedSize };
    }
  } finally {
    await reader.close();
  }
}

function parseLocalHeader(header: Uint8Array): Omit<ZipEntry, 'offset'> & { hasDescriptor: boolean } {
  const view = toDataView(header);
  const flags = view.getUint16(6, true);
  const nameEnd = LOCAL_HEADER_BYTES + view.getUint16(26, true);
  const decoder = new TextDecoder(flags & UTF8_FLAG ? 'utf-8' : 'latin1');
  const sizes = { compressedSize: view.getUint32(18, true), uncompressedSize: view.getUint32(22, true) };
  const isZip64 = Object.values(sizes).includes(ZIP64_SIZE_SENTINEL);
  return {
    filename: decoder.decode(header.subarray(LOCAL_HEADER_BYTES, nameEnd)),
    compressionMethod: view.getUint16(8, true),
    encrypted: (flags & ENCRYPTED_FLAG) !== 0,
    hasDescriptor: (flags & DESCRIPTOR_FLAG) !== 0,
    ...sizes,
    ...(isZip64 && parseZip64Sizes(toDataView(header.subarray(nameEnd)))),
  };
}

function parseZip64Sizes(
  fields: DataView,
): Pick<ZipEntry, 'compressedSize' | 'uncompressedSize'> | undefined {
  // Each extra field has a 2-byte id and a 2-byte length. The Zip64 field continues with two 8-byte sizes.
  for (let offset = 0; offset + 20 <= fields.byteLength; offset += 4 + fields.getUint16(offset + 2, true)) {
    if (fields.getUint16(offset, true) !== ZIP64_FIELD_ID) continue;
    return {
      uncompressedSize: Number(fields.getBigUint64(offset + 4, true)),
      compressedSize: Number(fields.getBigUint64(offset + 12, true)),
    };
  }
  return undefined;
}

/** Advances `reader` to the next of `signatures` and returns it, or to the end and returns undefined. */
async function skipToSignature(reader: ByteReader, signatures: number[]): Promise<number | undefined> {
  for (;;) {
    const window = await reader.peek(SEARCH_WINDOW_BYTES);
    const view = toDataView(window);
    const lastOffset = window.length - SIGNATURE_BYTES;
    let offset = -1;
    while ((offset = window.indexOf(SIGNATURE_FIRST_BYTE, offset + 1)) >= 0 && offset <= lastOffset) {
      const signature = view.getUint32(offset, true);
      if (!signatures.includes(signature)) continue;
      await reader.skip(offset);
      return signature;
    }
    if (window.length < SEARCH_WINDOW_BYTES) break;
    // Consecutive windows overlap, because a signature may span the boundary.
    await reader.skip(lastOffset + 1);
  }
  await reader.skip(Infinity);
  return undefined;
}
