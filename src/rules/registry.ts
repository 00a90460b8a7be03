import { CAUSE_GUIDES } from './causes/index.ts';
import type { CauseGuide, Rule, RulePack } from './rule.ts';
import type { Cause } from '../model/vocabulary.ts';

/** Retired ids and their successors, so that old links and sessions still open. */
const REDIRECTS = new Map([
  ['alps.node-failed', 'fallback.node-lost'],
  ['alps.connection-lost', 'fallback.daemon-lost'],
]);

export interface KnownRule {
  rule: Rule;
  pack: RulePack;
}

/** All that the reader knows: the built-in packs, and perhaps a site's. */
export class RuleRegistry {
  readonly packs: RulePack[];
  readonly causes: Record<Cause, CauseGuide> = CAUSE_GUIDES;
  readonly entries: KnownRule[];
  private readonly byId: Map<string, KnownRule>;

  constructor(packs: RulePack[]) {
    this.packs = packs;
    this.entries = packs.flatMap((pack) => pack.rules.map((rule) => ({ rule, pack })));
    this.byId = new Map(this.entries.map((entry) => [entry.rule.id, entry]));
  }

  find(id: string): KnownRule | undefined {
    return this.byId.get(REDIRECTS.get(id) ?? id);
  }
}
