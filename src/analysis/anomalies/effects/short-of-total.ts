/** A step counter that stops short of its stated total shows that the program did not finish. */
import { quoteLine } from '../../evidence.ts';
import { findLastMark } from '../../series/progress.ts';
import type { Effect } from './effect.ts';

/** More output than this, beyond that of one step, is a later phase or a summary after an early exit. */
const MAX_TRAILING_LINES = 5;
const EARLY_EXIT = /converged|early.?stop|no improvement|finished|complete|\bdone\b/i;

export const markIncomplete: Effect = ({ series: { counter, progress, context, text } }, { verdict }) => {
  const last = counter && findLastMark(counter);
  if (verdict.outcome !== 'undetermined' || !last || !progress?.totalSteps) return undefined;
  if (last.step + counter.stride >= progress.totalSteps) return undefined;
  const [previous, latest] = counter.marks.get(counter.mainStream)?.slice(-2) ?? [];
  const linesPerStep = (latest?.line.line ?? 0) - (previous?.line.line ?? 0);
  const { file, line, position } = last.line;
  if ((context.scanResult.files[file]?.lines ?? 0) - line > linesPerStep + MAX_TRAILING_LINES)
    return undefined;
  if (
    text.lines.some(
      (other) => other.file === file && other.position > position && EARLY_EXIT.test(other.body),
    )
  )
    return undefined;
  const values = { step: `${last.step}`, totalSteps: `${progress.totalSteps}` };
  const evidence = [quoteLine(context, last.line)];
  return {
    verdict: {
      ...verdict,
      rule: 'progress.short-of-total',
      outcome: 'incomplete',
      cause: 'unknown',
      confidence: 'likely',
      values,
      evidence,
    },
  };
};
