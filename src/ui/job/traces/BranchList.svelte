<script lang="ts">
  import { countRanges, parseRanges } from '../../../parse/number-ranges.ts';
  import { formatCountWithNoun } from '../../common/format.ts';
  import LinesLink from '../LinesLink.svelte';
  import { formatProcesses } from '../process-labels.ts';
  import BranchList from './BranchList.svelte';
  import type { Branch } from './branches.ts';

  /** Of more siblings, only those with an outlier are initially expanded. */
  const MAX_EXPANDED_BRANCHES = 12;
  const MAX_RANK_LIST_LENGTH = 48;
  const { branches }: { branches: Branch[] } = $props();
  /** By index, where it differs from the initial state. */
  const expansions = $state<Record<number, boolean>>({});
</script>

<ul class="unstyled-list stack">
  {#each branches as { frames, head, isOutlier, containsOutlier, forks }, index (head)}
    {const isOpen = $derived(
      expansions[index] ?? (containsOutlier || branches.length <= MAX_EXPANDED_BRANCHES),
    )}
    {const { count, folded } = $derived(head.ranks)}
    <li>
      <details
        open={isOpen}
        ontoggle={(event) => (expansions[index] = event.currentTarget.open)}
        class={{ outlier: isOutlier }}
        data-tone={isOutlier ? 'origin' : 'plain'}
      >
        <summary>
          <strong>{formatCountWithNoun(head.count, 'backtrace')}</strong>
          <span class="muted">
            {formatProcesses(head)}
            {#if count > 4 && folded.length <= MAX_RANK_LIST_LENGTH && countRanges(parseRanges(folded)) === count}({folded}){/if}
          </span>
          {#if isOutlier}<span class="badge">◆ Differs from the rest</span>{/if}
          {#if !isOpen}<span class="mono">{head.frame}</span>{/if}
        </summary>
        {#if isOpen}
          <ol class="unstyled-list mono">
            {#each frames as node (node)}
              <li><LinesLink location={node.first}>{node.frame}</LinesLink></li>
            {/each}
            {#if frames.at(-1)?.isCollapsed}<li class="muted">
                The calls from here on are too varied to list.
              </li>{/if}
          </ol>
          {#if forks.length > 0}<div><BranchList branches={forks} /></div>{/if}
        {/if}
      </details>
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: 8px;
  }
  summary > * {
    margin-right: 6px;
  }
  summary,
  ol {
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 600;
  }
  ol,
  div {
    margin-left: 4px;
    border-left: 2px solid var(--line);
  }
  ol {
    margin-top: 4px;
    padding: 4px 10px;
    border-radius: 0 var(--radius) var(--radius) 0;
    background: var(--tint);
    line-height: 24px;
  }
  .outlier > ol {
    border-color: var(--tone);
  }
  ol :global(.link:not(:hover)) {
    color: var(--text);
  }
  div {
    padding: 8px 0 0 clamp(8px, 2vw, 20px);
  }
</style>
