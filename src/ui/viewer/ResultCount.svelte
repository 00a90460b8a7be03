<!-- The running result count of a search or filter, with a button to cancel it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { RowListState } from './row-list-state.svelte.ts';

  const { listState, testid, children }: { listState: RowListState; testid: string; children: Snippet } =
    $props();
  const { error, isRunning, progress } = $derived(listState);
  const percent = $derived(Math.floor(100 * progress));
</script>

<p class="muted small" data-testid={testid} aria-live="polite" aria-busy={isRunning}>
  {#if error}
    <span class="error">{error}</span>
  {:else}
    {@render children()}
    {#if progress < 1}in the first {percent}%{/if}
  {/if}
</p>
{#if isRunning}<button class="button small" onclick={() => listState.stop()}>Stop</button>{/if}

<style>
  p {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
  .error {
    color: var(--origin);
  }
</style>
