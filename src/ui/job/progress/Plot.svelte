<!-- A plot with its legend and table. The pointer or the arrow keys select a point; a click or Enter opens its line. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { formatCount } from '../../common/format.ts';
  import { getShortcutKey } from '../../common/keys.ts';
  import { app } from '../../state/app.svelte.ts';
  import { createChart, findNearestPoint, highlightPoint, type PlotChart } from './chart.ts';
  import { formatValue } from './format-value.ts';
  import { listPoints, prefersLogScale, type PlotModel } from './plot-model.ts';
  import PlotLegend from './PlotLegend.svelte';
  import PlotTable from './PlotTable.svelte';

  const PAGE_KEY_STEPS = 10;

  const { model, height = 200 }: { model: PlotModel; height?: number } = $props();
  const titleId = $props.id();
  const prefersDark = new MediaQuery('prefers-color-scheme: dark');
  const points = $derived(listPoints(model));
  let isLogScale = $derived(prefersLogScale(model));
  let chart = $state.raw<PlotChart>();
  let selectedIndex = $state<number>();

  const selected = $derived(points[selectedIndex ?? -1]);
  const location = $derived(app.investigation?.logs && selected?.point.location);
  const subtitle = $derived(
    [model.subtitle, isLogScale && points.some(({ point }) => (point.y ?? 0) < 0) && 'absolute values']
      .filter(Boolean)
      .join(', '),
  );

  function describePoint(index: number): string {
    const reference = points[index];
    if (!reference) return '';
    const { curve, point } = reference;
    const run = model.type === 'line' && model.curves.length > 1 ? `${curve.label}, ` : '';
    const line = point.location ? ` (line ${formatCount(point.location.line)})` : '';
    return `${run}${point.label}: ${formatValue(point.y, model.yUnit)}${line}`;
  }

  function attachChart(canvas: HTMLCanvasElement): () => void {
    // The canvas holds resolved colours, so a change of the colour scheme needs a new chart.
    void prefersDark.current;
    const created = createChart(canvas, model, isLogScale);
    chart = created;
    return () => created.destroy();
  }

  $effect(() => {
    if (chart) highlightPoint(chart, selected);
  });

  function selectNearest({ offsetX, offsetY }: MouseEvent): void {
    selectedIndex = chart && findNearestPoint(chart, points, offsetX, offsetY);
  }

  function openSelected(): void {
    if (location) app.showLines(location);
  }

  function handleKey(event: KeyboardEvent): void {
    const key = getShortcutKey(event) ?? '';
    const index = selectedIndex ?? 0;
    const pageSize = Math.ceil(points.length / PAGE_KEY_STEPS);
    const nextIndex = {
      ArrowLeft: index - 1,
      ArrowDown: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index + 1,
      PageDown: index - pageSize,
      PageUp: index + pageSize,
      Home: 0,
      End: Infinity,
      Enter: index,
    }[key];
    if (nextIndex === undefined) return;
    event.preventDefault();
    selectedIndex = Math.max(0, Math.min(nextIndex, points.length - 1));
    if (key === 'Enter') openSelected();
  }

  /** Keyboard focus starts at the anomaly, if the plot shows one. */
  function findInitialIndex(): number {
    const onset = model.markers.find(({ kind }) => kind === 'onset')?.positions[0] ?? Infinity;
    const index = points.findIndex(({ curve, point }) => curve.kind === 'outlier' || point.x >= onset);
    return Math.max(0, index);
  }
</script>

<figure class="stack" data-testid="plot" aria-labelledby={titleId}>
  <figcaption class="row space-between">
    <strong id={titleId} class="ellipsis" title={model.title}>{model.title}</strong>
    {#if model.type === 'line'}
      <button class="button small" aria-pressed={isLogScale} onclick={() => (isLogScale = !isLogScale)}>
        Log scale
      </button>
    {/if}
  </figcaption>
  <p class={['small ellipsis readout', { muted: !selected }]}>
    {describePoint(selectedIndex ?? -1) || subtitle}
  </p>
  <div
    class={['area', { clickable: location }]}
    style:height="{height}px"
    role="slider"
    tabindex="0"
    aria-labelledby={titleId}
    aria-valuemin={1}
    aria-valuemax={points.length}
    aria-valuenow={(selectedIndex ?? 0) + 1}
    aria-valuetext={describePoint(selectedIndex ?? 0)}
    onfocus={() => (selectedIndex ??= findInitialIndex())}
    onblur={() => (selectedIndex = undefined)}
    onkeydown={handleKey}
    onmousemove={selectNearest}
    onmouseleave={() => (selectedIndex = undefined)}
    onclick={(event) => {
      selectNearest(event);
      openSelected();
    }}
  >
    <canvas {@attach attachChart}></canvas>
  </div>
  <PlotLegend {model} />
  <PlotTable {model} {points} />
</figure>

<style>
  figure {
    gap: 4px;
  }
  figcaption {
    flex-wrap: nowrap;
    min-height: 24px;
  }
  strong {
    font-weight: 600;
  }
  .readout {
    height: 19px;
    font-variant-numeric: tabular-nums;
  }
  .area {
    position: relative;
    overflow: hidden;
    border-radius: 4px;
  }
  .clickable {
    cursor: pointer;
  }
</style>
