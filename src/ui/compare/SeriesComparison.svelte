<!-- Each series of the failed run on one plot with that of the good run. -->
<script lang="ts">
  import type { Comparison } from '../../compare/compare-runs.ts';
  import type { SeriesPair } from '../../compare/compare-series.ts';
  import type { Diagnosis } from '../../model/diagnosis.ts';
  import { describeParting } from '../../report/comparison.ts';
  import { formatCount } from '../common/format.ts';
  import type { PlotModel } from '../job/progress/plot-model.ts';
  import Plot from '../job/progress/Plot.svelte';
  import { createSeriesPlot } from '../job/progress/series-plot.ts';

  const MAX_INITIAL_PLOTS = 2;

  const { comparison, diagnosis }: { comparison: Comparison; diagnosis: Diagnosis } = $props();
  const { series } = $derived(comparison);
  let isExpanded = $state(false);

  function createPairPlot({ failed, good, partingStep, differsFromStart }: SeriesPair): PlotModel {
    const model = createSeriesPlot(failed, {
      diagnosis: { verdict: diagnosis.verdict, anomalies: [] },
      baseline: { label: 'Good run', series: good },
    });
    if (partingStep === undefined || differsFromStart) return model;
    const location = { file: failed.file, line: failed.lines[failed.x.lastIndexOf(partingStep)] ?? 1 };
    const label = `The runs part at step ${formatCount(partingStep)}`;
    return {
      ...model,
      markers: [{ kind: 'onset', label, positions: [partingStep], location }, ...model.markers],
    };
  }
</script>

{#each isExpanded ? series : series.slice(0, MAX_INITIAL_PLOTS) as pair (pair)}
  <div class={['card padded stack', { wide: series.length === 1 }]}>
    <Plot model={createPairPlot(pair)} />
    {#if pair.partingStep === undefined || pair.differsFromStart}
      <p class="small muted">{describeParting(pair)}</p>
    {/if}
  </div>
{/each}
{#if !isExpanded && series.length > MAX_INITIAL_PLOTS}
  <p class="small wide">
    <button class="link" onclick={() => (isExpanded = true)}>Show all {series.length} plots</button>
  </p>
{/if}

<style>
  div {
    gap: 4px;
  }
  .wide {
    grid-column: 1 / -1;
  }
</style>
