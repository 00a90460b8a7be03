<script lang="ts">
  import SessionNotice from '../sessions/SessionNotice.svelte';
  import SharedNotice from '../share/SharedNotice.svelte';
  import type { Investigation } from '../state/investigation.ts';
  import { LogModel } from './log-model.ts';
  import { getViewerSettings } from './settings.svelte.ts';
  import Viewer from './Viewer.svelte';

  const { investigation }: { investigation: Investigation } = $props();
  const { logs, diagnosis, details } = $derived(investigation);
  // The second pass replaces `details` but not its messages, and must not reset the viewer.
  const messages = $derived(details?.messages);
  const log = $derived(logs && new LogModel(logs, diagnosis, messages));
</script>

<h1 class="visually-hidden">The job's output</h1>
{#if log}
  {#key log}<Viewer {log} settings={getViewerSettings(investigation.id)} />{/key}
{:else}
  <div class="container stack">
    <SharedNotice {investigation} />
    <SessionNotice {investigation} />
    <p class="empty">The log itself is not here. The Verdict tab has the lines that matter.</p>
  </div>
{/if}
