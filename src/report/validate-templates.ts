/** Finds the placeholders and filters in a site's templates that can never be filled. */
import { FACTS } from '../model/vocabulary.ts';
import { listCaptureNames } from '../rules/pattern.ts';
import type { Advice, Rule, RulePack, Template } from '../rules/rule.ts';
import { MAX_PROBLEMS } from '../rules/site.ts';
import { formatRuleProblem } from '../rules/site-problems.ts';
import { ADVICE_NAMES } from './advice-scope.ts';
import { FILTERS } from './filters.ts';
import { FALLBACK_TEXT, TEMPLATE_VARIABLE } from './template.ts';

type TemplateField = [field: string, template: Template | undefined];

/** Every scope either defines these names or has text for their absence. */
const COMMON_NAMES = ['who', 'daemons', ...FALLBACK_TEXT.keys(), ...FACTS];

const listRuleNames = ({ match, near = '', defaults = {} }: Rule): string[] =>
  [...[...match, near].flatMap(listCaptureNames), ...Object.keys(defaults)].filter((name) => name !== 'key');

const listStepFields = (prefix: string, steps: Advice[] = []): TemplateField[] =>
  steps.flatMap(({ text, command }, index): TemplateField[] => [
    [`${prefix}[${index}].text`, text],
    [`${prefix}[${index}].command`, command],
  ]);

const sortLetters = (name: string): string => name.toLowerCase().split('').sort().join('');

function isInvalidName(name: string, field: string, ownNames: string[]): boolean {
  const isStep = /\.(?:text|command)$/.test(field);
  const names = [...COMMON_NAMES, ...ownNames, ...(isStep ? ADVICE_NAMES : [])];
  if (names.includes(name)) return false;
  // A command shows an undefined name as `<name>` for the user to fill in, so only an evident typo is an error there.
  return !field.endsWith('.command') || names.some((other) => sortLetters(other) === sortLetters(name));
}

function findTemplateErrors(field: string, template: Template, names: string[], hint: string): string[] {
  const expressions = new Set(Array.from(template.matchAll(TEMPLATE_VARIABLE), ([, each = '']) => each));
  return [...expressions].flatMap((expression) => {
    const [name = '', ...filters] = expression.split('|');
    if (isInvalidName(name, field, names)) return `{${name}} names no capture, default or fact. ${hint}`;
    const unknownFilter = filters.find((filter) => !FILTERS.has(filter));
    return unknownFilter
      ? `{${expression}} has the unknown filter "${unknownFilter}". The filters are ${[...FILTERS.keys()].join(', ')}`
      : [];
  });
}

const LITERAL_BRACE_HINT = 'For a literal brace, put a space after it';

function validateRuleTemplates(rule: Rule): string[] {
  const names = [...new Set(listRuleNames(rule))];
  const hint = `The rule defines ${names.map((name) => `{${name}}`).join(', ') || 'none'}. ${LITERAL_BRACE_HINT}`;
  const fields: TemplateField[] = [
    ['title', rule.title],
    ['explanation', rule.explanation],
    ['unproved', rule.unproved],
    ...listStepFields('advice', rule.advice),
  ];
  return fields.flatMap(([field, template = '']) =>
    findTemplateErrors(field, template, names, hint).map((message) =>
      formatRuleProblem(rule, field, message),
    ),
  );
}

/** A note is rendered with the values of whichever rule decides the verdict, which may be one of `otherPacks`. */
function validateTemplates(pack: RulePack, otherPacks: RulePack[]): string[] {
  const noteFields = Object.entries(pack.notes ?? {}).flatMap(([cause, steps]) =>
    listStepFields(`notes.${cause}`, steps),
  );
  const names = pack.notes ? [pack, ...otherPacks].flatMap(({ rules }) => rules.flatMap(listRuleNames)) : [];
  return [
    ...pack.rules.flatMap(validateRuleTemplates),
    ...noteFields.flatMap(([field, template = '']) =>
      findTemplateErrors(field, template, names, LITERAL_BRACE_HINT).map(
        (message) => `Field ${field}: ${message}.`,
      ),
    ),
  ];
}

/** Names the unknown placeholders and filters of a site file. Its rules still apply, since releases accepted such files. */
export function findTemplateWarning(
  fileName: string,
  pack: RulePack,
  otherPacks: RulePack[],
): string | undefined {
  const problems = validateTemplates(pack, otherPacks).slice(0, MAX_PROBLEMS);
  return problems.length > 0
    ? [`${fileName} has text that cannot be filled in.`, ...problems].join('\n')
    : undefined;
}
