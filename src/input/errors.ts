import { MAX_FILE_BYTES, MAX_FILES, InputError } from './source.ts';

/** A file could not be read completely. The message is user-facing: the cause, then the remedy. */
export class ReadError extends Error {}

export const MAX_NESTING_DEPTH = 6;
/** Input may expand to this size plus `MAX_COMPRESSION_RATIO` times its own. Deflate never exceeds 1,032:1. */
export const BASE_EXPANSION_BYTES = 4 * 2 ** 30;
export const MAX_COMPRESSION_RATIO = 1100;

const UNPACK_ADVICE = 'Unpack it first and open the logs themselves.';

export const createTruncatedError = (format: string): ReadError =>
  new ReadError(`The ${format} data is cut short. Copy or pack the file again to get the rest.`);

export const createCorruptError = (format: string): ReadError =>
  new ReadError(`The ${format} data is damaged. Copy or pack the file again to get the rest.`);

export const createEncryptedError = (): ReadError =>
  new ReadError('It is encrypted. Unpack it with its password and open the logs themselves.');

export const createUnsupportedError = (format: string): ReadError =>
  new ReadError(`It is packed with ${format}, which Firstfault does not read. ${UNPACK_ADVICE}`);

export const createEncodingError = (): ReadError =>
  new ReadError(
    'It is binary data, or text that is neither UTF-8 nor UTF-16 with a byte-order mark. If it is output, convert it, as with "iconv -f UTF-16LE -t UTF-8".',
  );

export const createLinkError = (): ReadError =>
  new ReadError('It is a link to a file outside the archive. Pack the logs again with "tar --dereference".');

export const createMailboxError = (): ReadError =>
  new ReadError(
    'It is a mailbox with several encoded mails. Save the one mail, or its attachment, and open that.',
  );

export const createMailSizeError = (maxBytes: number): ReadError =>
  new ReadError(`It is a mail above the limit of ${maxBytes >> 20} MiB. Save its attachment and open that.`);

export const createFileSizeError = (): ReadError =>
  new ReadError(
    `It is larger than the limit of ${MAX_FILE_BYTES / 2 ** 30} GiB a file. Cut it with "split -C 32G" and open the parts together.`,
  );

export const createFileCountError = (): InputError =>
  new InputError(
    `There are more than ${MAX_FILES.toLocaleString('en')} files, which is the limit. Open the job's main output and its error files only.`,
  );

export const createNestingError = (): ReadError =>
  new ReadError(
    `It is packed more than ${MAX_NESTING_DEPTH} layers deep, which is the limit. ${UNPACK_ADVICE}`,
  );

export const createExpansionError = (): ReadError =>
  new ReadError(
    `It unpacks to more than the limit of ${BASE_EXPANSION_BYTES / 2 ** 30} GiB plus ${MAX_COMPRESSION_RATIO} times its size. ${UNPACK_ADVICE}`,
  );

export const createSeriesMismatchError = (): ReadError =>
  new ReadError('Unlike the files numbered like it, it is not plain text. Open it on its own.');

export const createMemoryLimitError = (): ReadError =>
  new ReadError(`Its files do not fit the memory limit for archives. ${UNPACK_ADVICE}`);

/** Browsers reject reads of a file that changed after selection, and do not always report the cause. */
export function createUnreadableError(cause?: unknown): ReadError {
  if (cause instanceof ReadError) return cause;
  const message =
    cause instanceof DOMException && cause.name === 'NotFoundError'
      ? 'The file was moved or removed after it was chosen. Choose it again.'
      : 'The file changed after it was chosen, or may not be read. If the job is still running, copy its log and open the copy.';
  return new ReadError(message, { cause });
}

/** Passes a `ReadError` through, and replaces any other error, such as a decoder's, with `fallback`. */
export const toReadError = (error: unknown, fallback: ReadError): ReadError =>
  error instanceof ReadError ? error : fallback;
