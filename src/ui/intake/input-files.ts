/** Converts the result of a drop, a file picker or a paste to `InputFile`s. */
import { MAX_FILES, type InputFile } from '../../input/source.ts';

export const wrapFiles = (files: Iterable<File>): InputFile[] =>
  Array.from(files, (blob) => ({ name: blob.webkitRelativePath || blob.name, blob }));

export const wrapPastedText = (text: string): InputFile[] => [{ name: 'pasted.txt', blob: new Blob([text]) }];

async function* readDirectoryEntries(directory: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry[]> {
  const reader = directory.createReader();
  // Chromium returns at most 100 entries per call.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    yield batch;
  }
}

async function collectFiles(entry: FileSystemEntry, inputFiles: InputFile[]): Promise<void> {
  // One file more than `MAX_FILES` is enough to trigger the `InputError`.
  if (inputFiles.length > MAX_FILES) return;
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    inputFiles.push({ name: entry.fullPath.slice(1), blob });
    return;
  }
  for await (const batch of readDirectoryEntries(entry as FileSystemDirectoryEntry)) {
    await Promise.all(batch.map((child) => collectFiles(child, inputFiles)));
  }
}

/** Must be called synchronously in the event handler: the browser clears `transfer` afterwards. */
export async function readDataTransfer(transfer: DataTransfer): Promise<InputFile[]> {
  const items = Array.from(transfer.items).filter(({ kind }) => kind === 'file');
  if (items.length === 0) return wrapPastedText(transfer.getData('text/plain'));
  const directories: FileSystemEntry[] = [];
  const inputFiles = wrapFiles(
    items.flatMap((item) => {
      const entry = item.webkitGetAsEntry();
      if (entry?.isDirectory) directories.push(entry);
      return entry?.isDirectory ? [] : (item.getAsFile() ?? []);
    }),
  );
  try {
    for (const directory of directories) await collectFiles(directory, inputFiles);
  } catch (cause) {
    throw new Error(
      'The browser could not list the dropped folder. Pick it with “Choose a folder” on the start page.',
      { cause },
    );
  }
  return inputFiles.sort((a, b) => (a.name < b.name ? -1 : 1));
}
