<!-- Jobs that failed or stopped early, by cause. A click on one filters the table. -->
<script lang="ts">
  import type { JobRow } from '../../report/batch-table.ts';
  import type { Cause } from '../../model/vocabulary.ts';
  import { formatCount } from '../common/format.ts';
  import Section from '../job/verdict/Section.svelte';
  import { getTone } from '../job/verdict/tone.ts';
  import { rules } from '../state/rules.svelte.ts';
  import { countByCause } from './rows.ts';

  const COLLAPSED_ROW_COUNT = 5;

  let { rows, selectedCause = $bindable() }: { rows: JobRow[]; selectedCause?: Cause } = $props();
  let isExpanded = $state(false);
  const totals = $derived(countByCause(rows).filter(({ cause }) => cause !== 'none'));
  const maxCount = $derived(Math.max(...totals.map(({ count }) => count)));
  const visibleTotals = $derived(
    totals.filter(
      ({ cause }, index) =>
        isExpanded ||
        totals.length <= COLLAPSED_ROW_COUNT + 1 ||
        index < COLLAPSED_ROW_COUNT ||
        cause === selectedCause,
    ),
  );
</script>

<div class="card">
  <Section title="By cause">
    <div>
      {#each visibleTotals as { cause, count } (cause)}
        <button
          class="total small"
          data-testid="cause-total"
          data-tone={getTone({ cause, confidence: 'possible' })}
          aria-pressed={selectedCause === cause}
          onclick={() => (selectedCause = selectedCause === cause ? undefined : cause)}
        >
          <span class="ellipsis">{rules.registry.causes[cause].label}</span>
          <span class="bar" style:width="{(100 * count) / maxCount}%"></span>
          <strong>{formatCount(count)}</strong>
        </button>
      {:else}
        <p class="muted">No job shows a failure.</p>
      {/each}
      {#if isExpanded || visibleTotals.length < totals.length}
        <button class="link small" aria-expanded={isExpanded} onclick={() => (isExpanded = !isExpanded)}>
          {isExpanded ? 'Fewer causes' : `All ${totals.length} causes`}
        </button>
      {/if}
    </div>
  </Section>
</div>

<style>
  .total {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(0, 1fr) 4em;
    align-items: center;
    gap: 8px;
    width: calc(100% + 12px);
    min-height: 24px;
    margin: 0 -6px;
    padding: 0 6px;
    border: 0;
    border-radius: 4px;
    background: none;
    text-align: left;
  }
  .total:hover {
    background: var(--sunken);
  }
  .total[aria-pressed='true'] {
    background: var(--accent-tint);
    color: var(--accent);
  }
  .bar {
    min-width: 2px;
    height: 8px;
    border-radius: 2px;
    background: var(--fill);
    opacity: 0.8;
  }
  strong {
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    text-align: right;
  }
  .link {
    min-height: 24px;
  }
</style>
