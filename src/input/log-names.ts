/** Recognises the names of logs. */
import { getBaseName, getOriginalName } from './names.ts';

export const STREAM_WORD =
  /(?<![a-z])(?:std)?(?:(out(?:put)?)|err(?:or)?)(?![a-z])|\.p?(?:(o)|e)(?=\d|$)|\.(?:(OU)|ER)$/gi;
/** Within a name, "error" and "output" more often describe data, as in `l2_error_table.txt`. */
const STREAM_POSITION =
  /^(?:std)?(?:out(?:put)?|err(?:or)?)(?![a-z])|(?<![a-z])(?:std)?(?:out(?:put)?|err(?:or)?)[\d._-]*$|\.(?:std)?(?:out|err)\.|\.p?[oe][\d.-]*$|\.(?:OU|ER)$/i;
const LOG_WORD = /(?<![a-z])(?:cobalt)?log(?:file)?(?![a-z])|^CRASH$/i;
export const TEXT_EXTENSION = /(?:\.(?:txt|(?:cobalt)?log))+$/i;
/** An extension that is none of a log's, as in `output.h5` and `log.png`. */
const OTHER_EXTENSION =
  /\.(?!(?:(?:std)?(?:out|err)|output|error|(?:cobalt)?log|txt|p?[oe]\d*|ou|er)(?:[._-]\d+)*$)[a-z][^.]*(?:\.\d+)*$/i;

export function getStream(name: string): 'out' | 'err' | undefined {
  const bareName = name.replace(TEXT_EXTENSION, '');
  if (!STREAM_POSITION.test(bareName)) return undefined;
  return [...bareName.matchAll(STREAM_WORD)].at(-1)?.slice(1).some(Boolean) ? 'out' : 'err';
}

/** Whether `baseName` suggests a log. */
export const isLogName = (baseName: string): boolean =>
  getStream(baseName) !== undefined || LOG_WORD.test(baseName);

/** Whether `path` suggests a log so strongly that binary content is an error. */
export function isOutputName(path: string): boolean {
  const baseName = getBaseName(getOriginalName(path));
  return isLogName(baseName) && !OTHER_EXTENSION.test(baseName) && baseName !== 'a.out';
}
