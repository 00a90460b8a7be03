<!-- Splits or merges the selected rows. -->
<script lang="ts">
  import { formatCountWithNoun } from '../common/format.ts';
  import type { JobTable } from './table.svelte.ts';

  const { table }: { table: JobTable } = $props();
  const selectedCount = $derived(table.selectedNames?.size ?? 0);
</script>

<div class="row" role="group" aria-label="Split or merge">
  <p class="small" aria-live="polite">
    {selectedCount > 0 ? `${formatCountWithNoun(selectedCount, 'row')} selected` : 'Select rows.'}
  </p>
  <button class="button small" disabled={selectedCount < 2} onclick={() => table.mergeSelection()}>
    Merge into one job
  </button>
  <button class="button small" disabled={!table.canSplitSelection} onclick={() => table.splitSelection()}>
    Split by file
  </button>
</div>

<style>
  div {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 6px 12px;
    background: var(--accent-tint);
  }
</style>
