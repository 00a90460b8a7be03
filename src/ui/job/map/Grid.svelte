<!-- Canvas grid with a cursor controlled by the pointer and the arrow keys. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { devicePixelRatio } from 'svelte/reactivity/window';
  import { formatCountWithNoun } from '../../common/format.ts';
  import { getShortcutKey } from '../../common/keys.ts';
  import { app } from '../../state/app.svelte.ts';
  import { findCellAt, getCellOrigin, computeLayout, getCellRange } from './layout.ts';
  import { PADDING, drawGrid } from './draw.ts';
  import type { GridModel } from './grid-model.ts';
  import { describeCell } from './labels.ts';

  const MIN_WIDTH = 200;

  const { model }: { model: GridModel } = $props();
  const prefersDark = new MediaQuery('prefers-color-scheme: dark');
  let width = $state(0);
  let selectedMember = $state<number>();
  let isActive = $state(false);

  const layout = $derived(computeLayout(model, Math.max(width - 2 * PADDING, MIN_WIDTH)));
  /** The cursor is stored as a member index, because a resize changes `membersPerCell`. */
  const member = $derived(selectedMember ?? model.members.culprit[0]?.[0] ?? 0);
  const cursor = $derived(Math.floor(member / layout.membersPerCell));
  const content = $derived(describeCell(model, getCellRange(layout, model.size, cursor)));
  const filters = $derived(app.investigation?.logs && content.filters);
  const [left, top] = $derived(getCellOrigin(layout, cursor));

  function handlePointerMove({ offsetX, offsetY }: MouseEvent): void {
    const cell = findCellAt(layout, offsetX - PADDING, offsetY - PADDING);
    isActive = cell !== undefined;
    if (cell !== undefined) selectedMember = cell * layout.membersPerCell;
  }

  function openLines(): void {
    if (isActive && filters) app.showLines(undefined, filters);
  }

  function handleKeydown(event: KeyboardEvent): void {
    const { columns, cellCount, membersPerCell } = layout;
    const key = getShortcutKey(event) ?? '';
    const next = {
      ArrowLeft: cursor - 1,
      ArrowRight: cursor + 1,
      ArrowUp: cursor - columns,
      ArrowDown: cursor + columns,
      Home: 0,
      End: cellCount - 1,
      Enter: cursor,
    }[key];
    if (next === undefined) return;
    event.preventDefault();
    isActive = true;
    if (next >= 0 && next < cellCount) selectedMember = next * membersPerCell;
    if (key === 'Enter') openLines();
  }
</script>

<div class="frame" style:margin="0 -{PADDING}px" bind:clientWidth={width}>
  <div
    class={['grid', { clickable: isActive && filters }]}
    role="slider"
    tabindex="0"
    aria-label="Map of {model.noun}s"
    aria-valuemin={0}
    aria-valuemax={layout.cellCount - 1}
    aria-valuenow={cursor}
    aria-valuetext={content.text}
    onpointermove={handlePointerMove}
    onpointerleave={() => (isActive = false)}
    onfocus={() => (isActive = true)}
    onblur={() => (isActive = false)}
    onkeydown={handleKeydown}
    onclick={(event) => {
      handlePointerMove(event);
      openLines();
    }}
  >
    {#key prefersDark.current}
      <canvas {@attach (canvas) => drawGrid(canvas, model, layout, devicePixelRatio.current ?? 1)}></canvas>
    {/key}
    {#if isActive}
      <div
        class="cursor"
        style:left="{left + PADDING - 2}px"
        style:top="{top + PADDING - 2}px"
        style:width="{layout.cellWidth + 2}px"
        style:height="{layout.cellHeight + 2}px"
      ></div>
    {/if}
  </div>
</div>
<p class="row space-between small">
  <span class={{ muted: !isActive }}>
    {isActive
      ? content.text
      : app.investigation?.logs
        ? 'Click a cell to read its lines.'
        : 'Point at a cell to name it.'}
  </span>
  {#if layout.membersPerCell > 1}
    <span class="muted">
      A cell stands for {formatCountWithNoun(layout.membersPerCell, model.noun)} and shows the most serious.
    </span>
  {/if}
</p>

<style>
  .grid {
    position: relative;
    width: fit-content;
    border-radius: var(--radius);
  }
  .clickable {
    cursor: pointer;
  }
  canvas {
    display: block;
  }
  .cursor {
    position: absolute;
    border: 2px solid var(--text);
    border-radius: 2px;
    pointer-events: none;
  }
</style>
