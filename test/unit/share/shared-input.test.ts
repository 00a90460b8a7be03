import { describe, expect, test } from 'vitest';
import { embedJsonBlock } from '../../../src/share/json-block.ts';
import { createPermalink } from '../../../src/share/link/permalink.ts';
import { REPORT_BLOCK_ID, toReportFile } from '../../../src/share/report-file.ts';
import { classifyInput, readSharedFile } from '../../../src/share/shared-input.ts';
import { createDiagnosis, ruleRegistry } from './diagnoses.ts';

const diagnosis = createDiagnosis();
const { url } = createPermalink({ diagnosis }, 'file:///HOME/firstfault.html');
const report = toReportFile({ diagnosis }, ruleRegistry);
const SIGNATURE = '\n\nRegards, Dr. Jane Doe\nwww.northlab.example.org\nTel. 0123 4567890\n';
const APP_HTML = '<!doctype html><html><head><title>Firstfault</title></head><body></body></html>\n';
const LOG = 'step 1 residual 0.5\nsrun: error: cn042: task 17: Out Of Memory\n';

const classifyTexts = (...texts: string[]) =>
  classifyInput(texts.map((text, index) => ({ name: `input-${index}`, blob: new Blob([text]) })));

async function readDiagnosis(text: string) {
  const { sharedFiles, logFiles } = await classifyTexts(text);
  expect(logFiles).toEqual([]);
  return (await readSharedFile(sharedFiles[0]!)).diagnosis;
}

const wrapInUrlDefense = (url: string): string =>
  `https://urldefense.proofpoint.com/v2/url?u=${url
    .replace(/[^a-z\d./]/gi, (character) => `-${character.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('/', '_')}&d=DwMFaQ&c=abc&e=`;
const wrapInSafeLinks = (link: string) =>
  `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(link)}&data=05%7C02%7C&reserved=0`;
const wrapLines = (text: string, width: number, lineBreak: string) =>
  text.replace(new RegExp(`.{${width}}`, 'g'), `$&${lineBreak}`);

describe('a link', () => {
  test.each([
    ['a question', `Hi, can you look? ${url}`],
    ['a sentence about a failure', `my job failed\n${url}\nthanks`],
    ['a quote', `On Monday, Jane wrote:\n> > see "${url}".${SIGNATURE}`],
    ['brackets', `The report [${url}] (or <${url}>)`],
    ['Markdown', `See [the diagnosis](${url}).`],
    ['escaped Markdown', `See ${url.replace(/[_#.-]/g, '\\$&')}`],
    ['HTML', `<p>See <a href="${url}">${url.slice(0, 70)}…</a></p>`],
    ['a SafeLinks wrapper', `Please see ${wrapInSafeLinks(url)}`],
    ['two SafeLinks wrappers', `Fwd: ${wrapInSafeLinks(wrapInSafeLinks(url))}`],
    ['a URL Defense v2 wrapper', `See ${wrapInUrlDefense(url)}`],
    ['a URL Defense v2 wrapper with line breaks', `See\n${wrapLines(wrapInUrlDefense(url), 72, '\n> ')}`],
    ['URL Defense v2 inside SafeLinks', `See ${wrapInSafeLinks(wrapInUrlDefense(url))}`],
    ['a URL Defense wrapper', `See https://urldefense.com/v3/__${url.replace('#', '*')}__;Iw!!abc$`],
    [
      'quoted-printable text',
      `Subject: job\n\n${wrapLines(url, 24, '\n').replaceAll('=', '=3D').replaceAll('\n', '=\r\n')}`,
    ],
    ['zero-width spaces', `See ${wrapLines(url, 20, '\u200B')}`],
    ['a mail that also has a cut copy', `See ${url.slice(0, -50)}\n\nSorry, again: ${url}`],
    ['a mail that quotes an error', `Dear all,\n\n${LOG}\n${url}`],
    ['a long thread', `From: Jane\n${'> an earlier line of the thread\n'.repeat(3000)}> ${url}`],
  ])('opens from %s', async (_, text) => {
    expect(await readDiagnosis(text)).toEqual(diagnosis);
  });

  test('opens with a wrap at any offset, also in a SafeLinks wrapper', async () => {
    for (const link of [url, wrapInSafeLinks(url)]) {
      for (let offset = 1; offset < link.length; offset++) {
        const text = `See\n> ${link.slice(0, offset)} \r\n> ${link.slice(offset)}${SIGNATURE}`;
        expect(await readDiagnosis(text)).toEqual(diagnosis);
      }
    }
  });

  test('that is cut at any offset before a signature is reported as cut short', async () => {
    const fragmentStart = url.indexOf('#');
    for (let end = fragmentStart + 3; end < url.length; end++) {
      const greeting = end > fragmentStart + 24 ? 'Hi, see ' : '';
      await expect(readDiagnosis(greeting + url.slice(0, end) + SIGNATURE)).rejects.toThrow(/cut short/);
    }
  });

  test.each([
    ['removed', url.slice(0, -60) + url.slice(-50)],
    ['inserted', `${url.slice(0, -60)}!x${url.slice(-60)}`],
  ])('with characters %s in the middle is reported as damaged', async (_, link) => {
    await expect(readDiagnosis(`Hi, see ${link}${SIGNATURE}`)).rejects.toThrow(/damaged/);
  });

  test('in a log is offered, and the log stays a log', async () => {
    expect(await classifyTexts(`${LOG}${url}\n`)).toMatchObject({
      sharedFiles: [],
      embeddedLink: url.slice(url.indexOf('#')),
    });
  });

  test.each([
    ['a cut link', `Hi,\n${LOG}${url.slice(0, -50)}`],
    ['a similar comment', 'radius #r=1.25.3 read from input\n'],
    ['many prefixes', 'x #r=%25'.repeat(50_000)],
  ])('is not found in a log with %s', async (_, text) => {
    expect(await classifyTexts(text)).toMatchObject({ sharedFiles: [], embeddedLink: undefined });
  });
});

describe('a report', () => {
  const reorderKeys = (reorder: (entries: [string, unknown][]) => [string, unknown][]) =>
    JSON.stringify(
      report,
      (_, value) =>
        value?.constructor === Object ? Object.fromEntries(reorder(Object.entries(value))) : value,
      2,
    );
  const sortedJson = reorderKeys((entries) => entries.sort(([a], [b]) => (a < b ? -1 : 1)));

  test.each([
    ['sorted keys', sortedJson],
    ['reversed keys', reorderKeys((entries) => entries.reverse())],
    ['a byte order mark', `\uFEFF${JSON.stringify(report)}`],
    ['the app around it', embedJsonBlock(APP_HTML, REPORT_BLOCK_ID, report)],
  ])('opens with %s', async (_, text) => {
    expect(await readDiagnosis(text)).toEqual(diagnosis);
  });

  test('that is cut is refused', async () => {
    await expect(readDiagnosis(sortedJson.slice(0, 40))).rejects.toThrow(/damaged or cut short/);
    await expect(readDiagnosis(APP_HTML.slice(0, -20))).rejects.toThrow(/damaged or cut short/);
  });

  test('is missing from the app’s own HTML', async () => {
    await expect(readDiagnosis(APP_HTML)).rejects.toThrow(/is Firstfault itself/);
  });

  test('is separated from logs, including JSON logs', async () => {
    const jsonLog = '{"version": 1, "level": "error", "count": 3}\n';
    const { logFiles, sharedFiles } = await classifyTexts(sortedJson, LOG, APP_HTML, jsonLog, url);
    expect(logFiles.map(({ name }) => name)).toEqual(['input-1', 'input-3']);
    expect(sharedFiles.map(({ format }) => format)).toEqual(['json', 'html', 'link']);
  });
});
