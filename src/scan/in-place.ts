/** Reads lines where they stand in the kernel's input buffer, which is several times faster than decoding them. */
import * as L from '../../workers/kernel/layout.ts';
import type { Kernel } from './kernel.ts';
import { NO_IDENTITY, type ProcessIdentity } from './lexer.ts';
import { PROCESS_KINDS } from './prefixes.ts';

const ZERO = 0x30;
const LOWER_X = 0x78;
const IS_HEX_DIGIT = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(/[\da-f]/.test(String.fromCharCode(byte))),
);

const decoder = new TextDecoder();

/** Returns a 52-bit hash. With `skipsAddresses`, it ignores the digits of each `0x` number. */
export function hashBytes(bytes: Uint8Array, start: number, end: number, skipsAddresses: boolean): number {
  let low = 0x811c9dc5 | 0;
  let high = 0;
  for (let address = start; address < end; address++) {
    const byte = bytes[address] as number;
    low = Math.imul(low ^ byte, 0x01000193);
    high = (Math.imul(high, 0x2c1b3c6d) + byte) | 0;
    if (byte === LOWER_X && skipsAddresses && bytes[address - 1] === ZERO)
      while (IS_HEX_DIGIT[bytes[address + 1] as number]) address++;
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** A direct-mapped cache by the results of `hashBytes`. */
export class HashCache<Value> {
  private readonly hashes: Float64Array;
  private readonly values: (Value | undefined)[];

  constructor(indexBits: number) {
    this.hashes = new Float64Array(1 << indexBits);
    this.values = new Array<Value | undefined>(1 << indexBits).fill(undefined);
  }

  private getIndex(hash: number): number {
    return (hash ^ (hash >>> 15)) & (this.hashes.length - 1);
  }

  get(hash: number): Value | undefined {
    const index = this.getIndex(hash);
    return this.hashes[index] === hash ? this.values[index] : undefined;
  }

  set(hash: number, value: Value): Value {
    const index = this.getIndex(hash);
    this.hashes[index] = hash;
    return (this.values[index] = value);
  }
}

export class IdentityReader {
  private readonly kernel: Kernel;
  private readonly hosts = new HashCache<string>(16);
  private readonly identities = new HashCache<ProcessIdentity>(12);

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  private readNumber(field: number): number | undefined {
    const { kernel } = this;
    const start = kernel.readWord(L.IDENTITY + field);
    if (!start) return undefined;
    let value = 0;
    for (let address = start, end = kernel.readWord(L.IDENTITY + field + 4); address < end; address++)
      value = 10 * value + (kernel.bytes[address] as number) - ZERO;
    return value;
  }

  private readHost(): string | undefined {
    const { kernel } = this;
    const start = kernel.readWord(L.IDENTITY + L.FIELD_HOST);
    if (!start) return undefined;
    const end = kernel.readWord(L.IDENTITY + L.FIELD_HOST + 4);
    const hash = hashBytes(kernel.bytes, start, end, false);
    return this.hosts.get(hash) ?? this.hosts.set(hash, decoder.decode(kernel.bytes.subarray(start, end)));
  }

  /** `start` and `end` are addresses. */
  readIdentity(start: number, end: number): ProcessIdentity {
    const { kernel } = this;
    const length = kernel.exports.readPrefixes(start, end) - start;
    if (length === 0) return NO_IDENTITY;
    const hash = hashBytes(kernel.bytes, start, start + length, false);
    return this.identities.get(hash) ?? this.identities.set(hash, this.createIdentity(length));
  }

  private createIdentity(length: number): ProcessIdentity {
    const { kernel } = this;
    const rank = kernel.exports.getIdentityRank();
    return {
      length,
      kind: PROCESS_KINDS[kernel.readWord(L.IDENTITY + L.IDENTITY_KIND)] ?? 'none',
      embedded: false,
      rank: rank < 0 ? undefined : rank,
      host: this.readHost(),
      pid: this.readNumber(L.FIELD_PID),
      daemon: this.readNumber(L.FIELD_DAEMON),
      time: undefined,
    };
  }
}
