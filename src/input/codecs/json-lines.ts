/** Logs with one JSON object per line, as Docker, journald and log collectors write them. */
import type { ByteStream } from '../bytes.ts';

const MESSAGE_KEYS = [
  'log',
  'message',
  'msg',
  'MESSAGE',
  'textPayload',
  'text',
  'line',
  'Output',
  '@message',
  'body',
];
const TIME_KEYS = ['time', 'timestamp', '@timestamp', 'ts', 'Time', 'date'];
const LEVEL_KEYS = ['level', 'levelname'];
const MAX_SAMPLE_LINES = 50;
const MIN_RECORD_FRACTION = 0.6;
/** A longer line is passed on undecoded, which bounds the memory. */
const MAX_RECORD_LENGTH = 1 << 20;

/** Returns the record's message as one line of a text log, or undefined if `line` is no such record. */
function decodeRecord(line: string): string | undefined {
  if (!line.startsWith('{') || line.length > MAX_RECORD_LENGTH) return undefined;
  let record: Record<string, unknown>;
  try {
    record = JSON.parse(line) as Record<string, unknown>;
  } catch {
    return undefined;
  }
  const findString = (keys: string[]): string | undefined =>
    keys.map((key) => record[key]).find((value) => typeof value === 'string');
  const message = findString(MESSAGE_KEYS);
  if (message === undefined) return undefined;
  const time = /^\d{4}-\d\d-\d\d[T ]\d\d:[\d:.,+Z-]+$/.exec(findString(TIME_KEYS) ?? '')?.[0];
  const level = /^(?:fatal|critical)$/i.exec(findString(LEVEL_KEYS) ?? '')?.[0];
  // A CR separates messages within a line, so the line numbers stay those of the file.
  const text = message.trimEnd().replace(/\r?\n/g, '\r');
  return `${time ? `${time} ` : ''}${level ? `${level.toUpperCase()}: ` : ''}${text}`;
}

export function isJsonLines(prefix: string): boolean {
  if (!prefix.includes('{')) return false;
  const lines = prefix.split('\n', MAX_SAMPLE_LINES).filter((line) => line.trim());
  const recordCount = lines.filter((line) => decodeRecord(line) !== undefined).length;
  return recordCount > 0 && recordCount >= MIN_RECORD_FRACTION * lines.length;
}

export async function* decodeJsonLines(input: ByteStream): ByteStream {
  const decoder = new TextDecoder();
  const encoder = new TextEncoder();
  const decodeLine = (line: string): string => decodeRecord(line) ?? line;
  let pending = '';
  for await (const chunk of input) {
    const lines = (pending + decoder.decode(chunk, { stream: true })).split('\n');
    pending = lines.pop() ?? '';
    yield encoder.encode(lines.map((line) => `${decodeLine(line)}\n`).join(''));
    if (pending.length <= MAX_RECORD_LENGTH) continue;
    yield encoder.encode(pending);
    pending = '';
  }
  yield encoder.encode(decodeLine(pending + decoder.decode()));
}
