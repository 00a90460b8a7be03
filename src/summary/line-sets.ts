/** Relates the repaired messages of the windows to the lines that the scan counted. */
import type { AnalysisContext } from '../analysis/context.ts';
import type { LineSet } from '../model/diagnosis.ts';
import { blankDecorations } from '../parse/clean.ts';
import type { Line } from '../parse/line.ts';
import { parseMessage } from '../parse/read-lines.ts';
import { PIECE } from '../scan/lexer.ts';
import { getFileIndex } from '../scan/plan.ts';
import type { ScanResult } from '../scan/scan-result.ts';
import { removeWrapper } from '../scan/wrappers/pattern.ts';

const decoder = new TextDecoder();

/** Whether the windows contain every byte of the job. */
export const hasWholeText = ({ windows, files }: ScanResult): boolean =>
  windows.reduce((sum, { bytes }) => sum + bytes.length, 0) >=
  files.reduce((sum, { bytes }) => sum + bytes, 0);

function decodeLine(
  { ruleEngine, scanResult }: AnalysisContext,
  position: number,
  bytes?: Uint8Array,
): string {
  const pattern = scanResult.files[getFileIndex(position)]?.wrapper;
  return removeWrapper(ruleEngine.lexer, decoder.decode(bytes), pattern).text;
}

/** Returns the first line of a template without its prefixes. */
export const parseSample = (
  context: AnalysisContext,
  { sample, position }: { sample?: Uint8Array; position: number },
): string =>
  parseMessage(context.ruleEngine.lexer, blankDecorations(decodeLine(context, position, sample))).body;

/** Returns the id of the template under which the scan counted the file's line that contains `line`. */
export function getScanTemplateId(context: AnalysisContext, line: Line): number {
  if (line.raw !== undefined) return context.getTemplateId(line);
  const { windows, files } = context.scanResult;
  const start = line.position - (windows[line.windowIndex]?.position ?? 0);
  const bytes = windows[line.windowIndex]?.bytes.subarray(start, start + PIECE);
  const end = bytes?.indexOf(files[line.file]?.index.terminator ?? 0) ?? -1;
  const text = decodeLine(context, line.position, end < 0 ? bytes : bytes?.subarray(0, end));
  return context.ruleEngine.lexer.hashTemplate(text);
}

/** Returns the lines of the templates `shapes`, with `added` and without `removed`, and their number. */
export function createLineSet(
  context: AnalysisContext,
  shapes: number[],
  added: Line[],
  removed: Line[] = [],
): { lineSet: LineSet; lineCount: number } {
  const { templates } = context.scanResult;
  const counted = new Set(shapes.filter((id) => templates.has(id)));
  const isCounted = (line: Line): boolean =>
    counted.size > 0 && counted.has(getScanTemplateId(context, line));
  const getPositions = (lines: Line[]): number[] =>
    [...new Set(lines.map(({ position }) => position))].sort((a, b) => a - b);
  const addedPositions = new Set(getPositions(added));
  const included = getPositions(added.filter((line) => !isCounted(line)));
  const excluded = getPositions(
    removed.filter((line) => !addedPositions.has(line.position) && isCounted(line)),
  );
  const templateLineCount = [...counted].reduce((sum, id) => sum + (templates.get(id)?.count ?? 0), 0);
  return {
    lineSet: { shapes, included, excluded },
    lineCount: templateLineCount + included.length - excluded.length,
  };
}
