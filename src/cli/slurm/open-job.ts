/** `--job`: opens a Slurm job's output files, script and records. */
import { FileBlob } from '../../hosts/node/file-blob.ts';
import type { InputFile } from '../../input/source.ts';
import { openInputs, type Inputs } from '../open-inputs.ts';
import { printErrors } from '../output.ts';
import { createFileFinder, getModificationTime, listDeclaredPaths } from './output-paths.ts';
import { queryJobs, queryScript, type SlurmJob } from './query.ts';

/** An epilog may append to the output after the job's end, and the file server's clock may differ. */
const MAX_WRITE_DELAY_MS = 15 * 60_000;
const MAX_WARNINGS = 5;

function createRecordFiles({ id, accounting, controllerRecord }: SlurmJob, script?: string): InputFile[] {
  const texts = {
    [`sacct-${id}.txt`]: accounting,
    [`scontrol-${id}.txt`]: controllerRecord,
    [`script-${id}.sh`]: script,
  };
  return Object.entries(texts).flatMap(([name, text]) => (text ? { name, blob: new Blob([text]) } : []));
}

/** `extraPaths` are added to each job. An array yields one job for each task. */
export async function openSlurmJob(
  jobId: string,
  extraPaths: string[],
): Promise<Inputs & { filesByJob: Map<string, InputFile[]> }> {
  const jobs = await queryJobs(jobId);
  // The tasks of an array share one script.
  const script = jobs[0] && (await queryScript(jobs[0]));
  const findNamedFiles = createFileFinder();
  const warnings: string[] = [];
  const findOutputPaths = (job: SlurmJob): string[] => {
    const declaredPaths = listDeclaredPaths(job, script);
    const existingPaths = [...new Set([...declaredPaths, ...findNamedFiles(job, declaredPaths)])].filter(
      (path) => getModificationTime(path) !== undefined,
    );
    if (existingPaths.length === 0 && extraPaths.length === 0)
      warnings.push(
        `The output of job ${job.id} is not at ${declaredPaths.join(' or ')}, so only its record is diagnosed. Add the output as a PATH.`,
      );
    return existingPaths.filter((path) => {
      const isNamedForJob = path.includes(job.id) || path.includes(job.fields.JobIDRaw ?? job.id);
      const isOverwritten =
        !isNamedForJob &&
        Number(getModificationTime(path)) > Date.parse(job.fields.End ?? '') + MAX_WRITE_DELAY_MS;
      if (isOverwritten)
        warnings.push(
          `${path} was written after job ${job.id} ended, so it is not used. To use it, add it as a PATH.`,
        );
      return !isOverwritten;
    });
  };
  const sources = jobs.map((job) => ({
    id: job.id,
    paths: findOutputPaths(job),
    records: createRecordFiles(job, script),
  }));
  if (warnings.length > 0) await printErrors(warnings.slice(0, MAX_WARNINGS));

  const outputPaths = new Set(sources.flatMap(({ paths }) => paths));
  const records = sources.flatMap((source) => source.records);
  const inputs = await openInputs([...outputPaths, ...extraPaths], records);
  const recordSet = new Set(records);
  const filesByOutputPath = Map.groupBy(
    inputs.files.filter((file) => !recordSet.has(file)),
    ({ blob }) =>
      blob instanceof FileBlob && outputPaths.has(blob.range.path) ? blob.range.path : undefined,
  );
  const listFiles = (paths: string[]): InputFile[] =>
    [...paths, undefined].flatMap((path) => filesByOutputPath.get(path) ?? []);
  // The components of a heterogeneous job are one job.
  const sourcesByJob = Map.groupBy(sources, ({ id }) => id.replace(/\+.*/, ''));
  const filesByJob = new Map(
    Array.from(sourcesByJob, ([id, parts]) => [
      id,
      [...new Set(parts.flatMap(({ paths, records }) => [...listFiles(paths), ...records]))],
    ]),
  );
  return { ...inputs, filesByJob };
}
