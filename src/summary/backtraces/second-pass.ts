/** Reads the backtraces of a part of the job, after the verdict. The kernel selects the lines that may be frames. */
import { prefetchSources } from '../../input/prefetch.ts';
import type { BacktraceFilter } from '../../model/diagnosis.ts';
import { blankDecorations } from '../../parse/clean.ts';
import { FRAME_NEEDLES, parseTraceLine, type TraceLine } from '../../parse/frames.ts';
import type { Line } from '../../parse/line.ts';
import { splitLine } from '../../parse/read-lines.ts';
import { HashCache } from '../../scan/in-place.ts';
import { toPosition } from '../../scan/plan.ts';
import type { Scanner } from '../../scan/scanner.ts';
import type { Block, BlockRun } from '../../scan/select-blocks.ts';
import type { Piece, Selector } from '../../scan/select.ts';
import { removeWrapper } from '../../scan/wrappers/pattern.ts';
import { TraceAssembler, type PartialBacktraces } from './assembler.ts';

class TraceReader {
  private readonly scanner: Scanner;
  private readonly selector: Selector;
  private readonly assembler: TraceAssembler;
  /** By `Selector.hashText` of the message; null for one that is no part of a backtrace. */
  private readonly cache = new HashCache<TraceLine | null>(15);

  constructor(scanner: Scanner, selector: Selector, assembler: TraceAssembler) {
    this.scanner = scanner;
    this.selector = selector;
    this.assembler = assembler;
  }

  readBlock(run: BlockRun, block: Block, pieceCount: number): void {
    let { line, start: countedOffset } = block;
    for (let index = 0; index < pieceCount; index++) {
      const piece = this.selector.getPiece(index);
      line += this.selector.countTerminators(countedOffset, piece.start);
      // A piece contains no terminator.
      countedOffset = piece.end;
      this.readPiece(run, piece, line);
    }
  }

  private readPiece({ file, source }: BlockRun, { start, end }: Piece, line: number): void {
    const { scanner, selector, assembler, cache } = this;
    const position = toPosition(file, start);
    const identity = selector.readPrefix(start, end);
    const hash = selector.hashText(start + identity.length, end);
    const cached = source.wrapper ? undefined : cache.get(hash);
    if (cached) assembler.addLine(cached, identity, position, line, source.rank);
    if (cached !== undefined) return;

    const { text } = removeWrapper(scanner, selector.decodeText(start, end), source.wrapper);
    const messages: Line[] = [];
    splitLine(scanner, text, { file, line, position, windowIndex: 0 }, false, messages);
    for (const message of messages) {
      const traceLine = parseTraceLine(message.body);
      if (traceLine) assembler.addLine(traceLine, message.identity, position, line, source.rank);
      const isCacheable =
        !source.wrapper &&
        !message.columns &&
        message.identity.length === identity.length &&
        blankDecorations(text) === text &&
        !(typeof traceLine === 'object' && traceLine.name.includes('0x'));
      if (isCacheable) cache.set(hash, traceLine ?? null);
    }
  }
}

export async function scanBacktraces(
  scanner: Scanner,
  runs: BlockRun[],
  { templateIds }: BacktraceFilter,
): Promise<PartialBacktraces> {
  const assembler = new TraceAssembler(toPosition(runs[0]?.file ?? 0, runs[0]?.blocks[0]?.start ?? 0));
  const selector = scanner.createSelector(templateIds ? [] : FRAME_NEEDLES, undefined, templateIds);
  const reader = new TraceReader(scanner, selector, assembler);
  for await (const run of prefetchSources(runs))
    await selector.selectBlocks(
      run,
      (block, { count }) => reader.readBlock(run, block, count),
      () => undefined,
    );
  return assembler.getPartial();
}
