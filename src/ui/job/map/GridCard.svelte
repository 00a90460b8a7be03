<!-- The rank or host grid, with a legend that lists the members of each category. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { FoldedSet } from '../../../model/diagnosis.ts';
  import { countRanges } from '../../../parse/number-ranges.ts';
  import { truncateText } from '../../../report/text.ts';
  import CopyButton from '../../common/CopyButton.svelte';
  import { formatBound, formatCountWithNoun } from '../../common/format.ts';
  import type { Filters } from '../../state/view.ts';
  import LinesLink from '../LinesLink.svelte';
  import Section from '../verdict/Section.svelte';
  import Grid from './Grid.svelte';
  import { CATEGORY_STYLES } from './draw.ts';
  import { CATEGORIES, type GridModel, type Category } from './grid-model.ts';
  import { CATEGORY_LABELS } from './labels.ts';

  const MAX_SPARSITY = 16;
  const MAX_ALWAYS_DRAWN_SIZE = 512;

  interface Props {
    model: GridModel;
    groups: Record<Category, FoldedSet>;
    /** Whether the culprits are endpoints of failed links, so that not all are necessarily faulty. */
    hasFailedLinks: boolean;
    /** The number of victims is a lower bound. */
    hasMoreVictims: boolean;
    children?: Snippet;
  }
  const { model, groups, hasFailedLinks, hasMoreVictims, children }: Props = $props();
  const { noun, silentCount } = $derived(model);
  const knownCount = $derived(countRanges(Object.values(model.members).flat()));
  /** Hides the grid if the job size is unknown and nearly all cells would be empty. */
  const isGridVisible = $derived(
    silentCount !== undefined || model.size <= Math.max(knownCount * MAX_SPARSITY, MAX_ALWAYS_DRAWN_SIZE),
  );

  function getFilters({ count, folded }: FoldedSet): Filters | undefined {
    if (!folded) return undefined;
    return noun === 'rank' ? { ranks: folded } : count === 1 ? { host: folded } : undefined;
  }
</script>

<div class="card">
  <Section title={noun === 'rank' ? 'Ranks' : 'Hosts'}>
    {#if isGridVisible}<Grid {model} />{/if}
    <ul class="unstyled-list">
      {#each CATEGORIES.filter((category) => groups[category].count > 0) as category (category)}
        {const { count, folded } = $derived(groups[category])}
        {const { symbol, fill, foreground } = $derived(CATEGORY_STYLES[category])}
        {const { label, description } = $derived(
          hasFailedLinks && category === 'culprit'
            ? { label: 'Link end', description: 'the fault is at or between these' }
            : CATEGORY_LABELS[category],
        )}
        {const filters = $derived(getFilters(groups[category]))}
        <li>
          <span
            class="swatch"
            aria-hidden="true"
            style:background="var({fill})"
            style:color="var({foreground})"
          >
            {symbol}
          </span>
          <p><strong>{label}</strong> <span class="muted small">{description}</span></p>
          <p class="count">
            {formatBound(hasMoreVictims && category === 'victim')}{#if filters}<LinesLink {filters}>
                {formatCountWithNoun(count, noun)}
              </LinesLink>{:else}{formatCountWithNoun(count, noun)}{/if}
          </p>
          {#if folded}
            <code class="ellipsis">{truncateText(folded, 300)}</code>
            <CopyButton text={folded} label="Copy the {label.toLowerCase()} {noun}s" compact />
          {/if}
        </li>
      {/each}
      {#if silentCount}
        <li>
          <span class="swatch empty-cell"></span>
          <p><strong>Silent</strong> <span class="muted small">no line carries their number</span></p>
          <p class="count">{formatCountWithNoun(silentCount, noun)}</p>
        </li>
      {:else if isGridVisible && knownCount < model.size}<li>
          <span class="swatch empty-cell"></span>
          <p><strong>Not named</strong> <span class="muted small">nothing is known of them</span></p>
        </li>
      {/if}
    </ul>
    {@render children?.()}
  </Section>
</div>

<style>
  li {
    position: relative;
    display: grid;
    grid-template-columns: 16px 290px 150px minmax(0, 1fr) 30px;
    align-items: center;
    column-gap: 10px;
    min-height: 32px;
    border-top: 1px solid var(--line);
  }
  strong {
    font-weight: 600;
  }
  .swatch {
    height: 16px;
    font-size: 9px;
    line-height: 16px;
    text-align: center;
  }
  .empty-cell {
    border: 1px solid var(--line-strong);
  }
  .count {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  code {
    padding-left: 10px;
  }
  @media (max-width: 700px) {
    li {
      grid-template-columns: 16px auto minmax(0, 1fr) 30px;
      padding: 5px 0;
    }
    p:not(.count) {
      grid-column: 2 / -1;
    }
    .count {
      grid-column: 2;
      text-align: left;
    }
  }
</style>
