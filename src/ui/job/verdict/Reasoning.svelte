<!-- The job's steps with their outcomes, and each candidate with the reason that it won or lost. -->
<script lang="ts">
  import type { Evidence, Reasoning } from '../../../model/diagnosis.ts';
  import type { Effect } from '../../../model/vocabulary.ts';
  import { EFFECT_LABELS, REASON_TEXTS, STEP_LABELS } from '../../../report/reasons.ts';
  import { renderRule } from '../../../report/render.ts';
  import { formatCountWithNoun } from '../../common/format.ts';
  import type { MessageRole } from '../../common/roles.ts';
  import { rules } from '../../state/rules.svelte.ts';
  import LocationLink from '../LocationLink.svelte';
  import OutcomeBadge from './OutcomeBadge.svelte';

  const EFFECT_TONES: Record<Effect, MessageRole> = {
    cause: 'origin',
    alternative: 'plain',
    consequence: 'knock-on',
    note: 'harmless',
  };

  const { reasoning }: { reasoning: Reasoning } = $props();
  const { steps, candidates, moreSteps, moreCandidates } = $derived(reasoning);
  let isOpen = $state(false);
</script>

{#snippet quotation(evidence: Evidence | undefined)}
  {#if evidence}
    <p class="quotation small"><LocationLink location={evidence} /> <code>{evidence.text}</code></p>
  {/if}
{/snippet}

<details class="card" bind:open={isOpen} data-testid="reasoning">
  <summary>Why this verdict</summary>
  {#if isOpen}
    <h2 class="section-label">Steps</h2>
    <ol class="unstyled-list">
      {#each steps as { kind, outcome, evidence }, index (index)}
        <li>
          <span><OutcomeBadge {outcome} /></span>
          <div>
            <p>{STEP_LABELS[kind]}</p>
            {@render quotation(evidence[0])}
          </div>
        </li>
      {/each}
    </ol>
    {#if moreSteps > 0}<p class="muted small">And {formatCountWithNoun(moreSteps, 'more step')}.</p>{/if}
    {#if candidates.length > 0}
      <h2 class="section-label">Candidates</h2>
      <ol class="unstyled-list">
        {#each candidates as { rule, values, effect, reason, evidence }, index (index)}
          <li>
            <span><span class="badge" data-tone={EFFECT_TONES[effect]}>{EFFECT_LABELS[effect]}</span></span>
            <div>
              <p>{renderRule(rule, values, rules.registry).title}</p>
              <p class="muted small">{REASON_TEXTS[reason]}</p>
              {@render quotation(evidence[0])}
            </div>
          </li>
        {/each}
      </ol>
      {#if moreCandidates > 0}
        <p class="muted small">And {formatCountWithNoun(moreCandidates, 'more candidate')}.</p>
      {/if}
    {/if}
  {/if}
</details>

<style>
  details {
    padding: 10px 16px;
  }
  summary {
    font-weight: 500;
  }
  h2 {
    margin: 12px 0 4px;
  }
  li {
    display: grid;
    grid-template-columns: 8.5em minmax(0, 1fr);
    gap: 2px 8px;
    padding: 4px 0;
  }
  .quotation {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  @media (max-width: 520px) {
    li {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
