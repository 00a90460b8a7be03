/** Merges the backtraces in the windows, and determines whether the rest of the log may contain more. */
import type { AnalysisContext } from '../analysis/context.ts';
import type { BacktraceFilter, Details, FrameNode } from '../model/diagnosis.ts';
import { parseTraceLine } from '../parse/frames.ts';
import { TraceAssembler } from './backtraces/assembler.ts';
import { hasWholeText, parseSample } from './line-sets.ts';

/** A template's sample may be cut off at this length, and is then no longer recognisable as a frame. */
const MIN_TRUNCATED_SAMPLE_BYTES = 480;

const isTraceLine = (body: string): boolean => parseTraceLine(body) !== undefined;

/** Returns the tree of the backtraces in the windows. */
export function mergeBacktraces({ lines, files }: AnalysisContext): FrameNode[] {
  const assembler = new TraceAssembler();
  for (const { body, identity, position, line, file } of lines) {
    const traceLine = parseTraceLine(body);
    if (traceLine) assembler.addLine(traceLine, identity, position, line, files[file]?.rank);
  }
  return assembler.finish(files.map(({ name }) => name));
}

/** Returns undefined if no frame stands outside the windows. */
function createFilter(context: AnalysisContext): BacktraceFilter | undefined {
  const { templates, droppedLineCount } = context.scanResult;
  if (hasWholeText(context.scanResult)) return undefined;
  if (droppedLineCount > 0) return { start: 0 };
  const traceLines = context.lines.filter(({ body }) => isTraceLine(body));
  const templateIds = new Set(traceLines.map((line) => context.getTemplateId(line)));
  let start = traceLines[0]?.position ?? Infinity;
  let unreadCount = -traceLines.filter(({ raw }) => raw !== undefined).length;
  for (const template of templates.values()) {
    const body = parseSample(context, template);
    const mayBeLongFrame =
      template.sample.length >= MIN_TRUNCATED_SAMPLE_BYTES && /^(?:\[ ?\d+\] )?\S+\(/.test(body);
    if (!templateIds.has(template.id) && !isTraceLine(body) && !mayBeLongFrame) continue;
    templateIds.add(template.id);
    start = Math.min(start, template.position);
    unreadCount += template.count;
  }
  const hasCutFrames = traceLines.some(({ columns }) => columns);
  return unreadCount > 0 || hasCutFrames ? { templateIds: [...templateIds], start } : undefined;
}

export function summarizeBacktraces(
  context: AnalysisContext,
): Pick<Details, 'backtraces' | 'hasAllBacktraces' | 'backtraceFilter'> {
  const backtraceFilter = createFilter(context);
  return {
    backtraces: mergeBacktraces(context),
    ...(backtraceFilter ? { backtraceFilter } : { hasAllBacktraces: true }),
  };
}
