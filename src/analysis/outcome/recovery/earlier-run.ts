import { parseSchedulerId } from '../../../input/job-id.ts';
import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { groupByFile, isExternalEnd, isFault, isOrigin, isProgramSuccess } from '../../finding-kinds.ts';
import { isLongOutput, MAX_BUFFERED_LINES } from '../../timeline/output.ts';

const RESTARTING_RULES = ['slurm.requeued', 'slurm.preempted'];

/** The name of an array task's file holds the array's id, which differs from the id in Slurm's messages. */
function namesOtherJob({ context }: JobModel, { line }: Finding): boolean {
  // The end of a step does not end the job, whose file may have been renamed.
  if (!line.body.includes('*** JOB ')) return false;
  const fileId = parseSchedulerId(context.files[line.file]?.name ?? '') ?? '';
  return (
    /^\d+$/.test(fileId) &&
    context.getFindings(line).some(({ values }) => values.jobId && values.jobId !== fileId)
  );
}

/** A requeued job appends to its output file, and a script may print the end of its predecessor's. */
export function noteEarlierRuns(job: JobModel, findings: Finding[]): Judgment[] {
  const { output } = job;
  const earlier = [...groupByFile(findings).values()].flatMap((fileFindings) => {
    const lastEvent = fileFindings.findLast(
      (finding) => isProgramSuccess(finding) || (isOrigin(finding) && finding.fatal),
    );
    const end = fileFindings.findLast(
      (finding) =>
        lastEvent &&
        finding.order < lastEvent.order &&
        isExternalEnd(finding) &&
        (RESTARTING_RULES.includes(finding.rule.id) || namesOtherJob(job, finding)) &&
        // Dying ranks can print many lines too, but no progress.
        output.countAfter(finding, lastEvent).progressLines > MAX_BUFFERED_LINES,
    );
    if (!end) return [];
    const isEarlier = (finding: Finding): boolean =>
      finding.order <= end.order || !isLongOutput(output.countAfter(end, finding));
    return fileFindings.filter((finding) => isFault(finding) && isEarlier(finding));
  });
  return judgeAll(earlier, 'note', 'earlier-run');
}
