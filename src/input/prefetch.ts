import { pMapIterable } from 'p-map';
import { getBlob, type Source } from './source.ts';

interface SourceItem {
  source: Source;
}

interface ReadBatch<T> {
  items: T[];
  /** The items to prefetch. */
  selected: Set<T>;
  size: number;
}

const MAX_BATCH_FILES = 32;
const MAX_BATCH_BYTES = 1 << 20;
const MAX_CONCURRENT_BATCHES = 4;

/**
 * Yields `items` in order, with `source.bytes` set where `shouldPrefetch` holds. Per-read overhead dominates in
 * browsers, so files are concatenated into one read per batch, and batches are read concurrently.
 */
export async function* prefetchSources<T extends SourceItem>(
  items: T[],
  shouldPrefetch = ({ source }: T): boolean => source.blob.size <= MAX_BATCH_BYTES,
): AsyncGenerator<T> {
  const batches = pMapIterable(splitIntoBatches(items, shouldPrefetch), readBatch, {
    concurrency: MAX_CONCURRENT_BATCHES,
  });
  for await (const batch of batches) yield* batch;
}

function* splitIntoBatches<T extends SourceItem>(
  items: T[],
  shouldPrefetch: (item: T) => boolean,
): Generator<ReadBatch<T>> {
  let batch: ReadBatch<T> = { items: [], selected: new Set(), size: 0 };
  for (const item of items) {
    batch.items.push(item);
    const { blob, bytes } = item.source;
    // A deleted file reports size 0, and only an individual read distinguishes it from an empty file.
    if (!bytes && blob.size > 0 && shouldPrefetch(item)) {
      batch.selected.add(item);
      batch.size += blob.size;
    }
    if (batch.items.length < MAX_BATCH_FILES && batch.size < MAX_BATCH_BYTES) continue;
    yield batch;
    batch = { items: [], selected: new Set(), size: 0 };
  }
  yield batch;
}

async function readBatch<T extends SourceItem>({ items, selected, size }: ReadBatch<T>): Promise<T[]> {
  if (selected.size < 2) return items;
  const joined = new Blob([...selected].map(({ source }) => getBlob(source)));
  // If a file has changed, `readSource` reads each one individually and reports the error.
  const buffer = await joined.arrayBuffer().catch(() => undefined);
  if (buffer?.byteLength !== size) return items;
  let offset = 0;
  return items.map((item) => {
    if (!selected.has(item)) return item;
    const bytes = new Uint8Array(buffer, offset, item.source.blob.size);
    offset += bytes.length;
    return { ...item, source: { ...item.source, bytes } };
  });
}
