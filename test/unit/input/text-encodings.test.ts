import { packTar } from 'modern-tar';
import { expect, test } from 'vitest';
import { createGzip, ELF_BINARY } from './archives.ts';
import { openFiles, readJob } from './read-helpers.ts';

const LOG = 'step 1\nsolver stopped: tolerance=1e-9 not reached\n';
const HEADER = 'From: a@example.org\r\nSubject: my job\r\nMIME-Version: 1.0\r\n';
const toBase64 = (content: string | Uint8Array) => Buffer.from(content).toString('base64');
const readTexts = async (content: string) => (await readJob(await openFiles({ mail: content }))).texts;

test('a base64 body is decoded', async () => {
  const mail = `${HEADER}Content-Transfer-Encoding: base64\r\n\r\n${toBase64(LOG)}\r\n`;
  expect(await readTexts(mail)).toEqual({ 'mail/body': LOG });
});

test('a quoted-printable body keeps the line numbers of the mail', async () => {
  const mail = `${HEADER}Content-Transfer-Encoding: quoted-printable\r\n\r\ntolerance=3D1 not re=\r\nached\r\nend\r\n`;
  expect((await readTexts(mail)).mail.split('\n').slice(4, 8)).toEqual([
    '',
    'tolerance=1 not reached',
    '',
    'end',
  ]);
});

test('attachments are unpacked, and an HTML body is read as text', async () => {
  const mail = [
    `${HEADER}Content-Type: multipart/mixed; boundary=b\r\n`,
    '--b\r\nContent-Type: text/html\r\n\r\n<div>a &lt;b&gt;<br>c</div>',
    '--b\r\nContent-Type: application/gzip\r\nContent-Disposition: attachment; filename=job.out.gz',
    `Content-Transfer-Encoding: base64\r\n\r\n${toBase64(createGzip(LOG))}`,
    '--b--\r\n',
  ].join('\r\n');
  expect(await readTexts(mail)).toEqual({
    'mail/body': expect.stringMatching(/^a <b>\nc\n/),
    'mail/job.out.gz': LOG,
  });
});

test('a mailbox of encoded mails is refused by name', async () => {
  const mail = `From a Mon Mar  2 09:00:10 2026\n${HEADER}Content-Transfer-Encoding: base64\n\n${toBase64(LOG)}\n\n`;
  await expect(openFiles({ inbox: mail + mail })).rejects.toThrow('mailbox');
});

test('JSON lines are decoded line for line', async () => {
  const records = '{"log":"a \\u003cb\\u003e\\nc\\n","time":"2026-03-02T09:00:10Z"}\nplain\n{"log":"d"}\n';
  expect(await readTexts(records)).toEqual({ mail: '2026-03-02T09:00:10Z a <b>\rc\nplain\nd\n' });
});

test('a file that may be output is unread, and other binary data is skipped', async () => {
  const data = ELF_BINARY.subarray(100);
  const files = {
    log: LOG,
    wide: Buffer.from(LOG, 'utf16le'),
    'job.err': data,
    'field.dat': data,
    'a.out': ELF_BINARY,
  };
  const { unread, skipped } = await openFiles(files);
  expect([unread, skipped].map((list) => list.map(({ name }) => name))).toEqual([
    ['job.err', 'wide'],
    ['a.out', 'field.dat'],
  ]);
});

test('a link to output outside a tar archive is unread', async () => {
  const createLink = (name: string, linkname: string) => ({
    header: { name, linkname, type: 'symlink' as const, size: 0 },
  });
  const archive = await packTar([
    { header: { name: 'job.out', size: LOG.length }, body: LOG },
    createLink('job.err', '/scratch/job.e7'),
    createLink('latest.log', 'job.out'),
    createLink('LANDUSE.TBL', '/data/LANDUSE.TBL'),
  ]);
  expect((await openFiles({ a: archive })).unread.map(({ name }) => name)).toEqual(['a/job.err']);
});
