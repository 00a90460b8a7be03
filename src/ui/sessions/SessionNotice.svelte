<script lang="ts">
  import { MAX_STORED_BYTES } from '../../sessions/session.ts';
  import { formatBytes } from '../common/format.ts';
  import FileButton from '../intake/FileButton.svelte';
  import { openInputFiles } from '../intake/open-input.ts';
  import type { Investigation } from '../state/investigation.ts';
  import { sessions } from './sessions.svelte.ts';

  const { investigation }: { investigation: Investigation } = $props();
  const { openedFrom, logs, diagnosis, inputChange, partialInput } = $derived(investigation);
  const reattachment = $derived(inputChange?.reattachment);
  const missingCount = $derived(partialInput?.missingNames.length ?? diagnosis.files.length);
</script>

{#if sessions.storageError && openedFrom !== 'link' && openedFrom !== 'report'}
  <p class="notice" role="status" data-tone="knock-on">{sessions.storageError}</p>
{/if}
{#if openedFrom === 'session' && !logs}
  <div class="notice row space-between" data-tone="context">
    <p>
      This session holds excerpts, not the log{diagnosis.totals.bytes > MAX_STORED_BYTES
        ? `, which is larger than ${formatBytes(MAX_STORED_BYTES)}`
        : ''}. Drop the same {missingCount > 1 ? 'files' : 'file'} again to read all of it.
    </p>
    <FileButton class="small" onfiles={openInputFiles}>Reattach</FileButton>
  </div>
{:else if reattachment?.isSameLog}
  <p class="notice" role="status" data-tone="harmless">
    This is the same log as before. It is attached again.
  </p>
{:else if reattachment}
  <p class="notice" role="status" data-tone="knock-on">
    This is a different log from that of “{reattachment.title}”, so it has a diagnosis of its own. That
    session is unchanged.
  </p>
{/if}
