/** Fingerprints that identify an input without storing it. They do not depend on the order of the files. */
import type { Details, Diagnosis, Evidence } from '../model/diagnosis.ts';
import { getBaseName } from '../input/names.ts';
import type { InputFile } from '../input/source.ts';
import { computeChecksum } from '../share/checksum.ts';
import { MAX_STORED_BYTES, type Fingerprint } from './session.ts';

const SAMPLE_COUNT = 16;
const SAMPLE_BYTES = 8192;
const HASH_LENGTH = 7;

const hashJson = (value: unknown): string => computeChecksum(new TextEncoder().encode(JSON.stringify(value)));

const hashBlob = async (blob: Blob): Promise<string> =>
  computeChecksum(new Uint8Array(await blob.arrayBuffer()));

/** A common directory in front of the names, which one route adds and another does not, preserves this order. */
const sortByName = (inputFiles: InputFile[]): InputFile[] =>
  inputFiles.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name));

/** Returns up to `count` evenly spaced integers from 0 to `last`. */
function getEvenlySpacedIndexes(count: number, last: number): number[] {
  const getPosition = (index: number): number => Math.round((last * index) / Math.max(1, count - 1));
  return [...new Set(Array.from({ length: count }, (_, index) => getPosition(index)))];
}

function hashSamples(allBlobs: Blob[]): Promise<string[]> {
  const blobs = getEvenlySpacedIndexes(SAMPLE_COUNT, allBlobs.length - 1).flatMap(
    (index) => allBlobs[index] ?? [],
  );
  const slices = blobs.flatMap((blob) =>
    getEvenlySpacedIndexes(
      Math.floor(SAMPLE_COUNT / blobs.length),
      Math.max(0, blob.size - SAMPLE_BYTES),
    ).map((start) => blob.slice(start, start + SAMPLE_BYTES)),
  );
  return Promise.all(slices.map(hashBlob));
}

/** Returns `SIZE:HASH`. A `blob` above `MAX_STORED_BYTES` is sampled. */
export const hashFile = async (blob: Blob): Promise<string> =>
  `${blob.size}:${blob.size > MAX_STORED_BYTES ? hashJson(await hashSamples([blob])) : await hashBlob(blob)}`;

const sampleHashCache = new WeakMap<InputFile[], Promise<string[]>>();

function getSampleHashes(inputFiles: InputFile[]): Promise<string[]> {
  const hashes =
    sampleHashCache.get(inputFiles) ?? hashSamples(sortByName(inputFiles).map(({ blob }) => blob));
  sampleHashCache.set(inputFiles, hashes);
  return hashes;
}

/** Starts sampling a large input during the scan, so that the verdict does not wait for those reads. */
export function prefetchSampleHashes(inputFiles: InputFile[]): void {
  // A rejection here resurfaces in `computeFingerprint`.
  if (inputFiles.some(({ blob }) => blob.size > MAX_STORED_BYTES))
    getSampleHashes(inputFiles).catch(() => undefined);
}

const hashEvidence = (diagnosis?: Diagnosis, evidence?: Evidence): string =>
  hashJson([diagnosis?.totals.lines, evidence?.line, evidence?.text]);

/** Identifies the decoded text, whichever archive or compression it came in. */
const hashScanResult = ({ files, verdict }: Diagnosis, { messages }: Details): string =>
  hashJson([
    files.map(({ bytes, lines }) => `${bytes} ${lines}`).sort(),
    verdict.evidence[0]?.text,
    messages.flatMap(({ lines }) => lines).sort(),
  ]);

interface FingerprintOptions {
  details?: Details;
  /** Hash every byte, not samples. */
  isSmall?: boolean;
}

/**
 * `content` concatenates three hashes: of the bytes, of the sizes, and for a sampled input of the line count and the
 * first evidence line, which distinguish two runs that differ only between the samples.
 */
export async function computeFingerprint(
  inputFiles: InputFile[],
  diagnosis?: Diagnosis,
  { details, isSmall = false }: FingerprintOptions = {},
): Promise<Fingerprint> {
  const files = sortByName(inputFiles);
  const hashes = await (isSmall
    ? Promise.all(files.map(({ blob }) => hashBlob(blob)))
    : getSampleHashes(inputFiles));
  const evidenceHash = isSmall ? hashJson([]) : hashEvidence(diagnosis, diagnosis?.verdict.evidence[0]);
  return {
    names: hashJson(files.map(({ name }) => name)),
    baseNames: hashJson(files.map(({ name }) => getBaseName(name))),
    content: hashJson(hashes) + hashJson(files.map(({ blob }) => blob.size)) + evidenceHash,
    scan: diagnosis && details && hashScanResult(diagnosis, details),
  };
}

const getSizesHash = ({ content }: Fingerprint): string => content.slice(HASH_LENGTH, 2 * HASH_LENGTH);

export const hasSameBytes = (a: Fingerprint, b: Fingerprint): boolean =>
  a.content.startsWith(b.content.slice(0, 2 * HASH_LENGTH));

/** Returns whether `stored` identifies the content of the input that has `current` and `diagnosis`. */
export function hasSameContent(stored: Fingerprint, current: Fingerprint, diagnosis: Diagnosis): boolean {
  if (stored.content === current.content) return true;
  if (getSizesHash(stored) !== getSizesHash(current)) return !!stored.scan && stored.scan === current.scan;
  // Other rules, or a baseline, may have ranked another line first.
  const { verdict, alternatives, chain } = diagnosis;
  return (
    hasSameBytes(stored, current) &&
    [verdict, ...alternatives, ...chain]
      .flatMap(({ evidence }) => evidence)
      .some((evidence) => stored.content.endsWith(hashEvidence(diagnosis, evidence)))
  );
}
