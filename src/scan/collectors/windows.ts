/** The text that the rules read: around first lines of templates, last lines of literals, and both ends of each file. */
import * as L from '../../../workers/kernel/layout.ts';
import { MAX_FILE_BYTES } from '../../input/source.ts';
import type { Kernel } from '../kernel.ts';
import { LF } from '../line-index.ts';
import { getFileIndex, type Task } from '../plan.ts';
import {
  countByte,
  findFloorIndex,
  mergeByteRanges,
  NARROW_CONTEXT,
  WIDE_CONTEXT,
  WIDE_CONTEXT_QUOTA,
  type Anchor,
  type ByteRange,
  type ContextSize,
  type Window,
} from '../windows.ts';
import type { Chunk, ChunkOutcome, Collector, TaskCollector } from './collector.ts';
import { fileCollector, type FileStats } from './files.ts';
import { templateCollector, type Template } from './templates.ts';

interface WindowPartial {
  /** The retained byte ranges, concatenated in order, without overlap. */
  text: Uint8Array;
  /** Per byte range: its job position, and its offset in `text`. */
  rangePositions: Float64Array;
  rangeOffsets: Uint32Array;
  /** Triples of a literal and the position and number of its last line. */
  lastLines: Float64Array;
  /** The starts and ends of files. */
  fileBoundaries: Anchor[];
}

/** A literal's last line, at `start`. Its buffer in LAST_LINES holds `length` bytes from `position`. */
interface LastLine {
  length: number;
  position: number;
  start: number;
  line: number;
}

const getLastLineAddress = (literal: number): number => L.LAST_LINES + literal * L.LAST_LINE_BYTES;

class WindowTaskCollector implements TaskCollector<WindowPartial> {
  private readonly kernel: Kernel;
  private readonly task: Task;
  /** The next template record to read. Record 0 has no first line. */
  private recordIndex = 1;
  private readonly ranges: ByteRange[] = [];
  private readonly lastLines = new Map<number, LastLine>();
  private readonly fileBoundaries: Anchor[] = [];

  constructor(kernel: Kernel, task: Task) {
    this.kernel = kernel;
    this.task = task;
  }

  endChunk(chunk: Chunk, { lineCount }: ChunkOutcome): void {
    const { range, shift, filled, from, ended } = chunk;
    if (from + shift === 0) this.copyFileBoundary(chunk, L.INPUT, 0, [0, this.task.headBytes]);
    this.copyFirstLines(chunk);
    this.copyLastLines(chunk);
    if (ended && range.end === Infinity) {
      const isUnterminated = this.kernel.bytes[filled - 1] !== range.terminator;
      this.copyFileBoundary(chunk, filled, lineCount - Number(isUnterminated), [this.task.tailBytes, 0]);
    }
  }

  getPartial(): WindowPartial {
    const lastLineRanges = Array.from(this.lastLines, ([literal, { position, length }]) => {
      const address = getLastLineAddress(literal);
      return { position, bytes: this.kernel.bytes.subarray(address, address + length) };
    });
    const ranges = mergeByteRanges([...this.ranges, ...lastLineRanges]);
    return {
      text: new Uint8Array(ranges[0]?.bytes.buffer ?? new ArrayBuffer(0)),
      rangePositions: Float64Array.from(ranges, ({ position }) => position),
      rangeOffsets: Uint32Array.from(ranges, ({ bytes }) => bytes.byteOffset),
      lastLines: Float64Array.from(
        [...this.lastLines].flatMap(([literal, { start, line }]) => [literal, start, line]),
      ),
      fileBoundaries: this.fileBoundaries,
    };
  }

  private copyRange({ origin, filled }: Chunk, start: number, end: number): void {
    const from = Math.max(L.INPUT, start);
    this.ranges.push({
      position: origin + from,
      bytes: this.kernel.bytes.slice(from, Math.min(filled, end)),
    });
  }

  private copyFileBoundary(chunk: Chunk, address: number, line: number, contextSize: ContextSize): void {
    const position = chunk.origin + address;
    this.copyRange(chunk, address - contextSize[0], address + contextSize[1]);
    this.fileBoundaries.push({ start: position, end: position, line: chunk.firstLine + line, contextSize });
  }

  private copyFirstLines(chunk: Chunk): void {
    const { kernel } = this;
    let pendingStart = Infinity;
    let pendingEnd = 0;
    for (const count = kernel.exports.templateCount.value; this.recordIndex < count; this.recordIndex++) {
      const record = L.TEMPLATES + this.recordIndex * L.TEMPLATE_SIZE;
      const ordinal = kernel.bytes[record + L.TEMPLATE_ORDINAL] ?? 0;
      if (ordinal === L.OVER_QUOTA) continue;
      const [before, after] = ordinal < WIDE_CONTEXT_QUOTA ? WIDE_CONTEXT : NARROW_CONTEXT;
      const start = kernel.readWord(record + L.TEMPLATE_FIRST) - before;
      // New templates are often adjacent, so overlapping ranges are copied as one.
      if (pendingEnd > 0 && start > pendingEnd) {
        this.copyRange(chunk, pendingStart, pendingEnd);
        pendingStart = Infinity;
      }
      pendingStart = Math.min(pendingStart, start);
      pendingEnd = Math.max(pendingEnd, kernel.readWord(record + L.TEMPLATE_FIRST_END) + after);
    }
    if (pendingEnd > 0) this.copyRange(chunk, pendingStart, pendingEnd);
  }

  private copyLastLines(chunk: Chunk): void {
    const { kernel } = this;
    for (let entry = L.DIRTY_SLOTS, end = kernel.exports.flushSlots(); entry < end; entry += 4) {
      const record = kernel.readWord(entry);
      const slot = (record - L.SLOTS) / L.SLOT_SIZE;
      const start = kernel.readWord(record + L.SLOT_LAST);
      const line = kernel.readWord(record + L.SLOT_LAST_LINE);
      kernel.words[(record + L.SLOT_LAST) / 4] = 0;
      if (slot % 2 === 0) this.copyLastLine(chunk, slot / 2, start, line);
    }
  }

  /** A frequent literal has a new last line in every chunk, so its buffer and `LastLine` are reused. */
  private copyLastLine(chunk: Chunk, literal: number, start: number, line: number): void {
    const from = Math.max(L.INPUT, start - NARROW_CONTEXT[0]);
    const to = Math.min(chunk.filled, start + NARROW_CONTEXT[1]);
    this.kernel.bytes.copyWithin(getLastLineAddress(literal), from, to);
    const lastLine = this.lastLines.get(literal) ?? { length: 0, position: 0, start: 0, line: 0 };
    if (lastLine.length === 0) this.lastLines.set(literal, lastLine);
    lastLine.length = to - from;
    lastLine.position = chunk.origin + from;
    lastLine.start = chunk.origin + start;
    lastLine.line = chunk.firstLine + line;
  }
}

/** The anchor's `line` must count within its file. */
function extractWindow(
  { text, rangePositions, rangeOffsets }: WindowPartial,
  { start, end, line, contextSize: [before, after] }: Anchor,
  files: FileStats[],
): Window {
  const rangeIndex = findFloorIndex(rangePositions, start);
  const position = rangePositions[rangeIndex] ?? start;
  const bytes = text.subarray(rangeOffsets[rangeIndex], rangeOffsets[rangeIndex + 1]);
  const from = Math.max(0, start - before - position);
  const terminator = files[getFileIndex(start)]?.index.terminator ?? LF;
  return {
    position: position + from,
    line: line - countByte(bytes.subarray(from, start - position), terminator),
    bytes: bytes.subarray(from, end + after - position),
  };
}

/** The first line of `template` without context. Terminators enclose it, to show that it is a whole line. */
function createSampleWindow(
  { position, line, sample }: Template,
  lineLength: number,
  file: FileStats,
): Window {
  const offset = position % MAX_FILE_BYTES;
  const before = Number(offset > 0);
  const after = Number(sample.length === lineLength && offset + lineLength < file.bytes);
  const bytes = new Uint8Array(before + sample.length + after).fill(file.index.terminator);
  bytes.set(sample, before);
  return { position: position - before, line: line - before, bytes };
}

export const windowCollector: Collector<WindowPartial, { statistics: { windows: Window[] } }> = {
  start: (kernel, task) => new WindowTaskCollector(kernel, task),

  merge(partials, context) {
    const {
      statistics: { files },
      toFileLine,
    } = context.getOutput(fileCollector);
    const { anchorsByTask, overQuota } = context.getOutput(templateCollector);
    const windows: Window[] = [];
    // By literal. Later tasks overwrite earlier ones, so only the job's last line is extracted.
    const lastAnchors = new Map<number, { partial: WindowPartial; anchor: Anchor }>();
    for (const [taskIndex, partial] of partials.entries()) {
      for (const anchor of partial.fileBoundaries) {
        const line = toFileLine(taskIndex, anchor.start, anchor.line);
        windows.push(extractWindow(partial, { ...anchor, line }, files));
      }
      for (const anchor of anchorsByTask[taskIndex] ?? [])
        windows.push(extractWindow(partial, anchor, files));
      const { lastLines } = partial;
      for (let index = 0; index < lastLines.length; index += 3) {
        const start = lastLines[index + 1] ?? 0;
        const line = toFileLine(taskIndex, start, lastLines[index + 2] ?? 0);
        const anchor = { start, end: start, line, contextSize: NARROW_CONTEXT };
        lastAnchors.set(lastLines[index] ?? 0, { partial, anchor });
      }
    }
    for (const { partial, anchor } of lastAnchors.values())
      windows.push(extractWindow(partial, anchor, files));
    // However many harmless templates share a literal, they do not hide a later one from the rules.
    for (const { template, lineLength } of overQuota) {
      const file = files[getFileIndex(template.position)];
      if (file) windows.push(createSampleWindow(template, lineLength, file));
    }
    return { statistics: { windows: mergeByteRanges(windows) } };
  },
};
