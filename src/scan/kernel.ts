/**
 * The bridge to the WebAssembly scanner in `workers/kernel`. Internal to `scan/`: other layers use `Scanner` or
 * `Lexer`.
 */
import * as L from '../../workers/kernel/layout.ts';
import { decodeBase64 } from '../input/base64.ts';
import type { KernelExports } from './kernel-exports.ts';
import { NO_IDENTITY, type Lexer, type ProcessIdentity } from './lexer.ts';
import { LF } from './line-index.ts';
import { writeLiteralTable, type Literal } from './literal-table.ts';
import { writePrefixTrie } from './prefix-trie.ts';
import { PROCESS_KINDS } from './prefixes.ts';

const MAX_PREFIX_LENGTH = 240;
/** Longer than any literal, so that no match is lost at a block boundary. */
const BLOCK_OVERLAP_BYTES = 512;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Kernel implements Lexer {
  readonly exports: KernelExports;
  /** Views of the kernel's memory, which does not grow after instantiation. */
  readonly bytes: Uint8Array;
  readonly words: Uint32Array;
  literalCount = 0;
  private readonly scratch: Uint8Array;

  private constructor(instance: WebAssembly.Instance) {
    this.exports = instance.exports as unknown as KernelExports;
    this.bytes = new Uint8Array(this.exports.memory.buffer);
    this.words = new Uint32Array(this.exports.memory.buffer);
    this.scratch = this.bytes.subarray(L.TEXT, L.TEXT + L.TEXT_BYTES);
    writePrefixTrie(new DataView(this.bytes.buffer));
  }

  static async load(base64: string): Promise<Kernel> {
    return new Kernel((await WebAssembly.instantiate(decodeBase64(base64))).instance);
  }

  readWord(address: number): number {
    return this.words[address >>> 2] ?? 0;
  }

  copyMemory(address: number, length: number): ArrayBuffer {
    return this.bytes.slice(address, address + length).buffer;
  }

  setLiterals(literals: Literal[]): void {
    writeLiteralTable(new DataView(this.bytes.buffer), literals);
    this.literalCount = literals.length;
  }

  /** Prefixes are ASCII, so the kernel's byte offsets are also indexes into `text`. */
  readPrefix(text: string, from = 0): ProcessIdentity {
    const { written } = encoder.encodeInto(text.slice(from, from + MAX_PREFIX_LENGTH), this.scratch);
    this.scratch[written] = LF;
    const length = this.exports.readPrefixes(L.TEXT, L.TEXT + written) - L.TEXT;
    if (length === 0) return NO_IDENTITY;
    const readField = (offset: number): string | undefined => {
      const start = this.readWord(L.IDENTITY + offset);
      const end = this.readWord(L.IDENTITY + offset + 4);
      return start ? text.slice(from + start - L.TEXT, from + end - L.TEXT) : undefined;
    };
    const rank = this.exports.getIdentityRank();
    const pid = readField(L.FIELD_PID);
    const daemon = readField(L.FIELD_DAEMON);
    return {
      length,
      kind: PROCESS_KINDS[this.readWord(L.IDENTITY + L.IDENTITY_KIND)] ?? 'none',
      embedded: this.readWord(L.IDENTITY + L.IDENTITY_EMBEDDED) > 0,
      rank: rank < 0 ? undefined : rank,
      host: readField(L.FIELD_HOST),
      pid: pid ? Number(pid) : undefined,
      daemon: daemon ? Number(daemon) : undefined,
      time: readField(L.FIELD_TIME),
    };
  }

  private writeWrapper(pattern: string): void {
    const end = L.WRAPPER_INPUT + L.WRAPPER_BYTES;
    encoder.encodeInto(pattern, this.bytes.fill(0, L.WRAPPER_INPUT, end).subarray(L.WRAPPER_INPUT, end - 1));
  }

  /** Sets the wrapper pattern of the file to scan or filter. */
  setWrapper(pattern = ''): void {
    this.writeWrapper(pattern);
    this.exports.setWrapper();
  }

  measureWrapper(line: string, pattern: string): number {
    this.writeWrapper(pattern);
    const { written } = encoder.encodeInto(line.slice(0, L.PIECE), this.scratch);
    this.scratch[written] = LF;
    return decoder.decode(this.scratch.subarray(0, this.exports.measureWrapper(L.TEXT, L.TEXT + written)))
      .length;
  }

  hashTemplate(line: string): number {
    const { written } = encoder.encodeInto(line.slice(0, L.PIECE), this.scratch);
    this.scratch[written] = LF;
    const message = this.exports.readPrefixes(L.TEXT, L.TEXT + written);
    return this.exports.hashMessage(message, L.TEXT + written) >>> 0;
  }

  findLiterals(text: string, onHit: (literal: number, offset: number) => void): void {
    const ascii = text.replace(/[\u0080-\uffff]/g, '?');
    for (let start = 0; start < ascii.length; start += L.TEXT_BYTES - BLOCK_OVERLAP_BYTES) {
      const { written } = encoder.encodeInto(ascii.slice(start, start + L.TEXT_BYTES), this.scratch);
      const end = L.HITS + 8 * this.exports.findLiterals(L.TEXT, written);
      for (let hit = L.HITS; hit < end; hit += 8) {
        const slot = this.readWord(hit);
        if (slot % 2 === 0) onHit(slot / 2, start + this.readWord(hit + 4));
      }
    }
  }
}
