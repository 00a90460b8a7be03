/** Reads a site's file, which is untrusted, and says exactly what is wrong with it. */
import * as v from 'valibot';
import { InputError } from '../input/source.ts';
import { BUILT_IN_PACKS } from './built-in.ts';
import { findRequiredLiterals } from './literals.ts';
import { parsePattern } from './pattern.ts';
import type { Rule, RulePack } from './rule.ts';
import { findBracketHint, listPatterns, formatRuleProblem } from './site-problems.ts';
import { SiteSchema, type Site } from './site-schema.ts';
import { splitWeight } from './tiers.ts';
import { CAUSES } from '../model/vocabulary.ts';

/** Its name beside a served copy, and the id of its block in a baked one. */
export const SITE_FILE = 'firstfault-site.json';
export const SITE_BLOCK = 'firstfault-site';

const MAX_SITE_BYTES = 1_000_000;
export const MAX_PROBLEMS = 6;

export const createSitePack = ({ name, rules = [], notes }: Site): RulePack => ({
  stack: name,
  site: name,
  emitter: 'application',
  rules: rules.map(({ weight, ...rule }) => ({ ...rule, ...(weight && splitWeight(weight)) })),
  notes,
});

function formatIssue({ type, expected, received, message, kind }: v.BaseIssue<unknown>): string {
  if (kind === 'validation') return message;
  if (expected === 'never') return 'is no known field';
  if (received === 'undefined') return 'is missing';
  const expectedValues = expected?.replace(/^\(|\)$/g, '').replaceAll(' |', ',');
  return `must be ${type === 'picklist' ? `one of ${expectedValues}` : `of the type ${expectedValues?.toLowerCase()}`}, not ${received.slice(0, 60)}`;
}

function formatSchemaProblem(issue: v.BaseIssue<unknown>): string {
  const path = issue.path ?? [];
  const formatFieldPath = (items: typeof path | v.IssuePathItem[]): string =>
    items
      .map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
      .join('')
      .slice(1, 100);
  const [top, entry, ...within] = path;
  if (top?.key !== 'rules' || !entry || within.length === 0)
    return `${top ? `Field ${formatFieldPath(path)}` : 'The file'}: ${formatIssue(issue)}.`;
  const id = v.is(v.object({ id: v.pipe(v.string(), v.nonEmpty()) }), entry.value)
    ? entry.value.id.slice(0, 100)
    : `number ${Number(entry.key) + 1}`;
  return formatRuleProblem({ id }, formatFieldPath(within), formatIssue(issue));
}

const hasRequiredLiterals = (source: string): boolean =>
  Boolean(findRequiredLiterals(parsePattern(source).root));

function validatePatterns(rule: Rule): string[] {
  return listPatterns(rule).flatMap(([field, source]) => {
    try {
      if (hasRequiredLiterals(source) || !field.startsWith('match')) return [];
      return formatRuleProblem(
        rule,
        field,
        findBracketHint(source, hasRequiredLiterals) ??
          'has no fixed word for the scan to look for. Every match must hold one of five letters or more, or a shorter one between spaces',
      );
    } catch (error) {
      const hint = findBracketHint(source, hasRequiredLiterals);
      return formatRuleProblem(rule, field, hint ?? (error as Error).message);
    }
  });
}

function validateRules(rules: Rule[]): string[] {
  const builtIn = new Set(BUILT_IN_PACKS.flatMap((pack) => pack.rules.map(({ id }) => id)));
  const ids = rules.map(({ id }) => id);
  const known = new Set([...builtIn, ...ids, ...CAUSES]);
  return rules.flatMap((rule, index) => {
    const { id, role, cause, ending, explains = [] } = rule;
    const unknownNames = explains.filter((name) => !known.has(name));
    const checks: [failed: boolean, field: string, words: string][] = [
      [builtIn.has(id), 'id', 'belongs to a built-in rule'],
      [ids.indexOf(id) < index, 'id', 'is used twice'],
      [role === 'origin' && !ending && !cause, 'cause', 'is missing, and an origin needs one'],
      [role === 'origin' && cause === 'none', 'cause', 'cannot be "none" in an origin'],
      [unknownNames.length > 0, 'explains', `names no rule and no cause: ${unknownNames.join(', ')}`],
    ];
    return [
      ...checks.flatMap(([failed, field, message]) =>
        failed ? formatRuleProblem(rule, field, message) : [],
      ),
      ...validatePatterns(rule),
    ];
  });
}

/** Throws an `InputError` that lists the problems. `checkPack` runs the examples. */
export async function readSite(
  { name, blob }: { name: string; blob: Blob },
  checkPack: (pack: RulePack) => Promise<string[]>,
): Promise<Site> {
  const createError = (problems: string[]): InputError => {
    const more = problems.length > MAX_PROBLEMS ? [`And ${problems.length - MAX_PROBLEMS} more.`] : [];
    return new InputError(
      [`${name} was not loaded.`, ...problems.slice(0, MAX_PROBLEMS), ...more].join('\n'),
    );
  };
  if (blob.size > MAX_SITE_BYTES) throw createError(['A site file may have 1 MB at most.']);
  const text = await blob.text();
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw createError([`It is not JSON: ${(error as Error).message}`]);
  }
  const form = v.safeParse(SiteSchema, data);
  if (!form.success) throw createError(form.issues.map(formatSchemaProblem));
  const pack = createSitePack(form.output);
  let problems = validateRules(pack.rules);
  if (problems.length === 0 && pack.rules.length > 0) problems = await checkPack(pack);
  if (problems.length > 0) throw createError(problems);
  return form.output;
}
