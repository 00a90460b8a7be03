/** A `Source` is the scanner's input: UTF-8 or ASCII text. It is plain data, so it can be cloned to workers. */
import type { SkippedFile } from '../model/diagnosis.ts';

/** Creating a blob, or cloning one to a worker, is a call to another browser process. This replaces a small one. */
export interface BlobMetadata {
  size: number;
  lastModified?: number;
}

export interface Source {
  /** Unique within its job: the input path, or "archive/member" for an archive member. */
  name: string;
  /** The stored bytes, before `layers` are decoded. It may be only a `BlobMetadata` if `bytes` is set. */
  blob: Blob | BlobMetadata;
  /** The rank parsed from the file name. */
  rank?: number;
  /** The pattern of a prefix that a log collector put before nearly all lines (see scan/wrappers). */
  wrapper?: string;
  /** The encodings of `blob`, outermost first. A source with any layer is not seekable. */
  layers: Layer[];
  /** An inline copy of a small `blob`. Opening a file costs more than scanning it, so this avoids a second open. */
  bytes?: Uint8Array;
  /** Maximum decoded size, as protection against decompression bombs. */
  maxBytes?: number;
  /** The format was inferred from the file's series (see series.ts). `readSource` verifies it. */
  presumed?: boolean;
}

export type Layer =
  | { kind: 'gzip' | 'zstd' | 'xz' | 'bzip2' | 'utf-16le' | 'utf-16be' | 'json-lines' | 'no-break-spaces' }
  /** A zip entry. `expected` comes from the central directory. */
  | { kind: 'deflate'; expected?: { crc32: number; size: number } }
  /** One file of a tar archive. */
  | { kind: 'member'; start: number; size: number };

/** A file or pasted text supplied by the user. */
export interface InputFile {
  name: string;
  blob: Blob;
}

/** An `InputFile`, or the inline copy of one. */
export type StoredFile = Pick<Source, 'name' | 'blob' | 'bytes'>;

export type { SkippedFile };

export interface Job {
  sources: Source[];
  /** Input files that are not logs. */
  skipped: SkippedFile[];
  /** Possible logs that raised a `ReadError` during unpacking. Any entry makes the result partial. */
  unread: SkippedFile[];
}

/** The input cannot be diagnosed. The message is user-facing: the cause, then the remedy. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A position encodes a file index and a byte offset in one double, which determines both limits. */
export const MAX_FILE_BYTES = 2 ** 36;
export const MAX_FILES = 100_000;

export const canSeek = (source: Source): boolean => source.layers.length === 0;

export const getBlob = ({ blob, bytes }: Source): Blob =>
  blob instanceof Blob ? blob : new Blob([bytes as Uint8Array<ArrayBuffer>]);

export const getErrorMessage = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
