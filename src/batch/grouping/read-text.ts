import { ByteReader } from '../../input/byte-reader.ts';
import { PREFIX_BYTES } from '../../input/detect-format.ts';
import { readContent } from '../../input/read.ts';
import { canSeek, getBlob, type Source } from '../../input/source.ts';

export interface TextSample {
  head: string;
  /** Empty if `head` is the whole file, or if the file is not seekable. */
  tail: string;
  isComplete: boolean;
}

/** One character for each byte, so that text offsets are byte offsets. */
const decoder = new TextDecoder('latin1');

/** Returns the readable part of the range. The scan reports read errors. */
export async function readText(source: Source, start: number, end: number): Promise<string> {
  const reader = new ByteReader(readContent(source, start, end));
  const bytes = await reader.peek(end - start);
  await reader.close();
  return decoder.decode(bytes);
}

export async function readSample(source: Source): Promise<TextSample> {
  const { size } = source.blob;
  const head = await readText(source, 0, PREFIX_BYTES);
  const hasTail = canSeek(source) && size > PREFIX_BYTES;
  const tail = hasTail ? await readText(source, Math.max(PREFIX_BYTES, size - PREFIX_BYTES), size) : '';
  return { head, tail, isComplete: head.length < PREFIX_BYTES };
}

/** The decoded bytes [`start`, `end`) of `source`, as a source. */
export function sliceSource(source: Source, start: number, end: number): Source {
  if (!canSeek(source))
    return { ...source, layers: [...source.layers, { kind: 'member', start, size: end - start }] };
  return { name: source.name, blob: getBlob(source).slice(start, end), layers: [] };
}
