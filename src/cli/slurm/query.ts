/** Asks Slurm about a job. The programs are run without a shell. */
import { promisify } from 'node:util';
import { InputError } from '../../input/source.ts';

const TIMEOUT_MS = 30_000;
const MAX_OUTPUT_BYTES = 256 << 20;
const DELIMITER = '\x1f';
const RECORD_FIELDS =
  'JobID,JobIDRaw,JobName,State,ExitCode,Elapsed,Timelimit,ReqMem,MaxRSS,NNodes,AllocCPUS,NodeList,Start,End';
const JOB_FIELDS = ['JobID', 'JobIDRaw', 'JobName', 'User', 'State', 'End', 'NodeList', 'WorkDir'];
/** Slurm 24.05 added the first two, and 21.08 the third. `SubmitLine` may contain line feeds, so it is last. */
const OPTIONAL_FIELDS = ['StdOut', 'StdErr', 'SubmitLine'];

export interface SlurmJob {
  /** "4711", or "4711_3" for an array task. */
  id: string;
  /** By sacct's field names. */
  fields: Record<string, string | undefined>;
  /** The lines that sacct printed for the job and its steps, with the header. */
  accounting?: string;
  /** The output of `scontrol show job`, while the controller remembers the job. */
  controllerRecord?: string;
}

interface Answer {
  stdout: string;
  error?: string;
  isMissing?: boolean;
}

async function runProgram(program: 'sacct' | 'scontrol', args: string[]): Promise<Answer> {
  const { execFile } = process.getBuiltinModule('node:child_process');
  const env = { ...process.env, SLURM_TIME_FORMAT: 'standard' };
  try {
    return await promisify(execFile)(program, args, {
      env,
      timeout: TIMEOUT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
    });
  } catch (error) {
    const { code, killed, stderr, message } = error as Error & {
      code?: string;
      killed?: boolean;
      stderr?: string;
    };
    const isMissing = code === 'ENOENT';
    const reason = isMissing
      ? 'not on PATH'
      : killed
        ? `no answer in ${TIMEOUT_MS / 1000} s`
        : stderr?.trim().split('\n').at(-1) || message;
    return { stdout: '', isMissing, error: reason.startsWith(program) ? reason : `${program}: ${reason}` };
  }
}

async function queryAccounting(jobId: string): Promise<Answer & { jobs: SlurmJob[] }> {
  const knownFields = (await runProgram('sacct', ['--helpformat'])).stdout.split(/\s+/);
  const names = [...JOB_FIELDS, ...OPTIONAL_FIELDS.filter((name) => knownFields.includes(name))];
  const commonArgs = [`--jobs=${jobId}`, '--parsable2'];
  const [allocations, record] = await Promise.all([
    runProgram('sacct', [
      ...commonArgs,
      '--allocations',
      '--noheader',
      `--delimiter=${DELIMITER}`,
      `--format=${names.join()}`,
    ]),
    runProgram('sacct', [...commonArgs, `--format=${RECORD_FIELDS}`]),
  ]);
  const [header, ...rows] = record.stdout.split('\n');
  const rowsById = Map.groupBy(rows, (row) => row.split(/[.|]/, 1)[0]);
  const jobs = allocations.stdout.split('\n').flatMap((line) => {
    const cells = line.split(DELIMITER);
    const [id = ''] = cells;
    const fields = Object.fromEntries(names.map((name, index) => [name, cells[index] || undefined]));
    const jobRows = rowsById.get(id);
    return cells.length === names.length
      ? { id, fields, accounting: jobRows && [header, ...jobRows, ''].join('\n') }
      : [];
  });
  return { ...allocations, jobs };
}

function parseControllerRecord(controllerRecord: string): SlurmJob {
  const readWord = (name: string) => new RegExp(`(?:^|\\s)${name}=([^\\s(]+)`).exec(controllerRecord)?.[1];
  const readLine = (name: string) => new RegExp(`(?:^|\\s)${name}=(.+)`).exec(controllerRecord)?.[1];
  const [rawId = '', arrayId, heterogeneousId] = ['JobId', 'ArrayJobId', 'HetJobId'].map(readWord);
  const id = arrayId
    ? `${arrayId}_${readWord('ArrayTaskId')}`
    : heterogeneousId
      ? `${heterogeneousId}+${readWord('HetJobOffset')}`
      : rawId;
  const fields = {
    JobIDRaw: rawId,
    User: readWord('UserId'),
    State: readWord('JobState'),
    End: readWord('EndTime'),
    NodeList: readWord('BatchHost'),
    ...Object.fromEntries(['JobName', 'WorkDir', 'StdOut', 'StdErr'].map((name) => [name, readLine(name)])),
  };
  return { id, fields, controllerRecord };
}

/** Returns the job, or the started tasks of an array. Throws an `InputError` if there is none. */
export async function queryJobs(jobId: string): Promise<SlurmJob[]> {
  const [accounting, controller] = await Promise.all([
    queryAccounting(jobId),
    runProgram('scontrol', ['show', 'job', jobId]),
  ]);
  if (accounting.isMissing && controller.isMissing)
    throw new InputError(
      `--job needs Slurm, but neither sacct nor scontrol is on PATH. Give the job's output files instead.`,
    );
  const jobsById = new Map(accounting.jobs.map((job) => [job.id, job]));
  for (const text of controller.stdout.split(/^(?=JobId=)/m).filter((part) => part.startsWith('JobId='))) {
    const job = parseControllerRecord(text);
    const known = jobsById.get(job.id);
    jobsById.set(job.id, { ...known, ...job, fields: { ...known?.fields, ...job.fields } });
  }
  if (jobsById.size === 0) {
    const errors = [accounting.error, controller.error].filter(
      (error) => error && !error.includes('Invalid job id'),
    );
    const problem =
      errors.length > 0
        ? `Slurm gave no record of job ${jobId} (${errors.join('; ')})`
        : `Slurm does not know job ${jobId}, or has forgotten it`;
    throw new InputError(`${problem}. Give the job's output files instead.`);
  }
  // Accounting lags: it may still list an array's last task under the id of the array.
  const jobsByRawId = new Map(Array.from(jobsById.values(), (job) => [job.fields.JobIDRaw, job]));
  // That task's SLURM_JOB_ID is the id of the array too, but its own script and epilog mean the task.
  const ownJob = jobId === process.env.SLURM_JOB_ID && !jobsById.has(`${jobId}+0`) && jobsByRawId.get(jobId);
  const startedJobs = (ownJob ? [ownJob] : [...jobsByRawId.values()]).filter(
    ({ fields }) => fields.State !== 'PENDING',
  );
  if (startedJobs.length === 0) throw new InputError(`Job ${jobId} is pending, so it has no output yet.`);
  return startedJobs;
}

/** Returns the script as submitted, if the controller still has it or the site stores scripts in accounting. */
export async function queryScript({ id, controllerRecord }: SlurmJob): Promise<string | undefined> {
  const answer = controllerRecord
    ? await runProgram('scontrol', ['write', 'batch_script', id, '-'])
    : await runProgram('sacct', [`--jobs=${id}`, '--batch-script']);
  return /^#![^]*/m.exec(answer.stdout)?.[0];
}
