/** The link fragment: `#r=VERSION.LENGTH.DATA.CHECKSUM`. `LENGTH` distinguishes truncation from corruption. */
import { deflateRaw, inflateRaw } from 'pako';
import { decodeBase64 } from '../../input/base64.ts';
import { InputError } from '../../input/source.ts';
import { computeChecksum } from '../checksum.ts';
import { parsePayload, type SharePayload } from '../payload.ts';
import { DICTIONARY_1 } from './dictionary.ts';
import { normalizeMailText, SEPARATOR } from './mail-text.ts';

/** Version 2 adds fields to version 1; the schema reads both. */
const LINK_VERSION = 2;
export const FRAGMENT_PREFIX = '#r=';
const MAX_DATA_LENGTH = 8000;
const MAX_JSON_BYTES = 256 * 1024;
const MAX_CANDIDATES = 32;
/** A 32-bit checksum in base 36 has seven digits, of which the first is 0 or 1. */
const CHECKSUM_FIELD = /[\w-]{4}\.[01][\da-z]{6}\b/;

const encoder = new TextEncoder();
const dictionary = encoder.encode(DICTIONARY_1);

const ERROR_MESSAGES = {
  truncated:
    'This link is cut short, as happens in mail and chat. Copy all of it and paste it into this page, or ask for a saved report.',
  damaged:
    'This link is damaged: some of its characters were changed on the way. Ask for it again, or for a saved report.',
  oversized: 'This link is too large: it holds more than Firstfault ever puts in one, so it was not opened.',
  newer:
    'This link was made by a newer version of Firstfault. Open it in a newer copy, or ask for a saved report.',
};

const toBase64Url = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
const fromBase64Url = (text: string): Uint8Array =>
  decodeBase64(text.replaceAll('-', '+').replaceAll('_', '/'));

/** Returns `undefined` if the JSON exceeds `MAX_JSON_BYTES`, which `decodeLink` would reject. */
export function encodeFragment(payload: SharePayload): string | undefined {
  const json = encoder.encode(JSON.stringify(payload));
  if (json.length > MAX_JSON_BYTES) return undefined;
  const data = toBase64Url(deflateRaw(json, { level: 9, dictionary }));
  // The checksum comes last because chat clients drop a trailing `-` or `_` from a link.
  return `${FRAGMENT_PREFIX}${LINK_VERSION}.${data.length}.${data}.${computeChecksum(encoder.encode(data))}`;
}

/** Returns the text that follows each `#r=` in `text`. The URL Defense scanner writes `*` for `#`. */
function listCandidates(text: string): string[] {
  const normalized = normalizeMailText(text);
  const candidates: string[] = [];
  for (const { index, 0: prefix } of normalized.matchAll(/[#*]\n?r\n?=/g)) {
    const start = index + prefix.length;
    if (candidates.push(normalized.slice(start, start + 2 * MAX_DATA_LENGTH)) === MAX_CANDIDATES) break;
  }
  return candidates;
}

const joinLines = (candidate: string): string => candidate.replaceAll(SEPARATOR, '');

/** Returns whether `text` contains the start of a link, intact or not. */
export const containsLink = (text: string): boolean =>
  listCandidates(text).some(
    (candidate) =>
      /^\d{1,2}\.\d{2,5}\./.test(joinLines(candidate)) && /[\w-]{12}/.test(candidate.slice(0, 40)),
  );

/** `candidate` runs on into the text after the link, so a link counts as cut unless its end is present. */
function verifyCandidate(candidate: string): { fragment: string } | { defect: keyof typeof ERROR_MESSAGES } {
  const joined = joinLines(candidate);
  const version = /^\d+(?=\.)/.exec(joined)?.[0];
  if (Number(version) > LINK_VERSION) return { defect: 'newer' };
  const [header, length, data = ''] = /^[1-9]\.(\d+)\.([\w-]*)/.exec(joined) ?? [];
  if (header === undefined)
    return { defect: /^(?:[1-9](?:\.\d*)?)?(?:\n|$)/.test(candidate) ? 'truncated' : 'damaged' };
  if (Number(length) > MAX_DATA_LENGTH) return { defect: 'oversized' };
  if (data.length !== Number(length)) {
    const hasEnd = CHECKSUM_FIELD.test(candidate.slice(0, 2 * Number(length)));
    const isTooLong = data.length > Number(length) && candidate.startsWith(header);
    return { defect: hasEnd || isTooLong ? 'damaged' : 'truncated' };
  }
  const fragment = `${header}.${computeChecksum(encoder.encode(data))}`;
  if (joined.startsWith(fragment)) return { fragment: FRAGMENT_PREFIX + fragment };
  // The link was cut in its checksum if a line ends there, after characters that are correct.
  let prefix = '';
  for (const line of candidate.split(SEPARATOR)) {
    if (!fragment.startsWith(prefix + line)) break;
    prefix += line;
  }
  const hasEnd = prefix.length < header.length && /^\.[\da-z]{7}/.test(joined.slice(header.length));
  return { defect: hasEnd ? 'damaged' : 'truncated' };
}

/** Returns the fragment of the first intact link in `text`, or else an error that names the first link's defect. */
export function findFragment(text: string): string | InputError {
  const results = listCandidates(text).map(verifyCandidate);
  const result = results.find((each) => 'fragment' in each) ?? results[0] ?? { defect: 'damaged' };
  return 'fragment' in result ? result.fragment : new InputError(ERROR_MESSAGES[result.defect]);
}

/** Decodes the link in `text`, whatever its base URL. Throws an `InputError` that names the defect. */
export function decodeLink(text: string): SharePayload {
  const fragment = findFragment(text);
  if (fragment instanceof InputError) throw fragment;
  const [, , data = ''] = fragment.split('.');
  try {
    // `MAX_DATA_LENGTH` bounds the output to about 6 MB, since deflate never exceeds 1,032:1.
    const json = inflateRaw(fromBase64Url(data), { dictionary });
    if (json.length > MAX_JSON_BYTES) throw new InputError(ERROR_MESSAGES.oversized);
    return parsePayload(JSON.parse(new TextDecoder().decode(json)));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(ERROR_MESSAGES.damaged);
  }
}
