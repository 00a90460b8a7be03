/** Streams one range of a file through the kernel's input buffer. */
import * as L from '../../workers/kernel/layout.ts';
import { readSource } from '../input/read.ts';
import { getErrorMessage } from '../input/source.ts';
import type { Kernel } from './kernel.ts';
import type { Range } from './plan.ts';

/** A line occupies up to two pieces, and its window one more. */
const LOOKAHEAD_BYTES = 3 * L.PIECE;
const BUFFER_END = L.INPUT + L.INPUT_BYTES;

/** The state of the input buffer while its lines are scanned. Addresses are in kernel memory. */
export interface BufferState {
  /** File offset minus address. */
  shift: number;
  /** The end address of the buffered text, which starts at INPUT. */
  filled: number;
  /** Lines that start in [`from`, `to`) are completely buffered and belong to the range. */
  from: number;
  to: number;
  /** Stored bytes read so far. */
  stored: number;
  /** Whether the file has ended or reading it has failed. */
  ended: boolean;
  fault?: string;
}

/**
 * Returns the start of the first line or piece from `address`, a multiple of PIECE with PIECE buffered bytes
 * before it.
 */
function findFirstLineStart(bytes: Uint8Array, address: number, terminator: number): number {
  if (bytes[address - 1] === terminator || !bytes.subarray(address - L.PIECE, address).includes(terminator))
    return address;
  return address + (bytes.subarray(address, address + L.PIECE).indexOf(terminator) + 1 || L.PIECE);
}

/**
 * Calls `scan` each time the buffer is full and at the end; `scan` returns the address of the next line. Where
 * the file has them, the buffer contains `lookbehindBytes` before the lines to scan and `minReadBytes` from
 * `start`.
 */
export async function feedRange(
  { bytes }: Kernel,
  { source, start, end, terminator }: Pick<Range, 'source' | 'start' | 'end' | 'terminator'>,
  scan: (state: BufferState) => number,
  { lookbehindBytes = L.PIECE, minReadBytes = 0 } = {},
): Promise<void> {
  const retainedBytes = Math.ceil(Math.max(lookbehindBytes, L.PIECE) / L.PIECE) * L.PIECE;
  const readFrom = Math.max(0, start - retainedBytes);
  const readTo = Math.max(end + LOOKAHEAD_BYTES, start + minReadBytes);
  let shift = readFrom - L.INPUT;
  let filled = L.INPUT;
  let next: number | undefined;
  let stored = 0;
  bytes[L.INPUT - 1] = terminator;

  function scanBuffer(to: number, ended: boolean, fault?: string): number {
    const from = next ?? (start === 0 ? L.INPUT : findFirstLineStart(bytes, start - shift, terminator));
    return scan({ shift, filled, from, to: Math.min(to, end - shift), stored, ended, fault });
  }

  let fault: string | undefined;
  const chunks = readSource(source, readFrom, readTo, () => bytes.subarray(filled, BUFFER_END));
  while (true) {
    const result = await chunks.next().catch((error: unknown) => {
      fault = getErrorMessage(error);
    });
    if (!result || result.done) break;
    const chunk = result.value.bytes;
    stored = result.value.storedBytes;
    for (let copiedBytes = 0; copiedBytes < chunk.length;) {
      const part = chunk.subarray(copiedBytes, copiedBytes + BUFFER_END - filled);
      if (part.buffer !== bytes.buffer) bytes.set(part, filled);
      filled += part.length;
      copiedBytes += part.length;
      if (filled < BUFFER_END) continue;
      next = scanBuffer(filled - LOOKAHEAD_BYTES, false);
      // Discarding whole pieces keeps long lines cut at the same offsets for every task split.
      const discardedBytes = Math.floor((next - L.INPUT - retainedBytes) / L.PIECE) * L.PIECE;
      bytes.copyWithin(L.INPUT, L.INPUT + discardedBytes, filled);
      [shift, filled, next] = [shift + discardedBytes, filled - discardedBytes, next - discardedBytes];
    }
  }
  // The added terminator ends an unterminated last line; the NULs keep stale text out of a search past it.
  const unterminated = bytes[filled - 1] !== terminator;
  bytes.fill(0, filled, filled + L.PIECE)[filled] = terminator;
  scanBuffer(filled + Number(unterminated), filled + shift < readTo, fault);
}
