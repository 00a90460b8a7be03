import { judgeAll, type Judgment } from '../../heuristic.ts';
import type { Finding } from '../../findings.ts';
import type { JobModel } from '../../job.ts';
import { isOrigin } from '../../finding-kinds.ts';
import { showsProgress } from '../../timeline/output.ts';

/** An unclosed quotation mark with words after it. */
const OPEN_QUOTATION = /(?:^|[\s:=(])["“](?:[\w',.?!]+ ){2,}[^"”]*$/;
const SENTENCE_START = /(?:\b[A-Za-z][a-z']*,? ){4,}$/;
const SENTENCE_END = /^[^a-z]{0,3}(?:[a-z']+,? ){2}/;

/** A line of a program's help text. */
const OPTION_DESCRIPTION = /^(?:-\w, )?--[a-z][\w-]*(?:[ =]\S+)? [A-Za-z][a-z]+ /;

function isInsideSentence({ line, offset, from, to, emitter }: Finding): boolean {
  const before = line.body.slice(Math.max(0, offset - 200), offset);
  const after = line.body.slice(offset + to - from);
  return (
    OPEN_QUOTATION.test(before) ||
    OPTION_DESCRIPTION.test(before) ||
    (emitter !== 'application' && SENTENCE_START.test(before) && SENTENCE_END.test(after))
  );
}

/** A program that prints sample text or data can mention an error that did not happen. */
export function noteQuotedText({ output }: JobModel, findings: Finding[]): Judgment[] {
  const quoted = findings.filter(
    (finding) =>
      isOrigin(finding) &&
      !finding.line.flat &&
      isInsideSentence(finding) &&
      showsProgress(output.countAfter(finding)),
  );
  return judgeAll(quoted, 'note', 'quoted');
}
