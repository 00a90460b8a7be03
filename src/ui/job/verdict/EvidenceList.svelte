<script lang="ts">
  import type { Evidence } from '../../../model/diagnosis.ts';
  import { formatCount } from '../../common/format.ts';
  import EvidenceLine from './EvidenceLine.svelte';

  /** More would push the next steps off the first screen. */
  const MAX_COLLAPSED_LINES = 3;
  const MAX_COLLAPSED_CHARACTERS = 400;

  const { evidence }: { evidence: Evidence[] } = $props();
  let isExpanded = $state(false);

  const collapsedEvidence = $derived.by(() => {
    let characters = 0;
    return evidence.slice(0, MAX_COLLAPSED_LINES).filter(({ text }, index) => {
      characters += text.length;
      return index === 0 || characters <= MAX_COLLAPSED_CHARACTERS;
    });
  });
  const visibleEvidence = $derived(isExpanded ? evidence : collapsedEvidence);
</script>

{#if evidence.length > 0}
  <ol
    class="unstyled-list"
    style:--digits={formatCount(Math.max(...visibleEvidence.map(({ line }) => line))).length}
  >
    {#each visibleEvidence as each, index (index)}
      <EvidenceLine evidence={each} isPrimary={index === 0} />
    {/each}
  </ol>
{/if}
{#if evidence.length > collapsedEvidence.length}
  <p class="small">
    <button class="link" aria-expanded={isExpanded} onclick={() => (isExpanded = !isExpanded)}>
      {isExpanded ? 'Show fewer' : `Show ${evidence.length - collapsedEvidence.length} more`}
    </button>
  </p>
{/if}

<style>
  ol {
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
