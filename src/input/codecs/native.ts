import { sliceStream, type ByteStream } from '../bytes.ts';

export type Decoder = (input: ByteStream) => ByteStream;
type NativeFormat = 'gzip' | 'zstd';

const nativeDecoders = new Map<NativeFormat, Decoder>();

/** Registers a host's decoder. It must throw on any input that it does not decode completely. */
export const setNativeDecoder = (format: NativeFormat, decoder: Decoder): void =>
  void nativeDecoders.set(format, decoder);

export const getNativeDecoder = (format: NativeFormat): Decoder | undefined => nativeDecoders.get(format);

/**
 * A native decoder is several times faster, but discards buffered output on error, and may reject a second member
 * or padding. After any error, `portable` decodes from the start, and the bytes already emitted are skipped.
 */
export async function* decodeWithFallback(
  open: () => ByteStream,
  native: Decoder | undefined,
  portable: Decoder,
): ByteStream {
  if (!native) {
    yield* portable(open());
    return;
  }
  let emittedBytes = 0;
  try {
    for await (const chunk of native(open())) {
      emittedBytes += chunk.length;
      yield chunk;
    }
  } catch {
    yield* sliceStream(portable(open()), emittedBytes, Infinity);
  }
}
