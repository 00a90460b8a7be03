/** Opens a row of the table in comparison with the most similar job that succeeded. */
import type { JobResult } from '../../batch/job-result.ts';
import { findSimilarSuccess } from '../../batch/similar-job.ts';
import { getRowId } from '../batch/open-table.ts';
import type { JobTable } from '../batch/table.svelte.ts';
import { app } from '../state/app.svelte.ts';
import { runScan } from '../state/intake.svelte.ts';
import type { Investigation } from '../state/investigation.ts';
import { compareJobs } from './compare-with.ts';

export async function compareRow(table: JobTable, result: JobResult): Promise<void> {
  const [job, goodJob] = [result, findSimilarSuccess(result, table.results)].map((each) =>
    table.input?.jobs.find(({ name }) => name === each?.name),
  );
  if (!job || !goodJob) return;
  table.lastOpenedJobName = job.name;
  await runScan(goodJob.name, async (scan) => {
    const investigation: Investigation = {
      id: getRowId(table, job.name),
      title: job.name,
      openedFrom: 'scan',
      ...(await compareJobs(scan, job, goodJob, { failed: job.name, good: goodJob.name })),
    };
    table.updateComparison(investigation);
    app.openInvestigation(investigation, { view: { tab: 'compare', filters: {} } });
  });
}
