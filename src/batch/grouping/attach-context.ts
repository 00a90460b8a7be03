/** Matches scripts, inputs and records to the jobs that they describe. */
import { getBaseName, getOriginalName, listAncestors } from '../../input/names.ts';
import { addToGroup, groupBy } from '../../model/collections.ts';
import { indexByDirectory, type Cluster } from './cluster-outputs.ts';
import type { InspectedFile } from './inspect-files.ts';
import { getStem } from './parse-path.ts';

export const DIRECTIVE = /^#(?:SBATCH|PBS|BSUB|COBALT|\$)\s/m;
const JOB_NAME_DIRECTIVE =
  /^#(?:SBATCH|BSUB|PBS|\$)\s+(?:-J|--job-name|(?<=(?:PBS|\$)\s+)-N)[ =]*["']?([\w.+-]+)/m;
export const OUTPUT_DIRECTIVE = /^#(?:SBATCH|BSUB|PBS|\$)\s+(?:--output|-oo?)[ =]*["']?([^\s"']+)/m;
/** A record is scanned again for each job that it joins. */
const MAX_SHARED_BYTES = 1 << 18;

const removeExtension = ({ source }: InspectedFile): string =>
  getBaseName(getOriginalName(source.name)).replace(/\.[a-z]+$/i, '');

/** The stems, without job ids, of the output files that `file` would cause. */
function listOutputStems(file: InspectedFile): string[] {
  const { head = '', role, source } = file;
  const fileName = getBaseName(source.name);
  const jobName = JOB_NAME_DIRECTIVE.exec(head)?.[1] ?? fileName;
  const pattern = OUTPUT_DIRECTIVE.exec(head)?.[1] ?? (/^#SBATCH/m.test(head) ? 'slurm' : jobName);
  const outputName = getBaseName(pattern)
    .replace('%x', jobName)
    .replace(/%\d*[jJAaI]/g, '');
  return [
    ...new Set([removeExtension(file), ...(role === 'script' ? [outputName, fileName] : [])].map(getStem)),
  ];
}

function getStemWithoutId({ stem, nameId }: InspectedFile): string {
  return getStem(nameId ? stem.replace(nameId.replace('_', '.'), '') : stem);
}

/** Returns the context files of each job. A file may join several jobs, or none. */
export function matchContextFiles(jobs: Cluster[], files: InspectedFile[]): Map<Cluster, InspectedFile[]> {
  const jobsByDirectory = indexByDirectory(jobs);
  const jobsById = groupBy(jobs, ({ id }) => id);
  const findJobsById = (text: string): Cluster[] =>
    [...new Set(text.match(/\d{4,}(?:_\d+)?/g))].flatMap((id) => jobsById.get(id) ?? []);
  const findSoleJob = (directories: string[]): Cluster[] => {
    const candidates = directories.map((directory) => jobsByDirectory.get(directory)).find(Boolean) ?? [];
    return candidates.length === 1 ? candidates : [];
  };
  const jobScripts = groupBy(
    files.filter(({ head = '' }) => DIRECTIVE.test(head)),
    ({ directory }) => directory,
  );
  const findOwners = ({ source, role, directory, head = '' }: InspectedFile): Cluster[] => {
    const isRecord = role === 'record';
    if (jobs.length === 1 && (isRecord || DIRECTIVE.test(head))) return jobs;
    const hasRivalScript =
      role === 'script' && jobs.length > 1 && (jobScripts.get(directory)?.length ?? 0) > 1;
    return (
      [
        findJobsById(getBaseName(source.name)),
        hasRivalScript ? [] : findSoleJob(isRecord ? [directory, ...listAncestors(directory)] : [directory]),
        isRecord && source.blob.size <= MAX_SHARED_BYTES
          ? findJobsById(head.match(/^(?: *|Job ?I[Dd][:=] ?)\d+(?:_\d+)?/gm)?.join(' ') ?? '')
          : [],
      ].find((owners) => owners.length > 0) ?? []
    );
  };

  const context = new Map<Cluster, InspectedFile[]>();
  const filesByStem = new Map<string, InspectedFile[]>();
  for (const file of files) {
    const owners = findOwners(file);
    for (const job of owners) addToGroup(context, job, file);
    if (owners.length > 0 || (file.role !== 'script' && file.role !== 'input')) continue;
    for (const stem of listOutputStems(file)) {
      addToGroup(filesByStem, `${file.role} ${file.directory}/${stem}`, file);
      if (DIRECTIVE.test(file.head ?? '') && stem !== 'slurm')
        addToGroup(filesByStem, `script ${stem}`, file);
    }
  }
  for (const job of jobs) {
    const [output] = job.files;
    const stem = getStemWithoutId(output);
    const path = `${output.directory}/${stem}`;
    const scripts = filesByStem.get(`script ${path}`) ?? filesByStem.get(`script ${stem}`);
    // Of several scripts that fit, the wrong one would supply wrong limits and sizes.
    for (const [file, ...others] of [scripts ?? [], filesByStem.get(`input ${path}`) ?? []])
      if (file && others.length === 0) addToGroup(context, job, file);
  }
  return context;
}
