/** The entry point for files and pasted text. */
import type { InputFile } from '../../input/source.ts';
import { prefetchSampleHashes } from '../../sessions/fingerprint.ts';
import { classifyInput, type ClassifiedInput } from '../../share/shared-input.ts';
import { openTable } from '../batch/open-table.ts';
import { joinSession } from '../sessions/join-session.ts';
import { saveJobSession } from '../sessions/save-session.ts';
import { sessions } from '../sessions/sessions.svelte.ts';
import { openLink, openSharedFiles } from '../share/open-shared.ts';
import { openIfSite } from '../site/open-site.ts';
import { app } from '../state/app.svelte.ts';
import { formatInputTitle, runScan } from '../state/intake.svelte.ts';
import { generateId, type Investigation } from '../state/investigation.ts';
import { parseView } from '../state/view.ts';
import { groupLogFiles, openClassifiedInput } from './open-log-files.ts';

interface OpenOptions extends Partial<Pick<Investigation, 'openedFrom' | 'title'>> {
  /** Diagnose the files as one job, even if their names indicate several. */
  asSingleJob?: boolean;
  /** Diagnose the text, even if it is a message with a link. */
  asLog?: boolean;
}

/** Opens `inputFiles` as shared reports, a site file, a batch or a single job. Resolves to whether it was opened. */
export function openInputFiles(
  inputFiles: InputFile[],
  {
    openedFrom = 'scan',
    title = formatInputTitle(inputFiles),
    asSingleJob = openedFrom !== 'scan',
    asLog = false,
  }: OpenOptions = {},
): Promise<boolean> {
  return runScan(title, async (scan) => {
    const { signal } = scan.controller;
    const input: ClassifiedInput = asLog
      ? { logFiles: inputFiles, sharedFiles: [] }
      : await classifyInput(inputFiles);
    const { logFiles, sharedFiles, embeddedLink } = input;
    signal.throwIfAborted();
    if (sharedFiles.length > 0 && logFiles.length === 0) return openSharedFiles(sharedFiles, signal);
    if (await openIfSite(inputFiles)) return;

    const grouping = asSingleJob ? undefined : await groupLogFiles(input, signal);
    if (grouping && grouping.jobs.length > 1) return openTable(inputFiles, grouping, signal);
    const job = grouping?.jobs[0] ?? (await openClassifiedInput(input, signal));
    const analysisPromise = scan.analyse(job);
    prefetchSampleHashes(inputFiles);
    const analysis = await analysisPromise;
    // A text that says nothing about a job was sent for its link.
    if (embeddedLink && analysis.diagnosis.verdict.outcome === 'undetermined')
      return openLink(embeddedLink, { linkMessage: inputFiles[0] });

    const scanned = { id: generateId(), openedFrom, title, inputFiles, embeddedLink, ...analysis };
    const investigation = await joinSession(scan, job, scanned);
    signal.throwIfAborted();
    const view = parseView(openedFrom === 'scan' ? sessions.find(investigation.id)?.view : undefined);
    await saveJobSession(investigation);
    signal.throwIfAborted();
    app.openInvestigation(investigation, { view });
  });
}
