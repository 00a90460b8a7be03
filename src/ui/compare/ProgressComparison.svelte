<script lang="ts">
  import type { Comparison } from '../../compare/compare-runs.ts';
  import { describeCounts } from '../../report/comparison.ts';
  import LocationLink from '../job/LocationLink.svelte';

  const { comparison }: { comparison: Comparison } = $props();
  const { progress, unshared, next } = $derived(comparison);
</script>

{#if progress.length === 0}
  <p class="muted">
    None of the good run's ordinary output was found near the failure. This run may have stopped before its
    program printed anything.
  </p>
{:else}
  <p class="small">Its last output that the good run has too:</p>
  {#each progress as entry, index (index)}
    {const counts = $derived(describeCounts(entry))}
    <div>
      <pre class="notice" data-tone="plain">{entry.evidence.text}</pre>
      <p class="small"><LocationLink location={entry.evidence} />{counts && ` · ${counts}`}</p>
    </div>
  {/each}
{/if}
{#if unshared}
  <p class="small">Its last line before the failure, which the good run lacks:</p>
  <div>
    <pre class="notice" data-tone="plain">{unshared.text}</pre>
    <p class="small"><LocationLink location={unshared} /></p>
  </div>
{/if}
{#if next}
  <p class="small">It never came to this, which the good run printed later:</p>
  <pre class="notice" data-tone="harmless">{next.lines[0]}</pre>
{/if}

<style>
  pre {
    padding: 3px 9px;
  }
  div p {
    padding: 2px 0 0 12px;
  }
</style>
