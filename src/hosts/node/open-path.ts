import {
  createReadStream,
  openSync,
  readdirSync,
  statSync,
  unlinkSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { InputFile } from '../../input/source.ts';
import { FileBlob } from './file-blob.ts';

/** The size is fixed here, so a growing log is read as far as it was when opened. */
const createBlob = (path: string, { size, mtimeMs }: Stats): Blob =>
  new FileBlob({ path, start: 0, size, lastModified: mtimeMs });

/**
 * Opens a file, a pipe, or every file under a directory. Symbolic links to directories are not followed.
 * `name` is the name of a file, or the prefix of the names in a directory.
 */
export async function openPath(path: string, name?: string): Promise<InputFile[]> {
  const stats = statSync(path);
  if (stats.isDirectory()) return listDirectory(path, name ? `${name}/` : '');
  const blob = stats.isFIFO() ? await spoolStream(createReadStream(path)) : createBlob(path, stats);
  return [{ name: name ?? basename(path), blob }];
}

function listDirectory(directory: string, prefix: string): InputFile[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    const name = prefix + entry.name;
    try {
      if (entry.isDirectory()) return listDirectory(path, `${name}/`);
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? { name, blob: createBlob(path, stats) } : [];
    } catch {
      // Reading this blob fails for the same reason, and the engine lists the entry as unread.
      return { name, blob: new FileBlob({ path, start: 0, size: 1 }) };
    }
  });
}

/** Copies `stream` to a temporary file, since the engine seeks. The file is unlinked at once, so no exit leaves it behind. */
export async function spoolStream(stream: AsyncIterable<Uint8Array>): Promise<Blob> {
  const temporaryPath = join(tmpdir(), `firstfault-${crypto.randomUUID()}`);
  const descriptor = openSync(temporaryPath, 'wx+', 0o600);
  unlinkSync(temporaryPath);
  let size = 0;
  for await (const chunk of stream) {
    writeFileSync(descriptor, chunk);
    size += chunk.length;
  }
  return new FileBlob({ path: `/dev/fd/${descriptor}`, start: 0, size });
}
