<script lang="ts">
  import type { LineLocation } from '../../viewer/job-text.ts';
  import type { SearchTerm, Row } from '../../viewer/query.ts';
  import { formatCountWithNoun, formatCount } from '../common/format.ts';
  import { app } from '../state/app.svelte.ts';
  import type { Filters } from '../state/view.ts';
  import CopyLines from './CopyLines.svelte';
  import FilterBar from './FilterBar.svelte';
  import GoToLine from './GoToLine.svelte';
  import { RowListState } from './row-list-state.svelte.ts';
  import LogRow from './LogRow.svelte';
  import LongLineDialog from './LongLineDialog.svelte';
  import { trackHighlights } from './highlights.svelte.ts';
  import NoMatchesNotice from './NoMatchesNotice.svelte';
  import { compareLocations, createSearchTerm, type LogModel } from './log-model.ts';
  import { Loader } from './loader.svelte.ts';
  import VirtualList from './VirtualList.svelte';
  import SearchBar from './SearchBar.svelte';
  import type { ViewerSettings } from './settings.svelte.ts';
  import ResultCount from './ResultCount.svelte';
  import LoadStatus from './LoadStatus.svelte';

  const { log, settings }: { log: LogModel; settings: ViewerSettings } = $props();
  const { files, linesBefore } = $derived(log.text);
  const digits = $derived(String(files.reduce((max, { lines }) => Math.max(max, lines), 0)).length);

  // History navigation clones the filters; compare them by value so that the search does not restart.
  const filtersKey = $derived(JSON.stringify(app.view.filters));
  const filters = $derived(JSON.parse(filtersKey) as Filters);
  const query = $derived(log.buildQuery(filters));
  const file = $derived(log.getFileIndex(filters.file));
  const listState = $derived(new RowListState(log.text, query, file));
  const targetLocation = $derived(app.view.target);
  const target = $derived(targetLocation && log.toLineLocation(targetLocation));
  const ticks = $derived(
    (query ? [] : log.findings)
      .filter((finding) => file === undefined || finding.file === file)
      .map(({ role, ...location }) => ({
        role,
        index: (file === undefined ? (linesBefore[location.file] ?? 0) : 0) + location.line - 1,
      })),
  );

  const loader = new Loader();
  const searchLoader = new Loader();
  let virtualList: VirtualList;
  let rows = $state.raw<Row[]>([]);
  let search = $state.raw<SearchTerm>();
  let hit = $state.raw<Row>();
  let expanded = $state.raw<Row>();
  const { isWrapped, isOriginal } = $derived(settings);
  /** The selection from `target` to the Shift-clicked line. Resets when the target or filters change. */
  let range = $derived.by((): [LineLocation, LineLocation] | undefined => void [target, listState]);

  const isTarget = (row: Row): boolean => !!target && compareLocations(row, target) === 0;
  const isSelected = (row: Row): boolean =>
    !!range && compareLocations(range[0], row) <= 0 && compareLocations(row, range[1]) <= 0;
  /** For a hit in a later segment of a long line, displays that segment instead of the first. */
  const getDisplayedRow = (row: Row): Row =>
    !query && search && hit?.truncatedStart && compareLocations(hit, row) === 0 ? hit : row;
  const getTexts = (row: Row): string[] => (isOriginal ? [row.raw] : row.messages);

  const lastTextFilter = $derived(filters.texts?.at(-1));
  const term = $derived(search ?? createSearchTerm(lastTextFilter?.text, lastTextFilter?.isPattern));
  const highlights = trackHighlights(() => ({
    text: log.text,
    term,
    texts: rows.map(getDisplayedRow).flatMap(getTexts),
  }));
  let isTargetHidden = $state(false);

  const getPosition = (): LineLocation => virtualList.getPosition() ?? { file: file ?? 0, line: 0 };

  function setTarget(location: LineLocation, row?: Row): void {
    hit = row;
    app.replaceView({ target: log.toSourceLocation(location) });
  }

  function goToLine(line: number): void {
    const fileIndex = file ?? getPosition().file;
    setTarget({ file: fileIndex, line: Math.max(1, Math.min(line, files[fileIndex]?.lines ?? 1)) });
    virtualList.focus();
  }

  function selectRow(row: Row, { shiftKey }: MouseEvent): void {
    if (shiftKey && target) range = compareLocations(target, row) < 0 ? [target, row] : [row, target];
    else setTarget(row);
    virtualList.focus();
  }

  $effect(() => listState.start());
  $effect(() => () => searchLoader.stop());
</script>

<div class="tools stack">
  <div class="row">
    <SearchBar
      {log}
      {settings}
      {filters}
      {target}
      {getPosition}
      loader={searchLoader}
      bind:term={search}
      onstep={setTarget}
      onleave={() => virtualList.focus()}
    />
    <div class="row end">
      {#if range}<CopyLines list={listState.list} text={log.text} {range} {isOriginal} />{/if}
      <GoToLine onnavigate={goToLine} />
      <button
        class="button"
        aria-pressed={isWrapped}
        onclick={() => virtualList.reflow(() => (settings.isWrapped = !isWrapped))}
      >
        Wrap
      </button>
      <button
        class="button"
        title="Shows the text as it stands in the file, with its colour codes and torn lines"
        aria-pressed={isOriginal}
        onclick={() => virtualList.reflow(() => (settings.isOriginal = !isOriginal))}
      >
        Original
      </button>
    </div>
  </div>
  <FilterBar {log}>
    <LoadStatus loader={searchLoader.isBusy || searchLoader.error ? searchLoader : loader} />
    <ResultCount {listState} testid="line-count">
      {#if query || file !== undefined}{formatCount(listState.count)} of{/if}
      {formatCountWithNoun(linesBefore.at(-1) ?? 0, 'line')}
    </ResultCount>
  </FilterBar>
  {#if listState.count === 0 && listState.progress === 1}
    <NoMatchesNotice {filters} />
  {:else if target && isTargetHidden}
    <p class="small muted">
      The filters hide line {formatCount(target.line)}.
      <button class="link" onclick={() => app.pushView({ filters: {} })}>Show it among all lines</button>
    </p>
  {/if}
</div>

<div class={['lines', { wraps: isWrapped }]} style:--digits={digits}>
  <VirtualList {listState} {loader} {target} {ticks} bind:rows bind:isTargetHidden bind:this={virtualList}>
    {#snippet item(row, previous, index)}
      {const displayedRow = $derived(getDisplayedRow(row))}
      {#if files.length > 1 && (previous ? previous.file !== row.file : index === 0)}
        <h2 class="file small">{files[row.file]?.name}</h2>
      {/if}
      <LogRow
        row={displayedRow}
        texts={getTexts(displayedRow)}
        highlights={highlights.current}
        role={log.getRole(displayedRow)}
        isTarget={isTarget(row)}
        isSelected={isSelected(row)}
        onselectrow={(event) => selectRow(row, event)}
        onexpand={() => (expanded = displayedRow)}
      />
    {/snippet}
    {#snippet caption(top)}{#if files.length > 1}<p class="caption small">
          {files[top.file]?.name}
        </p>{/if}{/snippet}
  </VirtualList>
</div>
{#if expanded}<LongLineDialog
    text={log.text}
    row={expanded}
    {term}
    onclose={() => (expanded = undefined)}
  />{/if}

<style>
  .tools {
    --gap: 8px;
    padding: 10px var(--gutter) 8px;
    border-bottom: 1px solid var(--line);
    font-size: 13px;
  }
  .end {
    margin-left: auto;
  }
  .lines {
    --wrapping: pre;
    --rows-width: max-content;
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .wraps {
    --wrapping: pre-wrap;
    --rows-width: auto;
  }
  .file,
  .caption {
    padding: 3px var(--gutter);
    background: var(--sunken);
    overflow-wrap: anywhere;
    user-select: none;
  }
  .file {
    margin: 2px 0;
  }
  .caption {
    border-top: 1px solid var(--line);
    color: var(--muted);
  }
</style>
