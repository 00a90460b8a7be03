/** Selects and renders the advice steps of a verdict. */
import type { Advice, CauseGuide, Condition, Rule } from '../rules/rule.ts';
import type { KnownRule, RuleRegistry } from '../rules/registry.ts';
import type { Cause } from '../model/vocabulary.ts';
import type { Remark } from '../model/diagnosis.ts';
import { COMMAND_REQUIREMENTS } from '../rules/advice/requirements.ts';
import { createAdviceScope } from './advice-scope.ts';
import { renderCommand } from './command.ts';
import type { Step } from './report.ts';
import { renderTemplate, type Scope } from './template.ts';
import { truncateText } from './text.ts';

const MAX_STEPS = 4;
const MAX_STEP_LENGTH = 300;

const HELP_DESK_STEP: Step = {
  who: 'user',
  text: 'Send this report to your help desk: the next steps need an administrator.',
};

/** Compares only as many components as `bound` has, so 5.0.3 is `<=5` and not `>5`. */
function compareVersions(version: string, bound: string): number {
  const parts = version.match(/\d+/g);
  if (!parts) return NaN;
  const differences = bound.split('.').map((part, index) => Number(parts[index] ?? 0) - Number(part));
  return differences.find((difference) => difference !== 0) ?? 0;
}

function matchesTest(value: string | undefined, test: string): boolean {
  if (value === undefined) return test === '?';
  if (test.startsWith('~')) return value.includes(test.slice(1));
  const [, direction, orEqual, bound] = /^([<>])(=?)([\d.]+)$/.exec(test) ?? [];
  if (bound === undefined) return test === '*' || test.toLowerCase() === value.toLowerCase();
  const order = compareVersions(value, bound);
  return order === 0 ? Boolean(orEqual) : direction === '<' ? order < 0 : order > 0;
}

const matchEachFact = (condition: Condition, scope: Scope): boolean[] =>
  Object.entries(condition).map(([name, tests = []]) =>
    [tests].flat().some((test) => matchesTest(scope.values.get(name), test)),
  );

const conditionsHold = ({ when = {}, unless = {} }: Advice, scope: Scope): boolean =>
  matchEachFact(when, scope).every(Boolean) && !matchEachFact(unless, scope).some(Boolean);

const isApplicable = (advice: Advice, scope: Scope): boolean =>
  conditionsHold(advice, scope) &&
  COMMAND_REQUIREMENTS.every(
    ([pattern, condition]) =>
      !pattern.test(advice.command ?? '') || matchEachFact(condition, scope).every(Boolean),
  );

function renderStep({ who = 'user', text, command }: Advice, scope: Scope, site?: string): Step {
  // Truncates the substituted values before truncating the rule's text.
  const fullText = renderTemplate(text, scope, 80);
  const fittedText = fullText.length <= MAX_STEP_LENGTH ? fullText : renderTemplate(text, scope, 24);
  return {
    who,
    text: truncateText(fittedText, MAX_STEP_LENGTH),
    ...(command && { command: renderCommand(command, scope) }),
    ...(site && { site }),
  };
}

const isSameRemedy = (a: Advice, b: Advice): boolean =>
  a.text === b.text || (!!a.remedy && a.remedy === b.remedy) || (!!a.command && a.command === b.command);

const isForUser = ({ who }: Advice): boolean => who !== 'admin';

export const renderSiteNotes = ({ packs }: RuleRegistry, cause: Cause, scope: Scope): Step[] =>
  packs.flatMap(({ notes, site }) =>
    (notes?.[cause] ?? [])
      .filter((note) => conditionsHold(note, scope))
      .map((note) => renderStep(note, scope, site)),
  );

/** Returns the remedies of the cause that add to `ruleAdvice`. An administrator gets one step at most. */
function selectCauseAdvice(ruleAdvice: Advice[], guide: CauseGuide, scope: Scope): Advice[] {
  const hasUserStep = ruleAdvice.some(isForUser);
  const hasAdminStep = !ruleAdvice.every(isForUser);
  return guide.advice.filter(
    (advice) =>
      !(advice.isFallback && hasUserStep) &&
      (isForUser(advice) || !hasAdminStep) &&
      isApplicable(advice, scope),
  );
}

interface AdviceContext {
  /** A site's steps for the cause. They follow the first step. */
  notes?: Step[];
  remarks?: Remark[];
  /** The remark that extends the title. Its steps come first. */
  leadRemark?: { rule?: Rule; scope: Scope };
}

export function selectSteps(
  registeredRule: KnownRule | undefined,
  guide: CauseGuide,
  messageScope: Scope,
  { notes = [], remarks = [], leadRemark }: AdviceContext = {},
): Step[] {
  const { rule, pack } = registeredRule ?? {};
  const scope = createAdviceScope(messageScope, registeredRule, remarks);
  const remarkScope = createAdviceScope(leadRemark?.scope ?? messageScope, registeredRule, remarks);
  const remarkAdvice = (leadRemark?.rule?.advice ?? []).filter((advice) => isApplicable(advice, remarkScope));
  const ruleAdvice = (rule?.advice ?? []).filter((advice) =>
    pack?.site ? conditionsHold(advice, scope) : isApplicable(advice, scope),
  );
  const omitsCauseAdvice =
    (rule?.replacesCauseAdvice && ruleAdvice.length > 0) || leadRemark?.rule?.replacesCauseAdvice;
  // A site's rule is written to be followed by all of the cause's steps.
  const causeAdvice = omitsCauseAdvice ? [] : selectCauseAdvice(pack?.site ? [] : ruleAdvice, guide, scope);
  // A program's own advice on its error is not displaced by that of the remark.
  const leadCount = rule?.cause === 'app.error' ? MAX_STEPS / 2 : MAX_STEPS;
  const steps = [
    ...remarkAdvice.slice(0, leadCount),
    ...ruleAdvice,
    ...remarkAdvice.slice(leadCount),
    ...causeAdvice,
  ]
    .filter((advice, index, all) => all.findIndex((other) => isSameRemedy(advice, other)) === index)
    .map((advice) =>
      remarkAdvice.includes(advice)
        ? renderStep(advice, remarkScope)
        : renderStep(advice, scope, ruleAdvice.includes(advice) ? pack?.site : undefined),
    );
  // A site keeps its own order.
  if (!pack?.site) steps.sort((a, b) => Number(isForUser(b)) - Number(isForUser(a)));
  steps.splice(1, 0, ...notes);

  const firstUserStep = steps.find(isForUser) ?? (steps.length > 0 ? HELP_DESK_STEP : undefined);
  return firstUserStep
    ? [firstUserStep, ...steps.filter((step) => step !== firstUserStep)].slice(0, MAX_STEPS)
    : [];
}
