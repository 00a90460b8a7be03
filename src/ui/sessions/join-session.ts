/** Joins an input that is dropped again to its session, with what the user had added to it. */
import type { Job } from '../../input/source.ts';
import { parseJobBody, toInputFiles, type JobBody } from '../../sessions/job-body.ts';
import { assignGroup, excludeDuplicates, getGroup, type JobInput } from '../../sessions/job-inputs.ts';
import { findSession } from '../../sessions/match-session.ts';
import { readBody } from '../../sessions/store.ts';
import { analyzeWithBaseline } from '../compare/compare-with.ts';
import { openJobInputs } from '../intake/open-log-files.ts';
import { app } from '../state/app.svelte.ts';
import type { Scan } from '../state/intake.svelte.ts';
import type { Investigation } from '../state/investigation.ts';
import { sessions } from './sessions.svelte.ts';

/** The dropped files take the first group number that the stored ones leave free. */
async function mergeStoredInputs(dropped: JobInput[], body?: JobBody): Promise<JobInput[]> {
  const stored = toInputFiles(body?.partialInput?.files ?? body?.files ?? []);
  if (stored.length === 0) return dropped;
  // A small job's stored files are the dropped ones, possibly in another archive.
  if (body?.files)
    return dropped.map((file) => ({ ...file, group: stored.find(({ name }) => name === file.name)?.group }));
  const storedGroups = new Set(stored.map(getGroup));
  let group = 0;
  while (storedGroups.has(group)) group++;
  const others = assignGroup(await excludeDuplicates(dropped, stored), group);
  return [...others, ...stored].sort((a, b) => getGroup(a) - getGroup(b));
}

/** Returns `scanned` with the identity, stored inputs and comparison of its session, if it has one. */
export async function joinSession(scan: Scan, job: Job, scanned: Investigation): Promise<Investigation> {
  const { inputFiles: dropped = [], diagnosis, details } = scanned;
  const open = app.page === 'job' ? app.investigation : undefined;
  const detached = open && !open.logs ? sessions.find(open.id) : undefined;
  // A file that changed after the scan cannot be fingerprinted.
  const session = await findSession(
    { inputFiles: dropped, diagnosis, details },
    sessions.all,
    detached,
  ).catch(() => undefined);
  const reattachment = detached && { isSameLog: session?.id === detached.id, title: detached.title };
  if (!session) return { ...scanned, inputChange: { reattachment } };

  // A damaged body is replaced.
  const body = await readBody(session.id)
    .then(parseJobBody)
    .catch(() => undefined);
  const inputFiles = await mergeStoredInputs(dropped, body);
  const hasAdditions = inputFiles.length > dropped.length;
  const joined = { ...scanned, id: session.id, title: session.title, inputFiles };
  if (body && (hasAdditions || body.baseline)) {
    scan.restart(session.title);
    const fullJob = hasAdditions ? await openJobInputs(inputFiles, scan.controller.signal) : job;
    Object.assign(joined, await analyzeWithBaseline(scan, fullJob, body));
  }
  const missingCount = Math.max(0, (body?.diagnosis.files.length ?? 0) - joined.diagnosis.files.length);
  const endedComparison = joined.comparison ? undefined : body?.comparison?.title;
  return { ...joined, inputChange: { reattachment, missingCount, endedComparison } };
}
