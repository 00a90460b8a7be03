<!-- The plot that the diagnosis stores, so that links and reports show it too. -->
<script lang="ts">
  import { app } from '../../state/app.svelte.ts';
  import type { Investigation } from '../../state/investigation.ts';
  import { createVerdictPlot } from './job-plots.ts';
  import Plot from './Plot.svelte';

  const { investigation }: { investigation: Investigation } = $props();
  const diagnosis = $derived(investigation.diagnosis);
  const model = $derived(createVerdictPlot(diagnosis));
</script>

{#if model}
  <div class="card padded stack">
    <Plot {model} height={150} />
    {#if investigation.details?.progress}
      <p class="small">
        <button class="link" onclick={() => app.pushView({ tab: 'progress' })}>Show all plots</button>
      </p>
    {/if}
  </div>
{/if}

<style>
  div {
    gap: 4px;
  }
</style>
