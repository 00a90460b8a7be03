/** Opens the batch table from input files or a session, and opens a job from its row. */
import { findSuspects } from '../../batch/suspects.ts';
import type { JobGrouping } from '../../batch/grouping/group-jobs.ts';
import { compareByName } from '../../input/names.ts';
import type { InputFile } from '../../input/source.ts';
import type { JobResult } from '../../batch/job-result.ts';
import { formatTableTitle } from '../../report/batch-table.ts';
import type { BatchBody } from '../../sessions/batch-body.ts';
import { computeFingerprint } from '../../sessions/fingerprint.ts';
import { SESSION_VERSION, type Session } from '../../sessions/session.ts';
import { classifyInput } from '../../share/shared-input.ts';
import { formatCountWithNoun } from '../common/format.ts';
import { groupLogFiles, openLogFiles } from '../intake/open-log-files.ts';
import { sessions } from '../sessions/sessions.svelte.ts';
import { app, type NavigationOptions } from '../state/app.svelte.ts';
import { runScan, formatInputTitle } from '../state/intake.svelte.ts';
import { generateId } from '../state/investigation.ts';
import { rules } from '../state/rules.svelte.ts';
import { JobTable } from './table.svelte.ts';

const MAX_KEYWORDS_LENGTH = 40_000;

export function showTable(table: JobTable, replaceEntry?: boolean): void {
  app.table?.stop();
  app.setTable(table);
  app.navigateTo('jobs', replaceEntry);
}

async function saveTableSession(
  { id, title, results, skippedFiles, total }: JobTable,
  input: Session['input'],
): Promise<void> {
  const failedCount = results.filter(({ diagnosis }) => diagnosis.verdict.outcome === 'failed').length;
  const hosts = findSuspects(results, ({ diagnosis }) => diagnosis.verdict).map(({ host }) => host);
  const summary = [
    `${formatCountWithNoun(results.length, 'job')}, ${failedCount} failed`,
    ...(hosts.length > 0 ? [formatCountWithNoun(hosts.length, 'suspect host')] : []),
  ].join(', ');
  const keywords = [...hosts, ...results.map(({ name }) => name)].join('\n').slice(0, MAX_KEYWORDS_LENGTH);
  const verdictsOnly = results.map(({ diagnosis, ...names }) => ({
    ...names,
    diagnosis: { ...diagnosis, alternatives: [], chain: [] },
  }));
  await sessions.save(
    {
      version: SESSION_VERSION,
      kind: 'jobs',
      id,
      saved: Date.now(),
      title,
      notes: '',
      input,
      summary,
      keywords,
    },
    [results, verdictsOnly].map((storedResults): BatchBody => ({
      results: storedResults,
      leftOver: skippedFiles,
      total,
    })),
  );
}

/** Resolves once the table is shown. Diagnosis continues, and the session is saved when it completes or stops. */
export async function openTable(
  inputFiles: InputFile[],
  { jobs, unassigned }: JobGrouping,
  signal: AbortSignal,
): Promise<void> {
  const input = await computeFingerprint(inputFiles).catch(() => undefined);
  signal.throwIfAborted();
  const existingSession = sessions.all.find(
    ({ kind, input: other }) =>
      kind === 'jobs' && input && other?.names === input.names && other.content === input.content,
  );
  const onSettled = (settledTable: JobTable): void => {
    // An incomplete table must not overwrite an existing session.
    const minResultCount = sessions.find(settledTable.id) ? settledTable.total : 1;
    if (settledTable.results.length >= minResultCount) void saveTableSession(settledTable, input);
  };
  const table = new JobTable(
    existingSession?.id ?? generateId(),
    existingSession?.title ?? formatTableTitle(jobs),
    {
      results: [],
      leftOver: [...unassigned.unread, ...unassigned.skipped].sort(compareByName),
      total: jobs.length,
    },
    { inputFiles, jobs, onSettled },
  );
  showTable(table);
  void table.diagnoseAll(rules.registry);
}

/** Groups the files if that yields several jobs, and otherwise makes each file a job. */
export function splitJob(inputFiles: InputFile[]): Promise<boolean> {
  return runScan(formatInputTitle(inputFiles), async ({ controller: { signal } }) => {
    const groupingByName = await groupLogFiles(await classifyInput(inputFiles), signal);
    const { sources, ...unassigned } = await openLogFiles(inputFiles, signal);
    const jobs = sources.map((source) => ({ name: source.name, sources: [source], skipped: [], unread: [] }));
    await openTable(
      inputFiles,
      groupingByName.jobs.length > 1 ? groupingByName : { jobs, unassigned },
      signal,
    );
  });
}

export const getRowId = ({ id }: JobTable, jobName: string): string => `${id} ${jobName}`;

/** The table stores only diagnoses, so the job is rescanned for its other views. No session is saved for it. */
export async function openRow(
  table: JobTable,
  { name, diagnosis }: JobResult,
  options?: NavigationOptions,
): Promise<void> {
  const job = table.input?.jobs.find((candidate) => candidate.name === name);
  const identifiers = { id: getRowId(table, name), title: name };
  table.lastOpenedJobName = name;
  const compared = table.registry === rules.registry && table.comparisons.get(identifiers.id);
  if (compared) return app.openInvestigation(compared, options);
  const report = table.reports?.get(name);
  if (report) return app.openInvestigation({ ...report, ...identifiers, openedFrom: 'report' }, options);
  if (!job) return app.openInvestigation({ ...identifiers, openedFrom: 'session', diagnosis }, options);
  await runScan(name, async (scan) => {
    const { sources, skipped, unread } = job;
    app.openInvestigation(
      {
        ...identifiers,
        openedFrom: 'scan',
        ...(await scan.analyse({ sources, skipped, unread })),
      },
      options,
    );
  });
}
