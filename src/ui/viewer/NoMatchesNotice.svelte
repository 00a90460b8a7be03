<script lang="ts">
  import { app } from '../state/app.svelte.ts';
  import { addTextFilter, type Filters } from '../state/view.ts';

  const { filters }: { filters: Filters } = $props();
  const { ranks, ...otherFilters } = $derived(filters);
  const evidence = $derived(app.investigation?.diagnosis.verdict.evidence[0]);
</script>

<p class="notice row" data-tone="context">
  No line passes these filters.
  {#if ranks}Many lines do not say which rank printed them.{/if}
  {#if ranks && /^\d+$/.test(ranks)}
    <button
      class="link"
      onclick={() =>
        app.pushView({ filters: addTextFilter(otherFilters, { text: `\\b${ranks}\\b`, isPattern: true }) })}
    >
      Show lines with the number {ranks}
    </button>
  {/if}
  {#if evidence}
    <button class="link" onclick={() => app.showLines(evidence)}>Go to the verdict's evidence</button>
  {/if}
</p>
