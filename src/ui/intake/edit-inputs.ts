/** Adds inputs to the open job and removes them. The job keeps its session, notes and comparison. */
import { InputError, type InputFile } from '../../input/source.ts';
import {
  assignGroup,
  excludeDuplicates,
  getGroup,
  getNextGroup,
  replaceGrownFiles,
  type JobInput,
} from '../../sessions/job-inputs.ts';
import { analyzeWithBaseline } from '../compare/compare-with.ts';
import { saveJobSession } from '../sessions/save-session.ts';
import { sessions } from '../sessions/sessions.svelte.ts';
import { app } from '../state/app.svelte.ts';
import { formatInputTitle, runScan } from '../state/intake.svelte.ts';
import type { InputChange } from '../state/investigation.ts';
import { openJobInputs } from './open-log-files.ts';
import { prefetchFiles } from './prefetch-files.ts';

type InputEdit = InputChange & { inputFiles: JobInput[] };

const formatFirstGroupTitle = (inputFiles: JobInput[]): string =>
  formatInputTitle(inputFiles.filter((file) => getGroup(file) === getGroup(inputFiles[0] ?? {})));

/** Diagnoses the open job again with the inputs that `edit` returns. Resolves to whether it succeeded. */
async function editInputs(
  edit: (current: JobInput[], signal: AbortSignal) => InputEdit | Promise<InputEdit>,
): Promise<boolean> {
  const previous = app.investigation;
  if (!previous) return false;
  const { id, openedFrom, inputFiles: previousFiles = [] } = previous;
  return runScan(previous.title, async (scan) => {
    const { signal } = scan.controller;
    const { inputFiles, ...change } = await edit(previousFiles, signal);
    const analysis = await analyzeWithBaseline(scan, await openJobInputs(inputFiles, signal), previous);
    // A default title must not name a removed file.
    const hasDefaultTitle = previous.title === formatFirstGroupTitle(previousFiles);
    const title = hasDefaultTitle ? formatFirstGroupTitle(inputFiles) : previous.title;
    const endedComparison = analysis.comparison ? undefined : previous.comparison?.title;
    const inputChange = { ...change, endedComparison };
    const investigation = { id, openedFrom, title, inputFiles, ...analysis, inputChange };
    if (title !== previous.title) void sessions.edit(id, { title });
    await saveJobSession(investigation);
    // The session has changed by now, so a late "Cancel" does not keep the previous inputs on screen.
    if (signal.aborted && app.investigation?.id === id) app.investigation = investigation;
    signal.throwIfAborted();
    app.openInvestigation(investigation, { view: { ...app.view, tab: 'verdict' } });
  });
}

/** Applies the current rules to the unchanged inputs. */
export const diagnoseAgain = (): Promise<boolean> => editInputs((inputFiles) => ({ inputFiles }));

export function addToJob(files: InputFile[]): Promise<boolean> {
  return editInputs(async (current, signal) => {
    await prefetchFiles(files, signal, false);
    const { inputs, replaced, others } = await replaceGrownFiles(files, current);
    const added = assignGroup(await excludeDuplicates(others, inputs), getNextGroup(inputs));
    const duplicateCount = files.length - added.length - replaced.length;
    if (duplicateCount === files.length) {
      throw new InputError(`This job already has ${formatInputTitle(files)}, so nothing was added.`);
    }
    return { inputFiles: [...inputs, ...added], added, replaced, duplicateCount };
  });
}

export function removeFromJob(removed: JobInput[]): Promise<boolean> {
  const removedSet = new Set(removed);
  return editInputs((current) => ({ inputFiles: current.filter((file) => !removedSet.has(file)), removed }));
}

/** Reverts `removeFromJob`. */
export const restoreToJob = (removed: JobInput[]): Promise<boolean> =>
  editInputs((current) => ({
    inputFiles: [...current, ...removed].sort((a, b) => getGroup(a) - getGroup(b)),
  }));

/** Reduces a session whose large inputs are not attached to its stored ones. */
export const keepStoredInputs = (stored: JobInput[]): Promise<boolean> =>
  editInputs(() => ({ inputFiles: stored }));
