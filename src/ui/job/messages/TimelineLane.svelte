<script lang="ts">
  import type { Details } from '../../../model/diagnosis.ts';
  import { formatCount } from '../../common/format.ts';
  import { getShortcutKey } from '../../common/keys.ts';
  import { ROLE_LABELS } from '../../common/roles.ts';
  import { app } from '../../state/app.svelte.ts';
  import SliceMarkers from './SliceMarkers.svelte';
  import type { Axis, Lane } from './timeline.ts';

  const { lane, axis, locations }: { lane: Lane; axis: Axis; locations: Details['slices'] } = $props();
  const { role, slices } = $derived(lane);
  const { label, symbol } = $derived(ROLE_LABELS[role]);
  /** Index into `lane.slices`, so the cursor skips slices without messages of this role. */
  let cursor = $state(0);
  let isActive = $state(false);
  const location = $derived(locations[slices[cursor] ?? 0]);
  const text = $derived(location && `${label} in ${location.file}, from line ${formatCount(location.line)}`);

  function handlePointerMove(event: MouseEvent & { currentTarget: HTMLElement }): void {
    const fraction = event.offsetX / event.currentTarget.clientWidth;
    const distances = slices.map((slice) => {
      const [start = 0, end = 0] = axis.spans[slice] ?? [];
      return Math.abs((start + end) / 2 - fraction);
    });
    cursor = distances.indexOf(Math.min(...distances));
    isActive = true;
  }

  function openLines(): void {
    if (app.investigation?.logs) app.showLines(location, role === 'plain' ? {} : { role });
  }

  function handleKeydown(event: KeyboardEvent): void {
    const key = getShortcutKey(event) ?? '';
    if (key === 'Enter') return openLines();
    const next = { ArrowLeft: cursor - 1, ArrowRight: cursor + 1, Home: 0, End: slices.length - 1 }[key];
    if (next === undefined) return;
    event.preventDefault();
    if (next in slices) cursor = next;
  }
</script>

<div class="lane" data-tone={role}>
  <span class="name"><span aria-hidden="true">{symbol}</span>{label}</span>
  <div
    class={['track', { clickable: app.investigation?.logs }]}
    role="slider"
    tabindex="0"
    title={text}
    aria-label="{label} messages"
    aria-valuemin={0}
    aria-valuemax={slices.length - 1}
    aria-valuenow={cursor}
    aria-valuetext={text}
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
    <SliceMarkers {slices} {axis} cursor={isActive ? slices[cursor] : undefined} />
  </div>
</div>

<style>
  .lane {
    display: flex;
    align-items: center;
  }
  .name {
    flex: 0 0 var(--names);
    font-size: 12px;
  }
  .name span {
    display: inline-block;
    width: 16px;
    color: var(--tone);
    font-size: 10px;
  }
  .track {
    flex: 1;
    height: 19px;
    padding: 2px 0;
  }
  .clickable {
    cursor: pointer;
  }
</style>
