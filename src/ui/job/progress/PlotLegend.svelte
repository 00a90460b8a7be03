<script lang="ts">
  import LocationLink from '../LocationLink.svelte';
  import { COLOUR_TOKENS } from './chart.ts';
  import { containsNan, type PlotModel } from './plot-model.ts';

  const { model }: { model: PlotModel } = $props();
  const curves = $derived(model.curves.length > 1 ? model.curves : []);
  const hasNan = $derived(containsNan(model));
</script>

{#snippet swatch(kind: keyof typeof COLOUR_TOKENS, shape: string)}
  <span class="swatch {kind} {shape}" style:color="var({COLOUR_TOKENS[kind]})"></span>
{/snippet}

{#if curves.length + model.markers.length > 0 || hasNan}
  <ul class="unstyled-list row small">
    {#each curves as { kind, label }, index (index)}
      <li>{@render swatch(kind, model.type)}{label}</li>
    {/each}
    {#each model.markers as { kind, label, location }, index (index)}
      <li>{@render swatch(kind, 'marker')}{label}, <LocationLink {location} /></li>
    {/each}
    {#if hasNan}<li><span class="nan" aria-hidden="true">×</span>NaN or Inf</li>{/if}
  </ul>
{/if}

<style>
  ul {
    gap: 2px 16px;
  }
  .swatch {
    display: inline-block;
    margin-right: 6px;
    border: 0 solid;
    vertical-align: middle;
  }
  .line {
    width: 16px;
    border-top-width: 2px;
  }
  .marker {
    height: 14px;
    border-left-width: 2px;
  }
  .scatter {
    border-width: 4px;
    border-radius: 50%;
  }
  .outlier {
    border-radius: 0;
    transform: rotate(45deg);
  }
  .onset,
  .baseline {
    border-style: dashed;
  }
  .checkpoint {
    border-style: dotted;
  }
  .nan {
    margin-right: 4px;
    color: var(--origin);
    font-weight: 700;
  }
</style>
