<!-- Covers the native scroll bar, which reflects only the loaded rows. The list handles keyboard input. -->
<script lang="ts" module>
  import type { MessageRole } from '../common/roles.ts';

  export interface Tick {
    index: number;
    role: MessageRole;
  }
</script>

<script lang="ts">
  const MIN_THUMB_HEIGHT = 28;

  interface Props {
    count: number;
    /** The visible rows are `[first, end)`. */
    first: number;
    end: number;
    ticks: Tick[];
    /** Receives the index of the new top row, or Infinity for the end of the list. */
    onscroll: (index: number) => void;
  }
  const { count, first, end, ticks, onscroll }: Props = $props();

  let height = $state(0);
  /** During a drag: the pointer's offset within the thumb, and the scroll position in [0, 1]. */
  let drag = $state.raw<{ pointerOffset: number; fraction: number }>();
  const offscreenCount = $derived(count - (end - first));
  const thumbHeight = $derived(Math.max(MIN_THUMB_HEIGHT, (height * (end - first)) / count));
  const top = $derived((drag?.fraction ?? first / offscreenCount) * (height - thumbHeight));

  function moveThumb({ offsetY }: PointerEvent, pointerOffset: number): void {
    const fraction = Math.max(0, Math.min(1, (offsetY - pointerOffset) / (height - thumbHeight)));
    drag = { pointerOffset, fraction };
    onscroll(fraction === 1 ? Infinity : Math.round(fraction * offscreenCount));
  }

  function startDrag(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (offscreenCount <= 0) return;
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    const pointerOffset = event.offsetY - top;
    if (pointerOffset >= 0 && pointerOffset <= thumbHeight)
      drag = { pointerOffset, fraction: first / offscreenCount };
    else moveThumb(event, thumbHeight / 2);
  }
</script>

<div
  class="track"
  aria-hidden="true"
  data-testid="scroll-bar"
  bind:clientHeight={height}
  onpointerdown={startDrag}
  onpointermove={(event) => drag && moveThumb(event, drag.pointerOffset)}
  onlostpointercapture={() => (drag = undefined)}
>
  {#if offscreenCount > 0}
    <div class="thumb" style:top="{top}px" style:height="{thumbHeight}px"></div>
    {#each ticks as tick (tick)}
      <div class="tick" data-tone={tick.role} style:top="{((height - 3) * tick.index) / count}px"></div>
    {/each}
  {/if}
</div>

<style>
  .track {
    position: absolute;
    inset: 0 0 0 auto;
    width: 17px;
    border-left: 1px solid var(--line);
    background: var(--page);
    touch-action: none;
  }
  .thumb,
  .tick {
    position: absolute;
    pointer-events: none;
  }
  .thumb {
    inset-inline: 4px;
    border-radius: 4px;
    background: var(--line-strong);
  }
  .track:hover .thumb {
    background: var(--muted);
  }
  .tick {
    inset-inline: 1px;
    height: 3px;
    background: var(--fill);
  }
  .tick[data-tone='origin'] {
    z-index: 1;
  }
</style>
