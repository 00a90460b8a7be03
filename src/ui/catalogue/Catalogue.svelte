<script lang="ts" module>
  // Module state outlasts a visit to another page.
  let query = $state('');
  let stack = $state('');
  let role = $state('');
</script>

<script lang="ts">
  import type { KnownRule } from '../../rules/registry.ts';
  import type { Values } from '../../model/vocabulary.ts';
  import { formatCountWithNoun } from '../common/format.ts';
  import { focusOnSlash } from '../common/keys.ts';
  import PagedList from '../common/PagedList.svelte';
  import { MESSAGE_ROLES, ROLE_LABELS } from '../common/roles.ts';
  import { engine } from '../../hosts/browser/engine.ts';
  import LoadSite from '../site/LoadSite.svelte';
  import SiteRules from '../site/SiteRules.svelte';
  import { showError } from '../state/intake.svelte.ts';
  import { rules } from '../state/rules.svelte.ts';
  import RuleEntry from './RuleEntry.svelte';
  import { createRuleSearch } from './search.ts';

  const DEBOUNCE_MS = 150;

  let messageMatches = $state.raw<{ query: string; matches: { knownRule: KnownRule; values: Values }[] }>();

  const stacks = $derived(
    [...new Set(rules.registry.packs.map((pack) => pack.stack))].sort((a, b) => a.localeCompare(b)),
  );
  const search = $derived(createRuleSearch(rules.registry));
  const matches = $derived(messageMatches?.query === query ? messageMatches.matches : undefined);
  const searchResults = $derived(
    search(query).filter(
      (entry) =>
        (!stack || entry.pack.stack === stack) &&
        (!role || entry.rule.role === role) &&
        !matches?.some(({ knownRule }) => knownRule === entry),
    ),
  );

  async function explainMessage(text: string): Promise<void> {
    const hits = await engine.explainMessage(text);
    if (text !== query) return;
    const resolved = hits.map(({ rule, values }) => ({ knownRule: rules.registry.find(rule), values }));
    messageMatches = {
      query: text,
      matches: resolved.flatMap(({ knownRule, values }) => (knownRule ? { knownRule, values } : [])),
    };
  }

  $effect(() => {
    const text = query;
    if (text.trim() === '') return;
    const timer = setTimeout(() => explainMessage(text).catch(showError), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  });
</script>

<div class="container stack">
  <div class="row space-between">
    <h1>Rules</h1>
    <LoadSite />
  </div>
  <SiteRules />
  <p class="muted">
    Paste a message to read what it means, or search {formatCountWithNoun(
      rules.registry.entries.length,
      'rule',
    )} by word.
  </p>
  <textarea
    class="field mono"
    rows="3"
    spellcheck="false"
    aria-label="Message or words"
    placeholder="srun: error: cn042: task 17: Out Of Memory"
    bind:value={query}
    {@attach focusOnSlash}></textarea>

  {#if matches?.length}
    <h2 class="section-label">What this message means</h2>
    <div class="card">
      {#each matches.slice(0, 1) as match (match)}<RuleEntry {...match} isExpanded />{/each}
    </div>
    {#if matches.length > 1}
      <h2 class="section-label">Other rules that match it</h2>
      <div class="card">
        {#each matches.slice(1) as match (match)}<RuleEntry {...match} />{/each}
      </div>
    {/if}
  {/if}

  {#if searchResults.length > 0 || !matches?.length}
    <div class="row space-between">
      <h2 class="section-label" aria-live="polite">
        {formatCountWithNoun(searchResults.length, matches?.length ? 'related rule' : 'rule')}
      </h2>
      <div class="row">
        <select class="field" aria-label="Software" bind:value={stack}>
          <option value="">All software</option>
          {#each stacks as name (name)}<option>{name}</option>{/each}
        </select>
        <select class="field" aria-label="Role" bind:value={role}>
          <option value="">All roles</option>
          {#each MESSAGE_ROLES.filter((each) => each !== 'plain') as each (each)}
            <option value={each}>{ROLE_LABELS[each].label}</option>
          {/each}
        </select>
      </div>
    </div>
    {#if searchResults.length > 0}
      <div class="card">
        <PagedList items={searchResults} size={50}>
          {#snippet item(knownRule)}<RuleEntry {knownRule} />{/snippet}
        </PagedList>
      </div>
    {:else if matches || query.trim() === ''}
      <p class="card empty">
        No rule fits. Try fewer words, or drop the whole log: a fault can be found without a rule of its own.
      </p>
    {/if}
  {/if}
</div>

<style>
  .container {
    max-width: 960px;
  }
  select {
    max-width: 200px;
  }
</style>
