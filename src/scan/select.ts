/** The bridge to the kernel's line filter, `workers/kernel/select.ts`. */
import { PIECE, TEXT, TEXT_BYTES } from '../../workers/kernel/layout.ts';
import * as S from '../../workers/kernel/select-layout.ts';
import { hashBytes, IdentityReader } from './in-place.ts';
import type { Kernel } from './kernel.ts';
import type { ProcessIdentity } from './lexer.ts';
import { feedBlocks, type Block, type BlockRun } from './select-blocks.ts';

export { MAX_NEEDLES } from '../../workers/kernel/select-layout.ts';

/** Inclusive ranges, ascending and disjoint. */
export type IdRanges = [first: number, last: number][];

/** A line, or a part of a long line. `start` and `end` are file offsets. */
export interface Piece {
  start: number;
  end: number;
  /** The piece does not match as a whole, but may contain a message that does. */
  isAmbiguous: boolean;
}

export interface BlockSelection {
  /** The number of selected pieces, ambiguous ones included. */
  count: number;
  ambiguousCount: number;
}

const MAX_SET_MEMBER = 2 ** 32 - 1;
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A UTF-16 code unit takes up to three bytes in UTF-8, and a needle cannot span lines. */
export const isValidNeedle = (text: string): boolean =>
  text !== '' && text.length <= S.MAX_NEEDLE_BYTES / 3 && !/[\r\n]/.test(text);

/** Sets the kernel's line filter. It is valid until the next Selector is created on the same kernel. */
export class Selector {
  private readonly kernel: Kernel;
  private identityReader?: IdentityReader;
  private terminator = 0;
  /** File offset minus kernel address, for the current block. */
  private shift = 0;

  /** A line must contain one of `needles`. If there are none, every line matches. */
  constructor(kernel: Kernel, needles: string[], ranks?: IdRanges, templateIds?: number[]) {
    this.kernel = kernel;
    needles.forEach((text, index) => {
      const needle = S.NEEDLES + index * S.NEEDLE_SIZE;
      const bytes = encoder.encode(text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()));
      kernel.bytes.set(bytes, needle + S.NEEDLE_TEXT);
      kernel.words[(needle + S.NEEDLE_LENGTH) / 4] = bytes.length;
    });
    kernel.exports.setNeedles(needles.length);
    const templateRanges =
      templateIds &&
      Array.from(Uint32Array.from(templateIds).sort(), (templateId): IdRanges[0] => [templateId, templateId]);
    kernel.exports.setFilterSets(
      this.writeSet(S.FILTER_RANKS, ranks),
      this.writeSet(S.FILTER_TEMPLATES, templateRanges),
    );
  }

  private writeSet(address: number, ranges?: IdRanges): number {
    if (!ranges) return S.ANY;
    if (ranges.length > S.MAX_RANGES) throw new Error('The filter lists too many separate numbers.');
    const members = ranges.flat().map((member) => Math.min(member, MAX_SET_MEMBER));
    this.kernel.words.set(members, address / 4);
    return ranges.length;
  }

  /**
   * Filters each block of `run`. `getPiece` and the methods that take file offsets apply to the current block, and
   * are valid only during `visit`. `onProgress` receives the fraction of `run` that has been read.
   */
  async selectBlocks(
    run: BlockRun,
    visit: (block: Block, selection: BlockSelection) => void,
    onProgress: (fraction: number) => void,
  ): Promise<void> {
    const { exports } = this.kernel;
    this.terminator = run.terminator;
    exports.setFile(run.terminator, run.source.rank ?? -1);
    this.kernel.setWrapper(run.source.wrapper);
    const selectBlock = (block: Block, shift: number): void => {
      this.shift = shift;
      const minOutcome = block.repairAll ? S.AMBIGUOUS : S.REJECTED;
      const count = exports.selectPieces(block.start - shift, block.end - shift, minOutcome);
      visit(block, { count, ambiguousCount: exports.ambiguousCount.value });
    };
    await feedBlocks(this.kernel, run, selectBlock, onProgress);
  }

  /** `index` must be below the `count` of the current block. */
  getPiece(index: number): Piece {
    const { kernel, shift } = this;
    const record = S.SELECTED + index * S.SELECTED_SIZE;
    const isAmbiguous = kernel.readWord(record + 8) === S.AMBIGUOUS;
    return { start: kernel.readWord(record) + shift, end: kernel.readWord(record + 4) + shift, isAmbiguous };
  }

  decodeText(start: number, end: number): string {
    return decoder.decode(this.kernel.bytes.subarray(start - this.shift, end - this.shift));
  }

  countTerminators(start: number, end: number): number {
    const { bytes } = this.kernel;
    const endAddress = end - this.shift;
    let count = 0;
    // A `subarray` for each call would cost more than the search.
    let address = start - this.shift;
    while (
      address < endAddress &&
      (address = bytes.indexOf(this.terminator, address) + 1) > 0 &&
      address <= endAddress
    )
      count++;
    return count;
  }

  /** Returns a hash that is equal for texts that differ only in their `0x` numbers. */
  hashText(start: number, end: number): number {
    return hashBytes(this.kernel.bytes, start - this.shift, end - this.shift, true);
  }

  /** Like `Lexer.readPrefix`, without decoding the line. It omits the time stamp and does not skip a wrapper. */
  readPrefix(start: number, end: number): ProcessIdentity {
    this.identityReader ??= new IdentityReader(this.kernel);
    return this.identityReader.readIdentity(start - this.shift, end - this.shift);
  }

  /** Also true for offset -1, so that the first line of a file follows a terminator. */
  isTerminator(offset: number): boolean {
    return this.kernel.bytes[offset - this.shift] === this.terminator;
  }

  /** Whether `message` matches the rank and template filters. */
  matchesMessage(message: string): boolean {
    const { bytes, exports } = this.kernel;
    const { written } = encoder.encodeInto(message.slice(0, PIECE), bytes.subarray(TEXT, TEXT + TEXT_BYTES));
    bytes[TEXT + written] = this.terminator;
    return exports.evaluateMessage(TEXT, TEXT + written) === S.ACCEPTED;
  }
}
