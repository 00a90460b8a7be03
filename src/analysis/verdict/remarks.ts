/** What is worth saying beside a verdict: how busy the job was, and whether the log holds other runs. */
import { parseDuration } from '../../parse/durations.ts';
import { groupBy } from '../../model/collections.ts';
import type { Line } from '../../parse/line.ts';
import { getElapsedSeconds, parseLineTime } from '../../parse/times.ts';
import { NO_IDENTITY } from '../../scan/lexer.ts';
import type { JobModel } from '../job.ts';
import { showsProgress } from '../timeline/output.ts';
import { isProgramSuccess } from '../finding-kinds.ts';
import type { Values } from '../../model/vocabulary.ts';
import type { Remark } from '../../model/diagnosis.ts';
import { quoteLine } from '../evidence.ts';
import type { Finding } from '../findings.ts';
import type { AnalysisContext } from '../context.ts';

const MAX_IDLE_CPU_RATIO = 0.01;
const MIN_IDLE_SECONDS = 300;
const MIN_SILENCE_SECONDS = 300;
/** A larger gap more likely comes from stamps in two time zones, or from two runs. */
const MAX_SILENCE_SECONDS = 7 * 86400;
const MAX_UNDATED_LINES = 5;

export function createRemark(
  context: AnalysisContext,
  rule: string,
  values: Values = {},
  finding?: Finding,
): Remark {
  return { rule, values, evidence: finding ? [quoteLine(context, finding.line, finding.offset)] : [] };
}

export function detectLowCpu(context: AnalysisContext): Remark | undefined {
  const cpuTime = parseDuration(context.facts.cpuTime ?? '');
  const elapsed = parseDuration(context.facts.elapsed ?? '') ?? 0;
  // ALPS runs the ranks on compute nodes, and the scheduler counts only the script's node.
  if (context.facts.launcher === 'aprun') return undefined;
  if (cpuTime === undefined || elapsed < MIN_IDLE_SECONDS || cpuTime > elapsed * MAX_IDLE_CPU_RATIO)
    return undefined;
  return createRemark(
    context,
    'general.low-cpu',
    {},
    context.findings.findLast(({ values }) => values.cpuTime),
  );
}

/** Compares the kill with the last line of the program's own output. */
export function measureSilence({ context, output }: JobModel, kill: Finding): Remark {
  const killTime =
    parseLineTime(kill.line) ??
    parseLineTime({ ...kill.line, identity: NO_IDENTITY, body: context.facts.ended ?? '' });
  const isEarlierOutput = (line: Line): boolean =>
    (line.file !== kill.line.file || line.index < kill.line.index) && output.isOutput(line);
  // Any file may hold the last output, whatever the order of their names.
  const lastLines = Array.from(
    groupBy(context.lines.filter(isEarlierOutput), ({ file }) => file).values(),
    (lines) => lines.slice(-MAX_UNDATED_LINES).findLast((line) => parseLineTime(line)),
  );
  const gaps = lastLines.flatMap((line) => {
    const time = line && parseLineTime(line);
    const seconds = (time && killTime && getElapsedSeconds(time, killTime)) ?? NaN;
    return line && seconds > -MIN_SILENCE_SECONDS && seconds < MAX_SILENCE_SECONDS
      ? { line, seconds: Math.max(0, seconds) }
      : [];
  });
  const [gap] = gaps.sort((a, b) => a.seconds - b.seconds);
  const isSilent = gap !== undefined && gap.seconds >= MIN_SILENCE_SECONDS;
  // A file without stamps may have been written until the end.
  if (!gap || (isSilent && gaps.length < lastLines.length && showsProgress(output.countInOtherFiles(gap))))
    return createRemark(context, 'general.slow-or-hung');
  const rule = isSilent ? 'general.silence' : 'general.busy-to-the-end';
  return {
    rule,
    values: { silence: `${Math.round(gap.seconds)}` },
    evidence: [quoteLine(context, gap.line)],
  };
}

/** The same closing message, once more after the log's opening line has come again. */
function findSecondEnd(context: AnalysisContext, { line: { file } }: Finding): Finding | undefined {
  const ends = context.findings.filter(
    ({ role, line }) => role === 'teardown' && line.file === file && line.identity.rank === undefined,
  );
  const opening = context.lines.find(
    (line) => line.file === file && context.getFindings(line).length === 0 && /[a-z]{4}/i.test(line.body),
  );
  const restarts = context.lines.filter((line) => line.file === file && line.body === opening?.body);
  for (const [, [first, ...rest]] of groupBy(ends, ({ line }) => context.getTemplateId(line))) {
    const last = rest.at(-1);
    if (!first || !last || !opening || opening.order > first.order) continue;
    if (restarts.some(({ order }) => order > first.order && order < last.order)) return last;
  }
  return undefined;
}

export function detectOtherRuns(context: AnalysisContext, primaryFinding: Finding): Remark | undefined {
  const success = context.findings.findLast(
    (finding) => isProgramSuccess(finding) && finding.line.file === primaryFinding.line.file,
  );
  if (success)
    return createRemark(
      context,
      success.order > primaryFinding.order ? 'general.later-success' : 'general.earlier-success',
      {},
      success,
    );
  const end = findSecondEnd(context, primaryFinding);
  return end && createRemark(context, 'general.several-runs', {}, end);
}
