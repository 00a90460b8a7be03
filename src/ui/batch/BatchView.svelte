<script lang="ts">
  import { untrack } from 'svelte';
  import { findSuspects } from '../../batch/suspects.ts';
  import { toCsv } from '../../share/batch-csv.ts';
  import { downloadFile } from '../common/download.ts';
  import { formatCountWithNoun, formatCount } from '../common/format.ts';
  import { focusOnSlash } from '../common/keys.ts';
  import PagedList from '../common/PagedList.svelte';
  import SessionNotes from '../sessions/SessionNotes.svelte';
  import { sessions } from '../sessions/sessions.svelte.ts';
  import { openInputFiles } from '../intake/open-input.ts';
  import { rules } from '../state/rules.svelte.ts';
  import JobRows from './JobRows.svelte';
  import FirstErrors from './FirstErrors.svelte';
  import OutcomeTotals from './OutcomeTotals.svelte';
  import RegroupBar from './RegroupBar.svelte';
  import { createRowRenderer, filterRows, NO_FILTERS, sortByName, sortRows } from './rows.ts';
  import SuspectHosts from './SuspectHosts.svelte';
  import type { JobTable } from './table.svelte.ts';
  import CauseTotals from './CauseTotals.svelte';

  const { table }: { table: JobTable } = $props();
  const { results, total, isRunning, skippedFiles, input, criteria } = $derived(table);
  const renderRow = $derived(createRowRenderer(rules.registry));
  const rows = $derived(sortByName(results.map(renderRow)));
  const failedCount = $derived(rows.filter(({ outcome }) => outcome === 'failed').length);
  const suspects = $derived(findSuspects(rows, ({ result }) => result.diagnosis.verdict));
  const suspectRows = $derived(suspects.find(({ host }) => host === criteria.suspectHost)?.jobs);
  const sortedRows = $derived(sortRows(suspectRows ?? rows, criteria.column, criteria.descending));
  const visibleRows = $derived(filterRows(sortedRows, criteria));
  const isFiltered = $derived(
    Object.keys(NO_FILTERS).some((key) => criteria[key as keyof typeof NO_FILTERS]),
  );

  // Opening a row diagnoses its job with the current rules, so the table must use them too.
  $effect(() => {
    if (input && table.registry !== rules.registry) untrack(() => void table.diagnoseAll(rules.registry));
  });

  function treatAsOneJob(): void {
    table.discard();
    void openInputFiles(input?.inputFiles ?? [], { asSingleJob: true });
  }

  function exportCsv(): void {
    const visibleResults = visibleRows.map(({ result }) => result);
    downloadFile('firstfault-jobs.csv', toCsv(visibleResults, rules.registry), 'text/csv');
  }
</script>

<div class="container stack" data-testid="jobs" data-final={!isRunning}>
  <div class="row space-between">
    <h1>
      {results.length < total ? `${formatCount(results.length)} of ` : ''}{formatCountWithNoun(total, 'job')}
      <span class="muted">· {formatCount(failedCount)} failed</span>
    </h1>
    <div class="row">
      {#if isRunning}
        <progress aria-label="Jobs read" max={total} value={results.length}></progress>
        <button class="button small" onclick={() => table.stop()}>Stop</button>
      {/if}
      <SessionNotes investigation={table} />
      {#if input}
        <button
          class="button small"
          title="These files belong together: give one verdict"
          onclick={treatAsOneJob}
        >
          Treat as one job
        </button>
      {/if}
    </div>
  </div>
  {#if sessions.storageError}<p class="notice" role="status" data-tone="knock-on">
      {sessions.storageError}
    </p>{/if}
  {#if !isRunning && results.length < total}
    <p class="notice" role="status" data-tone="knock-on">
      Not diagnosed: {formatCountWithNoun(total - results.length, 'job')}. The totals and suspects count only
      the rest.
    </p>
  {/if}

  <div class="summary">
    <OutcomeTotals {rows} bind:selectedOutcome={criteria.outcome} />
    <CauseTotals {rows} bind:selectedCause={criteria.cause} />
    <SuspectHosts {table} {suspects} bind:selectedHost={criteria.suspectHost} />
  </div>

  <FirstErrors {rows} bind:selectedSignature={criteria.errorSignature} />

  <section class="card" aria-label="Jobs">
    <div class="row toolbar">
      <input
        class="field"
        type="search"
        aria-label="Filter the jobs"
        placeholder="Filter by file name, cause or host"
        bind:value={criteria.query}
        {@attach focusOnSlash}
      />
      <p class="muted small" aria-live="polite">
        {#if isFiltered}
          {formatCount(visibleRows.length)} of {formatCountWithNoun(rows.length, 'job')}
          <button class="link" onclick={() => Object.assign(criteria, NO_FILTERS)}> Show all </button>
        {/if}
      </p>
      {#if input}
        <button
          class="button"
          title="Correct which files belong to one job"
          aria-pressed={table.selectedNames !== undefined}
          disabled={isRunning}
          onclick={() => (table.selectedNames = table.selectedNames ? undefined : new Set())}
        >
          Split or merge
        </button>
      {/if}
      <button
        class="button"
        title="The rows shown, with private names and paths replaced"
        disabled={visibleRows.length === 0}
        onclick={exportCsv}
      >
        Export CSV
      </button>
    </div>
    {#if table.selectedNames}<RegroupBar {table} />{/if}
    {#if visibleRows.length > 0}
      <JobRows {table} rows={visibleRows} />
    {:else}
      <p class="empty">
        {isFiltered ? 'No job passes the filter.' : isRunning ? 'Reading…' : 'No job was read.'}
      </p>
    {/if}
  </section>

  {#if skippedFiles.length > 0}
    <details class="small" open={skippedFiles.length <= 3}>
      <summary>{formatCountWithNoun(skippedFiles.length, 'file')} gave no row</summary>
      <PagedList items={skippedFiles} size={20}>
        {#snippet item({ name, reason })}<p>{name}: <span class="muted">{reason}</span></p>{/snippet}
      </PagedList>
    </details>
  {/if}
</div>

<style>
  h1 {
    font-size: 20px;
    font-variant-numeric: tabular-nums;
  }
  h1 span {
    font-weight: 400;
  }
  progress {
    accent-color: var(--accent);
  }
  .summary {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 12px;
  }
  .toolbar {
    gap: 6px 12px;
    padding: 10px 12px;
  }
  .toolbar input {
    flex: 0 1 280px;
  }
  .toolbar p {
    flex: 1 0 auto;
  }
  .toolbar .link {
    margin-left: 6px;
  }
  details p {
    padding: 2px 0 0 14px;
    overflow-wrap: anywhere;
  }
  @media (max-width: 900px) {
    .summary {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
