import { describe, expect, test } from 'vitest';
import { BUILT_IN_PACKS } from '../../src/rules/built-in.ts';
import { findRequiredLiterals } from '../../src/rules/literals.ts';
import { parsePattern } from '../../src/rules/pattern.ts';
import { compileTrustedSearch } from '../../src/rules/search.ts';
import { CAUSES, LAUNCHERS, MPIS, SCHEDULERS } from '../../src/model/vocabulary.ts';
import { getSharedEngine } from '../tools/local-engine.ts';

const packs = import.meta.glob('../../src/rules/stacks/**/*.ts', { eager: true, import: 'default' });
const rules = BUILT_IN_PACKS.flatMap((pack) => pack.rules);
const ids = new Set(rules.map(({ id }) => id));
const found = async (text) => (await getSharedEngine().findMatchingRules(text)).map(({ rule }) => rule);

test('ids are unique', () => {
  expect(rules.map(({ id }) => id).filter((id, index, all) => all.indexOf(id) !== index)).toEqual([]);
});

test('what a rule implies is in the vocabulary', () => {
  for (const [fact, words] of Object.entries({ mpi: MPIS, launcher: LAUNCHERS, scheduler: SCHEDULERS })) {
    const implied = [...BUILT_IN_PACKS, ...rules].flatMap(({ implies }) => implies?.[fact] ?? []);
    expect(words).toEqual(expect.arrayContaining(implied));
  }
});

test('every cause has a rule', () => {
  expect(CAUSES.filter((cause) => !rules.some((rule) => rule.cause === cause))).toEqual([]);
});

describe.each(Object.entries(packs).map(([path, pack]) => [path.split('stacks/')[1], pack]))(
  '%s',
  (_, pack) => {
    test.each(pack.rules.map((rule) => [rule.id, rule]))('%s', async (id, rule) => {
      if (rule.role === 'origin' && !rule.ending) expect(CAUSES).toContain(rule.cause);
      expect((rule.explains ?? []).filter((other) => !ids.has(other) && !CAUSES.includes(other))).toEqual([]);
      for (const source of [...rule.match, rule.near, rule.unless].filter(Boolean))
        compileTrustedSearch(parsePattern(source));
      expect(
        rule.match.filter((source) => !findRequiredLiterals(parsePattern(source).root)),
        'no searchable word',
      ).toEqual([]);
      expect(rule.examples.length > 0).toBe(rule.match.length > 0);
      for (const example of rule.examples) expect(await found(example), example).toContain(id);
      for (const example of rule.counterExamples ?? [])
        expect(await found(example), example).not.toContain(id);
    });
  },
);
