<script lang="ts">
  import type { Message } from '../../model/diagnosis.ts';
  import { truncateText } from '../../report/text.ts';
  import { formatCount } from '../common/format.ts';
  import PagedList from '../common/PagedList.svelte';
  import RoleBadge from '../common/RoleBadge.svelte';
  import LocationLink from '../job/LocationLink.svelte';
  import { formatProcesses } from '../job/process-labels.ts';

  const MAX_TEXT_LENGTH = 600;

  interface Props {
    messages: Message[];
    emptyText: string;
    /** Whether `messages` belong to the open job, so their locations can link to the viewer. */
    linked?: boolean;
  }
  const { messages, emptyText, linked = false }: Props = $props();
</script>

<div>
  <PagedList items={messages} size={30}>
    {#snippet item(message)}
      {const { lines, role, count, first } = $derived(message)}
      <div class="message">
        <pre>{truncateText(lines.join('\n'), MAX_TEXT_LENGTH)}</pre>
        <p class="row muted small">
          {#if role !== 'plain'}<RoleBadge {role} />{/if}
          <span>{formatCount(count)}× {formatProcesses(message)}</span>
          <span>
            {#if linked}<LocationLink location={first} />{:else}line {formatCount(first.line)}{/if}
          </span>
        </p>
      </div>
    {/snippet}
  </PagedList>
  {#if messages.length === 0}<p class="muted">{emptyText}</p>{/if}
</div>

<style>
  .message {
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }
  .row {
    margin-top: 2px;
  }
  .row > :last-child {
    margin-left: auto;
  }
</style>
