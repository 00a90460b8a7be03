<!-- Marks `slices` on `axis`, in the colour of the nearest `data-tone`. -->
<script lang="ts">
  import { buildMarkerPath, type Axis } from './timeline.ts';

  const { slices, axis, cursor }: { slices: number[]; axis: Axis; cursor?: number } = $props();
</script>

<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
  <path d={buildMarkerPath(slices, axis)} fill="var(--fill)" />
  {#if cursor !== undefined}<path d={buildMarkerPath([cursor], axis)} fill="var(--text)" />{/if}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: 2px;
    background: var(--sunken);
    pointer-events: none;
    shape-rendering: crispEdges;
  }
</style>
