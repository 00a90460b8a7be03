<script lang="ts">
  import type { MatchRanges, Row } from '../../viewer/query.ts';
  import { ROLE_LABELS, type MessageRole } from '../common/roles.ts';
  import HighlightedText from './HighlightedText.svelte';

  const MAX_VISIBLE_LENGTH = 600;
  const MAX_VISIBLE_MESSAGES = 150;

  interface Props {
    row: Row;
    texts: string[];
    highlights: Map<string, MatchRanges>;
    role: MessageRole;
    isTarget: boolean;
    isSelected: boolean;
    onselectrow: (event: MouseEvent) => void;
    onexpand: () => void;
  }
  const { row, texts, highlights, role, isTarget, isSelected, onselectrow, onexpand }: Props = $props();
  const isTruncated = $derived(
    row.truncatedStart ||
      row.truncatedEnd ||
      texts.length > MAX_VISIBLE_MESSAGES ||
      texts.some(({ length }) => length > MAX_VISIBLE_LENGTH),
  );
</script>

<div
  class={['line mono', { selected: isTarget || isSelected }]}
  data-testid="log-line"
  data-line={row.line}
  data-tone={role}
  aria-current={isTarget ? 'location' : undefined}
>
  <div class="gutter">
    <button tabindex="-1" onclick={onselectrow}>{row.line}</button>
    {#if role !== 'plain'}
      {const { label, symbol } = $derived(ROLE_LABELS[role])}
      <span role="img" aria-label={label} title={label}>{symbol}</span>
    {/if}
  </div>
  <div class="texts">
    {#each texts.slice(0, MAX_VISIBLE_MESSAGES) as text, index (index)}
      <div class="text">
        <HighlightedText {text} highlights={highlights.get(text)} length={MAX_VISIBLE_LENGTH} />
      </div>
    {/each}
    {#if isTruncated}<button class="link" onclick={onexpand}>Show the whole line</button>{/if}
  </div>
</div>

<style>
  .line {
    display: flex;
    background: var(--surface);
    line-height: 19px;
  }
  .line[data-tone='origin'] {
    background: var(--tint);
  }
  .line.selected {
    background: var(--accent-tint);
  }
  .line[aria-current] .gutter {
    box-shadow: inset 3px 0 var(--accent);
    font-weight: 700;
  }
  .gutter {
    position: sticky;
    left: 0;
    display: grid;
    flex: none;
    grid-template-columns: calc(var(--digits) * 1ch + var(--gutter)) 22px;
    align-items: start;
    border-right: 1px solid var(--line);
    background: inherit;
    user-select: none;
  }
  .gutter button {
    padding: 0;
    border: 0;
    background: none;
    color: var(--muted);
    text-align: right;
  }
  .gutter button:hover,
  .selected .gutter button {
    color: var(--accent);
  }
  .gutter span {
    color: var(--tone);
    text-align: center;
  }
  .texts {
    min-width: 0;
    padding: 0 24px 0 10px;
  }
  .text {
    min-height: 19px;
    padding-left: 2ch;
    text-indent: -2ch;
    overflow-wrap: anywhere;
    white-space: var(--wrapping);
  }
  .link {
    font-family: var(--font);
    user-select: none;
  }
</style>
