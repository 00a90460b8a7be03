import { BASE_EXPANSION_BYTES, MAX_COMPRESSION_RATIO } from './errors.ts';
import { compareByName, deduplicateNames } from './names.ts';
import { assignRanks } from './ranks.ts';
import { canSeek, InputError, type StoredFile, type Job, type Source } from './source.ts';
import { DEFAULT_MEMORY_BUDGET, BlobStore } from './blob-store.ts';
import { EMPTY_REASON, Unpacker, type WrapperLearner } from './unpacker.ts';

/** Converts `inputFiles` to the sources of one job. Throws an `InputError` if none of them is a log. */
export async function openJob(
  inputFiles: StoredFile[],
  budget = DEFAULT_MEMORY_BUDGET,
  learnWrapper?: WrapperLearner,
): Promise<Job> {
  const inputBytes = sumBlobSizes(inputFiles);
  const unpacker = new Unpacker(
    new BlobStore(budget),
    BASE_EXPANSION_BYTES + MAX_COMPRESSION_RATIO * inputBytes,
    learnWrapper,
  );
  await unpacker.addFiles(
    deduplicateNames(inputFiles).map(({ name, blob, bytes }) => ({ name, blob, bytes, layers: [] })),
  );
  const { sources, skipped, unread } = unpacker.job;
  for (const list of [sources, skipped, unread]) list.sort(compareByName);
  if (sources.length === 0) throw new InputError(formatNoLogMessage(unpacker.job));
  return {
    sources: assignRanks(deduplicateNames(distributeExpansionLimit(sources, inputBytes))),
    skipped,
    unread,
  };
}

const sumBlobSizes = (files: StoredFile[]): number => files.reduce((sum, { blob }) => sum + blob.size, 0);

/** A stream's decompressed size is unknown until the scan, so each stream gets a share of the expansion limit. */
function distributeExpansionLimit(sources: Source[], inputBytes: number): Source[] {
  const isUnbounded = (source: Source): boolean => !canSeek(source) && source.maxBytes === undefined;
  const streams = sources.filter(isUnbounded);
  const baseBytes = BASE_EXPANSION_BYTES / streams.length;
  const ratio = (MAX_COMPRESSION_RATIO * inputBytes) / sumBlobSizes(streams);
  return sources.map((source) =>
    isUnbounded(source) ? { ...source, maxBytes: Math.ceil(baseBytes + source.blob.size * ratio) } : source,
  );
}

function formatNoLogMessage({ skipped, unread }: Job): string {
  const advice = "Open the job's text output, such as slurm-123.out or job.e123.";
  const total = skipped.length + unread.length;
  const example = unread[0] ?? skipped.find(({ reason }) => reason !== EMPTY_REASON) ?? skipped[0];
  if (!example) return `There is no file in it. ${advice}`;
  const verdict = unread.length > 0 ? 'cannot be read' : 'is no log';
  const first = `${example.name} ${verdict}. ${example.reason}`;
  const rest = total > 1 ? ` None of the ${total.toLocaleString('en')} files is a readable log.` : '';
  return unread.length > 0 ? first + rest : `${first}${rest} ${advice}`;
}
