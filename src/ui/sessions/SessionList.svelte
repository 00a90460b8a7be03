<script lang="ts">
  import { on } from 'svelte/events';
  import { matchesQuery } from '../../sessions/session.ts';
  import Dialog from '../common/Dialog.svelte';
  import { formatCountWithNoun } from '../common/format.ts';
  import SessionForm from './SessionForm.svelte';
  import SessionRow from './SessionRow.svelte';
  import { sessions } from './sessions.svelte.ts';

  const PAGE_SIZE = 50;
  const UNREADABLE_MESSAGES = {
    damaged: 'One saved session is damaged and cannot be shown.',
    newer: 'One session was saved by a newer version of Firstfault and cannot be shown here.',
  };

  let query = $state('');
  let limit = $state(PAGE_SIZE);
  let editedSessionId = $state<string>();
  let isConfirmingDelete = $state(false);

  const sessionCount = $derived(sessions.all.length + sessions.unreadable.length);
  const matchingSessions = $derived(sessions.all.filter((session) => matchesQuery(session, query)));
  const [latestDeletion, ...earlierDeletions] = $derived(sessions.deletions);

  /** A deletion moves the rows, so the second click of a double click would hit another button. */
  function ignoreRepeatedClick(event: MouseEvent): void {
    if (event.detail > 1) event.stopPropagation();
  }
</script>

{#if sessionCount > 0 || latestDeletion || sessions.storageError}
  <section
    class="stack"
    aria-labelledby="sessions-heading"
    {@attach (section) => on(section, 'click', ignoreRepeatedClick, { capture: true })}
  >
    <div class="row space-between">
      <h2 id="sessions-heading" class="section-label">Your sessions, kept in this browser</h2>
      {#if sessionCount > 0}
        <div class="row">
          <input
            class="field"
            type="search"
            aria-label="Search sessions"
            placeholder="Search sessions"
            bind:value={query}
          />
          <button class="button borderless" onclick={() => (isConfirmingDelete = true)}>Delete all</button>
        </div>
      {/if}
    </div>
    {#if sessions.storageError}
      <p class="notice" role="status" data-tone="knock-on">{sessions.storageError}</p>
    {/if}
    {#if latestDeletion}
      <div class="notice row space-between" role="status" data-tone="context">
        <p>
          Deleted “{latestDeletion.title}”{earlierDeletions.length > 0
            ? `, and ${formatCountWithNoun(earlierDeletions.length, 'session')} before it`
            : ''}.
        </p>
        <button class="button small" onclick={() => sessions.undoDelete()}>Undo</button>
      </div>
    {/if}
    {#if matchingSessions.length > 0}
      <ul class="card unstyled-list">
        {#each matchingSessions.slice(0, limit) as session (session.id)}
          <SessionRow {session} onedit={() => (editedSessionId = session.id)} />
        {/each}
      </ul>
    {:else if sessions.all.length > 0}
      <p class="muted">No session matches.</p>
    {/if}
    {#if matchingSessions.length > limit}
      <button class="link" onclick={() => (limit += PAGE_SIZE)}>Show older sessions</button>
    {/if}
    {#each sessions.unreadable as { id, reason } (id)}
      <div class="notice row space-between" data-tone="knock-on">
        <p>{UNREADABLE_MESSAGES[reason]}</p>
        <button class="button small" onclick={() => sessions.delete(id, 'Unreadable session')}>
          Delete it
        </button>
      </div>
    {/each}
  </section>
{/if}

{#if editedSessionId}
  <SessionForm id={editedSessionId} onclose={() => (editedSessionId = undefined)} />
{/if}
{#if isConfirmingDelete}
  <Dialog title="Delete all sessions?" onclose={() => (isConfirmingDelete = false)}>
    <p>
      This removes {formatCountWithNoun(sessionCount, 'session')} from this browser, notes and kept logs included.
      It cannot be undone.
    </p>
    <form class="row" method="dialog">
      <button class="button">Cancel</button>
      <button class="button primary" onclick={() => sessions.deleteAll()}>
        Delete {formatCountWithNoun(sessionCount, 'session')}
      </button>
    </form>
  </Dialog>
{/if}

<style>
  section {
    --gap: 8px;
  }
  ul {
    max-height: 400px;
    overflow: auto;
  }
</style>
