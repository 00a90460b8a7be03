<script lang="ts">
  import { getBaseName } from '../../input/names.ts';
  import { formatDuration } from '../../parse/durations.ts';
  import { formatDate, type JobRow } from '../../report/batch-table.ts';
  import { OUTCOME_LABELS } from '../../report/outcomes.ts';
  import { formatCountWithNoun } from '../common/format.ts';
  import { compareRow } from '../compare/compare-row.ts';
  import ConfidenceBadge from '../job/verdict/ConfidenceBadge.svelte';
  import { OUTCOME_TONES } from '../job/verdict/tone.ts';
  import { openRow } from './open-table.ts';
  import { formatLostCoreHours } from './rows.ts';
  import type { JobTable } from './table.svelte.ts';

  const { table, row, commonDirectory }: { table: JobTable; row: JobRow; commonDirectory: string } = $props();
  const { result, outcome, cause, time, elapsedSeconds, nodeCount, coreCount } = $derived(row);
  const baseName = $derived(getBaseName(result.name));
  const directory = $derived(
    result.name.slice(commonDirectory ? commonDirectory.length + 1 : 0, -baseName.length),
  );
  const fileCount = $derived(result.diagnosis.files.length);

  function handleClick(): void {
    if (table.selectedNames) table.toggleSelection(result.name);
    else void openRow(table, result);
  }

  function handleCompare(event: MouseEvent): void {
    event.stopPropagation();
    void compareRow(table, result);
  }
</script>

<!-- The click event of the button or checkbox, from keyboard or mouse, bubbles to the row. -->
<tr
  data-testid="job"
  data-cause={cause}
  data-outcome={outcome}
  class={{ visited: table.lastOpenedJobName === result.name }}
  onclick={handleClick}
>
  <td class={['job', { selectable: table.selectedNames }]}>
    {#if table.selectedNames}
      <input type="checkbox" aria-label={result.name} checked={table.selectedNames.has(result.name)} />
      {directory}{baseName}
    {:else}
      <button class="link" title={result.name}>
        {#if directory}<span class="muted">{directory}</span>{/if}{baseName}
      </button>
    {/if}
    {#if fileCount > 1}<span class="muted count">{formatCountWithNoun(fileCount, 'file')}</span>{/if}
  </td>
  <td class="outcome">
    <span class="badge" data-tone={OUTCOME_TONES[outcome]}>
      <span aria-hidden="true">{OUTCOME_LABELS[outcome].symbol}</span>
      {OUTCOME_LABELS[outcome].label}
    </span>
    {#if result.diagnosis.partial.length > 0}<span class="badge" data-tone="knock-on">Partly read</span>{/if}
    {#if cause !== 'none'}<span class="narrow-cause">{row.label}</span>{/if}
    {#if cause !== 'none' && table.canCompare && !table.selectedNames}
      <button
        class="link compare"
        title="Compare with the most similar job that succeeded"
        onclick={handleCompare}
      >
        Compare
      </button>
    {/if}
  </td>
  <td class="cause">
    {#if cause !== 'none'}<strong>{row.label}</strong> <span class="verdict">{row.title}</span>{/if}
  </td>
  <td class="hosts ellipsis" title={row.hosts}>{row.hosts}</td>
  <td class="confidence"><ConfidenceBadge confidence={row.confidence} /></td>
  <td
    class={['date', { muted: row.isFileTime }]}
    title={row.isFileTime ? 'The log has no date: this is when its file was modified' : undefined}
  >
    {time === undefined ? '' : formatDate(time)}{row.isFileTime ? '*' : ''}
  </td>
  <td class="elapsed number">
    {row.isLowerBound ? '≥ ' : ''}{elapsedSeconds === undefined ? '' : formatDuration(elapsedSeconds)}
  </td>
  <td class="size number">
    {#if coreCount}<div>{formatCountWithNoun(coreCount, 'core')}</div>{/if}
    {#if nodeCount}<div>{formatCountWithNoun(nodeCount, 'node')}</div>{/if}
  </td>
  <td class="lost number">{formatLostCoreHours([row])}</td>
</tr>

<style>
  tr {
    cursor: pointer;
  }
  tr:hover,
  .visited {
    background: var(--sunken);
  }
  .job,
  .cause {
    overflow-wrap: anywhere;
  }
  .selectable input {
    float: left;
    margin: 3px 6px 12px 0;
  }
  .link {
    text-align: left;
  }
  .compare {
    display: block;
    min-height: 24px;
  }
  .count {
    white-space: nowrap;
  }
  .badge {
    max-width: 100%;
    white-space: normal;
  }
  strong {
    font-weight: 600;
  }
  .verdict {
    display: block;
  }
  .date {
    font-variant-numeric: tabular-nums;
  }
  .narrow-cause {
    display: none;
  }
  @container (max-width: 36em) {
    .narrow-cause {
      display: block;
    }
  }
</style>
