import { BlobStore, DEFAULT_MEMORY_BUDGET } from '../../input/blob-store.ts';
import { prefetchSources } from '../../input/prefetch.ts';
import type { InputFile, StoredFile } from '../../input/source.ts';
import { yieldToEventLoop } from '../common/yield-to-event-loop.ts';

const TIME_SLICE_MS = 12;
/** Fewer files are left to the workers. */
const MIN_PREFETCH_FILES = 500;

/**
 * Chromium stats a file synchronously on the first access to its `size`. This reads the sizes in time slices, so that
 * thousands of files do not block the main thread, and `withContent` reads the small files during those waits.
 */
export async function prefetchFiles(
  inputFiles: InputFile[],
  signal?: AbortSignal,
  withContent = inputFiles.length >= MIN_PREFETCH_FILES,
): Promise<StoredFile[]> {
  const store = new BlobStore(DEFAULT_MEMORY_BUDGET);
  const items = inputFiles.map(({ name, blob }) => ({ source: { name, blob, layers: [] } }));
  const shouldPrefetch = ({ source }: (typeof items)[number]): boolean =>
    withContent && store.canCopy(source.blob.size);
  const files: StoredFile[] = [];
  let sliceDeadline = performance.now() + TIME_SLICE_MS;
  for await (const { source } of prefetchSources(items, shouldPrefetch)) {
    files.push(store.attachCopy(source));
    if (performance.now() < sliceDeadline) continue;
    await yieldToEventLoop();
    signal?.throwIfAborted();
    sliceDeadline = performance.now() + TIME_SLICE_MS;
  }
  return files;
}
