import { filetypename, register } from 'magic-bytes.js';
import { countLeadingZeros } from './bytes.ts';
import { isJsonLines } from './codecs/json-lines.ts';
import { hasNoBreakSpaces } from './codecs/no-break-spaces.ts';
import { isEncodedMail } from './mail.ts';
import type { Layer } from './source.ts';

/** A file's format, as detected from its first bytes. */
export type FileFormat =
  | { kind: 'text' | 'tar' | 'zip' | 'mail' | 'wide-text' }
  | { kind: 'layer'; layer: Layer }
  | { kind: 'unsupported'; format: string }
  | { kind: 'binary'; description: string };

export const PREFIX_BYTES = 1 << 15;
/** A prefix of this length without control bytes is text. This fast path matters with 10,000 files. */
const TEXT_PROBE_BYTES = 1024;

export const UNKNOWN_BINARY: FileFormat = {
  kind: 'binary',
  description: 'binary data, or text that is neither UTF-8 nor UTF-16 with a byte-order mark',
};

const decoder = new TextDecoder();

register('zstd', ['0x28', '0xb5', '0x2f', '0xfd']);
// pzstd starts with a skippable frame.
register('zstd', ['0x50', '0x2a', '0x4d', '0x18']);
register('hdf5', ['0x89', '0x48', '0x44', '0x46']);
register('npy', ['0x93', '0x4e', '0x55', '0x4d', '0x50', '0x59']);
for (const version of ['0x01', '0x02', '0x05']) register('netcdf', ['0x43', '0x44', '0x46', version]);

const createBinaryEntries = (description: string, ...types: string[]): [string, FileFormat][] =>
  types.map((type) => [type, { kind: 'binary', description }]);

/** Keyed by the library's type names. Other types, such as "Json" for a leading "[", may be logs. */
const FORMATS = new Map<string, FileFormat>([
  ['tar', { kind: 'tar' }],
  ['zip', { kind: 'zip' }],
  ['gz', { kind: 'layer', layer: { kind: 'gzip' } }],
  ['zstd', { kind: 'layer', layer: { kind: 'zstd' } }],
  ['xz', { kind: 'layer', layer: { kind: 'xz' } }],
  ['bz2', { kind: 'layer', layer: { kind: 'bzip2' } }],
  ['7z', { kind: 'unsupported', format: '7-Zip' }],
  ['rar', { kind: 'unsupported', format: 'RAR' }],
  ['lz', { kind: 'unsupported', format: 'lzip' }],
  ['lz2', { kind: 'unsupported', format: 'LZ4' }],
  ['z', { kind: 'unsupported', format: 'compress' }],
  ...createBinaryEntries('a program or a core file', 'ELF', 'Mach-O'),
  ...createBinaryEntries('an HDF5 or NetCDF data set', 'hdf5', 'netcdf'),
  ...createBinaryEntries('an image', 'png', 'jpg', 'gif', 'webp', 'tif', 'tiff', 'heif', 'avif', 'bmp'),
  ...createBinaryEntries('a NumPy array', 'npy'),
  ...createBinaryEntries('a PDF', 'pdf'),
  ...createBinaryEntries('an office document', 'doc'),
]);

/** A log may also start with these ASCII signatures, so they count only if binary data follows. */
const ASCII_SIGNATURES = new Set(['bz2', 'lz', 'gif', 'webp', 'bmp']);
const SVG_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*|<!DOCTYPE svg[^>]*>\s*)*<svg[\s>]/;
const LESS_THAN = 0x3c;

export function detectFormat(prefix: Uint8Array): FileFormat {
  const types = filetypename(prefix);
  // A tar archive starts with a file name, which may match any signature.
  const type = types.includes('tar') ? 'tar' : types.find((name) => FORMATS.has(name));
  const format =
    type && (!ASCII_SIGNATURES.has(type) || hasControlByte(prefix.subarray(0, 64))) && FORMATS.get(type);
  if (format) return format;
  if (prefix[0] === 0xff && prefix[1] === 0xfe) return { kind: 'layer', layer: { kind: 'utf-16le' } };
  if (prefix[0] === 0xfe && prefix[1] === 0xff) return { kind: 'layer', layer: { kind: 'utf-16be' } };
  if (prefix[0] === LESS_THAN && SVG_START.test(decoder.decode(prefix.subarray(0, TEXT_PROBE_BYTES))))
    return { kind: 'binary', description: 'an image' };
  const isControlFree = !hasControlByte(prefix.subarray(0, TEXT_PROBE_BYTES));
  if (isControlFree || isMostlyText(prefix.subarray(countLeadingZeros(prefix))))
    return detectTextFormat(prefix);
  const nonZeroBytes = prefix.filter((byte) => byte !== 0);
  if (!hasControlByte(nonZeroBytes) && nonZeroBytes.includes(10) && nonZeroBytes.length >= prefix.length / 5)
    return { kind: 'wide-text' };
  return UNKNOWN_BINARY;
}

function detectTextFormat(prefix: Uint8Array): FileFormat {
  const text = decoder.decode(prefix);
  if (isEncodedMail(text)) return { kind: 'mail' };
  if (hasNoBreakSpaces(text)) return { kind: 'layer', layer: { kind: 'no-break-spaces' } };
  return isJsonLines(text) ? { kind: 'layer', layer: { kind: 'json-lines' } } : { kind: 'text' };
}

/** Excludes BEL, backspace, tabs, line terminators, shifts and ESC, which occur in terminal output. */
const isControlByte = (byte: number): boolean =>
  byte > 0 && byte < 32 && !(byte >= 7 && byte <= 15) && byte !== 27;

function hasControlByte(bytes: Uint8Array): boolean {
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index] ?? 0;
    if (byte < 32 && (byte === 0 || isControlByte(byte))) return true;
  }
  return false;
}

/** 8% of random bytes are control bytes. A log with embedded binary data still contains complete ASCII lines. */
function isMostlyText(sample: Uint8Array): boolean {
  let controlCount = 0;
  let nonZeroCount = 0;
  let asciiLineBytes = 0;
  let asciiRunLength = 0;
  let previous = 0;
  for (const byte of sample) {
    if (byte !== 0) nonZeroCount++;
    // A run of NULs counts once, and not at all after a newline, where some programs write a string terminator.
    if (isControlByte(byte) || (byte === 0 && previous !== 0 && previous !== 10)) controlCount++;
    if (byte === 10 && asciiRunLength >= 20) asciiLineBytes += asciiRunLength;
    asciiRunLength = (byte >= 32 && byte < 127) || byte === 9 || byte === 13 ? asciiRunLength + 1 : 0;
    previous = byte;
  }
  return controlCount <= 1 + 0.03 * nonZeroCount || asciiLineBytes >= 0.15 * nonZeroCount;
}
