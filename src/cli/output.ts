/** Writes to standard output, standard error and files. */
import { statSync, writeFileSync } from 'node:fs';
import { describeSystemError } from '../hosts/node/file-blob.ts';
import { InputError } from '../input/source.ts';
import { removeControlCharacters } from '../report/text.ts';

export const EXIT_STATUS = { success: 0, failure: 1, error: 2 };

const ignoreError = (): void => undefined;

export const createPathError = (path: string, cause: unknown): InputError =>
  new InputError(`${path}: ${describeSystemError(cause)}.`, { cause });

/** Resolves when `text` is flushed, or the reader has closed the pipe. */
export function writeOutput(text: string, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  return new Promise((resolve, reject) => {
    // The callback receives the error too. Without a listener, the event would be thrown.
    stream.off('error', ignoreError).on('error', ignoreError);
    stream.write(text, (error?: NodeJS.ErrnoException | null) =>
      !error || error.code === 'EPIPE' ? resolve() : reject(createPathError('standard output', error)),
    );
  });
}

export const printErrors = (messages: string[]): Promise<void> =>
  writeOutput(
    messages.map((message) => `firstfault: ${removeControlCharacters(message)}\n`).join(''),
    process.stderr,
  ).catch(() => undefined);

export function isSameFile(path: string, otherPath: string): boolean {
  try {
    const [stats, otherStats] = [statSync(path, { bigint: true }), statSync(otherPath, { bigint: true })];
    return stats.isFile() && stats.ino === otherStats.ino && stats.dev === otherStats.dev;
  } catch {
    return false;
  }
}

export function writeOutputFile(path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch (cause) {
    throw createPathError(path, cause);
  }
}
