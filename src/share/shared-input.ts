/** Separates Firstfault's own output (links, JSON reports and HTML files) from logs. */
import pMap from 'p-map';
import { InputError, type InputFile } from '../input/source.ts';
import { decodeLink } from './link/codec.ts';
import { findLink, type FoundLink } from './link/find-link.ts';
import type { SharePayload } from './payload.ts';
import { DAMAGED_REPORT_MESSAGE, isReportJson, parseReportJson, REPORT_BLOCK_ID } from './report-file.ts';

const HEAD_BYTES = 32_768;
/** A larger file is searched for a link only in its head. */
const MAX_MESSAGE_BYTES = 500_000;
const MAX_REPORT_BYTES = 64_000_000;
/** Among more files, only those with `SHARED_FILE_NAME` are read: per-rank logs come in thousands. */
const MAX_UNFILTERED_FILES = 8;
const SHARED_FILE_NAME = /\.(?:json|html?)$/i;
const READ_CONCURRENCY = 8;
const REPORT_BLOCK_PATTERN = new RegExp(`id="${REPORT_BLOCK_ID}">([^<]*)`);

export const SHARED_FILE_REASON = 'It is a Firstfault link, report or page, not a log.';

export interface SharedFile extends InputFile {
  format: 'json' | 'html' | 'link';
  link?: FoundLink;
}

export interface ClassifiedInput {
  logFiles: InputFile[];
  sharedFiles: SharedFile[];
  /** The fragment of a link that the only input contains, although that input is a log. */
  embeddedLink?: string;
}

/** A browser's "Save page as" puts the open job's title in front. */
const isAppHtml = (head: string): boolean =>
  /^\s*<!doctype html>/i.test(head) && /<title>(?:[^<]* – )?Firstfault<\/title>/.test(head);

async function detectFormat({ blob }: InputFile): Promise<Pick<SharedFile, 'format' | 'link'> | undefined> {
  // Read errors are ignored here: the engine reports them when it opens the file.
  const text = await blob
    .slice(0, blob.size > MAX_MESSAGE_BYTES ? HEAD_BYTES : undefined)
    .text()
    .catch(() => '');
  const head = text.slice(0, HEAD_BYTES);
  if (isReportJson(head)) return { format: 'json' };
  if (isAppHtml(head)) return { format: 'html' };
  const link = findLink(text);
  return link && { format: 'link', link };
}

export async function classifyInput(inputFiles: InputFile[]): Promise<ClassifiedInput> {
  const isSingle = inputFiles.length === 1;
  const candidates = inputFiles.filter(
    ({ name }) => inputFiles.length <= MAX_UNFILTERED_FILES || SHARED_FILE_NAME.test(name),
  );
  const formats = await pMap(candidates, detectFormat, { concurrency: READ_CONCURRENCY });
  const sharedFiles = new Map<InputFile, SharedFile>();
  for (const [index, file] of candidates.entries()) {
    const detected = formats[index];
    // Next to other files, a mail that quotes job output is evidence.
    const isLog = detected?.link && (isSingle ? !detected.link.isMessage : detected.link.hasJobOutput);
    if (detected && !isLog) sharedFiles.set(file, { ...file, ...detected });
  }
  return {
    logFiles: inputFiles.filter((file) => !sharedFiles.has(file)),
    sharedFiles: [...sharedFiles.values()],
    embeddedLink: isSingle && sharedFiles.size === 0 ? formats[0]?.link?.text : undefined,
  };
}

/** Throws an `InputError` if `file` is damaged, or is the app without a report. */
export async function readSharedFile({ name, blob, format, link }: SharedFile): Promise<SharePayload> {
  if (link) return decodeLink(link.text);
  if (blob.size > MAX_REPORT_BYTES)
    throw new InputError('This is larger than any Firstfault report, so it was not opened.');
  const text = await blob.text();
  if (format === 'json') return parseReportJson(text);
  const body = text.slice(text.lastIndexOf('<body'));
  const json = REPORT_BLOCK_PATTERN.exec(body)?.[1];
  if (json !== undefined) return parseReportJson(json);
  throw new InputError(
    body.includes('</html>')
      ? `${name} is Firstfault itself, with no report in it. Open a job's output, or a file made with “Save report”.`
      : DAMAGED_REPORT_MESSAGE,
  );
}
