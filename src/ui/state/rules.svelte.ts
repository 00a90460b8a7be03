import { BUILT_IN_PACKS } from '../../rules/built-in.ts';
import { RuleRegistry } from '../../rules/registry.ts';

class RuleState {
  /** Replacing it words every open view anew. */
  registry = $state.raw(new RuleRegistry(BUILT_IN_PACKS));
}

export const rules = new RuleState();
