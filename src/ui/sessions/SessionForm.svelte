<!-- A session's title and notes, saved with every keystroke. -->
<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import { app } from '../state/app.svelte.ts';
  import { sessions } from './sessions.svelte.ts';

  const { id, onclose }: { id: string; onclose: () => void } = $props();
  const session = $derived(sessions.find(id));

  function renameSession(title: string): void {
    if (title.trim() === '') return;
    void sessions.edit(id, { title });
    if (app.investigation?.id === id) app.investigation = { ...app.investigation, title };
  }
</script>

<Dialog title="Title and notes" {onclose}>
  {#if session}
    <form class="stack" method="dialog">
      <label class="stack">
        Title
        <input
          class="field"
          value={session.title}
          oninput={(event) => renameSession(event.currentTarget.value)}
        />
      </label>
      <label class="stack">
        Notes
        <textarea
          class="field"
          rows="7"
          placeholder="What you tried, the ticket's number, …"
          value={session.notes}
          oninput={(event) => sessions.edit(id, { notes: event.currentTarget.value })}></textarea>
      </label>
      <div class="row space-between">
        <p class="muted small">
          {sessions.storageError ?? 'Saved as you type, in this browser only. Neither is ever shared.'}
        </p>
        <button class="button primary">Done</button>
      </div>
    </form>
  {:else}
    <p>This session was deleted in another tab.</p>
  {/if}
</Dialog>

<style>
  label {
    --gap: 4px;
  }
</style>
