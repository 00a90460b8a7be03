/** Finds the jobs in an input as it is: a project directory, an archive or a few files. */
import { compareByName, listAncestors } from '../../input/names.ts';
import { canSeek, type Job, type SkippedFile, type Source } from '../../input/source.ts';
import { groupBy } from '../../model/collections.ts';
import type { Conclusion } from '../../model/diagnosis.ts';
import { matchContextFiles } from './attach-context.ts';
import { clusterOutputs, indexByDirectory, type Cluster } from './cluster-outputs.ts';
import { SKIP_REASONS, type FileRole } from './file-roles.ts';
import { markRenamedOutputs } from './find-renamed.ts';
import { inspectFiles, type InspectedFile } from './inspect-files.ts';
import { promoteNumericOutputs } from './numeric-outputs.ts';
import { getStemKey, parsePaths } from './parse-path.ts';
import { sliceSource } from './read-text.ts';

/** One of several jobs in the same input. It has at least one source. */
export interface NamedJob extends Job {
  /** Unique: the name of the main output file, or of the directory if that name is generic. */
  name: string;
  /** From file names or from the text: "123", or "123_4" for an array task. */
  id?: string;
}

export interface JobGrouping {
  /** Sorted by `compareByName`. Never empty. */
  jobs: NamedJob[];
  /** Files that belong to no job. If there is only one job, it lists them itself. */
  unassigned: Pick<Job, 'skipped' | 'unread'>;
}

type Diagnose = (job: Job) => Promise<Conclusion>;

const CONTEXT_ROLES: FileRole[] = ['script', 'input', 'record', 'unknown'];
/** Of a file that is not known to be output, only this much of its end is searched for a failure. */
const UNKNOWN_TAIL_BYTES = 1 << 16;
/** A larger auxiliary cluster gets a row without a check, so that it is not read twice. */
const MAX_CHECKED_FILES = 256;
const MAX_CHECKED_BYTES = 64 << 20;

const createJob = (sources: Source[]): Job => ({ sources, skipped: [], unread: [] });

async function deservesRow({ files, isAuxiliary }: Cluster, diagnose: Diagnose): Promise<boolean> {
  const sources = files.map(({ source }) => source);
  const byteCount = sources.reduce((sum, { blob }) => sum + blob.size, 0);
  if (!isAuxiliary || files.length > MAX_CHECKED_FILES || byteCount > MAX_CHECKED_BYTES) return true;
  return (await diagnose(createJob(sources))).outcome === 'failed';
}

/** The rules know far more messages than `getRoleByContent` does, so they decide whether a file hides a failure. */
async function showsFailure({ source }: InspectedFile, diagnose: Diagnose): Promise<boolean> {
  const { size } = source.blob;
  const start = canSeek(source) ? Math.max(0, size - UNKNOWN_TAIL_BYTES) : 0;
  if (size - start > MAX_CHECKED_BYTES) return false;
  const { outcome, confidence } = await diagnose(
    createJob([start > 0 ? sliceSource(source, start, size) : source]),
  );
  return outcome === 'failed' && confidence !== 'possible';
}

async function findClusters(files: InspectedFile[], diagnose: Diagnose): Promise<Cluster[]> {
  const unknownFiles = files.filter(({ role }) => role === 'unknown');
  const outputs = files.filter(({ role }) => role === 'output');
  if (outputs.length === 0 && 2 * unknownFiles.length >= files.length) return clusterOutputs(unknownFiles);
  const clusters = clusterOutputs(outputs);
  const clustersByDirectory = indexByDirectory(clusters);
  const jobs: Cluster[] = [];
  for (const cluster of clusters) if (await deservesRow(cluster, diagnose)) jobs.push(cluster);
  // A file beside a single job joins it as context instead.
  for (const file of unknownFiles)
    if (clustersByDirectory.get(file.directory)?.length !== 1 && (await showsFailure(file, diagnose)))
      jobs.push({ files: [file] });
  return jobs;
}

function getJobName({ files }: Cluster, jobsByDirectory: Map<string, Cluster[]>): string {
  const getPriority = ({ nameId, isPerProcess, stream }: InspectedFile): number =>
    4 * Number(nameId !== undefined) + 2 * Number(!isPerProcess) + Number(stream === 'out');
  const { source, directory, nameId, stem, isPerProcess } = files.reduce((best, file) =>
    getPriority(file) > getPriority(best) ? file : best,
  );
  const hasGenericName = !nameId && (isPerProcess || stem === '' || stem === 'log');
  const isWholeDirectory =
    source.name.startsWith(`${directory}/`) && jobsByDirectory.get(directory)?.length === 1;
  return hasGenericName && isWholeDirectory ? directory : source.name;
}

/** Returns a function that lists the skipped and unread files of a cluster. */
function indexUnopenedFiles({ sources, skipped, unread }: Job, jobsByDirectory: Map<string, Cluster[]>) {
  const archives = new Set(sources.flatMap(({ name }) => listAncestors(name)));
  const unopened = [...skipped, ...unread.filter(({ name }) => !archives.has(name))];
  const paths = parsePaths(unopened);
  const stemKeys = new Map(paths.map((path, index) => [unopened[index], getStemKey(path)]));
  const soleJobs = new Map(
    paths.map(({ directory, nameId }, index) => {
      const jobs = jobsByDirectory.get(directory);
      return [
        unopened[index],
        jobs?.length === 1 && (!nameId || nameId === jobs[0]?.id) ? jobs[0] : undefined,
      ];
    }),
  );
  const createLookup = (files: SkippedFile[]) => {
    const index = groupBy(files, (file) => soleJobs.get(file) ?? stemKeys.get(file));
    return (job: Cluster): SkippedFile[] =>
      [job, ...new Set(job.files.map(getStemKey))].flatMap((key) => index.get(key) ?? []);
  };
  const [findSkipped, findUnread] = [createLookup(skipped), createLookup(unread)];
  const errorsByName = groupBy(unread, ({ name }) => name);
  return (job: Cluster): Pick<Job, 'skipped' | 'unread'> => {
    // An incompletely read archive may contain more files of any job in it.
    const ancestors = new Set(job.files.flatMap(({ source }) => listAncestors(source.name)));
    const archiveErrors = [...ancestors].flatMap((path) => errorsByName.get(path) ?? []);
    return { skipped: findSkipped(job), unread: [...new Set([...findUnread(job), ...archiveErrors])] };
  };
}

/** Partitions the result of `openJob`. `diagnose` decides on files whose role is in doubt. */
export async function groupJobs(input: Job, diagnose: Diagnose): Promise<JobGrouping> {
  const files = await inspectFiles(input.sources, input.skipped);
  promoteNumericOutputs(files);
  await markRenamedOutputs(files);
  const clusters = await findClusters(files, diagnose);
  const usedFiles = new Set(clusters.flatMap((cluster) => cluster.files));
  const context = matchContextFiles(
    clusters,
    files.filter((file) => !usedFiles.has(file) && CONTEXT_ROLES.includes(file.role)),
  );
  for (const file of [...context.values()].flat()) usedFiles.add(file);
  const jobsByDirectory = indexByDirectory(clusters);
  const listUnopenedFiles = indexUnopenedFiles(input, jobsByDirectory);
  const jobs = clusters.map((cluster): NamedJob => ({
    name: getJobName(cluster, jobsByDirectory),
    id: cluster.id,
    sources: [...cluster.files, ...(context.get(cluster) ?? [])]
      .map(({ source }) => source)
      .sort(compareByName),
    ...listUnopenedFiles(cluster),
  }));
  const unusedFiles = files
    .filter((file) => !usedFiles.has(file))
    .map(({ source, role }) => ({ name: source.name, reason: SKIP_REASONS[role] }));
  const skipped = [...input.skipped, ...unusedFiles].sort(compareByName);
  const [firstJob] = jobs;
  if (jobs.length <= 1) {
    // Without any output, the analysis explains what the files are.
    const job = firstJob
      ? { ...firstJob, skipped, unread: input.unread }
      : { ...input, name: input.sources[0]?.name ?? '' };
    return { jobs: [job], unassigned: { skipped: [], unread: [] } };
  }
  const assigned = new Set(jobs.flatMap((job) => [...job.skipped, ...job.unread]));
  const isUnassigned = (file: SkippedFile): boolean => !assigned.has(file);
  return {
    jobs: jobs.sort(compareByName),
    unassigned: { skipped: skipped.filter(isUnassigned), unread: input.unread.filter(isUnassigned) },
  };
}
