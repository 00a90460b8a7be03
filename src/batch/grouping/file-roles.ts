/** Decides what part a file can play in a job, from its name and a sample of its text. */
import { isOutputName } from '../../input/log-names.ts';
import { getBaseName, getOriginalName } from '../../input/names.ts';
import { classifyFile, SCRIPT_NAME } from '../../parse/text-kinds/file-kind.ts';
import { isSourceCode } from '../../parse/text-kinds/source.ts';
import type { ParsedPath } from './parse-path.ts';
import type { TextSample } from './read-text.ts';

/** These roles join a job as its context. A record is accounting output or a kernel log. */
type ContextRole = 'script' | 'input' | 'record';
/** These roles are never part of a job. */
export const SKIPPED_ROLES = ['source', 'prose', 'data', 'tool'] as const;
type SkippedRole = (typeof SKIPPED_ROLES)[number];
export type FileRole = 'output' | 'unknown' | ContextRole | SkippedRole;

export const SKIP_REASONS: Record<FileRole, string> = {
  output: 'It shows no failure, and may belong to any of several jobs.',
  unknown: 'Neither its name nor its text shows that it is job output.',
  script: 'It is a script that no job could be matched to.',
  input: 'It is an input file that no job could be matched to.',
  record: 'It is a system record that no job could be matched to.',
  source: 'It is source code.',
  prose: 'It is a document or a notebook.',
  data: 'It is a table, a mesh or other data.',
  tool: 'It belongs to an editor, a build or version control.',
};

/** Checked in order. A file with one of these paths is not opened. */
const ROLES_BY_PATH: [FileRole, RegExp][] = [
  [
    'tool',
    /(?:^|\/)(?:\.(?:git|svn|hg|idea|vscode|ipynb_checkpoints|venv)|__pycache__|__MACOSX|node_modules|site-packages|CMakeFiles|wandb\/[\w-]+\/logs)\/|(?:^|\/)(?:\.[\w-]+|CMakeCache\.txt|config\.(?:log|status))$|~$|\.(?:aux|bbl|blg|bcf|toc|fls|fdb_latexmk|synctex|sw[op]|mod|pyc)$/,
  ],
  ['prose', /\.(?:ipynb|tex|bib|sty|cls|rst|md)$|(?:^|\/)README[^/]*$/i],
  [
    'source',
    /\.(?:cc?|cpp|cxx|hh?|hpp|cuh?|f|f(?:77|9[05]|0[38])|inc|py|px[id]|pyx|jl|java|js|css|ncl|cmake|mk|m4)$|(?:^|\/)CMakeLists\.txt$/i,
  ],
  [
    'data',
    /\.(?:[ct]sv|stl|obj|ply|msh|vt[kpsu]|pvtu|xyz|pdb|gro|cif|mtx|upf|cube|xsf|eps|ps|p[pg]m|cali|wandb|tbl|correct|expect(?:ed)?|gold)$|\.tfevents\.|(?:^|\/)expected[_-][^/]*$|(?:^|\/)(?:polyMesh|postProcessing|processor\d+\/(?:constant|[\d.e+-]+))\/|(?:^|\/)namelist\.output$/i,
  ],
];
const INPUT_NAME =
  /\.(?:in|inp|input|nml|namelist|mdp|ya?ml|toml|ini|cfg|conf)$|^(?:in\.|namelist\.|INCAR$)/i;
const RECORD_NAME = /^(?:sacct|seff|scontrol|qacct|qstat|bhist|bacct|tracejob)(?![a-z])/i;
/** The saved output of a command that describes the machine. */
const SYSTEM_INFO_NAME =
  /^(?:lscpu|lstopo|hwloc|numactl|(?:cpu|mem)info|nvidia[_-]smi|sinfo|squeue)(?![a-z])/i;
const ACCOUNTING_HEADER = /^ *JobID(?:Raw)?[ |].*\b(?:State|ExitCode)\b/;
const TOOL_OUTPUT = /^(?:This is (?:pdf|Xe|Lua(?:HB)?|e-|Bib)?TeX|\\BOOKMARK|Latexmk: |Rc files read)/;
/** OpenFOAM dictionaries and fields, markup, and meshes. */
const DATA_START =
  /^FoamFile\s*\{|^(?<![^])\s*(?:<\?xml|<!DOCTYPE|<html|# vtk DataFile|\$MeshFormat|%%MatrixMarket)/im;
/** A file that `time -o` wrote: its job's output is elsewhere. */
const TIME_REPORT = /^(?:[\d.]+user [\d.]+system .*\n\d+inputs.*\n)+$|^\tCommand being timed: /;
const NUMERIC_LINE = /^[\s\d.,;:()|eEdD+-]*$/;
/** Lines that only a launcher, a scheduler or a dying process prints. */
const RUNTIME_MESSAGE =
  /^(?:srun|slurmstepd\S*|mpirun|mpiexec|aprun|forrtl|flux-job): |^(?:mpirun|mpiexec|prterun) (?:noticed|detected|has exited|was unable)|^Traceback \(most recent call last\):|^(?:application called )?MPI_A(?:BORT was invoked on rank \d|bort\(\w+, -?\d)|^= +BAD TERMINATION|^Application \d+ (?:resources|exit)|^\[[\w.-]+:\d+\] |^=>> PBS: |^Program received signal SIG|^\S+:\d+:\d+ \[\d+\] NCCL |^Sender: LSF System/m;
/** A line from a logger, or a progress report. */
const LOG_LINE =
  /^(?:\d+: +)?(?:\W{0,3}(?:INFO|DEBUG|WARN(?:ING)?|MLL(?:OG)?|[IWE]\d{4})\b|\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d\S* .*[a-z]{3}|\W{0,3}(?:[Ee]poch|[Ss]tep|[Ii]ter(?:ation)?)[ :=#[]+\d)/;
const MIN_SAMPLE_LINES = 10;
const MAX_INPUT_BYTES = 1 << 18;

export const getRoleByPath = (path: string): FileRole | undefined =>
  ROLES_BY_PATH.find(([, pattern]) => pattern.test(getOriginalName(path)))?.[0];

/** Returns the one of `paths` that is most likely job output. */
export function findMainName(paths: string[]): string {
  const isCandidate = (path: string): boolean =>
    !getRoleByPath(path) && !SCRIPT_NAME.test(path) && !INPUT_NAME.test(getBaseName(path));
  return (
    paths.find((path) => isOutputName(path) && isCandidate(path)) ?? paths.find(isCandidate) ?? paths[0] ?? ''
  );
}

/** The share of the first lines that pass `predicate`. Fewer than `MIN_SAMPLE_LINES` show nothing. */
function getLineShare(text: string, predicate: (line: string) => boolean): number {
  const lines = text.split('\n', 200).flatMap((line) => line.slice(0, 300).trimEnd() || []);
  return lines.length < MIN_SAMPLE_LINES ? 0 : lines.filter(predicate).length / lines.length;
}

const isNumericTable = (text: string): boolean =>
  getLineShare(text, (line) => NUMERIC_LINE.test(line)) >= 0.9;

export function getRoleByContent(
  { name, blob }: { name: string; blob: { size: number } },
  { hasLogName, nameId }: ParsedPath,
  { head, tail, isComplete }: TextSample,
  hasJobMarker: boolean,
): FileRole {
  const baseName = getBaseName(getOriginalName(name));
  const kind = classifyFile(name, head, isComplete);
  if (kind === 'kernel-log' || RECORD_NAME.test(baseName) || (!hasLogName && ACCOUNTING_HEADER.test(head)))
    return 'record';
  if (kind === 'script' || kind === 'source' || kind === 'prose') return kind;
  if (kind === 'environment') return 'input';
  if (TOOL_OUTPUT.test(head)) return 'tool';
  if (kind === 'output' && (hasJobMarker || RUNTIME_MESSAGE.test(head) || RUNTIME_MESSAGE.test(tail)))
    return 'output';
  if (SCRIPT_NAME.test(baseName) && !hasLogName) return 'script';
  if (INPUT_NAME.test(baseName)) return blob.size <= MAX_INPUT_BYTES ? 'input' : 'data';
  if (kind === 'data' || (!hasLogName && DATA_START.test(head))) return 'data';
  if (isNumericTable(head) && isNumericTable(tail || head)) return hasLogName ? 'unknown' : 'data';
  if (SYSTEM_INFO_NAME.test(baseName) || (!hasLogName && TIME_REPORT.test(head))) return 'unknown';
  if (hasLogName || nameId) return 'output';
  if (getLineShare(head, isSourceCode) >= 0.3) return 'source';
  const isLogLine = (line: string): boolean => LOG_LINE.test(line);
  return getLineShare(head, isLogLine) >= 0.3 || getLineShare(tail, isLogLine) >= 0.3 ? 'output' : 'unknown';
}
