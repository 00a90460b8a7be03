<!--
  Virtualized list with variable row heights. Only a sliding window of three viewports is rendered, which avoids
  the browser's element height limit; a custom scroll bar represents the whole list.
-->
<script lang="ts">
  import { tick, untrack, type Snippet } from 'svelte';
  import type { ReadOptions, LineLocation } from '../../viewer/job-text.ts';
  import type { Row } from '../../viewer/query.ts';
  import type { RowListState } from './row-list-state.svelte.ts';
  import { compareLocations } from './log-model.ts';
  import type { Loader } from './loader.svelte.ts';
  import ScrollBar, { type Tick } from './ScrollBar.svelte';

  /** Height in pixels of an unwrapped row. */
  const ROW_HEIGHT = 19;
  const MIN_VIEWPORT_ROWS = 24;

  interface Props {
    listState: RowListState;
    loader: Loader;
    target?: LineLocation;
    ticks: Tick[];
    rows: Row[];
    /** Whether the filters exclude `target`; the next row is then shown instead. */
    isTargetHidden: boolean;
    item: Snippet<[row: Row, previous: Row | undefined, index: number]>;
    caption: Snippet<[row: Row]>;
  }
  let {
    listState,
    loader,
    target,
    ticks,
    rows = $bindable(),
    isTargetHidden = $bindable(),
    item,
    caption,
  }: Props = $props();

  let element: HTMLElement;
  let start = $state(0);
  let visible = $state.raw({ first: 0, end: 0 });
  /** Index of the target row, or of the next row if the target is hidden. */
  let targetIndex = $state(-1);

  const countViewportRows = (): number =>
    Math.max(MIN_VIEWPORT_ROWS, Math.ceil(element.clientHeight / ROW_HEIGHT));
  const getRowElements = (): HTMLElement[] =>
    [...(element.firstElementChild?.children ?? [])] as HTMLElement[];
  const isVisible = (index: number): boolean => index >= visible.first && index < visible.end;
  const currentRow = $derived(rows[(isVisible(targetIndex) ? targetIndex : visible.first) - start]);

  function updateVisibleRange(): void {
    const { scrollTop, clientHeight } = element;
    const rowElements = getRowElements();
    const rowsAbove = rowElements.filter(
      (rowElement) => rowElement.offsetTop + rowElement.offsetHeight <= scrollTop + 2,
    ).length;
    const rowsBeforeBottom = rowElements.filter(
      (rowElement) => rowElement.offsetTop < scrollTop + clientHeight,
    ).length;
    visible = { first: start + rowsAbove, end: start + rowsBeforeBottom };
  }

  /**
   * Loads the rows around `findIndex()`. `prepareScroll` runs before rendering, and its result afterwards.
   */
  async function loadWindow(
    findIndex: (options: ReadOptions) => Promise<number>,
    prepareScroll: (index: number) => () => void,
  ) {
    const { list } = listState;
    const viewportRows = countViewportRows();
    await loader.run(
      async (options) => {
        const index = Math.max(0, Math.min(await findIndex(options), list.count - 1));
        const from = Math.max(0, Math.min(index - viewportRows, list.count - 3 * viewportRows));
        return { index, from, loadedRows: await list.getRows(from, from + 3 * viewportRows, options) };
      },
      async ({ index, from, loadedRows }) => {
        const scroll = prepareScroll(index);
        [start, rows] = [from, loadedRows];
        await tick();
        scroll();
        updateVisibleRange();
      },
    );
    slideWindowIfNeeded();
  }

  function positionRow(index: number, fromTop: number): void {
    const rowElement = getRowElements()[index - start];
    if (rowElement) element.scrollTop = rowElement.offsetTop - fromTop;
  }

  function saveScrollPosition(): () => void {
    updateVisibleRange();
    const { first } = visible;
    const fromTop = (getRowElements()[first - start]?.offsetTop ?? 0) - element.scrollTop;
    return () => positionRow(first, fromTop);
  }

  function slideWindowIfNeeded(): void {
    if (!element || loader.isBusy || loader.error) return;
    const margin = countViewportRows() / 2;
    const end = start + rows.length;
    const { first } = visible;
    if ((start > 0 && first - start < margin) || (end < listState.count && end - visible.end < margin))
      void loadWindow(() => Promise.resolve(first), saveScrollPosition);
  }

  function scrollToRow(index: number): void {
    const prepareScroll = (clampedIndex: number) => (): void =>
      index >= listState.count
        ? element.scrollTo({ top: element.scrollHeight })
        : positionRow(clampedIndex, 0);
    void loadWindow(() => Promise.resolve(index), prepareScroll);
  }

  function scrollToTarget(location: LineLocation | undefined): void {
    const { list } = listState;
    void loadWindow(
      (options) => (location ? list.indexOf(location, options) : Promise.resolve(0)),
      (index) => {
        targetIndex = index;
        const isFullyVisible = index > visible.first && index < visible.end - 1;
        const scroll = isFullyVisible
          ? saveScrollPosition()
          : () => positionRow(index, element.clientHeight / 3);
        return () => {
          const row = rows[index - start];
          isTargetHidden = !!location && !!row && compareLocations(row, location) !== 0;
          scroll();
        };
      },
    );
  }

  /** Returns `target` while it is visible or loading, otherwise the line before the top row. */
  export function getPosition(): LineLocation | undefined {
    if (target && (loader.isBusy || isVisible(targetIndex))) return target;
    return currentRow && { file: currentRow.file, line: currentRow.line - 1 };
  }

  export function focus(): void {
    element.focus({ preventScroll: true });
  }

  /** Runs `change`, which alters row heights, and preserves the top row's position. */
  export async function reflow(change: () => void): Promise<void> {
    const restore = saveScrollPosition();
    change();
    await tick();
    restore();
    updateVisibleRange();
  }

  function onscroll(): void {
    updateVisibleRange();
    slideWindowIfNeeded();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Home' && event.key !== 'End') return;
    event.preventDefault();
    scrollToRow(event.key === 'Home' ? 0 : Infinity);
  }

  $effect(() => {
    void listState;
    [start, rows, visible, isTargetHidden] = [0, [], { first: 0, end: 0 }, false];
    return () => loader.stop();
  });
  $effect(() => {
    const location = target;
    void listState;
    untrack(() => scrollToTarget(location));
  });
  $effect(() => {
    void listState.count;
    untrack(slideWindowIfNeeded);
  });
</script>

<svelte:window onresize={onscroll} />

<div class="frame">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <section class="window" tabindex="0" aria-label="Lines" bind:this={element} {onscroll} {onkeydown}>
    <div class="rows">
      {#each rows as row, index (start + index)}
        <div>{@render item(row, rows[index - 1], start + index)}</div>
      {/each}
    </div>
  </section>
  <div class="focus-ring"></div>
  <ScrollBar count={listState.count} {...visible} {ticks} onscroll={scrollToRow} />
</div>
{#if currentRow}{@render caption(currentRow)}{/if}

<style>
  .frame {
    position: relative;
    flex: 1;
    min-height: 240px;
    background: var(--surface);
  }
  .window {
    position: absolute;
    inset: 0;
    overflow: auto scroll;
    overflow-anchor: none;
    overscroll-behavior: contain;
  }
  .window:focus-visible {
    outline: none;
  }
  /* An outline would be covered by the gutters and the scroll bar. */
  .window:focus-visible + .focus-ring {
    position: absolute;
    z-index: 2;
    inset: 0;
    border: 1px solid var(--accent);
    pointer-events: none;
  }
  .rows {
    width: var(--rows-width);
    min-width: 100%;
    padding: 4px 0;
  }
</style>
