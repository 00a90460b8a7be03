/** Partitions output files into jobs: by stem, then by job id, then by directory. */
import { parseSchedulerId } from '../../input/job-id.ts';
import { getBaseName, getOriginalName, listAncestors } from '../../input/names.ts';
import { addToGroup, groupBy } from '../../model/collections.ts';
import type { InspectedFile } from './inspect-files.ts';
import { getSeriesKey, getStemKey } from './parse-path.ts';

/** The files of one job. */
export interface Cluster {
  files: [InspectedFile, ...InspectedFile[]];
  id?: string;
  /** It is probably a part of another job, so it makes a row only if it shows a failure. */
  isAuxiliary?: boolean;
}

/** This many unrelated logs in one directory are separate runs, not the logs of one run. */
const MIN_INDEPENDENT_LOGS = 4;
const MAX_REDIRECTS_PER_JOB = 2;
/** Such as `logs2` or `logs_old`. */
const LOG_DIRECTORY = /(?:^|\/)logs[\d._-][^/]*$/i;

const mergeClusters = (clusters: Cluster[]): Cluster => ({
  files: clusters.flatMap(({ files }) => files) as Cluster['files'],
  id: clusters.find(({ id }) => id)?.id,
});
const getDirectory = ({ files }: Cluster): string => files[0].directory;
const hasNameId = ({ files }: Cluster): boolean => files.some(({ nameId }) => nameId);
const isPerProcess = ({ files }: Cluster): boolean => files.some((file) => file.isPerProcess);
const isPaired = (cluster: Cluster): boolean =>
  !isPerProcess(cluster) && cluster.files.some((file) => file.isPaired);
/** A scheduler or a shell redirection wrote it, so it stands for a run. A program may write any number of logs. */
const isStream = (cluster: Cluster): boolean =>
  !isPerProcess(cluster) && cluster.files.some((file) => file.stream ?? file.isPaired);
const markAuxiliary = (cluster: Cluster): Cluster => ({ ...cluster, isAuxiliary: true });

/** Files with one stem share their id. With several ids, the files without one cannot be assigned. */
function clusterByStem(files: InspectedFile[]): Cluster[] {
  return [...groupBy(files, getStemKey).values()].flatMap((members) => {
    const clusters = [...groupBy(members, ({ id }) => id)].map(
      ([id, group]) => ({ files: group, id }) as Cluster,
    );
    if (clusters.filter(({ id }) => id).length <= 1) return mergeClusters(clusters);
    return clusters.map((cluster) => (cluster.id ? cluster : markAuxiliary(cluster)));
  });
}

/** Takes a known id from anywhere in the path. */
function inheritIds(clusters: Cluster[]): void {
  const knownIds = new Set(clusters.map(({ id }) => id));
  for (const cluster of clusters) {
    const { name, rank } = cluster.files[0].source;
    const numbers = name.match(/\d{4,}(?:_\d+)?/g)?.flatMap((number) => [...number.split('_'), number]);
    cluster.id ??= numbers?.findLast((number) => knownIds.has(number) && Number(number) !== rank);
  }
}

/** The same name with an id in two directories indicates two jobs, as from two clusters. */
function mergeById(clusters: Cluster[]): Cluster[] {
  return [...groupBy(clusters, ({ id }) => id).values()].flatMap((members) => {
    const namedFiles = members
      .flatMap(({ files }) => files)
      .filter((file) => file.nameId && !file.isPerProcess);
    const isRepeated = [
      ...groupBy(namedFiles, ({ source }) => getBaseName(getOriginalName(source.name))).values(),
    ].some((group) => group.some(({ directory }) => directory !== group[0]?.directory));
    return isRepeated
      ? [...groupBy(members, getDirectory).values()].map(mergeClusters)
      : mergeClusters(members);
  });
}

/** Logs of separate runs resemble each other in name (`train_a.log`, `train_b.log`), unlike the logs of one run. */
function findIndependentLogs(logs: Cluster[], jobs: Cluster[]): Set<Cluster> {
  if (logs.length >= MIN_INDEPENDENT_LOGS) return new Set(logs);
  const getFirstWord = ({ files }: Cluster): string => /[a-z]+/i.exec(files[0].stem)?.[0] ?? '';
  const families = groupBy([...logs, ...jobs.filter((job) => !isStream(job))], getFirstWord);
  return new Set(logs.filter((log) => (families.get(getFirstWord(log))?.length ?? 0) > 1));
}

/** A directory's only output file and only error file are one job if either has a generic name, such as `output.txt`. */
function mergeComplementaryStreams(streams: Cluster[]): Cluster[] {
  const files = streams.flatMap((cluster) => cluster.files);
  const isOneJob =
    files.length === 2 &&
    files[0]?.stream !== files[1]?.stream &&
    files.some(({ stem }) => stem === '') &&
    !streams.some(isPaired);
  return isOneJob ? [mergeClusters(streams)] : streams;
}

/** Assigns one directory's `clusters` without an id. Extends `identified` in place, and returns the further jobs. */
function clusterDirectory(clusters: Cluster[], identified: Cluster[]): Cluster[] {
  const namedJobCount = identified.filter(hasNameId).length;
  const hasSchedulerName = identified.some(({ files }) =>
    files.some(({ source }) => parseSchedulerId(source.name)),
  );
  // Output without an id is what the named jobs redirected, unless there is more of it than they can explain.
  const isRedirected =
    namedJobCount > 0 &&
    (hasSchedulerName || clusters.filter(isStream).length <= MAX_REDIRECTS_PER_JOB * namedJobCount);
  const isSoleNamedJob = isRedirected && identified.length === 1 && clusters.filter(isPaired).length < 2;
  const identifiedSeries = new Set(identified.map(({ files }) => getSeriesKey(files[0])));
  const isRun = (cluster: Cluster): boolean =>
    cluster.files.some(({ isRenamed }) => isRenamed) ||
    (isStream(cluster) && identifiedSeries.has(getSeriesKey(cluster.files[0]))) ||
    (!isSoleNamedJob && (isRedirected && namedJobCount > 1 ? isPaired : isStream)(cluster));
  const streams = clusters.filter(isRun);
  const streamSet = new Set(streams);
  const logs = clusters.filter((cluster) => !streamSet.has(cluster) && !isPerProcess(cluster));
  const independentLogs =
    namedJobCount > 0 || streams.length > 0 ? new Set<Cluster>() : findIndependentLogs(logs, identified);
  const newJobs = [...mergeComplementaryStreams(streams), ...independentLogs];
  const dependentLogs = logs.filter((log) => !independentLogs.has(log));
  const perProcess = clusters.filter(isPerProcess);
  const remainder = [...dependentLogs, ...perProcess];
  const [owner, ...otherOwners] = [...identified, ...newJobs];
  if (!owner) return [mergeClusters(remainder)];
  if (otherOwners.length === 0) {
    owner.files = mergeClusters([owner, ...remainder]).files;
    return newJobs;
  }
  const unassigned = perProcess.length > 0 ? [...dependentLogs, mergeClusters(perProcess)] : dependentLogs;
  return [...newJobs, ...unassigned.map(markAuxiliary)];
}

/** Logs in subdirectories of the jobs' directory belong to those jobs, unless there are more of them than jobs. */
function adoptSubdirectories(jobs: Cluster[], jobsByDirectory: Map<string, Cluster[]>): Cluster[] {
  const findParent = (job: Cluster): string | undefined =>
    job.id || job.isAuxiliary || isStream(job) || jobsByDirectory.has(getDirectory(job))
      ? undefined
      : listAncestors(getDirectory(job)).find((directory) => jobsByDirectory.has(directory));
  return [...groupBy(jobs, findParent)].flatMap(([directory, children]) => {
    const parents = directory === undefined ? [] : (jobsByDirectory.get(directory) ?? []);
    const [parent] = parents;
    if (!parent) return children;
    if (children.length > parents.length)
      return children.map((child) =>
        parent.id && LOG_DIRECTORY.test(getDirectory(child)) ? markAuxiliary(child) : child,
      );
    if (parents.length > 1) return children.map(markAuxiliary);
    parent.files = mergeClusters([parent, ...children]).files;
    return [];
  });
}

export function indexByDirectory(clusters: Cluster[]): Map<string, Cluster[]> {
  const index = new Map<string, Cluster[]>();
  for (const cluster of clusters)
    for (const directory of new Set(cluster.files.map((file) => file.directory)))
      addToGroup(index, directory, cluster);
  return index;
}

export function clusterOutputs(files: InspectedFile[]): Cluster[] {
  const stems = clusterByStem(files);
  inheritIds(stems.filter(({ isAuxiliary }) => !isAuxiliary));
  const identified = mergeById(stems.filter(({ id }) => id));
  const identifiedByDirectory = indexByDirectory(identified);
  const findJobDirectory = (cluster: Cluster): string | undefined =>
    identifiedByDirectory.has(getDirectory(cluster))
      ? undefined
      : listAncestors(cluster.files[0].source.name).findLast((path) => parseSchedulerId(path));
  const withoutId = stems.filter(({ id, isAuxiliary }) => !id && !isAuxiliary);
  const others = [...groupBy(withoutId, findJobDirectory)].flatMap(([jobDirectory, members]) =>
    jobDirectory === undefined
      ? [...groupBy(members, getDirectory)].flatMap(([directory, clusters]) =>
          clusterDirectory(clusters, identifiedByDirectory.get(directory) ?? []),
        )
      : { ...mergeClusters(members), id: parseSchedulerId(jobDirectory) },
  );
  return [
    ...identified,
    ...adoptSubdirectories(others, indexByDirectory([...identified, ...others.filter(isStream)])),
    ...stems.filter(({ isAuxiliary }) => isAuxiliary),
  ];
}
