import { concatBytes, countLeadingZeros, type ByteStream } from './bytes.ts';

/**
 * A buffered reader over a `ByteStream`. An input error is deferred until all preceding bytes have been consumed.
 */
export class ByteReader {
  position = 0;
  error: unknown;
  #input: AsyncIterator<Uint8Array>;
  #buffer: Uint8Array = new Uint8Array(0);

  constructor(input: ByteStream) {
    this.#input = input[Symbol.asyncIterator]();
  }

  /** Returns the next `count` bytes, or fewer at the end of input, without consuming them. */
  async peek(count: number): Promise<Uint8Array> {
    const parts = this.#buffer.length > 0 ? [this.#buffer] : [];
    try {
      for (let length = this.#buffer.length; length < count;) {
        const next = await this.#input.next();
        if (next.done) break;
        parts.push(next.value);
        length += next.value.length;
      }
    } catch (error) {
      this.error = error;
    }
    this.#buffer = concatBytes(parts);
    return this.#buffer.subarray(0, count);
  }

  /** Consumes up to `count` buffered bytes. The result is empty only at the end of input. */
  async read(count: number): Promise<Uint8Array> {
    if (await this.isAtEnd()) return this.#buffer;
    return this.#consume(count);
  }

  /** Consumes the next `count` bytes, or fewer at the end of input. */
  async *readChunks(count: number): ByteStream {
    const end = this.position + count;
    while (this.position < end && !(await this.isAtEnd())) yield this.#consume(end - this.position);
  }

  async skip(count: number): Promise<void> {
    const end = this.position + count;
    while (this.position < end && !(await this.isAtEnd())) this.#consume(end - this.position);
  }

  /** Skips NUL bytes, and stops after more than `limit` of them. */
  async skipZeros(limit = Infinity): Promise<void> {
    const end = this.position + limit;
    while (this.position <= end && !(await this.isAtEnd()) && this.#buffer[0] === 0) {
      this.#consume(countLeadingZeros(this.#buffer));
    }
  }

  async isAtEnd(): Promise<boolean> {
    if (this.#buffer.length > 0 || (await this.peek(1)).length > 0) return false;
    if (this.error) throw this.error;
    return true;
  }

  async close(): Promise<void> {
    await this.#input.return?.();
  }

  #consume(count: number): Uint8Array {
    const bytes = this.#buffer.subarray(0, count);
    this.#buffer = this.#buffer.subarray(bytes.length);
    this.position += bytes.length;
    return bytes;
  }
}
