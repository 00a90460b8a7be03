import type { RuleEngine } from '../analysis/context.ts';
import type { RuleLiterals } from '../rules/literals.ts';
import { Matcher } from '../rules/matcher.ts';
import { RuleRegistry } from '../rules/registry.ts';
import type { RulePack } from '../rules/rule.ts';
import { Scanner } from '../scan/scanner.ts';

/** The scanner and the loaded rules, shared by the services of one worker. */
export class WorkerState {
  readonly scanner: Promise<Scanner>;
  private readonly kernelBase64: string;
  private readonly builtInLiterals?: Record<string, RuleLiterals>;
  private ruleEngine?: Promise<RuleEngine>;

  constructor(kernelBase64: string, builtInLiterals?: Record<string, RuleLiterals>) {
    this.kernelBase64 = kernelBase64;
    this.builtInLiterals = builtInLiterals;
    this.scanner = Scanner.load(kernelBase64);
  }

  async loadRules(packs: RulePack[]): Promise<void> {
    const registry = new RuleRegistry(packs);
    const matcher = new Matcher(registry, this.builtInLiterals);
    this.ruleEngine = this.scanner.then((scanner) => {
      scanner.setLiterals(matcher.literals);
      return { lexer: scanner, registry, matcher };
    });
    await this.ruleEngine;
  }

  getRuleEngine(): Promise<RuleEngine> {
    return this.ruleEngine ?? Promise.reject(new Error('The worker has no rules: call loadRules first.'));
  }

  /** Returns a state with a separate scanner and no rules. */
  createIsolatedState(): WorkerState {
    return new WorkerState(this.kernelBase64, this.builtInLiterals);
  }
}
