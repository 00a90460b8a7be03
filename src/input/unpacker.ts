import pMap from 'p-map';
import { ByteReader } from './byte-reader.ts';
import { concatBytes, countLeadingZeros } from './bytes.ts';
import {
  createTruncatedError,
  createExpansionError,
  MAX_NESTING_DEPTH,
  ReadError,
  createNestingError,
  createFileSizeError,
  createFileCountError,
  createUnsupportedError,
  createEncodingError,
  createLinkError,
  createMemoryLimitError,
  createMailSizeError,
} from './errors.ts';
import { MAX_MAIL_BYTES, readMailParts } from './mail.ts';
import { isOutputName } from './log-names.ts';
import { getBaseName } from './names.ts';
import { prefetchSources } from './prefetch.ts';
import { hasRankInName } from './ranks.ts';
import { readContent } from './read.ts';
import { PREFIX_BYTES, UNKNOWN_BINARY, detectFormat } from './detect-format.ts';
import { groupIntoSeries, findPresumedText, SAMPLE_FILE_COUNT, getSample, getSeriesName } from './series.ts';
import { canSeek, getBlob, MAX_FILE_BYTES, MAX_FILES, InputError, type Job, type Source } from './source.ts';
import type { BlobStore } from './blob-store.ts';
import { readTarMembers } from './tar.ts';
import { recoverZipMembers, listZipMembers, type ZipMember } from './zip.ts';

export const EMPTY_REASON = 'It is empty.';

const MAX_CONCURRENT_FILES = 16;
/** A compressed file within both limits is decompressed eagerly, which makes it seekable. */
const MAX_EAGER_COMPRESSED_BYTES = 1 << 20;
const MAX_EAGER_DECOMPRESSED_BYTES = 8 << 20;
/** Each file that exceeds `MAX_EAGER_DECOMPRESSED_BYTES` wastes that much decompression work. */
const MAX_EAGER_FAILURES = 8;
/** Reading a member from its compressed archive costs a pass over the archive, so only a few large members do. */
const LARGE_MEMBER_BYTES = 16 << 20;
const MAX_STREAMED_MEMBERS = 4;
/** Format detection skips at most this many leading NUL bytes, and then assumes text. */
const MAX_LEADING_ZEROS = 64 << 20;
const MAX_UNWRAPPED_RANK_FILES = 256;
const MAX_PATH_LENGTH = 1024;
const OFFICE_MARKER_FILES = new Set(['[Content_Types].xml', 'mimetype']);
/** Members of the zip archives that NumPy and PyTorch save. */
const ARRAY_MEMBER = /^[^/]+\.npy$|^[^/]+\/data\.pkl$/;

/** Returns `Source.wrapper` for the text that starts with `sample`. */
export type WrapperLearner = (sample: Uint8Array) => string | undefined;

/** Recursively expands archives and compression layers, and classifies each file into `job`. */
export class Unpacker {
  readonly job: Job = { sources: [], skipped: [], unread: [] };
  readonly #store: BlobStore;
  readonly #learnWrapper?: WrapperLearner;
  /** By series name: the number of files without a wrapper, or -Infinity once a file has one. */
  readonly #unwrappedCounts = new Map<string, number>();
  #remainingExpansionBytes: number;
  #fileCount = 0;
  #eagerFailureCount = 0;

  constructor(store: BlobStore, maxExpansionBytes: number, learnWrapper?: WrapperLearner) {
    this.#learnWrapper = learnWrapper;
    this.#store = store;
    this.#remainingExpansionBytes = maxExpansionBytes;
  }

  async addFiles(files: Source[]): Promise<void> {
    this.#countFiles(files.length);
    const series = groupIntoSeries(files);
    await this.#addConcurrently(series.flatMap(getSample), new Set());
    const unsampled = series.flatMap((members) => members.slice(SAMPLE_FILE_COUNT));
    await this.#addConcurrently(unsampled, findPresumedText(series, this.job.sources));
  }

  async #addConcurrently(files: Source[], presumed: Set<Source>): Promise<void> {
    const items = files.map((source) => ({ source, isPresumed: presumed.has(source) }));
    // A file with an inline copy is opened only once, so presuming its format saves nothing.
    const canCopy = ({ source }: (typeof items)[number]): boolean => this.#store.canCopy(source.blob.size);
    const addItem = async (item: (typeof items)[number]): Promise<void> => {
      const { source } = item;
      if (!item.isPresumed || canCopy(item))
        return this.#captureReadError(source.name, () => this.#addSource(source, 0));
      this.job.sources.push({ ...source, blob: getBlob(source), bytes: undefined, presumed: true });
    };
    await pMap(prefetchSources(items, canCopy), addItem, { concurrency: MAX_CONCURRENT_FILES });
  }

  async #captureReadError(name: string, action: () => Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      this.job.unread.push({ name, reason: error.message });
    }
  }

  async #addSource(file: Source, depth: number, knownPrefix?: Uint8Array): Promise<void> {
    if (depth > MAX_NESTING_DEPTH) throw createNestingError();
    const { source, prefix } = knownPrefix
      ? { source: file, prefix: knownPrefix }
      : await this.#readPrefix(file);
    if (prefix.length === 0) return this.#skipFile(source.name, EMPTY_REASON);
    const sample =
      countLeadingZeros(prefix) < prefix.length ? prefix : await this.#readPrefixAfterZeros(source);
    if (sample.length === 0) return this.#skipFile(source.name, 'It holds nothing but NUL bytes.');
    const format = detectFormat(sample);
    switch (format.kind) {
      case 'wide-text':
        throw createEncodingError();
      case 'mail':
        return this.#addMail(source, depth + 1);
      case 'binary':
        if (format === UNKNOWN_BINARY && isOutputName(source.name)) throw createEncodingError();
        return this.#skipBinary(source.name, format.description);
      case 'unsupported':
        throw createUnsupportedError(format.format);
      case 'layer':
        return this.#addSource(
          { ...source, layers: [...source.layers, format.layer], maxBytes: undefined },
          depth + 1,
        );
      case 'tar':
        return this.#addTar(source, depth + 1);
      case 'zip':
        return this.#addZip(source, depth + 1);
      case 'text':
        if (source.blob.size > MAX_FILE_BYTES) throw createFileSizeError();
        this.job.sources.push({
          ...this.#store.attachCopy(source),
          wrapper: this.#findWrapper(source.name, sample),
        });
    }
  }

  /** One program writes a series of per-rank files, so if its first files have no wrapper, the others have none. */
  #findWrapper(name: string, sample: Uint8Array): string | undefined {
    const seriesName = getSeriesName(name);
    const unwrappedCount = this.#unwrappedCounts.get(seriesName) ?? 0;
    if (unwrappedCount >= MAX_UNWRAPPED_RANK_FILES && hasRankInName(name)) return undefined;
    const wrapper = this.#learnWrapper?.(sample);
    this.#unwrappedCounts.set(seriesName, wrapper ? -Infinity : unwrappedCount + 1);
    return wrapper;
  }

  /** Reads the prefix of `source`. Small content is cached, so that it is not read or decompressed again. */
  async #readPrefix(source: Source): Promise<{ source: Source; prefix: Uint8Array }> {
    const isSeekable = canSeek(source);
    const isEager =
      !isSeekable &&
      this.#eagerFailureCount < MAX_EAGER_FAILURES &&
      source.blob.size <= MAX_EAGER_COMPRESSED_BYTES &&
      this.#store.hasCapacity(MAX_EAGER_DECOMPRESSED_BYTES);
    const requestedBytes = isEager ? MAX_EAGER_DECOMPRESSED_BYTES : PREFIX_BYTES;
    const reader = new ByteReader(readContent(source, 0, requestedBytes));
    const bytes = await reader.peek(requestedBytes);
    await reader.close();
    if (bytes.length === 0 && reader.error) throw reader.error;
    if (!isSeekable) this.#consumeExpansionBudget(bytes.length);
    const prefix = bytes.subarray(0, PREFIX_BYTES);
    if (bytes.length === MAX_EAGER_DECOMPRESSED_BYTES) this.#eagerFailureCount++;
    if (bytes.length === requestedBytes || reader.error) return { source, prefix };
    if (isSeekable) return { source: { ...source, bytes }, prefix };
    return {
      source: this.#store.hasCapacity(bytes.length) ? this.#store.storeBytes(source.name, bytes) : source,
      prefix,
    };
  }

  /**
   * Reads the prefix after the leading NUL bytes that a parallel file system can leave. One NUL is prepended, so
   * that no file signature matches.
   */
  async #readPrefixAfterZeros(source: Source): Promise<Uint8Array> {
    const reader = new ByteReader(readContent(source));
    try {
      await reader.skipZeros(MAX_LEADING_ZEROS);
      if (!canSeek(source)) this.#consumeExpansionBudget(reader.position);
      const unsampled = await reader.peek(PREFIX_BYTES);
      return unsampled.length > 0 ? concatBytes([new Uint8Array(1), unsampled]) : unsampled;
    } finally {
      await reader.close();
    }
  }

  async #addTar(archive: Source, depth: number): Promise<void> {
    const archiveBlob = getBlob(archive);
    let streamedCount = 0;
    const initialFileCount = this.#fileCount;
    const links: { path: string; target: string }[] = [];
    const baseNames = new Set<string>();
    const members = readTarMembers(archive, (path, target) => links.push({ path, target }));
    for await (const { path, start, size, prefix, content } of members) {
      baseNames.add(getBaseName(path));
      this.#countFiles(1);
      const name = getMemberName(archive, path);
      if (!canSeek(archive)) this.#consumeExpansionBudget(size);
      const format = detectFormat(prefix);
      if (format.kind === 'binary' && !isOutputName(name)) {
        this.#skipBinary(name, format.description);
        continue;
      }
      let member: Source;
      if (canSeek(archive) && prefix.length === size && this.#store.canCopy(size)) {
        member = { name, blob: { size }, layers: [], bytes: prefix };
      } else if (canSeek(archive) || size === 0) {
        member = { name, blob: archiveBlob.slice(start, start + size), layers: [] };
        if (prefix.length === size) member.bytes = prefix;
      } else if (size > LARGE_MEMBER_BYTES && streamedCount++ < MAX_STREAMED_MEMBERS) {
        const layers = [...archive.layers, { kind: 'member', start, size } as const];
        member = { name, blob: archiveBlob, layers, maxBytes: size };
      } else {
        member = await this.#store.storeStream(name, content, size);
      }
      if (size === 0 || prefix.length > 0)
        await this.#captureReadError(name, () => this.#addSource(member, depth, prefix));
    }
    for (const { path, target } of links) {
      if (!isOutputName(path) || baseNames.has(getBaseName(target))) continue;
      this.#countFiles(1);
      this.job.unread.push({ name: getMemberName(archive, path), reason: createLinkError().message });
    }
    if (this.#fileCount === initialFileCount) this.#skipFile(archive.name, EMPTY_REASON);
  }

  async #addMail(mail: Source, depth: number): Promise<void> {
    const reader = new ByteReader(readContent(mail));
    const content = await reader.peek(MAX_MAIL_BYTES + 1);
    await reader.close();
    if (content.length > MAX_MAIL_BYTES) throw createMailSizeError(MAX_MAIL_BYTES);
    const parts = await readMailParts(content);
    this.#countFiles(parts.length);
    for (const { path, bytes } of parts) {
      const name = path ? getMemberName(mail, path) : mail.name;
      this.#consumeExpansionBudget(bytes.length);
      await this.#captureReadError(name, async () => {
        if (!this.#store.hasCapacity(bytes.length)) throw createMemoryLimitError();
        await this.#addSource(this.#store.storeBytes(name, bytes), depth);
      });
    }
    if (reader.error) throw reader.error;
  }

  async #addZip(source: Source, depth: number): Promise<void> {
    // The central directory is at the end of a zip archive, so the source must be seekable.
    const archive = canSeek(source)
      ? { ...source, blob: getBlob(source) }
      : { name: source.name, blob: await this.#store.collectBlob(readContent(source)), layers: [] };
    const directoryMembers = await listZipMembers(archive);
    const members = directoryMembers ?? (await recoverZipMembers(archive));
    if (members.some(({ path }) => OFFICE_MARKER_FILES.has(path)))
      return this.#skipBinary(archive.name, 'an office document');
    if (/\.(?:npz|pth?|ckpt|bin)$/.test(archive.name) && members.some(({ path }) => ARRAY_MEMBER.test(path)))
      return this.#skipBinary(archive.name, 'a NumPy or PyTorch data set');
    if (directoryMembers?.length === 0) return this.#skipFile(archive.name, EMPTY_REASON);
    this.#countFiles(members.length);
    this.#consumeExpansionBudget(members.reduce((sum, { size }) => sum + size, 0));
    const addItem = ({ path, open }: ZipMember): Promise<void> => {
      const name = getMemberName(archive, path);
      return this.#captureReadError(name, async () =>
        this.#addSource({ name, ...(await open((size) => this.#store.canCopy(size))) }, depth),
      );
    };
    // Only the outermost archive is read concurrently: otherwise memory use would grow exponentially with depth.
    await pMap(members, addItem, { concurrency: depth === 1 ? MAX_CONCURRENT_FILES / 2 : 1 });
    if (!directoryMembers) throw createTruncatedError('zip');
  }

  #skipFile(name: string, reason: string): void {
    this.job.skipped.push({ name, reason });
  }

  #skipBinary(name: string, description: string): void {
    this.#skipFile(name, `It is ${description}.`);
  }

  #countFiles(count: number): void {
    this.#fileCount += count;
    if (this.#fileCount > MAX_FILES) throw createFileCountError();
  }

  #consumeExpansionBudget(bytes: number): void {
    if (bytes > this.#remainingExpansionBytes)
      throw new InputError(`The archive cannot be read. ${createExpansionError().message}`);
    this.#remainingExpansionBytes -= bytes;
  }
}

const getMemberName = (archive: Source, path: string): string =>
  `${archive.name}/${path.slice(-MAX_PATH_LENGTH).replace(/^(\.?\/)+/, '')}`;
