/** Which matches may become findings, by the kind of text in which they stand. */
import type { Match } from '../../rules/matcher.ts';
import type { TextKinds } from './result.ts';

export const isKernelMessage = ({ rule, pack }: Match): boolean =>
  (rule.emitter ?? pack.emitter) === 'kernel';

export function isAdmissible(match: Match, { lineKinds }: TextKinds, hasOutput: boolean): boolean {
  const { rule, line } = match;
  switch (lineKinds[line.index] ?? 'output') {
    case 'output':
      return true;
    case 'accounting':
      // Job names, paths and commands are free text.
      return (rule.emitter ?? match.pack.emitter) === 'scheduler';
    case 'kernel-log':
      return isKernelMessage(match) || !hasOutput;
    case 'script':
    case 'trace':
    case 'environment':
      // Requests and settings are facts, but a quoted end marker or exit status is not.
      return rule.role === 'context' && !rule.marks && !rule.ending;
    case 'source':
    case 'prose':
    case 'data':
      return false;
  }
}
