import * as fc from 'fast-check';
import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/input/source.ts';
import { computeChecksum } from '../../../src/share/checksum.ts';
import { getLinkBaseUrl } from '../../../src/share/link/base-url.ts';
import { decodeLink, encodeFragment } from '../../../src/share/link/codec.ts';
import { findLink } from '../../../src/share/link/find-link.ts';
import { createPermalink } from '../../../src/share/link/permalink.ts';
import { renderReport } from '../../../src/report/render.ts';
import { diagnosisArbitrary, createDiagnosis, ruleRegistry } from './diagnoses.ts';

const BASE_URL = 'https://hpc.example.org/tools/firstfault/';
const diagnosis = createDiagnosis();
const { url } = createPermalink({ diagnosis }, BASE_URL);

/** Wraps arbitrary `content` in a link with a valid length and checksum. */
function encodeRawLink(content: string): string {
  const data = Buffer.from(deflateSync(Buffer.from(content))).toString('base64url');
  return `#r=1.${data.length}.${data}.${computeChecksum(Buffer.from(data))}`;
}

/** Returns deterministic, nearly incompressible text. */
const generateNoise = (seed: string, wordCount: number) =>
  Array.from({ length: wordCount }, (_, index) => computeChecksum(Buffer.from(`${index} ${seed}`))).join(' ');

describe('encoding', () => {
  test('a small diagnosis round-trips without omissions', () => {
    expect(decodeLink(url)).toEqual({ diagnosis, leftOut: [] });
  });

  test('encodeFragment and decodeLink round-trip any diagnosis', async () => {
    const small = diagnosisArbitrary.map((any) =>
      createDiagnosis({ ...any.verdict, remarks: [], evidence: [] }),
    );
    await fc.assert(
      fc.property(small, (diagnosis) => {
        const fragment = encodeFragment({ diagnosis })!;
        fc.pre(fragment.length < 8000);
        expect(decodeLink(fragment)).toEqual({ diagnosis });
      }),
      { numRuns: 40 },
    );
  });

  test('any diagnosis fits in 2,000 characters and keeps its verdict, counts and partial flag', async () => {
    await fc.assert(
      fc.property(diagnosisArbitrary, (original) => {
        const link = createPermalink({ diagnosis: original }, BASE_URL);
        expect(link.url.length).toBeLessThanOrEqual(2000);
        const { diagnosis: decoded, leftOut } = decodeLink(link.url);
        const { rule, cause, confidence, evidence } = original.verdict;
        expect(decoded.verdict).toMatchObject({ rule, cause, confidence });
        expect(decoded.verdict.evidence[0]?.line).toBe(evidence[0]?.line);
        expect(decoded.census.hosts.victim.count).toBe(original.census.hosts.victim.count);
        expect(decoded.partial.length > 0).toBe(original.partial.length > 0);
        expect(leftOut).toEqual(link.leftOut);
        if (link.leftOut.length === 0) expect(decoded).toEqual(original);
      }),
      { numRuns: 30 },
    );
  });

  test('omits context first, then alternatives, then victim lists', () => {
    const line = (seed: string, wordCount: number) => ({
      file: 'job.log',
      line: 1,
      text: generateNoise(seed, wordCount),
    });
    const getOmissions = (wordCount: number) => {
      const before = [generateNoise('a', 20), generateNoise('b', 20)];
      const largeDiagnosis = createDiagnosis(
        { evidence: [{ ...line('main', wordCount), before, after: [] }] },
        { alternatives: [createDiagnosis({ evidence: [line('other', 40)] }).verdict] },
      );
      largeDiagnosis.census.hosts.victim = {
        count: 40,
        folded: generateNoise('hosts', 40).replaceAll(' ', ','),
      };
      return createPermalink({ diagnosis: largeDiagnosis }, BASE_URL).leftOut;
    };
    const omissionOrder = new Set(Array.from({ length: 60 }, (_, step) => getOmissions(step * 4)).flat());
    expect([...omissionOrder].slice(0, 3)).toEqual(['context', 'alternatives', 'victims']);
  });

  test.each([
    ['https://hpc.example.org/firstfault/?token=abc#r=1', 'https://hpc.example.org/firstfault/'],
    ['file:///opt/firstfault/index.html', 'file:///opt/firstfault/index.html'],
    ['file:///home/jdoe/tools/firstfault.html', 'file:///HOME/firstfault.html'],
    ['file:///lustre/chem04/j%C3%B6rg/firstfault.html', 'file:///PROJECT/firstfault.html'],
    ['file:///C:/Users/Jane%20Doe/Downloads/firstfault.html', 'file:///HOME/firstfault.html'],
  ])('the base URL of %s is %s', (page, address) => {
    expect(getLinkBaseUrl(page, diagnosis)).toBe(address);
  });
});

describe('decoding', () => {
  test('accepts a link wrapped and quoted by a mail client', () => {
    const quotedLink = `> <${url.replace(/.{30}/g, '$&\r\n> ')}>.\n`;
    expect(findLink(quotedLink)?.isMessage).toBe(true);
    expect(decodeLink(quotedLink).diagnosis).toEqual(diagnosis);
  });

  test('does not treat a log that contains a link as a link', () => {
    expect(findLink(`srun: error: see ${url}`)?.isMessage).toBe(false);
    expect(findLink(`https://example.org/mesh.h5: download failed\n${url}`)?.isMessage).toBe(false);
  });

  test('reports truncation at any offset', () => {
    for (let end = url.indexOf('#') + 3; end < url.length; end++)
      expect(() => decodeLink(url.slice(0, end))).toThrow(/cut short/);
  });

  test('reports corruption of any data character', () => {
    for (let index = url.indexOf('.', url.indexOf('#') + 5) + 1; index < url.length; index++) {
      const changed = url.slice(0, index) + (url[index] === 'a' ? 'b' : 'a') + url.slice(index + 1);
      expect(() => decodeLink(changed)).toThrow(/damaged/);
    }
  });

  test('reports a newer version, oversized data and oversized inflated data', () => {
    expect(() => decodeLink(url.replace('#r=2', '#r=3'))).toThrow(/newer version/);
    expect(() => decodeLink(encodeRawLink(generateNoise('long', 3000)))).toThrow(/too large/);
    expect(() => decodeLink(encodeRawLink(' '.repeat(3_000_000)))).toThrow(/too large/);
  });

  test('any input yields a report or an InputError', async () => {
    const json = JSON.stringify({ diagnosis });
    const leaves = [...json.matchAll(/(?<=:)(?:"[^"]*"|\d+|\[\]|\{\})/g)];
    const altered = fc
      .tuple(fc.constantFrom(...leaves), fc.json())
      .map(([leaf, value]) => json.slice(0, leaf.index) + value + json.slice(leaf.index + leaf[0].length));
    const links = fc.oneof(
      fc.string({ unit: 'binary' }).map((text) => `#r=${text}`),
      fc.stringMatching(/^#r=1\.\d{1,2}\.[\w-]{0,30}\.\w{0,8}$/),
      fc.json().map(encodeRawLink),
      altered.map(encodeRawLink),
    );
    await fc.assert(
      fc.property(links, (link) => {
        try {
          renderReport(decodeLink(link).diagnosis, ruleRegistry);
          return true;
        } catch (error) {
          return error instanceof InputError && error.message.startsWith('This link');
        }
      }),
      { numRuns: 1000 },
    );
  });

  test('replaces shell metacharacters in host names', () => {
    const unsafeDiagnosis = createDiagnosis({ hosts: ['cn1;id', '-x', 'cn2.<domain>'] });
    const { hosts } = decodeLink(encodeFragment({ diagnosis: unsafeDiagnosis })!).diagnosis.verdict;
    expect(hosts).toEqual(['cn1_id', '_x', 'cn2.<domain>']);
  });

  test('drops rendered text and commands from the payload', () => {
    const verdict = {
      ...diagnosis.verdict,
      title: 'PLANTED',
      advice: [{ text: 'PLANTED', command: 'PLANTED' }],
    };
    const opened = decodeLink(encodeRawLink(JSON.stringify({ diagnosis: { ...diagnosis, verdict } })));
    expect(JSON.stringify(renderReport(opened.diagnosis, ruleRegistry))).not.toContain('PLANTED');
  });

  test('an unknown rule keeps its evidence and gets the advice of its cause', () => {
    const original = createDiagnosis({ rule: 'site.quota', cause: 'storage.full' });
    const { verdict } = renderReport(
      decodeLink(encodeFragment({ diagnosis: original })!).diagnosis,
      ruleRegistry,
    );
    expect(verdict).toMatchObject({
      cause: 'storage.full',
      ruleMissing: true,
      evidence: original.verdict.evidence,
    });
    expect(verdict.advice).not.toEqual([]);
  });
});
