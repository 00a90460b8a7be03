<!-- Reports the latest change of the job's input, and offers to undo it. -->
<script lang="ts">
  import { formatCountWithNoun } from '../common/format.ts';
  import { formatInputTitle } from '../state/intake.svelte.ts';
  import type { Investigation } from '../state/investigation.ts';
  import { removeFromJob, restoreToJob } from './edit-inputs.ts';

  const { investigation }: { investigation: Investigation } = $props();
  const { added, removed, replaced, duplicateCount, missingCount, endedComparison } = $derived({
    ...investigation.inputChange,
  });
</script>

{#if replaced?.length}
  <p class="notice" role="status" data-tone="context">
    Updated {formatInputTitle(replaced)}: the longer version replaces the earlier one.
  </p>
{/if}
{#if added?.length}
  <div class="notice row space-between" role="status" data-tone="context">
    <p>
      Added {formatInputTitle(added)}.
      {#if duplicateCount}The job already had {formatCountWithNoun(duplicateCount, 'other file')}.{/if}
    </p>
    <button class="button small" onclick={() => removeFromJob(added)}>Undo</button>
  </div>
{:else if removed}
  <div class="notice row space-between" role="status" data-tone="context">
    <p>Removed {formatInputTitle(removed)}.</p>
    <button class="button small" onclick={() => restoreToJob(removed)}>Undo</button>
  </div>
{/if}
{#if missingCount}
  <p class="notice" role="status" data-tone="knock-on">
    This job had {formatCountWithNoun(missingCount, 'more file')}, too large to keep. Use “Add to this job” to
    include the rest again.
  </p>
{/if}
{#if endedComparison !== undefined}
  <p class="notice" role="status" data-tone="knock-on">
    The comparison with {endedComparison} has ended, because this session did not keep that run. Choose it again
    under Compare.
  </p>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
