/** Restores a stored session as the current investigation or batch table. */
import type { Diagnosis } from '../../model/diagnosis.ts';
import { parseBatchBody } from '../../sessions/batch-body.ts';
import { toInputFiles, parseJobBody, type StoredFile } from '../../sessions/job-body.ts';
import type { Session } from '../../sessions/session.ts';
import { readBody, readSession } from '../../sessions/store.ts';
import { getRowId, openRow, showTable } from '../batch/open-table.ts';
import { JobTable } from '../batch/table.svelte.ts';
import { engine } from '../../hosts/browser/engine.ts';
import { openLogFiles } from '../intake/open-log-files.ts';
import { app, type HistoryEntry } from '../state/app.svelte.ts';
import { intake, showError } from '../state/intake.svelte.ts';
import type { Investigation } from '../state/investigation.ts';
import { parseView } from '../state/view.ts';

/** Rescans `files` only to build the viewer's index: the session keeps its stored diagnosis. */
async function indexStoredFiles(
  files: StoredFile[],
  diagnosis: Diagnosis,
): Promise<Pick<Investigation, 'inputFiles' | 'logs'>> {
  const inputFiles = toInputFiles(files);
  const job = await openLogFiles(inputFiles);
  // Grouping skips files such as source code, and `logs` must be in the order of `diagnosis.files`.
  const skippedNames = new Set(diagnosis.skipped.map(({ name }) => name));
  const sources = job.sources.filter(({ name }) => !skippedNames.has(name));
  const { logs } = await engine.analyzeJob({ ...job, sources }, {});
  return { inputFiles, logs };
}

const loadTable = async ({ id, title }: Session): Promise<JobTable> =>
  new JobTable(id, title, parseBatchBody(await readBody(id)));

/** Resolves to a callback that shows the session. */
async function prepareSession(session: Session, replaceEntry: boolean): Promise<() => void> {
  if (session.kind === 'jobs') {
    const table = await loadTable(session);
    return () => showTable(table, replaceEntry);
  }
  const { id, title } = session;
  const { files, ...results } = parseJobBody(await readBody(id));
  const attached = files && (await indexStoredFiles(files, results.diagnosis).catch(() => undefined));
  const view = parseView(session.view);
  const tab = view.tab === 'log' && !attached ? 'verdict' : view.tab;
  return () =>
    app.openInvestigation(
      { id, openedFrom: 'session', title, ...results, ...attached },
      { view: { ...view, tab }, replaceEntry },
    );
}

export async function restoreSession(session: Session): Promise<void> {
  try {
    const showSession = await prepareSession(session, false);
    // The user may have navigated away or started a scan during the load.
    if (app.page === 'start' && !intake.scan) showSession();
  } catch (error) {
    showError(error);
  }
}

/** A job that was opened from a table has no session of its own. */
async function prepareTableRow({ id, tableId = '', view }: HistoryEntry): Promise<(() => void) | undefined> {
  const session = await readSession(tableId);
  const table = app.table?.id === tableId ? app.table : session && (await loadTable(session));
  const result = table?.results.find(({ name }) => getRowId(table, name) === id);
  if (!table || !result) return undefined;
  return () => {
    app.setTable(table);
    void openRow(table, result, { view: parseView(view), replaceEntry: true });
  };
}

/** Restores from its session the job or table of a history entry that is not in memory, as after a reload. */
export async function restoreHistoryEntry(entry: HistoryEntry): Promise<void> {
  const session = await readSession((entry.page === 'jobs' ? entry.tableId : entry.id) ?? '');
  const showEntry = await (session
    ? prepareSession({ ...session, view: entry.view }, true)
    : prepareTableRow(entry));
  if (history.state === entry && !intake.scan) showEntry?.();
}
