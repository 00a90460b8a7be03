<script lang="ts">
  import type { Session } from '../../sessions/session.ts';
  import SessionBadge from './SessionBadge.svelte';
  import { restoreSession } from './restore-session.ts';
  import { sessions } from './sessions.svelte.ts';

  const DATE_TIME_FORMAT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

  const { session, onedit }: { session: Session; onedit: () => void } = $props();
  const { id, title, cause, outcome, saved, summary, notes } = $derived(session);
</script>

<li class="row">
  <button class="open" data-testid="session" onclick={() => restoreSession(session)}>
    <span class="line">
      <strong>{title}</strong>
      {#if cause}<SessionBadge {cause} {outcome} />{/if}
    </span>
    <span class="summary ellipsis small">
      <span class="muted">{DATE_TIME_FORMAT.format(saved)} ·</span>
      {summary}
    </span>
    {#if notes}<span class="ellipsis muted small">{notes}</span>{/if}
  </button>
  <button class="button borderless small" aria-label="Rename {title}" onclick={onedit}>Rename</button>
  <button
    class="button borderless small"
    aria-label="Delete {title}"
    onclick={() => sessions.delete(id, title)}
  >
    Delete
  </button>
</li>

<style>
  li {
    flex-wrap: nowrap;
    gap: 2px;
    padding-right: 10px;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  li:hover {
    background: var(--sunken);
  }
  .open {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 1px;
    min-width: 0;
    padding: 9px 14px;
    border: 0;
    background: none;
    outline-offset: -2px;
    text-align: left;
  }
  .line {
    display: flex;
    align-items: center;
    gap: 1px 8px;
  }
  @media (max-width: 640px) {
    .line {
      flex-wrap: wrap;
    }
    .summary {
      white-space: normal;
    }
  }
  strong {
    color: var(--accent);
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
