<!-- For input that holds both a link and job output, offers the one that is not shown. -->
<script lang="ts">
  import { openInputFiles } from '../intake/open-input.ts';
  import { showError } from '../state/intake.svelte.ts';
  import type { Investigation } from '../state/investigation.ts';
  import { openLink } from './open-shared.ts';

  const { investigation }: { investigation: Investigation } = $props();
  const { linkMessage, embeddedLink } = $derived(investigation);

  function openEmbeddedLink(link: string): void {
    try {
      openLink(link);
    } catch (error) {
      showError(error);
    }
  }
</script>

{#if linkMessage}
  <div class="notice row space-between" data-tone="context">
    <p>The text around this link may hold job output too.</p>
    <button class="button small" onclick={() => openInputFiles([linkMessage], { asLog: true })}>
      Diagnose that text
    </button>
  </div>
{:else if embeddedLink}
  <div class="notice row space-between" data-tone="context">
    <p>This log also contains a Firstfault link.</p>
    <button class="button small" onclick={() => openEmbeddedLink(embeddedLink)}>Open the link</button>
  </div>
{/if}
