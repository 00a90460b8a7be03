/** Decodes a saved mail whose body or attachments have a transfer encoding. */
import PostalMime from 'postal-mime';
import { createCorruptError, createMailboxError } from './errors.ts';

export interface MailPart {
  /** Absent for the body of a mail with one part, which stands for the file itself. */
  path?: string;
  bytes: Uint8Array;
}

export const MAX_MAIL_BYTES = 64 << 20;

const HEADER_END = /\r?\n\r?\n/;
const MAIL_START = /^\ufeff?(?:From \S|[A-Za-z][\w-]*:)/;
const MAIL_HEADER = /^(?:From|To|Subject|Message-ID|MIME-Version):/im;
const MULTIPART = /^Content-Type:\s*multipart\//im;
const TRANSFER_ENCODING = /^Content-Transfer-Encoding:\s*(?:base64|(quoted-printable))/im;
const NEXT_MESSAGE = /\n\r?\nFrom \S+ +\w{3} \w{3} /;

const decoder = new TextDecoder();
const encoder = new TextEncoder();

const getHeader = (mail: string): string => mail.split(HEADER_END, 1)[0] ?? '';

/** A mail with one unencoded part is plain text, and is read as such. */
export function isEncodedMail(prefix: string): boolean {
  const header = MAIL_START.test(prefix) ? getHeader(prefix) : '';
  return MAIL_HEADER.test(header) && (MULTIPART.test(header) || TRANSFER_ENCODING.test(header));
}

/** Adds empty lines for the header and the soft line breaks, so that each line keeps its number in `mail`. */
function alignLines(mail: string, body: string): string {
  const lines = body.split('\n');
  const headerLineCount = getHeader(mail).split('\n').length + 1;
  const encodedLines = mail.split('\n').slice(headerLineCount);
  let lineIndex = 0;
  const aligned = encodedLines.map((_, index) =>
    /=\s*$/.test(encodedLines[index - 1] ?? '') ? '' : (lines[lineIndex++] ?? ''),
  );
  return '\n'.repeat(headerLineCount) + [...aligned, ...lines.slice(lineIndex)].join('\n');
}

/** Keeps the line structure, which is all that a log in an HTML body needs. */
const convertHtmlToText = (html: string): string =>
  html
    .replace(/<br[^<>]*>|<\/(?:p|div|tr|li)>/gi, '\n')
    .replace(/<[^<>]*>/g, '')
    .replace(/&(lt|gt|quot|nbsp|amp|#39);/g, (_, name: keyof typeof ENTITIES) => ENTITIES[name]);
const ENTITIES = { lt: '<', gt: '>', quot: '"', nbsp: ' ', amp: '&', '#39': "'" };

export async function readMailParts(bytes: Uint8Array): Promise<MailPart[]> {
  const mail = decoder.decode(bytes);
  if (mail.startsWith('From ') && NEXT_MESSAGE.test(mail)) throw createMailboxError();
  const { text, html, attachments } = await PostalMime.parse(bytes).catch(() => {
    throw createCorruptError('mail');
  });
  const body = text ?? convertHtmlToText(html ?? '');
  const header = getHeader(mail);
  if (text && !MULTIPART.test(header) && TRANSFER_ENCODING.exec(header)?.[1])
    return [{ bytes: encoder.encode(alignLines(mail, body)) }];
  return [
    { path: 'body', bytes: encoder.encode(body.trim() && body) },
    ...attachments.map(({ filename, content }, index) => ({
      path: filename || `attachment-${index + 1}`,
      bytes: typeof content === 'string' ? encoder.encode(content) : new Uint8Array(content),
    })),
  ];
}
