import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { groupByFile, isFault } from '../../finding-kinds.ts';

/** A server that was asked to stop raises exceptions in the requests that it drops. */
export function noteRequestedShutdown(_job: JobModel, findings: Finding[]): Judgment[] {
  const errors = [...groupByFile(findings).values()].flatMap((fileFindings) => {
    const start = fileFindings.findIndex(({ rule }) => rule.marks === 'shutdown');
    return fileFindings
      .slice(start < 0 ? Infinity : start)
      .filter((finding) => isFault(finding) && !finding.fatal && finding.cause === 'app.error');
  });
  return judgeAll(errors, 'note', 'requested-shutdown');
}
