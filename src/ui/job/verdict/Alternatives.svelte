<script lang="ts">
  import type { Verdict } from '../../../report/report.ts';
  import ConfidenceBadge from './ConfidenceBadge.svelte';
  import EvidenceList from './EvidenceList.svelte';
  import Steps from './Steps.svelte';

  const { alternatives }: { alternatives: Verdict[] } = $props();
</script>

{#each alternatives as { title, confidence, explanation, evidence, advice }, index (index)}
  <details data-tone="plain">
    <summary>{title} <ConfidenceBadge {confidence} /></summary>
    <div class="stack">
      <p>{explanation}</p>
      <EvidenceList {evidence} />
      {#if advice.length > 0}<Steps steps={advice} />{/if}
    </div>
  </details>
{/each}

<style>
  summary {
    font-weight: 500;
  }
  div {
    gap: 8px;
    padding: 6px 0 6px 15px;
  }
</style>
