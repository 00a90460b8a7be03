/** Opens permalinks, JSON reports and saved HTML reports. */
import { deduplicateNames } from '../../input/names.ts';
import { getErrorMessage, InputError, type SkippedFile } from '../../input/source.ts';
import { decodeLink, findFragment } from '../../share/link/codec.ts';
import { parsePayload, type SharePayload } from '../../share/payload.ts';
import { readSharedFile, type SharedFile } from '../../share/shared-input.ts';
import { showTable } from '../batch/open-table.ts';
import { JobTable } from '../batch/table.svelte.ts';
import { formatCountWithNoun } from '../common/format.ts';
import { app, type NavigationOptions } from '../state/app.svelte.ts';
import { generateId, type Investigation } from '../state/investigation.ts';

const REPORT_STORAGE_KEY = 'firstfault-open-report';

export function showSharedDiagnosis(
  shared: SharePayload,
  identity: Pick<Investigation, 'id' | 'openedFrom' | 'linkMessage'>,
  options?: NavigationOptions,
): void {
  const { files, verdict } = shared.diagnosis;
  const title = verdict.evidence[0]?.file ?? files[0]?.name ?? 'Shared diagnosis';
  app.openInvestigation({ ...shared, ...identity, title }, options);
}

/** The fragment is the investigation's id, so that history navigation can detect that the link is already open. */
export function openLink(
  text: string,
  { linkMessage, ...options }: NavigationOptions & Pick<Investigation, 'linkMessage'> = {},
): void {
  const fragment = findFragment(text);
  if (fragment instanceof InputError) throw fragment;
  showSharedDiagnosis(decodeLink(fragment), { id: fragment, openedFrom: 'link', linkMessage }, options);
  history.replaceState(history.state, '', location.href.replace(/#.*/, '') + fragment);
}

/** A report gets no session, so the tab keeps the latest one for a reload. */
function openReport(payload: SharePayload): void {
  const id = generateId();
  showSharedDiagnosis(payload, { id, openedFrom: 'report' });
  try {
    sessionStorage.setItem(REPORT_STORAGE_KEY, JSON.stringify({ ...payload, id }));
  } catch {
    // Storage is blocked or full: a reload shows the start page.
  }
}

/** Returns the payload of the report that this tab last opened, if its investigation has this `id`. */
export function readOpenedReport(id: string): SharePayload | undefined {
  try {
    const stored = JSON.parse(sessionStorage.getItem(REPORT_STORAGE_KEY) ?? '{}') as { id?: string };
    return stored.id === id ? parsePayload(stored) : undefined;
  } catch {
    return undefined;
  }
}

async function openReportTable(files: SharedFile[], signal: AbortSignal): Promise<void> {
  const reports = new Map<string, SharePayload>();
  const leftOver: SkippedFile[] = [];
  for (const file of deduplicateNames(files)) {
    try {
      reports.set(file.name, await readSharedFile(file));
    } catch (error) {
      leftOver.push({ name: file.name, reason: getErrorMessage(error) });
    }
    signal.throwIfAborted();
  }
  if (reports.size === 0) throw new InputError(leftOver[0]?.reason);
  const results = Array.from(reports, ([name, { diagnosis }]) => ({
    name,
    id: diagnosis.facts.jobId,
    diagnosis,
  }));
  const title = formatCountWithNoun(reports.size, 'shared report');
  const table = new JobTable(generateId(), title, { results, leftOver, total: results.length });
  table.reports = reports;
  showTable(table);
}

/** Opens one file as a job and several as a table. Throws an `InputError` if none is valid. */
export async function openSharedFiles(files: SharedFile[], signal: AbortSignal): Promise<void> {
  const [file] = files;
  if (!file || files.length > 1) return openReportTable(files, signal);
  const payload = file.link ? undefined : await readSharedFile(file);
  signal.throwIfAborted();
  if (payload) openReport(payload);
  else if (file.link) openLink(file.link.text, { linkMessage: file.link.hasJobOutput ? file : undefined });
}
