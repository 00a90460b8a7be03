<!-- Distribution of messages by role, over log position or time. -->
<script lang="ts">
  import type { Details } from '../../../model/diagnosis.ts';
  import { formatDuration } from '../../../parse/durations.ts';
  import { formatCount } from '../../common/format.ts';
  import TimelineLane from './TimelineLane.svelte';
  import { createLanes, createPositionAxis, createTimeAxis } from './timeline.ts';

  const TICKS = [0, 0.25, 0.5, 0.75];

  const { details }: { details: Details } = $props();
  const { slices } = $derived(details);
  const timeAxis = $derived(createTimeAxis(slices));
  let byTime = $state(false);
  const axis = $derived((byTime && timeAxis) || createPositionAxis(slices));
  const isSingleFile = $derived(slices.every(({ file }) => file === slices[0]?.file));

  function formatTick(fraction: number): string {
    if (axis.seconds !== undefined) return `+${formatDuration(fraction * axis.seconds)}`;
    const location = slices[Math.floor(fraction * slices.length)];
    return !location ? '' : isSingleFile ? `line ${formatCount(location.line)}` : location.file;
  }
</script>

<section class="card padded" aria-labelledby="overview-heading">
  <div class="row space-between">
    <h2 id="overview-heading" class="section-label">Overview</h2>
    {#if timeAxis}
      <div class="row">
        <button class="button small" aria-pressed={!byTime} onclick={() => (byTime = false)}>
          By position
        </button>
        <button class="button small" aria-pressed={byTime} onclick={() => (byTime = true)}>By time</button>
      </div>
    {/if}
  </div>
  {#each createLanes(details.messages) as lane (lane.role)}<TimelineLane
      {lane}
      {axis}
      locations={slices}
    />{/each}
  <div class="ticks muted" aria-hidden="true">
    {#each TICKS as fraction (fraction)}<span class="ellipsis">{formatTick(fraction)}</span>{/each}
  </div>
</section>

<style>
  section {
    --names: 88px;
    padding-block: 10px;
  }
  .space-between {
    margin-bottom: 6px;
  }
  .ticks {
    display: grid;
    grid-template-columns: repeat(4, minmax(0, 1fr));
    margin: 2px 0 0 var(--names);
    font-size: 11px;
  }
  .ticks span {
    padding: 0 4px;
    border-left: 1px solid var(--line-strong);
  }
  @media (max-width: 640px) {
    .ticks {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
    .ticks span:nth-child(even) {
      display: none;
    }
  }
</style>
