import { toJsonSchema } from '@valibot/to-json-schema';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { FILTERS } from '../../../src/report/filters.ts';
import { renderReport } from '../../../src/report/render.ts';
import { findTemplateWarning } from '../../../src/report/validate-templates.ts';
import { BUILT_IN_PACKS } from '../../../src/rules/built-in.ts';
import { RuleRegistry } from '../../../src/rules/registry.ts';
import { Notes, SiteSchema } from '../../../src/rules/site-schema.ts';
import { createSitePack, readSite } from '../../../src/rules/site.ts';
import { formatOutOfMemory } from '../../e2e/support/batch-logs.ts';
import { analyzeText, createLocalEngine, ruleRegistry, getSharedEngine } from '../../tools/local-engine.ts';

const SITE = JSON.parse(readFileSync('test/fixtures/firstfault-site.json', 'utf8'));
const [RULE] = SITE.rules;

const loadSiteText = (text) =>
  readSite({ name: 'site.json', blob: new Blob([text]) }, (pack) => getSharedEngine().validatePack(pack));
const loadSite = (site) => loadSiteText(JSON.stringify(site));
const createSiteWithRule = (overrides) => ({ ...SITE, rules: [{ ...RULE, ...overrides }] });

async function diagnoseWithSite(site, text) {
  const packs = [createSitePack(await loadSite(site)), ...BUILT_IN_PACKS];
  const { diagnosis } = await analyzeText(text, {}, createLocalEngine(1, packs));
  return { diagnosis, verdict: renderReport(diagnosis, new RuleRegistry(packs)).verdict };
}

test('the published schema matches SiteSchema (regenerate with --update)', async () => {
  const schema = {
    title: 'Firstfault site file',
    ...toJsonSchema(SiteSchema, { definitions: { notes: Notes } }),
  };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../public/firstfault-site.schema.json',
  );
});

test('the example in docs/site-rules.md loads', async () => {
  const [, example] = /```json\n(.*?)```/s.exec(readFileSync('docs/site-rules.md', 'utf8'));
  expect((await loadSiteText(example)).rules).toHaveLength(1);
});

test('templates may use captures, defaults, facts, filters and shell syntax', async () => {
  const site = createSiteWithRule({
    near: 'pool %{pool:word}|healthcheck',
    defaults: { mount: '/scratch' },
    title: '{who} lost {path|basename} of {mount}[[ in {pool}]]',
    advice: [{ text: 'See job {jobId}.', command: "ls ${HOME} {inputDeck} | awk '{ print }'" }],
  });
  const notes = { 'memory.gpu': [{ text: 'It asked for {size|size}.' }] };
  expect(await loadSite({ ...site, notes })).toMatchObject({ rules: site.rules, notes });
});

test('docs/site-rules.md lists every capture type and filter', async () => {
  const message = await loadSite(createSiteWithRule({ match: ['%{basin}'] })).catch((error) => error.message);
  const [, types, captures] = /one of (.*)\. These captures need no type: (.*)\./.exec(message);
  const manual = readFileSync('docs/site-rules.md', 'utf8');
  const names = [...types.split(', '), ...captures.split(', '), ...FILTERS.keys()];
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test('a site rule determines the verdict, and only its steps carry the site name', async () => {
  const { verdict, diagnosis } = await diagnoseWithSite(SITE, 'healthcheck: /work is not mounted on gpu3\n');
  expect(verdict).toMatchObject({
    cause: 'storage.io',
    title: '/work was not mounted on gpu3',
    hosts: ['gpu3'],
  });
  expect(verdict.advice.map(({ site }) => site).slice(0, 3)).toEqual([SITE.name, SITE.name, undefined]);
  expect(renderReport(diagnosis, ruleRegistry).verdict).toMatchObject({
    cause: 'storage.io',
    ruleMissing: true,
    evidence: verdict.evidence,
  });
});

test('a site note becomes the second step of a built-in verdict', async () => {
  const { advice } = (await diagnoseWithSite(SITE, formatOutOfMemory(1, 'cn1'))).verdict;
  expect(advice.map(({ site }) => site)).toEqual([undefined, SITE.name, undefined, undefined]);
  expect(advice[1].command).toBe('#SBATCH --partition=bigmem');
});

test('a pattern prone to catastrophic backtracking terminates', async () => {
  const site = createSiteWithRule({ match: ['healthcheck (a+)+(a|aa)*b'], examples: ['healthcheck aab'] });
  const { verdict } = await diagnoseWithSite(site, `healthcheck ${'a'.repeat(900)}\n`.repeat(20));
  expect(verdict.cause).toBe('none');
});

describe('a validation error names the rule and field', () => {
  test.each([
    [{ title: undefined }, 'title: is missing'],
    [{ titel: 'x' }, 'titel: is no known field'],
    [{ cause: 'disk' }, 'cause: must be one of "none", "unknown"'],
    [{ cause: undefined }, 'cause: is missing, and an origin needs one'],
    [{ weight: 500 }, 'weight: must be a whole number'],
    [{ match: 'healthcheck' }, 'match: must be of the type array'],
    [{ advice: [{ text: 'x'.repeat(301) }] }, 'advice[0].text: has more than 300'],
    [{ explains: ['no.such'] }, 'explains: names no rule'],
    [{ match: ['healthcheck', 'mounted (x'] }, 'match[1]: a ( is left open'],
    [{ match: ['healthcheck(?=x)'] }, 'match[0]: (?= is not in the RE2 subset'],
    [{ match: ['E\\d+'] }, 'match[0]: has no fixed word'],
    [{ near: '((a{150}){150}){150}' }, 'near: '],
    [{ unless: '[z-a]' }, 'unless: '],
    [
      { match: ['healthcheck: %{basin} is dry'] },
      'match[0]: %{basin} names no known type. Write %{basin:TYPE}, where TYPE is one of int, hex, word, token,',
    ],
    [
      { match: ['healthcheck [x'] },
      'match[0]: a [ is left open. To match the character [ itself, write \\\\[',
    ],
    [{ match: ['[HEALTHCHECK]'] }, 'match[0]: An unescaped [ opens a character class'],
    [{ match: ['[health-check] mounted'] }, 'match[0]: An unescaped [ opens a character class'],
    [
      { match: ['healthcheck [disk] failed'], examples: ['healthcheck [disk] failed'] },
      'examples[0]: the rule does not match it. An unescaped [ opens a character class',
    ],
    [
      { match: ['healthcheck failed (code %{int})'], examples: ['healthcheck failed (code 3)'] },
      'examples[0]: the rule does not match it. An unescaped ( opens a group',
    ],
    [
      { match: ['healthcheck [a-z]+ failed'], examples: ['healthcheck [disk] passed'] },
      'examples[0]: the rule does not match it. Patterns see a line without its prefix',
    ],
    [{ examples: [] }, 'examples: must not be empty'],
    [{ examples: [RULE.examples[0], 'all is well'] }, 'examples[1]: the rule does not match'],
    [{ counterExamples: RULE.examples }, 'counterExamples[0]: the rule matches it'],
  ])('%j', async (overrides, expectedMessage) => {
    await expect(loadSite(createSiteWithRule(overrides))).rejects.toThrow(
      `Rule ${RULE.id}, field ${expectedMessage}`,
    );
  });

  test.each([
    [{ ...SITE, rules: [RULE, RULE] }, 'field id: is used twice'],
    [createSiteWithRule({ id: 'general.finished' }), 'field id: belongs to a built-in rule'],
    [createSiteWithRule({ id: undefined }), 'Rule number 1, field id: is missing'],
    [{ name: 'x', helpDesk: 'javascript://%0aalert(1)' }, 'Field helpDesk: must be'],
    [{ name: 'x', publicAddress: 'javascript:alert(1)' }, 'Field publicAddress: must be'],
    [{ name: 'x', notes: { memory: [{ text: 'x' }] } }, 'Field notes.memory: is no known field'],
    [7, 'The file: must be of the type object'],
  ])('whole file %#', async (site, expectedMessage) => {
    await expect(loadSite(site)).rejects.toThrow(expectedMessage);
  });

  test('invalid JSON', async () => {
    await expect(loadSiteText('{"name": ')).rejects.toThrow('site.json was not loaded.\nIt is not JSON');
  });
});

describe('a file with an unknown placeholder or filter loads, with a warning that names the field', () => {
  const findWarning = async (site) =>
    findTemplateWarning('site.json', createSitePack(await loadSite(site)), BUILT_IN_PACKS);

  test.each([
    [
      { title: '{paht} is gone' },
      'title: {paht} names no capture, default or fact. The rule defines {path}, {host}',
    ],
    [{ explanation: 'Gone[[ on {hots}]].' }, 'explanation: {hots} names no capture'],
    [
      { unproved: '{path|basenme}' },
      'unproved: {path|basenme} has the unknown filter "basenme". The filters are size,',
    ],
    [{ advice: [{ text: 'x', command: 'sacct -j {jobid}' }] }, 'advice[0].command: {jobid} names no capture'],
  ])('%j', async (overrides, expectedMessage) => {
    expect(await findWarning(createSiteWithRule(overrides))).toContain(
      `Rule ${RULE.id}, field ${expectedMessage}`,
    );
  });

  test('in a note', async () => {
    const site = { name: 'x', notes: { hang: [{ text: 'See {jobid}.' }] } };
    expect(await findWarning(site)).toContain('Field notes.hang[0].text: {jobid} names no');
  });

  test('a valid file has no warning', async () => {
    expect(await findWarning(SITE)).toBeUndefined();
  });
});
