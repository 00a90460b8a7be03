/** The two analyses of a comparison. */
import { compareRuns, getTemplateIds, type Comparison, type Run } from '../compare/compare-runs.ts';
import type { Analysis } from './analysis.ts';

/** Analyses one job, with the template ids that are to be discounted. */
type Analyze = (options: { baseline: number[] }) => Promise<Analysis>;

export async function analyzeGoodRun(analyze: Analyze): Promise<Run> {
  const { diagnosis, details, templateIds, profile } = await analyze({ baseline: [] });
  return { diagnosis, details, templateIds, profile };
}

/** Analyses the failed job with the messages of `good` discounted. `title` names the good run. */
export async function compareWithGoodRun(
  analyze: Analyze,
  good: Run,
  title: string,
): Promise<Analysis & { comparison: Comparison }> {
  const failed = await analyze({ baseline: [...getTemplateIds(good)] });
  return { ...failed, comparison: compareRuns(failed, good, title) };
}
