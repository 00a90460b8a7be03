/** A growable byte array, for appending many short strings. */
export class ByteList {
  private bytes = new Uint8Array(4096);
  length = 0;

  append(source: Uint8Array, start: number, end: number): void {
    if (this.length + end - start > this.bytes.length) {
      const grown = new Uint8Array(2 * this.bytes.length);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    const { bytes, length } = this;
    for (let index = start; index < end; index++) bytes[length + index - start] = source[index] ?? 0;
    this.length += end - start;
  }

  toBytes(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }
}
