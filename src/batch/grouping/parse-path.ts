/** What a file's path says about the job that wrote it. */
import { findIdCandidate, isRoundNumber, parseSchedulerId } from '../../input/job-id.ts';
import { getStream, isLogName, STREAM_WORD, TEXT_EXTENSION } from '../../input/log-names.ts';
import { getBaseName, getDirectoryName, getOriginalName } from '../../input/names.ts';
import { groupBy } from '../../model/collections.ts';

export interface ParsedPath {
  /** The job's working directory: without subdirectories for a stream, for logs or for a process. */
  directory: string;
  /** The base name without the words for a stream. Equal for a job's output and error files. */
  stem: string;
  stream?: 'out' | 'err';
  hasLogName: boolean;
  /** One process or node of a job wrote the file. */
  isPerProcess: boolean;
  /** The job id in the base name: "123", or "123_4" for an array task. */
  nameId?: string;
}

const PROCESS_DIRECTORY = /(?:^|\/)(?:(?:\d\/)?rank[._-]?\d+|processor\d+|attempt_\d+\/\d+)(?:\/.*)?$/i;
/** torchrun appends a random suffix to the run id on each node. "none" is the default id of unrelated runs. */
const TORCHRUN_DIRECTORY = /((?:^|\/)(?!none_)[^/]+)_\w{8}(?=\/attempt_\d+\/\d+$)/;
const STREAM_DIRECTORY =
  /^(?:(?:slurm|pbs|lsf|sge|job|std|logs?)[._-]?)?(?:out(?:put)?|err(?:or)?|log|[oe])s?(?:[._-]?(?:files|logs))?$/i;
/** The steps of an OpenFOAM case, such as `log.blockMesh`. */
const STEP_LOG = /^log\.[a-z]+(?:\.\w+)?$/i;
/** `NCCL_DEBUG_FILE` with `%h.%p`, `UCX_LOG_FILE` alike, and glog. */
const HOST_AND_PID =
  /^(?:[nr]ccl|ucx)[a-z_-]*[._-](?:(?:debug|log)\.)*(?:\d+[._-])?[a-z][\w.-]*[._-]\d{2,7}(?:\.log|\.txt|\.out)?$|\.log\.(?:INFO|WARNING|ERROR|FATAL)\.\d{8}-/i;
const PROCESS_WORD = /(?<![a-z])(?:task|node|nid|cn|host|compute|worker|proc(?:ess)?|gpu|pe|cpu)[._-]?(\d+)/i;
const PADDED_OR_TRAILING_NUMBER = /(?<!\d)\d{4,6}\D*$|\.\d+$/;
const MAX_OUTPUT_NAMES = 2;
const MAX_MODEL_DIGITS = 4;

export const getStemKey = ({ directory, stem }: ParsedPath): string => `${directory}/${stem}`;

/** Equal for names that differ only in their numbers. */
export const getSeriesKey = ({ directory, stem }: ParsedPath): string =>
  `${directory}/${stem.replace(/\d+/g, '0')}`;

export function getJobDirectory(path: string): string {
  const directory = getDirectoryName(path).replace(TORCHRUN_DIRECTORY, '$1').replace(PROCESS_DIRECTORY, '');
  return directory
    .split('/')
    .filter((segment) => !STREAM_DIRECTORY.test(segment))
    .join('/');
}

export const getStem = (name: string): string =>
  (STEP_LOG.test(name) ? 'log' : name.replace(TEXT_EXTENSION, ''))
    .replace(STREAM_WORD, '.')
    .replace(/[._-]+/g, '.')
    .replace(/^\.|\.$/g, '');

/** Parses all paths together, since the meaning of a number depends on the other names of its series. */
export function parsePaths(files: { name: string; rank?: number }[]): ParsedPath[] {
  const paths = files.map(({ name }) => getOriginalName(name));
  const maskLastNumber = (path: string): string => path.replace(/(?<!\d)\d+(?=\D*$)/, '0');
  const zeroBasedSeries = new Set(paths.filter((path) => /(?<!\d)0+[^\d/]*$/.test(path)).map(maskLastNumber));
  const parsed = paths.map((path, index): ParsedPath & { guessedId?: string } => {
    const name = getBaseName(path);
    const guessedId = findIdCandidate(name);
    const isZeroBased = zeroBasedSeries.has(maskLastNumber(path));
    const processNumber = PROCESS_WORD.exec(name)?.[1];
    const isCounter = isZeroBased && PADDED_OR_TRAILING_NUMBER.test(name) && !guessedId?.includes('_');
    const hasProcessId = isCounter || HOST_AND_PID.test(name);
    const isRanked = files[index]?.rank !== undefined;
    const stream = getStream(name);
    const hasLogName = isLogName(name);
    return {
      directory: getJobDirectory(path),
      stem: getStem(name),
      stream,
      hasLogName,
      isPerProcess:
        isRanked ||
        hasProcessId ||
        PROCESS_DIRECTORY.test(getDirectoryName(path)) ||
        (processNumber !== undefined && (isZeroBased || /^0\d/.test(processNumber))),
      nameId: parseSchedulerId(name),
      // In a per-rank name without the word "rank", the number is the rank or a pid.
      guessedId:
        (hasLogName || name.endsWith('.txt')) && !hasProcessId && (!isRanked || /rank/i.test(name))
          ? guessedId
          : undefined,
    };
  });
  // A round number is an id only if its series has other ids.
  const seriesWithIds = new Set(
    parsed.filter(({ guessedId }) => guessedId && !isRoundNumber(guessedId)).map(getSeriesKey),
  );
  // A number in many differently named outputs is a version or a parameter that they share.
  const outputsById = groupBy(
    parsed.filter(({ stream, isPerProcess }) => stream === 'out' && !isPerProcess),
    ({ guessedId }) => guessedId,
  );
  const sharedNumbers = new Set(
    [...outputsById].flatMap(([id, outputs]) =>
      new Set(outputs.map(getSeriesKey)).size > MAX_OUTPUT_NAMES ? id : [],
    ),
  );
  const pathsBySeries = groupBy(parsed, getSeriesKey);
  const schedulerIds = new Set(parsed.map(({ nameId }) => nameId));
  return parsed.map(({ guessedId, ...path }) => {
    if (path.nameId || !guessedId || !seriesWithIds.has(getSeriesKey(path))) return path;
    if (sharedNumbers.has(guessedId) && !schedulerIds.has(guessedId)) return path;
    // A short number in a single text file's name is more probably a model number.
    const isSingleTextFile = !path.hasLogName && pathsBySeries.get(getSeriesKey(path))?.length === 1;
    if (isSingleTextFile && guessedId.length <= MAX_MODEL_DIGITS && !schedulerIds.has(guessedId)) return path;
    // Beside the scheduler's file for the whole job, a second number is a rank or a step, not an array task.
    const [jobId] = guessedId.split('_');
    return { ...path, nameId: schedulerIds.has(jobId) && !schedulerIds.has(guessedId) ? jobId : guessedId };
  });
}
