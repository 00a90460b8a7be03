// The package's entry point requires Node's streams and Buffer, which browsers lack. These internal modules do
// not. They are private and untyped, so package.json pins the exact version.

declare module 'unbzip2-stream/lib/bit_iterator.js' {
  export interface Bits {
    (count: number): number;
    bytesRead: number;
  }
  export default function bitIterator(nextBytes: () => Uint8Array): Bits;
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  const bzip2: {
    /** Returns the block size in units of 100,000 bytes. */
    header(bits: (count: number) => number): number;
    /** Decodes one block. Returns the running checksum, or null at the end of the stream. */
    decompress(
      bits: (count: number) => number,
      write: (byte: number) => void,
      scratch: Int32Array,
      scratchLength: number,
      checksum: number,
    ): number | null;
  };
  export default bzip2;
}
