import { openJob } from '../../../src/input/open-job.ts';
import { readSource } from '../../../src/input/read.ts';
import type { Job, Source } from '../../../src/input/source.ts';
import type { MemoryBudget } from '../../../src/input/blob-store.ts';
import { concatBuffers, type FileContents } from './archives.ts';

export const openFiles = (files: FileContents, budget?: MemoryBudget) =>
  openJob(
    Object.entries(files).map(([name, content]) => ({ name, blob: new Blob([concatBuffers(content)]) })),
    budget,
  );

/** Returns the decoded text of `source`, and the message of the error that ended it, if any. */
export async function readText(source: Source, start?: number, end?: number) {
  const parts: Uint8Array[] = [];
  let errorMessage: string | undefined;
  try {
    for await (const { bytes } of readSource(source, start, end)) parts.push(concatBuffers(bytes));
  } catch (error) {
    errorMessage = (error as Error).message;
  }
  return { text: Buffer.concat(parts).toString(), errorMessage };
}

/** Returns each source's text by name, and all error messages that make the result partial. */
export async function readJob({ sources, unread }: Job) {
  const texts: Record<string, string> = {};
  const errors = unread.map(({ reason }) => reason);
  for (const source of sources) {
    const { text, errorMessage } = await readText(source);
    texts[source.name] = text;
    if (errorMessage) errors.push(errorMessage);
  }
  return { texts, errors };
}
