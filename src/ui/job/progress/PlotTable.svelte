<!-- The points of a plot as a table, whose rows are rendered only while it is expanded. -->
<script lang="ts">
  import LocationLink from '../LocationLink.svelte';
  import { formatValue } from './format-value.ts';
  import type { PlotModel, PointReference } from './plot-model.ts';

  const { model, points }: { model: PlotModel; points: PointReference[] } = $props();
  const hasSeveralCurves = $derived(model.curves.length > 1);
  let isExpanded = $state(false);
</script>

<details class="small" bind:open={isExpanded}>
  <summary class="muted">Table<span class="visually-hidden"> of {model.title}</span></summary>
  {#if isExpanded}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div role="group" tabindex="0" aria-label={model.title}>
      <table class="table">
        <thead>
          <tr>
            <th scope="col">{model.xLabel}</th>
            <th scope="col" class="number">Value</th>
            {#if hasSeveralCurves}<th scope="col">Series</th>{/if}
            <th scope="col">Source</th>
          </tr>
        </thead>
        <tbody>
          {#each points as { curve, point }, index (index)}
            <tr>
              <th scope="row">{point.label}</th>
              <td class="number">{formatValue(point.y, model.yUnit)}</td>
              {#if hasSeveralCurves}<td>{curve.label}</td>{/if}
              <td>
                {#if point.location}<LocationLink location={point.location} />{/if}
              </td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
</details>

<style>
  div {
    max-height: 280px;
    overflow: auto;
  }
  .table :is(th, td) {
    padding: 3px 6px;
  }
  tbody th {
    font-weight: 400;
  }
</style>
