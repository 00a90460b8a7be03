<script lang="ts">
  import type { Details, Message } from '../../../model/diagnosis.ts';
  import { formatCountWithNoun, formatCount } from '../../common/format.ts';
  import { focusOnSlash } from '../../common/keys.ts';
  import PagedList from '../../common/PagedList.svelte';
  import { MESSAGE_ROLES, ROLE_LABELS, type MessageRole } from '../../common/roles.ts';
  import MessageRow from './MessageRow.svelte';
  import Overview from './Overview.svelte';
  import { createPositionAxis } from './timeline.ts';

  const MIN_OVERVIEW_LINES = 20;
  const COMPARATORS: Record<string, (a: Message, b: Message) => number> = {
    'Rare and serious first': () => 0,
    'Most frequent first': (a, b) => b.count - a.count,
    'As printed': (a, b) => (a.slices[0] ?? 0) - (b.slices[0] ?? 0) || a.first.line - b.first.line,
  };

  interface Props {
    details: Details;
    lines: number;
    /** The scan did not store the templates of all lines. */
    hasUnlistedLines: boolean;
  }
  const { details, lines, hasUnlistedLines }: Props = $props();
  const { messages, moreMessages } = $derived(details);
  const axis = $derived(createPositionAxis(details.slices));
  let query = $state('');
  let selectedRole = $state<MessageRole>();
  let order = $state('Rare and serious first');

  const matching = $derived(
    messages.filter((message) =>
      message.lines.some((line) => line.toLowerCase().includes(query.trim().toLowerCase())),
    ),
  );
  const visibleMessages = $derived(
    matching.filter(({ role }) => !selectedRole || role === selectedRole).sort(COMPARATORS[order]),
  );
</script>

<div class="container stack">
  <h1 class="view-title">
    {hasUnlistedLines ? 'At least ' : ''}{formatCountWithNoun(
      messages.length + moreMessages,
      'distinct message',
    )} in {formatCountWithNoun(lines, 'line')}
  </h1>
  {#if lines >= MIN_OVERVIEW_LINES}<Overview {details} />{/if}
  <section class="card" aria-label="Messages">
    <div class="row tools">
      <input
        class="field"
        type="search"
        aria-label="Find a message"
        placeholder="Find a message"
        bind:value={query}
        {@attach focusOnSlash}
      />
      {#each MESSAGE_ROLES.filter((each) => messages.some(({ role }) => role === each)) as each (each)}
        <button
          class="button small"
          aria-pressed={selectedRole === each}
          onclick={() => (selectedRole = selectedRole === each ? undefined : each)}
        >
          {ROLE_LABELS[each].label}
          <span class="muted">{formatCount(matching.filter(({ role }) => role === each).length)}</span>
        </button>
      {/each}
      <select class="field" aria-label="Order" bind:value={order}>
        {#each Object.keys(COMPARATORS) as name (name)}<option>{name}</option>{/each}
      </select>
    </div>
    <PagedList items={visibleMessages} size={100}>
      {#snippet item(message)}<MessageRow {message} {axis} />{/snippet}
    </PagedList>
    {#if visibleMessages.length === 0}<p class="empty">No message fits.</p>{/if}
  </section>
  {#if moreMessages > 0}
    <p class="muted small">
      The list leaves out {formatCountWithNoun(moreMessages, 'less serious message')}. The Log tab searches
      every line.
    </p>
  {/if}
</div>

<style>
  .tools {
    gap: 6px;
    padding: 10px 16px;
    font-size: 13px;
  }
  input {
    flex: 1 1 130px;
    max-width: 340px;
  }
  select {
    margin-left: auto;
  }
</style>
