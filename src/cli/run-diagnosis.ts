/** The command with a PATH or `--job`. */
import { analyzeGoodRun } from '../engine/compare-jobs.ts';
import type { Engine } from '../engine/engine.ts';
import { openClassifiedLogs } from '../engine/open-logs.ts';
import { FileBlob } from '../hosts/node/file-blob.ts';
import { chooseThreadCount, createThreadedEngine } from '../hosts/node/threaded-engine.ts';
import { getErrorMessage, InputError, type InputFile, type SkippedFile } from '../input/source.ts';
import { BUILT_IN_PACKS } from '../rules/built-in.ts';
import { RuleRegistry } from '../rules/registry.ts';
import { classifyInput, readSharedFile, type SharedFile } from '../share/shared-input.ts';
import { diagnoseAll, findJobs, type CommandResult, type Diagnoses } from './diagnose-inputs.ts';
import { openInputs, type Inputs } from './open-inputs.ts';
import { UsageError, type Options } from './options.ts';
import { EXIT_STATUS, isSameFile, printErrors, writeOutput, writeOutputFile } from './output.ts';
import { createProgressBar, type ProgressBar } from './progress-bar.ts';
import { createTerminal } from './text/terminal.ts';
import { formatJobTable } from './text/job-table.ts';
import { formatJobText } from './text/job-text.ts';

const MAX_LISTED_ERRORS = 20;

interface JobInputs extends Inputs {
  /** The files of each job, where Slurm has determined the grouping. */
  filesByJob?: Map<string, InputFile[]>;
}

/** The engine's messages speak of "it" or of a base name, so they are prefixed with `subject`. */
async function withSubject<T>(subject: string, promise: Promise<T>): Promise<T> {
  try {
    return await promise;
  } catch (cause) {
    const message = getErrorMessage(cause);
    throw new InputError(message.startsWith(subject) ? message : `${subject}: ${message}`, { cause });
  }
}

const describePaths = (paths: string[]): string =>
  paths
    .slice(0, 3)
    .map((path) => (path === '-' ? 'stdin' : path))
    .join(', ') + (paths.length > 3 ? ', ...' : '');

function checkJobCount({ reportPath }: Options, jobCount: number): void {
  if (reportPath && jobCount > 1)
    throw new UsageError(
      `--report holds one job, but the input has ${jobCount}. Give one job's files, or add --one-job.`,
    );
}

function checkReportPath(
  { reportPath, sitePath }: Options,
  files: InputFile[],
  sharedFiles: SharedFile[],
): void {
  if (!reportPath) return;
  // An earlier report in an input directory may be replaced.
  const reportBlobs = new Set(sharedFiles.filter(({ format }) => format === 'html').map(({ blob }) => blob));
  const paths = files.flatMap(({ blob }) =>
    blob instanceof FileBlob && !reportBlobs.has(blob) ? blob.range.path : [],
  );
  if ([...paths, sitePath ?? ''].some((path) => isSameFile(reportPath, path)))
    throw new UsageError(`--report would overwrite the input file ${reportPath}.`);
}

async function readReports(sharedFiles: SharedFile[]): Promise<CommandResult[]> {
  const readReport = async (file: SharedFile) => ({ name: file.name, ...(await readSharedFile(file)) });
  return Promise.all(sharedFiles.map((file) => withSubject(file.name, readReport(file))));
}

async function loadGoodRun(engine: Engine, { files }: Inputs, title: string, progressBar: ProgressBar) {
  const job = await withSubject(title, openClassifiedLogs(engine, await classifyInput(files)));
  const run = await analyzeGoodRun((options) =>
    engine.analyzeJob(job, { ...options, onProgress: progressBar.onScanProgress }),
  );
  return { ...run, title };
}

async function diagnoseInputs(
  engine: Engine,
  inputs: JobInputs,
  goodInputs: Inputs | undefined,
  options: Options,
): Promise<Diagnoses> {
  const { paths, jobId, isOneJob, format } = options;
  const input = await classifyInput(inputs.files);
  checkReportPath(options, [...inputs.files, ...(goodInputs?.files ?? [])], input.sharedFiles);
  if (input.logFiles.length === 0 && !goodInputs) {
    checkJobCount(options, input.sharedFiles.length);
    return { results: await readReports(input.sharedFiles), failures: [] };
  }
  const subject = jobId ? `Job ${jobId}` : describePaths(paths);
  const openSlurmJob = async ([id, files]: [string, InputFile[]]) => ({
    ...(await engine.openJob(files)),
    id,
    name: id,
  });
  const { jobs, unassigned } =
    inputs.filesByJob && !isOneJob
      ? { jobs: await withSubject(subject, Promise.all([...inputs.filesByJob].map(openSlurmJob))) }
      : await withSubject(subject, findJobs(engine, input, isOneJob || input.logFiles.length === 0));
  checkJobCount(options, jobs.length);
  const progressBar = createProgressBar();
  try {
    const { results, failures } = await diagnoseAll(engine, jobs, {
      progressBar,
      goodRun:
        goodInputs && (await loadGoodRun(engine, goodInputs, describePaths(options.goodPaths), progressBar)),
      needsDetails: format === 'json' || options.reportPath !== undefined,
      isPrivate: !options.shouldRedact || (format === 'text' && options.reportPath === undefined),
      needsTimes: format === 'csv' || jobs.length > 1,
    });
    const partial = results.flatMap(({ diagnosis }) =>
      diagnosis.partial.map(({ file, reason }) => ({ name: file, reason })),
    );
    return { results, failures: [...failures, ...(unassigned?.unread ?? []), ...partial] };
  } finally {
    progressBar.clear();
  }
}

function formatReadErrors(failures: SkippedFile[], { toDisplayPath }: Inputs): string[] {
  const messages = [...new Set(failures.map(({ name, reason }) => `${toDisplayPath(name)}: ${reason}`))];
  const omittedCount = messages.length - MAX_LISTED_ERRORS;
  return omittedCount > 0
    ? [...messages.slice(0, MAX_LISTED_ERRORS), `${omittedCount} more files were not read completely.`]
    : messages;
}

/** Resolves to the exit status. */
export async function runDiagnosis(options: Options): Promise<number> {
  const { paths, jobId, goodPaths, sitePath, format, reportPath } = options;
  const { site, pack, warning } = sitePath ? await (await import('./load-site.ts')).loadSite(sitePath) : {};
  if (warning) await printErrors([warning]);
  const inputs = jobId
    ? await (await import('./slurm/open-job.ts')).openSlurmJob(jobId, paths)
    : await openInputs(paths);
  const goodInputs = goodPaths.length > 0 ? await openInputs(goodPaths) : undefined;
  const packs = pack ? [pack, ...BUILT_IN_PACKS] : BUILT_IN_PACKS;
  const threadCount = chooseThreadCount([...inputs.files, ...(goodInputs?.files ?? [])], options.maxThreads);
  const engine = createThreadedEngine(threadCount, process.argv[1] ?? '', packs);
  const { results, failures } = await diagnoseInputs(engine, inputs, goodInputs, options);

  const registry = new RuleRegistry(packs);
  const exportOptions = { ...options, registry, site };
  const [firstResult] = results;
  if (firstResult && reportPath)
    writeOutputFile(
      reportPath,
      (await import('./report-html.ts')).formatReportHtml(firstResult, exportOptions),
    );
  if (format !== 'text') {
    await writeOutput((await import('./export.ts')).formatExport(format, results, exportOptions));
  } else if (firstResult) {
    const context = { terminal: createTerminal(), registry, toDisplayPath: inputs.toDisplayPath };
    await writeOutput(
      results.length > 1 ? formatJobTable(results, context) : formatJobText(firstResult, context),
    );
  }
  if (failures.length > 0) await printErrors(formatReadErrors(failures, inputs));
  const outcomes = new Set(results.map(({ diagnosis }) => diagnosis.verdict.outcome));
  if (outcomes.has('failed')) return EXIT_STATUS.failure;
  // A log may seem to stop early only because its end could not be read.
  if (failures.length > 0) return EXIT_STATUS.error;
  return outcomes.has('incomplete') ? EXIT_STATUS.failure : EXIT_STATUS.success;
}
