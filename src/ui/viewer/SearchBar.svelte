<!-- Navigates the search hits or, if there is no search term, the findings. -->
<script lang="ts">
  import { FilteredRows } from '../../viewer/filtered-rows.ts';
  import type { LineLocation } from '../../viewer/job-text.ts';
  import type { SearchTerm, Row } from '../../viewer/query.ts';
  import { formatCountWithNoun, formatCount } from '../common/format.ts';
  import Icon from '../common/Icon.svelte';
  import { focusOnSlash, getShortcutKey } from '../common/keys.ts';
  import { app } from '../state/app.svelte.ts';
  import { addTextFilter, type Filters } from '../state/view.ts';
  import { RowListState } from './row-list-state.svelte.ts';
  import { compareLocations, createSearchTerm, type LogModel } from './log-model.ts';
  import type { Loader } from './loader.svelte.ts';
  import type { ViewerSettings } from './settings.svelte.ts';
  import ResultCount from './ResultCount.svelte';

  const DEBOUNCE_MS = 200;

  interface Props {
    log: LogModel;
    settings: ViewerSettings;
    filters: Filters;
    target?: LineLocation;
    loader: Loader;
    getPosition: () => LineLocation;
    term?: SearchTerm;
    /** `hit` is the matching row, which may be a later segment of a long line. */
    onstep: (location: LineLocation, hit?: Row) => void;
    onleave: () => void;
  }
  let {
    log,
    settings,
    filters,
    target,
    loader,
    getPosition,
    term = $bindable(),
    onstep,
    onleave,
  }: Props = $props();

  const { searchText: inputText, isPattern } = $derived(settings);
  let currentHit = $state.raw<{ hits: RowListState; index: number; row: Row }>();
  const hits = $derived(
    term && new RowListState(log.text, log.buildQuery(filters, term), log.getFileIndex(filters.file)),
  );
  const isTarget = (location: LineLocation): boolean => !!target && compareLocations(location, target) === 0;
  const currentIndex = $derived(
    hits
      ? currentHit?.hits === hits && isTarget(currentHit.row)
        ? currentHit.index
        : -1
      : log.findings.findIndex(isTarget),
  );
  const noun = $derived(hits ? 'hit' : 'finding');
  const count = $derived(hits?.count ?? log.findings.length);

  function commitSearch(): void {
    const next = createSearchTerm(inputText, isPattern);
    if (next?.text !== term?.text || next?.kind !== term?.kind) term = next;
  }

  function stepToFinding(direction: 1 | -1): void {
    const orderedFindings = direction > 0 ? log.findings : log.findings.toReversed();
    const origin = getPosition();
    const next =
      orderedFindings.find((finding) => direction * compareLocations(finding, origin) > 0) ??
      orderedFindings[0];
    if (next) onstep(next);
  }

  function stepToHit(results: RowListState, direction: 1 | -1): void {
    const { list } = results;
    if (!(list instanceof FilteredRows)) return;
    const origin = getPosition();
    const from = currentIndex >= 0 && isTarget(origin) ? currentIndex + direction : -1;
    void loader.run(
      async (options) => {
        const index =
          from >= 0 && from < list.count ? from : await list.findAdjacentIndex(origin, direction, options);
        return { index, row: (await list.getRows(index, index + 1, options))[0] };
      },
      ({ index, row }) => {
        currentHit = row && { hits: results, index, row };
        if (row) onstep(row, row);
      },
    );
  }

  const stepToNext = (direction: 1 | -1): void =>
    hits ? stepToHit(hits, direction) : stepToFinding(direction);

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    commitSearch();
    onleave();
    stepToNext(1);
  }

  function applySearchAsFilter(): void {
    app.pushView({ filters: addTextFilter(filters, { text: inputText, isPattern }) });
    settings.searchText = '';
    commitSearch();
  }

  function onkeydown(event: KeyboardEvent): void {
    const key = getShortcutKey(event);
    if (key === 'n' || key === 'N') stepToNext(key === 'n' ? 1 : -1);
    if (key === 'Escape') hits?.stop();
  }

  $effect(() => {
    void [inputText, isPattern];
    const timer = setTimeout(commitSearch, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  });
  $effect(() => hits?.start());
</script>

<svelte:window {onkeydown} />

<form role="search" onsubmit={handleSubmit}>
  <input
    class="field"
    type="search"
    aria-label="Search"
    placeholder="Search"
    bind:value={settings.searchText}
    {@attach focusOnSlash}
  />
  <button
    type="button"
    class="button mono"
    aria-label="Regular expression"
    title="Regular expression"
    aria-pressed={isPattern}
    onclick={() => (settings.isPattern = !isPattern)}
  >
    .*
  </button>
</form>
<div class="steps">
  {#each [['Previous', 'N', 'up', -1], ['Next', 'n', 'down', 1]] as const as [word, key, icon, direction] (key)}
    <button
      class="button borderless"
      aria-label="{word} {noun}"
      title="{word} {noun} ({key})"
      disabled={count === 0}
      onclick={() => stepToNext(direction)}
    >
      <Icon name={icon} />
    </button>
  {/each}
</div>
{#snippet countLabel()}{currentIndex < 0 ? '' : `${formatCount(currentIndex + 1)} of `}{formatCountWithNoun(
    count,
    noun,
  )}{/snippet}
{#if hits}
  <ResultCount listState={hits} testid="hits">{@render countLabel()}</ResultCount>
  {#if count > 0}<button class="link small" onclick={applySearchAsFilter}>Show only these</button>{/if}
{:else}
  <p class="muted small" data-testid="findings" aria-live="polite">{@render countLabel()}</p>
{/if}

<style>
  form {
    display: flex;
    flex: 1 1 200px;
    gap: 4px;
    max-width: 320px;
  }
  input {
    flex: 1;
    width: 0;
  }
  .steps {
    display: flex;
  }
  .button {
    padding: 0 7px;
  }
</style>
