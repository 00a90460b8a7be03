/** Text that was copied from a web page or an HTML mail may have no-break spaces where the log had spaces. */
import type { ByteStream } from '../bytes.ts';

/** The rules accept any space, so only those in prefixes matter: in the indentation, or after a label or clock. */
export const hasNoBreakSpaces = (text: string): boolean =>
  text.includes('\u00a0') && /(?:^|[\d\]]:|:\d\d|\dZ)\u00a0/m.test(text);

export async function* replaceNoBreakSpaces(input: ByteStream): ByteStream {
  const decoder = new TextDecoder();
  const encoder = new TextEncoder();
  for await (const chunk of input)
    yield encoder.encode(decoder.decode(chunk, { stream: true }).replaceAll('\u00a0', ' '));
  yield encoder.encode(decoder.decode());
}
