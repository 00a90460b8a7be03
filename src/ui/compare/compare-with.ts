/** Re-analyses the open job with or without a baseline (a successful run). */
import type { Comparison } from '../../compare/compare-runs.ts';
import type { Analysis } from '../../engine/analysis.ts';
import { analyzeGoodRun, compareWithGoodRun } from '../../engine/compare-jobs.ts';
import type { Baseline } from '../../sessions/job-body.ts';
import type { InputFile, Job } from '../../input/source.ts';
import { openLogFiles } from '../intake/open-log-files.ts';
import { saveJobSession } from '../sessions/save-session.ts';
import { app } from '../state/app.svelte.ts';
import { runScan, formatInputTitle, type Scan } from '../state/intake.svelte.ts';
import type { Investigation } from '../state/investigation.ts';

function getJob({ logs = [], diagnosis: { skipped, partial } }: Investigation): Job {
  const sources = logs.map(({ source }) => source);
  const names = new Set(sources.map(({ name }) => name));
  const unread = partial.flatMap(({ file, reason }) => (names.has(file) ? [] : { name: file, reason }));
  return { sources, skipped, unread };
}

async function openUpdatedInvestigation(updated: Investigation, { controller }: Scan): Promise<void> {
  // A job opened from a batch has no `inputFiles` and no session.
  if (updated.inputFiles) await saveJobSession(updated);
  else app.table?.updateComparison(updated);
  controller.signal.throwIfAborted();
  app.openInvestigation(updated, { view: app.view, replaceEntry: true });
}

type Compared = Pick<Investigation, 'comparison' | 'baseline'>;

/** Analyses `job`, and compares it with the baseline run if there is one. */
export async function analyzeWithBaseline(
  scan: Scan,
  job: Job,
  { comparison, baseline }: { comparison?: Pick<Comparison, 'good' | 'title'>; baseline?: Baseline },
): Promise<Analysis & Compared> {
  if (!comparison || !baseline)
    return { ...(await scan.analyse(job)), comparison: undefined, baseline: undefined };
  const good = { ...baseline, diagnosis: comparison.good };
  return {
    ...(await compareWithGoodRun((options) => scan.analyse(job, options), good, comparison.title)),
    baseline,
  };
}

/** Analyses `goodJob`, then `job` against it. `titles` name them in the progress view and the comparison. */
export async function compareJobs(
  scan: Scan,
  job: Job,
  goodJob: Job,
  titles: { failed: string; good: string },
): Promise<Analysis & Compared> {
  const { diagnosis, ...baseline } = await analyzeGoodRun((options) =>
    scan.analyse(goodJob, { ...options, onProvisional: undefined }),
  );
  scan.restart(titles.failed);
  return analyzeWithBaseline(scan, job, { comparison: { good: diagnosis, title: titles.good }, baseline });
}

export async function compareWithBaseline(inputFiles: InputFile[]): Promise<boolean> {
  const { investigation } = app;
  if (!investigation) return false;
  const title = formatInputTitle(inputFiles);
  return runScan(title, async (scan) => {
    const goodJob = await openLogFiles(inputFiles, scan.controller.signal);
    const analysis = await compareJobs(scan, getJob(investigation), goodJob, {
      failed: investigation.title,
      good: title,
    });
    await openUpdatedInvestigation({ ...investigation, ...analysis, inputChange: undefined }, scan);
  });
}

export async function clearComparison(investigation: Investigation): Promise<void> {
  await runScan(investigation.title, async (scan) => {
    await openUpdatedInvestigation(
      { ...investigation, ...(await analyzeWithBaseline(scan, getJob(investigation), {})) },
      scan,
    );
  });
}
