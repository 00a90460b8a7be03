/** Collects what grouping needs to know about each file. A file whose name says enough is not opened. */
import pMap from 'p-map';
import { prefetchSources } from '../../input/prefetch.ts';
import type { SkippedFile, Source } from '../../input/source.ts';
import { getRoleByContent, getRoleByPath, type FileRole } from './file-roles.ts';
import { findJobMarkers, getSoleJobId } from './job-markers.ts';
import { getSeriesKey, getStemKey, parsePaths, type ParsedPath } from './parse-path.ts';
import { readSample } from './read-text.ts';
import { splitAppendedJobs } from './split-appended.ts';

export interface InspectedFile extends ParsedPath {
  source: Source;
  role: FileRole;
  /** The job id from the name, else from the text. */
  id?: string;
  /** The start of a script or a record, which names the jobs that it belongs to. */
  head?: string;
  /** Both an output and an error file have this stem, though one of them may be empty. */
  isPaired?: boolean;
  /** It has no id, but prints the same messages as the jobs beside it. */
  isRenamed?: boolean;
}

const MAX_CONCURRENT_READS = 8;
/** A batched read of the whole file is cheaper than reads of its head and tail. */
const MAX_PREFETCH_BYTES = 1 << 16;
/** The last word of a name such as `naive_results.txt`. */
const NAME_SUFFIX = /[_-][a-z]{3,}\.txt$/i;

function getRoleByName(
  source: Source,
  { hasLogName, isPerProcess, nameId }: ParsedPath,
): FileRole | undefined {
  const isOutput = source.rank !== undefined || (hasLogName && (isPerProcess || nameId !== undefined));
  return getRoleByPath(source.name) ?? (isOutput ? 'output' : undefined);
}

async function inspectContent(file: InspectedFile, readableSource: Source): Promise<InspectedFile[]> {
  const sample = await readSample(readableSource);
  const markers = [...findJobMarkers(sample.head), ...findJobMarkers(sample.tail)];
  const role = getRoleByContent(file.source, file, sample, markers.length > 0);
  if (role === 'script' || role === 'record') return [{ ...file, role, head: sample.head }];
  if (role !== 'output' || markers.length === 0 || file.id) return [{ ...file, role }];
  const segments = await splitAppendedJobs(file.source, sample);
  if (segments.length > 0) return segments.map((segment) => ({ ...file, role, ...segment }));
  return [{ ...file, role, id: getSoleJobId(markers) }];
}

/** Recognises more output by its resemblance to the files that are known to be output. */
function promoteSimilarFiles(files: InspectedFile[], skipped: (ParsedPath & SkippedFile)[]): void {
  const outputs = files.filter(({ role }) => role === 'output');
  const listSimilarityKeys = (file: InspectedFile): string[] => [
    getSeriesKey(file),
    ...(NAME_SUFFIX.exec(file.source.name)?.map((suffix) => `${file.directory}/*${suffix}`) ?? []),
  ];
  const outputKeys = new Set(outputs.flatMap(listSimilarityKeys));
  const inErrorDirectory = (name: string): boolean => /(?:^|[/._-])(?:std)?err(?:or)?s?\/[^/]+$/i.test(name);
  const errorFiles = [...files.map((file) => ({ ...file, name: file.source.name })), ...skipped].filter(
    ({ name, stream }) => stream === 'err' || (!stream && inErrorDirectory(name)),
  );
  const errorNames = new Set(errorFiles.map(({ name }) => name));
  const errorStems = new Set(errorFiles.map(getStemKey));
  const otherStems = new Set(files.filter(({ source }) => !errorNames.has(source.name)).map(getStemKey));
  for (const file of files) {
    file.isPaired = errorStems.has(getStemKey(file)) && otherStems.has(getStemKey(file));
    if (
      file.role === 'unknown' &&
      (file.isPaired || listSimilarityKeys(file).some((key) => outputKeys.has(key)))
    )
      file.role = 'output';
  }
}

export async function inspectFiles(sources: Source[], skipped: SkippedFile[]): Promise<InspectedFile[]> {
  const paths = parsePaths([...sources, ...skipped]);
  const items = sources.map((source, index) => {
    const path = paths[index] as ParsedPath;
    const role = getRoleByName(source, path);
    const file: InspectedFile = { ...path, source, role: role ?? 'unknown', id: path.nameId };
    return { source, file, needsContent: role === undefined };
  });
  const shouldPrefetch = ({ source, needsContent }: (typeof items)[number]): boolean =>
    needsContent && source.blob.size <= MAX_PREFETCH_BYTES;
  const inspected = await pMap(
    prefetchSources(items, shouldPrefetch),
    ({ source, file, needsContent }) => (needsContent ? inspectContent(file, source) : [file]),
    { concurrency: MAX_CONCURRENT_READS },
  );
  const files = inspected.flat();
  promoteSimilarFiles(
    files,
    skipped.map((file, index) => ({ ...file, ...(paths[sources.length + index] as ParsedPath) })),
  );
  return files;
}
