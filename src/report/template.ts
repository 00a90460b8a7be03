/** Renders the templates of `rules/rule.ts`. Untrusted values are quoted so that they cannot be read as rule text. */
import type { Template } from '../rules/rule.ts';
import { FILTERS } from './filters.ts';
import { REDACTION_PLACEHOLDER } from '../model/placeholder.ts';
import { shortenText, toSingleLine } from './text.ts';

/** The variables available to a template. */
export interface Scope {
  values: ReadonlyMap<string, string>;
  /** The formatted subject, such as "rank 17 on cn042". */
  who: string;
  /** Whether `who` takes a plural verb. */
  plural: boolean;
  /** Renders a missing value as `<name>`, for showing a rule without a log. */
  showMissingNames?: boolean;
}

/** A variable name and its filters. `${NAME}` is shell syntax and does not match. */
export const TEMPLATE_VARIABLE = /(?<!\$)\{([A-Za-z]\w*(?:\|\w+)*)\}/g;
const OPTIONAL_SECTION = /\[\[(.*?)\]\](?!\])/g;

export function evaluateExpression(expression: string, scope: Scope): string | undefined {
  const [name = '', ...filters] = expression.split('|');
  let value = name === 'who' ? scope.who : scope.values.get(name);
  for (const filter of filters) value &&= FILTERS.get(filter)?.(value);
  return value || undefined;
}

/** Keeps each `[[ ]]` section whose variables are all defined and removes the others. */
export function resolveOptionalSections(
  template: Template,
  isDefined: (expression: string) => boolean,
): Template {
  return template.replace(OPTIONAL_SECTION, (_, part: string) =>
    [...part.matchAll(TEMPLATE_VARIABLE)].every(([, expression = '']) => isDefined(expression)) ? part : '',
  );
}

const NAME_OR_PATH = /^[\w.,:/@%+=~#[\]-]*(?:\(\w*\))?$/;
const PRODUCT_NAME = /^(?:Open|Intel|Cray|HPE) (?:MPI|MPICH|MPT)$/;
const NUMBER_LIST = /^\d+(?:, \d+)* and \d+$/;
const QUANTITY = /^(?:[\d.,]+ ?(?:[kmgtpe]i?b?|bytes|ms|s|min|h|d|(?:second|minute|hour|day)s?)\b ?)+$/i;

/** Keeps the end of a name or path, from a directory boundary where there is one. */
const shortenName = (name: string, length: number): string =>
  name.length > length ? `…${name.slice(1 - length).replace(/^[^/]*(?=\/.)/, '')}` : name;

/** Quotes a value that could be mistaken for rule text or a command, and neutralises the quotation marks inside it. */
export function formatValue(value: string, length: number, quoted = false): string {
  const line = toSingleLine(value);
  const withoutPlaceholders = line.replace(REDACTION_PLACEHOLDER, '');
  const plain =
    (NAME_OR_PATH.test(withoutPlaceholders) && !withoutPlaceholders.includes('://')) ||
    PRODUCT_NAME.test(line) ||
    QUANTITY.test(line) ||
    NUMBER_LIST.test(line);
  if (plain && !quoted) return shortenName(line, length);
  return `“${shortenText(line, length).replace(/[\p{Pi}\p{Pf}"`″＂〞〟˝ʺ]|'{2,}/gu, "'")}”`;
}

export const FALLBACK_TEXT = new Map([
  ['rank', 'a rank'],
  ['ranks', 'some ranks'],
  ['peerRank', 'another rank'],
  ['host', 'a host'],
  ['hosts', 'some hosts'],
  ['peer', 'another host'],
  ['pid', 'a process'],
  ['signal', 'a signal'],
  ['status', 'an error status'],
  ['path', 'a file'],
  ['library', 'a library'],
  ['program', 'the program'],
  ['jobId', 'the job'],
  ['call', 'a call'],
  ['message', 'an error message'],
]);

/** Applies only to counts; ranks and ids keep the log's notation. */
const addThousandsSeparators = (name: string, value: string): string =>
  /^(?:cpus|nodes|worldSize)$/.test(name) && /^\d{4,9}$/.test(value)
    ? Number(value).toLocaleString('en')
    : value;

/** Formats `cpuTime` as `<cpu time>`. */
const formatMissingName = (name: string): string => `<${name.replace(/\B(?=[A-Z])/g, ' ').toLowerCase()}>`;

/** A variable with the context that affects its rendering: preceding noun, enclosing quotes, following verb. */
const VARIABLE_WITH_CONTEXT = new RegExp(
  `(\\b(?:ranks?|hosts?|node|process|signal|status|job) )?(?:["'‘“\`](?=\\{[\\w|]+\\}["'’”\`])()|)` +
    `${TEMPLATE_VARIABLE.source}(["'’”\`]?)( (?:was|is|has|does)\\b)?`,
  'gi',
);
const PLURAL_VERBS: Record<string, string> = {
  ' was': ' were',
  ' is': ' are',
  ' has': ' have',
  ' does': ' do',
};

/** Makes the pronouns of a sentence whose subject is `{who}` agree with a plural. */
const pluralizePronouns = (template: Template): Template =>
  template.replace(/^\{who\}[^.:]*/, (clause) =>
    clause.replace(/\bitself\b/, 'themselves').replace(/\bits\b/, 'their'),
  );

/** Renders `template` as prose. A value at the start of a sentence keeps its case. */
export function renderTemplate(template: Template, scope: Scope, valueLength = 120): string {
  const resolved = resolveOptionalSections(
    scope.plural ? pluralizePronouns(template) : template,
    (expression) => evaluateExpression(expression, scope) !== undefined,
  ).trim();
  const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
  const substituteVariable = (
    _: string,
    noun = '',
    opening: string | undefined,
    expression: string,
    closing: string,
    verb = '',
    offset: number,
  ): string => {
    const quoted = opening !== undefined;
    const applySentenceCase = (text: string): string =>
      /(?:^|[.?!] )$/.test(resolved.slice(0, offset)) ? capitalise(text) : text;
    const after = quoted ? '' : closing;
    if (expression === 'who')
      return applySentenceCase(noun + scope.who) + after + ((scope.plural && PLURAL_VERBS[verb]) || verb);
    const value = evaluateExpression(expression, scope);
    const [name = ''] = expression.split('|');
    if (value !== undefined)
      return (
        applySentenceCase(noun) +
        formatValue(addThousandsSeparators(name, value), valueLength, quoted) +
        after +
        verb
      );
    return (
      applySentenceCase(
        FALLBACK_TEXT.get(name) ?? noun + (scope.showMissingNames ? formatMissingName(name) : '…'),
      ) +
      after +
      verb
    );
  };
  return resolved.replace(VARIABLE_WITH_CONTEXT, substituteVariable);
}
