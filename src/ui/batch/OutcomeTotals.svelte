<!-- Jobs by outcome. A click on one filters the table. -->
<script lang="ts">
  import { groupBy } from '../../model/collections.ts';
  import { OUTCOMES, type Outcome } from '../../model/vocabulary.ts';
  import type { JobRow } from '../../report/batch-table.ts';
  import { OUTCOME_LABELS } from '../../report/outcomes.ts';
  import { formatCount } from '../common/format.ts';
  import Section from '../job/verdict/Section.svelte';
  import { OUTCOME_TONES } from '../job/verdict/tone.ts';
  import OutcomeChart from './OutcomeChart.svelte';
  import { formatLostCoreHours } from './rows.ts';

  let { rows, selectedOutcome = $bindable() }: { rows: JobRow[]; selectedOutcome?: Outcome } = $props();
  const rowsByOutcome = $derived(groupBy(rows, ({ outcome }) => outcome));
  const lostCoreHours = $derived(
    formatLostCoreHours((['failed', 'incomplete'] as const).flatMap((key) => rowsByOutcome.get(key) ?? [])),
  );
</script>

<div class="card">
  <Section title="By outcome">
    <div class="row">
      {#each OUTCOMES.filter((outcome) => rowsByOutcome.has(outcome)) as outcome (outcome)}
        <button
          class="badge"
          data-testid="outcome-total"
          data-tone={OUTCOME_TONES[outcome]}
          aria-pressed={selectedOutcome === outcome}
          onclick={() => (selectedOutcome = selectedOutcome === outcome ? undefined : outcome)}
        >
          <span aria-hidden="true">{OUTCOME_LABELS[outcome].symbol}</span>
          {OUTCOME_LABELS[outcome].label}
          {formatCount(rowsByOutcome.get(outcome)?.length ?? 0)}
        </button>
      {/each}
    </div>
    <OutcomeChart {rows} />
    {#if lostCoreHours}<p class="small">{lostCoreHours} core-hours lost</p>{/if}
  </Section>
</div>

<style>
  .row {
    gap: 6px;
  }
  button {
    min-height: 24px;
    border: 1px solid transparent;
    border-radius: 12px;
  }
  button:hover,
  button[aria-pressed='true'] {
    border-color: currentColor;
  }
</style>
