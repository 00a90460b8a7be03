/** Loads rule packs, matches pasted text against them and validates a site's pack. */
import type { AnalysisInput } from '../../analysis/context.ts';
import { explainMessage, listRuleMatches, type RuleMatch } from '../../analysis/explain-message.ts';
import { buildContext } from '../../analysis/pipeline.ts';
import { parsePattern } from '../../rules/pattern.ts';
import type { Rule, RulePack } from '../../rules/rule.ts';
import { compileUntrustedSearch } from '../../rules/search-untrusted.ts';
import { findBracketHint, listPatterns, formatRuleProblem } from '../../rules/site-problems.ts';
import { planTasks } from '../../scan/plan.ts';
import { mergeTaskResults } from '../../scan/scan-result.ts';
import { scanSequentially } from '../scan-job.ts';
import type { WorkerState } from '../worker-state.ts';

function findPatternErrors(rule: Rule): string[] {
  return listPatterns(rule).flatMap(([field, source]) => {
    try {
      compileUntrustedSearch(parsePattern(source));
      return [];
    } catch (error) {
      const hint = findBracketHint(source, (each) => Boolean(compileUntrustedSearch(parsePattern(each))));
      return formatRuleProblem(rule, field, hint ?? (error as Error).message.slice(0, 200));
    }
  });
}

function explainMismatch(rule: Rule, example: string): string {
  const matchesExample = (source: string): boolean =>
    Boolean(compileUntrustedSearch(parsePattern(source))(example, 0));
  const hint = rule.match.map((source) => findBracketHint(source, matchesExample)).find(Boolean);
  return `the rule does not match it. ${hint ?? 'Patterns see a line without its prefix, such as "[cn042:1234]"'}`;
}

/**
 * Returns the problems of `pack`. Its examples are matched with `otherPacks` loaded too, as a log would be.
 * Replaces the rules of `worker`, which must therefore have no other user.
 */
export async function validateSitePack(
  pack: RulePack,
  otherPacks: RulePack[],
  worker: { rules: RuleService },
): Promise<string[]> {
  const problems = pack.rules.flatMap(findPatternErrors);
  if (problems.length > 0) return problems;
  try {
    await worker.rules.loadRules([pack, ...otherPacks]);
  } catch (error) {
    return [(error as Error).message];
  }
  for (const rule of pack.rules) {
    for (const field of ['examples', 'counterExamples'] as const) {
      for (const [index, example] of (rule[field] ?? []).entries()) {
        const isMatched = (await worker.rules.findMatchingRules(example)).some(
          (match) => match.rule === rule.id,
        );
        if (isMatched === (field === 'examples')) continue;
        const message = isMatched ? 'the rule matches it' : explainMismatch(rule, example);
        problems.push(formatRuleProblem(rule, `${field}[${index}]`, message));
      }
    }
  }
  return problems;
}

export class RuleService {
  private readonly state: WorkerState;

  constructor(state: WorkerState) {
    this.state = state;
  }

  loadRules(packs: RulePack[]): Promise<void> {
    return this.state.loadRules(packs);
  }

  private async scanText(text: string): Promise<AnalysisInput> {
    const ruleEngine = await this.state.getRuleEngine();
    const source = { name: '', blob: new Blob([text]), layers: [] };
    const taskResults = await scanSequentially(await this.state.scanner, planTasks([source], { workers: 1 }));
    return { ruleEngine, scanResult: mergeTaskResults(taskResults, 1), files: [source] };
  }

  async findMatchingRules(text: string): Promise<RuleMatch[]> {
    return listRuleMatches(buildContext(await this.scanText(text)).findings);
  }

  async explainMessage(text: string): Promise<RuleMatch[]> {
    return explainMessage(text, await this.scanText(text));
  }

  /** Validates `pack` against the built-in packs on a separate scanner, so the loaded rules stay in effect. */
  async validatePack(pack: RulePack): Promise<string[]> {
    const { registry } = await this.state.getRuleEngine();
    const builtInPacks = registry.packs.filter(({ site }) => site === undefined);
    return validateSitePack(pack, builtInPacks, { rules: new RuleService(this.state.createIsolatedState()) });
  }
}
