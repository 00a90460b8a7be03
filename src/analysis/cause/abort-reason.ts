/** Finds the reason that a program gave before it aborted, where no rule knows its words. */
import { isProseBeside, type Line } from '../../parse/line.ts';
import { isGeneral, type Finding } from '../findings.ts';
import type { AnalysisContext } from '../context.ts';

const MAX_LOOKBACK_LINES = 40;
const MAX_PLAIN_LOOKBACK_LINES = 8;
const ERROR_WORDS =
  /error|fatal|fail|abort|invalid|illegal|cannot|can't|could ?n[o']t|unable|not (?:found|supported|match|enough|exist|converge|allowed|implemented)|must |missing|unknown|unrecogni[sz]ed|unsupported|exceed|too (?:many|few|large|small|big)|wrong|mismatch|\bnan\b|negative|diverg|\bbad\b|incorrect|inconsistent|stop/i;
const NUMERIC_RESULT = /errors?\b[^a-z]{0,4}(?:[a-z ]+= *)?[-+]?\d*\.\d/i;

export function findAbortReason(
  context: AnalysisContext,
  abort: Finding,
  rank: number | undefined,
): Line | undefined {
  const start = abort.lines[0] ?? abort.line;
  let reasonLine: Line | undefined;
  let plain = 0;
  for (
    let index = start.index - 1;
    index >= start.index - MAX_LOOKBACK_LINES && plain < MAX_PLAIN_LOOKBACK_LINES;
    index--
  ) {
    const line = context.lines[index];
    if (!line || line.windowIndex !== start.windowIndex || isProseBeside(line, start)) break;
    const lineRank = context.getRank(line);
    const isOthers = rank !== undefined && lineRank !== undefined && lineRank !== rank;
    const isKnown = context.getKind(line) !== 'output' || !context.getFindings(line).every(isGeneral);
    if (isOthers || isKnown || !/[a-z]{3}/i.test(line.body)) continue;
    if (ERROR_WORDS.test(line.body) && !NUMERIC_RESULT.test(line.body) && !/warn/i.test(line.body))
      reasonLine = line;
    else if (reasonLine) break;
    else plain++;
  }
  return reasonLine;
}
