<script lang="ts">
  import { findCommonDirectory, type JobRow } from '../../report/batch-table.ts';
  import { formatCount } from '../common/format.ts';
  import Icon from '../common/Icon.svelte';
  import JobTableRow from './JobTableRow.svelte';
  import { COLUMNS, type Column } from './rows.ts';
  import type { JobTable } from './table.svelte.ts';

  /** More rows make sorting slow. The limit is lower during a run, since each update triggers a layout. */
  const PAGE_SIZE = 1000;
  const PAGE_SIZE_WHILE_RUNNING = 100;
  /** These are most useful with the largest value first. */
  const DESCENDING_COLUMNS: Column[] = ['date', 'elapsed', 'size', 'lost'];

  const { table, rows }: { table: JobTable; rows: JobRow[] } = $props();
  const { criteria } = $derived(table);
  const limit = $derived(table.isRunning ? PAGE_SIZE_WHILE_RUNNING : PAGE_SIZE * table.pageCount);
  const commonDirectory = $derived(findCommonDirectory(table.results.map(({ name }) => name)));

  function sortByColumn(column: Column): void {
    criteria.descending =
      criteria.column === column ? !criteria.descending : DESCENDING_COLUMNS.includes(column);
    criteria.column = column;
  }

  /** Focuses the row of the last opened job, unless the user is typing. */
  function restoreFocus(body: HTMLElement): void {
    if (document.activeElement?.matches('input')) return;
    body.querySelector<HTMLElement>('.visited button')?.focus();
  }
</script>

<div class="frame">
  <table class="table">
    <thead>
      <tr>
        {#each Object.keys(COLUMNS) as Column[] as column (column)}
          {const order = $derived(criteria.descending ? 'descending' : 'ascending')}
          <th class={column} aria-sort={criteria.column === column ? order : undefined}>
            <button onclick={() => sortByColumn(column)}>
              {COLUMNS[column].label}<Icon name="down" size={12} />
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody {@attach restoreFocus}>
      {#each rows.slice(0, limit) as row (row.result)}<JobTableRow {table} {row} {commonDirectory} />{/each}
    </tbody>
  </table>
</div>
{#if rows.length > limit && !table.isRunning}
  <p>
    <button class="button small" onclick={() => table.pageCount++}>
      Show more ({formatCount(rows.length - limit)} left)
    </button>
  </p>
{/if}

<style>
  /* Widths and breakpoints are in em, so that the layout follows the text size. */
  .frame {
    container-type: inline-size;
    font-size: 0.8125rem;
  }
  table {
    border-top: 1px solid var(--line);
    table-layout: fixed;
  }
  table :global(:is(th, td):is(th, td)) {
    padding: 5px 0 5px 10px;
  }
  table :global(td) {
    vertical-align: top;
  }
  table th {
    vertical-align: bottom;
  }
  table :global(:is(th, td).lost) {
    padding-right: 10px;
  }
  th.job {
    width: 25%;
  }
  th.outcome {
    width: 12em;
  }
  th.hosts,
  th.elapsed,
  th.size {
    width: 6.75em;
  }
  th.date {
    width: 7em;
  }
  th.confidence,
  th.lost {
    width: 9em;
  }
  th button {
    display: flex;
    align-items: center;
    gap: 3px;
    min-height: 24px;
    padding: 0;
    border: 0;
    background: none;
    text-align: left;
    overflow-wrap: normal;
    white-space: normal;
  }
  th:is(.elapsed, .size, .lost) button {
    flex-direction: row-reverse;
    margin-left: auto;
    text-align: right;
  }
  th[aria-sort] {
    color: var(--text);
  }
  th:not([aria-sort], :hover) :global(svg) {
    visibility: hidden;
  }
  th:not([aria-sort='descending']) :global(svg) {
    transform: scaleY(-1);
  }
  p {
    padding: 8px;
    text-align: center;
  }
  @container (max-width: 84em) {
    table :global(:is(.hosts, .confidence)) {
      display: none;
    }
  }
  @container (max-width: 62em) {
    table :global(:is(.elapsed, .size, .lost, .date, .verdict)) {
      display: none;
    }
    th.job {
      width: auto;
    }
  }
  @container (max-width: 36em) {
    table :global(.cause) {
      display: none;
    }
  }
</style>
