/** Renders a diagnosis with the locally loaded rules. Prose and commands never come from stored or shared data. */
import type { ChainStep, Conclusion, Diagnosis } from '../model/diagnosis.ts';
import type { Rule } from '../rules/rule.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import type { Facts, Values } from '../model/vocabulary.ts';
import { selectSteps, renderSiteNotes } from './advice.ts';
import { REPORT_VERSION, type Report, type Verdict, type RenderedText } from './report.ts';
import { createMessageScope, createVerdictScope } from './scope.ts';
import { renderTemplate, type Scope } from './template.ts';

const UNKNOWN_RULE: RenderedText = {
  title: 'A message recognised by a rule that is not loaded here',
  explanation: 'It was recognised by a site’s own rules or by a newer Firstfault.',
};

function renderRuleText(rule: Rule | undefined, scope: Scope): RenderedText {
  if (!rule) return UNKNOWN_RULE;
  return { title: renderTemplate(rule.title, scope), explanation: renderTemplate(rule.explanation, scope) };
}

/** Renders rule `id` outside a verdict. `values` may be incomplete. */
export function renderRule(id: string, values: Values, registry: RuleRegistry): RenderedText {
  const rule = registry.find(id)?.rule;
  return renderRuleText(rule, createMessageScope(rule, values));
}

function renderVerdict(conclusion: Conclusion, facts: Facts, registry: RuleRegistry): Verdict {
  const registeredRule = registry.find(conclusion.rule);
  const rule = registeredRule?.rule;
  // An `ending` rule matches every signal, so the cause comes from the conclusion.
  const cause = (!rule?.ending && rule?.cause) || conclusion.cause;
  const guide = registry.causes[cause];
  const scope = createVerdictScope(rule, conclusion, facts);
  const scopedRemarks = conclusion.remarks.map((remark) => {
    const remarkRule = registry.find(remark.rule)?.rule;
    const values = { ...conclusion.values, ...remark.values };
    return {
      remark,
      rule: remarkRule,
      scope: createVerdictScope(remarkRule, { ...conclusion, values }, facts),
    };
  });
  const remarks = scopedRemarks.map((each) => ({ ...each.remark, ...renderRuleText(each.rule, each.scope) }));
  const lead = scopedRemarks.find((each) => each.rule?.headline);
  const text = rule
    ? renderRuleText(rule, scope)
    : { title: guide.label, explanation: guide.summary, ruleMissing: true as const };
  if (lead?.rule?.headline) text.title += `. ${renderTemplate(lead.rule.headline, lead.scope)}`;
  const unproved = [rule, ...remarks.map((remark) => registry.find(remark.rule)?.rule)]
    .map((each) => renderTemplate(each?.unproved ?? '', scope))
    .filter(Boolean);
  return {
    outcome: conclusion.outcome,
    cause,
    confidence: conclusion.confidence,
    ...text,
    evidence: conclusion.evidence,
    ranks: conclusion.ranks,
    hosts: conclusion.hosts,
    links: conclusion.links,
    advice: selectSteps(registeredRule, guide, scope, {
      notes: renderSiteNotes(registry, cause, scope),
      remarks,
      leadRemark: lead,
    }),
    unproved,
    remarks,
    rule: conclusion.rule,
    values: conclusion.values,
  };
}

export function renderReport(diagnosis: Diagnosis, registry: RuleRegistry): Report {
  const { verdict: conclusion, alternatives, chain, facts, learntValues, ...rest } = diagnosis;
  const verdict = renderVerdict(conclusion, facts, registry);
  const renderChainStep = (step: ChainStep): RenderedText => {
    if (step.role === 'origin' && step.rule === verdict.rule)
      return { title: verdict.title, explanation: verdict.explanation };
    const rule = registry.find(step.rule)?.rule;
    return renderRuleText(rule, createMessageScope(rule, step.values, facts, step));
  };
  return {
    version: REPORT_VERSION,
    verdict,
    alternatives: alternatives.map((alternative) => renderVerdict(alternative, facts, registry)),
    chain: chain.map((step) => ({ ...step, ...renderChainStep(step) })),
    facts,
    ...rest,
  };
}
