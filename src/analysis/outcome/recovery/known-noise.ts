import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { isOrigin } from '../../finding-kinds.ts';

const MAX_LOOKBACK_LINES = 6;

/** A harmless message can announce the error after it, such as a traceback that Python prints while it exits. */
export function noteKnownNoise({ context }: JobModel, findings: Finding[]): Judgment[] {
  const isAnnounced = ({ line, rule, cause }: Finding): boolean =>
    context.lines
      .slice(Math.max(0, line.index - MAX_LOOKBACK_LINES), line.index + 1)
      .flatMap((nearLine) => context.getFindings(nearLine))
      .some(
        (other) =>
          other.role === 'harmless' &&
          other.rule.explains?.some((name) => name === rule.id || name === cause),
      );
  const announced = findings.filter((finding) => isOrigin(finding) && !finding.fatal && isAnnounced(finding));
  return judgeAll(announced, 'note', 'known-noise');
}
