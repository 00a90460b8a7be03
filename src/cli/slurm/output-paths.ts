/** Finds a Slurm job's output files from its record. */
import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { findIdCandidate, parseSchedulerId } from '../../input/job-id.ts';
import { isOutputName } from '../../input/log-names.ts';
import { unfoldHosts } from '../../parse/host-list.ts';
import type { SlurmJob } from './query.ts';

/** Slurm's value of `%a` outside an array. */
const NO_ARRAY_TASK = '4294967294';

/** Expands the "filename pattern" of sbatch(1) for the batch step. */
export function expandPattern(pattern: string, { id, fields }: SlurmJob): string {
  if (pattern.includes('\\')) return pattern.replaceAll('\\', '');
  const [arrayId, taskId = NO_ARRAY_TASK] = id.split(/_|\+.*/).filter(Boolean);
  const values: Record<string, string | undefined> = {
    '%': '%',
    A: arrayId,
    a: taskId,
    b: taskId.at(-1),
    J: fields.JobIDRaw,
    j: fields.JobIDRaw,
    N: unfoldHosts(fields.NodeList ?? '', 1)[0],
    n: '0',
    s: 'batch',
    t: '0',
    u: fields.User,
    x: fields.JobName,
  };
  return pattern.replace(
    /%(\d*)(.)/g,
    (match, width: string, symbol: string) =>
      values[symbol]?.padStart(/[Nsux%]/.test(symbol) ? 0 : Math.min(10, Number(width)), '0') ?? match,
  );
}

/** The last occurrence counts, as in sbatch. */
function findOption(options: string, name: 'output' | 'error'): string | undefined {
  const pattern = new RegExp(`(?:^|\\s)(?:--${name}[= ]|-${name[0]})\\s*(?:"([^"]+)"|'([^']+)'|(\\S+))`, 'g');
  return [...options.matchAll(pattern)].at(-1)?.slice(1).find(Boolean);
}

/** Returns the paths that the record, else the submit line or the script, gives to standard output and error. */
export function listDeclaredPaths(job: SlurmJob, script = ''): string[] {
  const { StdOut, StdErr, SubmitLine = '', WorkDir = '.' } = job.fields;
  const directives = script.match(/^#SBATCH [^#\n]*/gm) ?? [];
  const options = [...directives, SubmitLine.replace(/ --wrap.*/, '')].join('\n');
  const defaultPattern = job.id.includes('_') ? 'slurm-%A_%a.out' : 'slurm-%j.out';
  const patterns = [
    StdOut ?? findOption(options, 'output') ?? defaultPattern,
    StdErr ?? findOption(options, 'error'),
  ];
  return [
    ...new Set(patterns.flatMap((pattern) => (pattern ? resolve(WorkDir, expandPattern(pattern, job)) : []))),
  ];
}

export function getModificationTime(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.mtimeMs : undefined;
  } catch {
    return undefined;
  }
}

/** Returns a function that lists the files named for a job, in its working directory and beside `declaredPaths`. */
export function createFileFinder(): (job: SlurmJob, declaredPaths: string[]) => string[] {
  const indexes = new Map<string, Map<string | undefined, string[]>>();
  const indexDirectory = (directory: string) => {
    try {
      const names = readdirSync(directory).filter(isOutputName);
      return Map.groupBy(
        names.map((name) => join(directory, name)),
        (path) => parseSchedulerId(path) ?? findIdCandidate(path),
      );
    } catch {
      return new Map<string, string[]>();
    }
  };
  return ({ id, fields: { JobIDRaw = id, WorkDir } }, declaredPaths) => {
    const workDirectories = WorkDir ? ['.', 'log', 'logs'].map((name) => join(WorkDir, name)) : [];
    return [...new Set([...declaredPaths.map((path) => dirname(path)), ...workDirectories])].flatMap(
      (directory) => {
        const index = indexes.getOrInsertComputed(directory, indexDirectory);
        return [...new Set([id, JobIDRaw])].flatMap((key) => index.get(key) ?? []);
      },
    );
  };
}
