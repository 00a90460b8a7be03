<script lang="ts">
  import type { Message } from '../../../model/diagnosis.ts';
  import { renderRule } from '../../../report/render.ts';
  import { truncateText } from '../../../report/text.ts';
  import CopyButton from '../../common/CopyButton.svelte';
  import { formatCount, formatCountWithNoun } from '../../common/format.ts';
  import Prose from '../../common/Prose.svelte';
  import RoleBadge from '../../common/RoleBadge.svelte';
  import { rules } from '../../state/rules.svelte.ts';
  import LinesLink from '../LinesLink.svelte';
  import LocationLink from '../LocationLink.svelte';
  import { formatProcesses } from '../process-labels.ts';
  import SliceMarkers from './SliceMarkers.svelte';
  import type { Axis } from './timeline.ts';

  const MAX_COLLAPSED_LINES = 4;
  const MAX_COLLAPSED_LENGTH = 500;

  const { message, axis }: { message: Message; axis: Axis } = $props();
  const {
    lines,
    role,
    rule,
    values = {},
    count,
    lineCount,
    shapes,
    included = [],
    first,
  } = $derived(message);
  const exceptions = $derived(lineCount === undefined ? undefined : { included, excluded: [] });
  const filters = $derived({ message: { shapes, exceptions, label: lines[0] ?? '' } });
  const ruleText = $derived(rule && renderRule(rule, values, rules.registry));
  const fullText = $derived(lines.join('\n'));
  const collapsedText = $derived(
    lines.slice(0, MAX_COLLAPSED_LINES).join('\n').slice(0, MAX_COLLAPSED_LENGTH),
  );
  const processLabel = $derived(formatProcesses(message));
  /** The rank and host lists for which `processLabel` shows only a count. */
  const omittedLists = $derived(
    [message.ranks, message.hosts].flatMap(({ count, folded }) =>
      count > 1 && !processLabel.includes(folded) ? folded : [],
    ),
  );
  let isExpanded = $state(false);
</script>

<div class="message" data-testid="message" data-tone={role}>
  <div class="role"><RoleBadge {role} /></div>
  <div class="text">
    <pre>{isExpanded ? fullText : collapsedText}</pre>
    {#if collapsedText !== fullText}
      <button class="link small" aria-expanded={isExpanded} onclick={() => (isExpanded = !isExpanded)}>
        {isExpanded
          ? 'Show less'
          : lines.length > MAX_COLLAPSED_LINES
            ? `Show all ${lines.length} lines`
            : 'Show all'}
      </button>
    {/if}
    {#if ruleText}
      <p class="muted small"><strong>{ruleText.title}.</strong> <Prose text={ruleText.explanation} /></p>
    {/if}
  </div>
  <p class="count">
    {#if message.isLowerBound}<span class="note muted small">at least</span>{/if}
    <LinesLink location={first} {filters}>
      {formatCount(count)}×
      {#if lineCount !== undefined && lineCount !== count}
        <span class="note small">{formatCountWithNoun(lineCount, 'line')}</span>
      {/if}
    </LinesLink>
  </p>
  <div class="source small">
    <div class="markers"><SliceMarkers slices={message.slices} {axis} /></div>
    {#if processLabel}<p>{processLabel}</p>{/if}
    {#each omittedLists as list, index (index)}
      <p class="list muted">
        <code class="ellipsis" title={truncateText(list, 300)}>{truncateText(list, 300)}</code><CopyButton
          text={list}
          label="Copy the list"
          compact
        />
      </p>
    {/each}
    <p>
      {#if count > 1}<span class="muted">first at</span>{/if}
      <LocationLink location={first} />
    </p>
  </div>
</div>

<style>
  .message {
    display: grid;
    grid-template-columns: 96px minmax(0, 1fr) 104px 170px;
    gap: 4px 12px;
    padding: 8px 16px;
    border-top: 1px solid var(--line);
  }
  pre {
    padding-top: 2px;
  }
  .text p {
    margin-top: 2px;
  }
  strong {
    font-weight: 600;
  }
  .list {
    position: relative;
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  .count {
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    text-align: right;
    white-space: nowrap;
  }
  .count :global(.link) {
    text-align: right;
  }
  .note {
    display: block;
    font-weight: 400;
  }
  .markers {
    height: 6px;
    margin: 7px 0 3px;
  }
  @media (max-width: 760px) {
    .message {
      grid-template-columns: 1fr auto;
    }
    .text,
    .source {
      grid-column: 1 / -1;
      order: 1;
    }
    .markers {
      display: none;
    }
    .source p:not(.list) {
      display: inline;
      margin-right: 8px;
    }
  }
</style>
