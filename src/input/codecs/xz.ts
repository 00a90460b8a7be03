import xz from 'xz-decompress';
import { ByteReader } from '../byte-reader.ts';
import { iterateStream, toReadableStream, type ByteStream } from '../bytes.ts';
import { toReadError, createTruncatedError, createCorruptError, createUnsupportedError } from '../errors.ts';

const STREAM_MAGIC = [0xfd, 0x37, 0x7a, 0x58, 0x5a, 0] as const;
const MAX_SLICE_BYTES = 1 << 16;
/** XZ_MEMLIMIT_ERROR and XZ_OPTIONS_ERROR of XZ Embedded. The library exposes the code only in the message. */
const UNSUPPORTED_OPTION_ERROR = /error code [46]$/;

// The library holds a global mutex on its one wasm instance for the lifetime of a stream, so an .xz inside a
// .tar.xz deadlocks, and it has no option to disable that. The replacement creates one instance per stream, which
// also releases the dictionary memory. These members are private, so package.json pins the exact version.
const internals = xz.XzReadableStream as unknown as {
  _getModuleInstance(): Promise<void>;
  _contextMutex: { acquire(): Promise<void>; release(): void };
};
let pendingInstance = Promise.resolve();
const createInstance = (): Promise<void> => internals._getModuleInstance();
internals._contextMutex = {
  acquire: () => (pendingInstance = pendingInstance.then(createInstance, createInstance)),
  release: () => undefined,
};

/** Decodes concatenated streams (`cat a.xz b.xz`), of which the library would read only the first. */
export async function* decompressXz(input: ByteStream): ByteStream {
  const reader = new ByteReader(input);
  let isInputExhausted = false;
  async function* readSlices(): ByteStream {
    for (let slice; (slice = await readSlice(reader)).length > 0;) yield slice;
    isInputExhausted = true;
  }
  try {
    do {
      yield* iterateStream(new xz.XzReadableStream(toReadableStream(readSlices())));
      await reader.skipZeros();
    } while (!(await reader.isAtEnd()));
  } catch (error) {
    if (UNSUPPORTED_OPTION_ERROR.test(String(error))) throw createUnsupportedError('an unusual xz option');
    throw toReadError(error, isInputExhausted ? createTruncatedError('xz') : createCorruptError('xz'));
  } finally {
    await reader.close();
  }
}

/** Ends the slice before the next `STREAM_MAGIC`, because the decoder discards input after the end of a stream. */
async function readSlice(reader: ByteReader): Promise<Uint8Array> {
  const lookahead = await reader.peek(MAX_SLICE_BYTES + STREAM_MAGIC.length);
  const isStreamStart = (offset: number): boolean =>
    STREAM_MAGIC.every((byte, i) => lookahead[offset + i] === byte);
  let offset = 0;
  do offset = lookahead.indexOf(STREAM_MAGIC[0], offset + 1);
  while (offset > 0 && !isStreamStart(offset));
  return reader.read(offset > 0 ? offset : MAX_SLICE_BYTES);
}
