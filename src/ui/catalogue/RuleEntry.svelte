<script lang="ts">
  import { selectSteps } from '../../report/advice.ts';
  import { createMessageScope } from '../../report/scope.ts';
  import { renderTemplate } from '../../report/template.ts';
  import type { KnownRule } from '../../rules/registry.ts';
  import type { Values } from '../../model/vocabulary.ts';
  import Prose from '../common/Prose.svelte';
  import RoleBadge from '../common/RoleBadge.svelte';
  import Steps from '../job/verdict/Steps.svelte';
  import { rules } from '../state/rules.svelte.ts';
  import { getExampleValues } from './example-values.ts';

  /** `values` is set when the rule matched pasted text. */
  const {
    knownRule,
    values,
    isExpanded = false,
  }: { knownRule: KnownRule; values?: Values; isExpanded?: boolean } = $props();
  const { rule, pack } = $derived(knownRule);
  const scope = $derived({ ...createMessageScope(rule, values ?? {}), showMissingNames: true });
  // Users copy the steps, so only the title and explanation are rendered with example values.
  const exampleScope = $derived({
    ...createMessageScope(rule, values ?? getExampleValues(knownRule)),
    showMissingNames: true,
  });
  const guide = $derived(rules.registry.causes[rule.cause ?? 'none']);
  const steps = $derived(
    selectSteps(knownRule, rule.role === 'origin' ? guide : { ...guide, advice: [] }, scope),
  );
  let isOpen = $derived(isExpanded);
</script>

<details bind:open={isOpen}>
  <summary>
    <span class="role"><RoleBadge role={rule.role} /></span>
    <span class="title">
      <span class="name">{renderTemplate(rule.title, exampleScope)}</span>{#if !isOpen && !values}<span
          class="mono muted ellipsis"
        >
          {rule.examples[0]}
        </span>{/if}
    </span>
    <span class="muted small">{pack.site ?? pack.stack}</span>
  </summary>
  {#if isOpen}
    <div class="stack">
      <p><Prose text={renderTemplate(rule.explanation, exampleScope)} /></p>
      {#if rule.unproved}<p class="muted">{renderTemplate(rule.unproved, exampleScope)}</p>{/if}
      {#if !values && rule.examples[0]}<pre class="notice" data-tone={rule.role}>{rule.examples[0]}</pre>{/if}
      {#if steps.length > 0}<Steps {steps} />{/if}
      <p class="muted"><code>{rule.id}</code></p>
    </div>
  {/if}
</details>

<style>
  details:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  summary {
    display: flex;
    align-items: baseline;
    gap: 2px 10px;
    padding: 8px 14px;
    outline-offset: -2px;
  }
  summary:hover {
    background: var(--page);
  }
  .role {
    flex: 0 0 96px;
  }
  .title {
    display: grid;
    flex: 1;
  }
  .name {
    font-weight: 500;
  }
  div {
    gap: 8px;
    padding: 0 14px 12px 120px;
  }
  @media (max-width: 640px) {
    summary {
      flex-wrap: wrap;
      justify-content: space-between;
    }
    .title {
      flex-basis: 100%;
      order: 1;
    }
    div {
      padding-left: 14px;
    }
  }
</style>
