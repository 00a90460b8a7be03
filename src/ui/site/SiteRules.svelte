<!-- Lists the active site files. -->
<script lang="ts">
  import { formatCountWithNoun } from '../common/format.ts';
  import { app } from '../state/app.svelte.ts';
  import { diagnoseAgain } from '../intake/edit-inputs.ts';
  import { sites } from './sites.svelte.ts';
</script>

{#each sites.all as site (site)}
  {const isLoaded = $derived(site === sites.loaded)}
  {const notes = $derived(Object.values(site.notes ?? {}).flat())}
  <div class="card row space-between" data-testid="site">
    <div class="description">
      <p>
        <span class="badge" data-tone="context">{site.name}</span>
        {formatCountWithNoun(site.rules?.length ?? 0, 'rule')} and {formatCountWithNoun(
          notes.length,
          'note',
        )},
        {#if !isLoaded}provided with this copy.
        {:else if sites.isUnsaved}loaded until this tab closes.
        {:else}loaded by you and kept in this browser.{/if}
      </p>
      <p class="muted small">
        {#if site.publicAddress}Links point to {site.publicAddress}{/if}
      </p>
      {#if isLoaded}
        <p class="muted small">Its commands are shown as advice, so keep it only if you trust its author.</p>
      {/if}
    </div>
    {#if isLoaded}
      <div class="row">
        {#if app.investigation?.inputFiles}
          <button class="button small" onclick={() => diagnoseAgain()}>Diagnose the job again</button>
        {/if}
        <button class="button small" aria-label="Remove {site.name}" onclick={() => sites.unload()}>
          Remove
        </button>
      </div>
    {/if}
  </div>
{/each}

<style>
  .card {
    padding: 10px 14px;
  }
  .description {
    flex: 1 1 240px;
  }
</style>
