<script lang="ts">
  import type { Investigation } from '../state/investigation.ts';
  import SessionForm from './SessionForm.svelte';
  import { sessions } from './sessions.svelte.ts';

  const { investigation }: { investigation: Pick<Investigation, 'id'> } = $props();
  const session = $derived(sessions.find(investigation.id));
  let isEditing = $state(false);
</script>

{#if session}
  <button
    class="button small"
    title={session.notes || 'Give this session a title and notes'}
    onclick={() => (isEditing = true)}
  >
    Notes{#if session.notes}<span aria-hidden="true">•</span>{/if}
  </button>
{/if}
{#if isEditing}
  <SessionForm id={investigation.id} onclose={() => (isEditing = false)} />
{/if}
