/** A sequence of byte chunks. The consumer may retain each chunk. */
export type ByteStream = AsyncIterable<Uint8Array>;

export function concatBytes(parts: Uint8Array[]): Uint8Array {
  if (parts[0] && parts.length === 1) return parts[0];
  const result = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    result.set(part, offset);
    offset += part.length;
  }
  return result;
}

/** Splits `bytes` into views of at most `size` bytes, which bounds a decoder's output per call. */
export function* splitBytes(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  for (let offset = 0; offset < bytes.length; offset += size) yield bytes.subarray(offset, offset + size);
}

export function countLeadingZeros(bytes: Uint8Array): number {
  let count = 0;
  while (count < bytes.length && bytes[count] === 0) count++;
  return count;
}

/** Yields the byte range [`start`, `end`) of `input`, and stops reading at `end`. */
export async function* sliceStream(input: ByteStream, start: number, end: number): ByteStream {
  let offset = 0;
  for await (const chunk of input) {
    const part = chunk.subarray(Math.max(0, start - offset), Math.min(chunk.length, end - offset));
    if (part.length > 0) yield part;
    offset += chunk.length;
    if (offset >= end) return;
  }
}

/** Async iteration of a `ReadableStream`, which Chrome lacks before version 124. */
export async function* iterateStream(stream: ReadableStream<Uint8Array>): ByteStream {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

/** `ReadableStream.from`, which Firefox 115 and Chrome lack. Pulls from `input` only on demand. */
export function toReadableStream(input: ByteStream): ReadableStream<Uint8Array<ArrayBuffer>> {
  const iterator = input[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller) {
        const next = await iterator.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value as Uint8Array<ArrayBuffer>);
      },
      async cancel() {
        await iterator.return?.();
      },
    },
    { highWaterMark: 0 },
  );
}
