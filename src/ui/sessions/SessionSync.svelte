<!-- Refreshes the session list and persists the current session's view. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { app } from '../state/app.svelte.ts';
  import { sessions } from './sessions.svelte.ts';

  void sessions.refresh();

  $effect(() => {
    const { page, investigation, view } = app;
    untrack(() => {
      const session = page === 'job' && investigation && sessions.find(investigation.id);
      if (session && view !== session.view) void sessions.edit(session.id, { view });
    });
  });
</script>

<!-- A suspended background tab may have missed broadcasts from other tabs. -->
<svelte:window onfocus={() => sessions.refresh()} />
