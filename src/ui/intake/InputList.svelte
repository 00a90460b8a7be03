<!-- The job's files and pasted texts, each with what it was used for and a button that removes it. -->
<script lang="ts">
  import { toInputFiles } from '../../sessions/job-body.ts';
  import { getGroup } from '../../sessions/job-inputs.ts';
  import { formatCountWithNoun } from '../common/format.ts';
  import PagedList from '../common/PagedList.svelte';
  import LinesLink from '../job/LinesLink.svelte';
  import { formatInputTitle } from '../state/intake.svelte.ts';
  import type { Investigation } from '../state/investigation.ts';
  import { keepStoredInputs, removeFromJob } from './edit-inputs.ts';
  import { listInputRows, type InputRow } from './input-rows.ts';

  const MAX_EXPANDED_ROWS = 8;

  const { investigation }: { investigation: Investigation } = $props();
  const { diagnosis, inputFiles, partialInput } = $derived(investigation);
  const { files, skipped } = $derived(diagnosis);
  const storedFiles = $derived(toInputFiles(partialInput?.files ?? []));
  const rows = $derived(listInputRows(diagnosis, inputFiles ?? storedFiles));
  const canRemove = $derived((inputFiles?.length ?? 0) > 1);
  // Without the first input, the stored additions are not a job.
  const missingFiles = $derived(
    storedFiles.some((file) => getGroup(file) === 0)
      ? (partialInput?.missingNames ?? []).map((name) => ({ name }))
      : [],
  );
  const summary = $derived(
    `${formatCountWithNoun(files.length, 'file')} read` +
      (skipped.length > 0 ? `, ${formatCountWithNoun(skipped.length, 'file')} skipped` : ''),
  );
</script>

{#snippet item({ name, usage, lineCount, input }: InputRow)}
  <div class="input" data-testid="input-row">
    <div class="row">
      <span class="name">
        {#if lineCount === undefined}{name}{:else}<LinesLink location={{ file: name, line: 1 }}>
            {name}
          </LinesLink>{/if}
      </span>
      {#if lineCount !== undefined}<span class="muted">{formatCountWithNoun(lineCount, 'line')}</span>{/if}
      {#if input && canRemove}
        <button
          class="button borderless small"
          aria-label="Remove {name}"
          onclick={() => removeFromJob([input])}
        >
          Remove
        </button>
      {/if}
    </div>
    <p class="muted" data-testid="file-usage">{usage}</p>
  </div>
{/snippet}

{#if rows.length > 1 || !rows[0]?.isPlainOutput}
  <details class="small" data-testid="inputs" open={rows.length <= MAX_EXPANDED_ROWS}>
    <summary>{summary}</summary>
    <PagedList items={rows} size={20} {item} />
    {#if missingFiles.length > 0}
      <p class="input">
        <span class="muted">Too large to keep, so not attached:</span>
        <button class="link" onclick={() => keepStoredInputs(storedFiles)}>
          Remove {formatInputTitle(missingFiles)}
        </button>
      </p>
    {/if}
  </details>
{/if}

<style>
  .input {
    padding: 4px 0 0 14px;
  }
  .row {
    flex-wrap: nowrap;
    min-height: 24px;
    white-space: nowrap;
  }
  .name {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .name :global(button) {
    text-align: left;
  }
</style>
