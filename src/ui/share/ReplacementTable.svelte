<script lang="ts">
  import type { Replacement } from '../../share/redact/placeholders.ts';
  import { formatCount } from '../common/format.ts';
  import type { RedactionChoices } from './settings.svelte.ts';

  const PAGE_SIZE = 200;

  const { replacements, choices }: { replacements: Replacement[]; choices: RedactionChoices } = $props();
  let rowLimit = $state(PAGE_SIZE);
  const rows = $derived(
    replacements
      .toSorted((a, b) => Number(b.kind === 'hidden') - Number(a.kind === 'hidden'))
      .slice(0, rowLimit),
  );
</script>

<div class="card scroll" role="region" aria-label="Replaced values">
  <table class="table">
    <thead><tr><th>In the log</th><th>Leaves as</th><th>Keep</th></tr></thead>
    <tbody>
      {#each rows as replacement (`${replacement.kind} ${replacement.original}`)}
        {const { kind, original, placeholder, isKept } = $derived(replacement)}
        {const label = $derived(kind === 'secret' ? `${original.slice(0, 3)}…` : original)}
        <tr>
          <td class="mono original">{label}</td>
          <td class="mono placeholder">
            {#if isKept}<strong>unchanged</strong>{:else}{placeholder}{/if}
          </td>
          <td>
            <input
              type="checkbox"
              aria-label="Keep {label}"
              checked={isKept}
              onchange={() => choices.toggleValue(replacement)}
            />
          </td>
        </tr>
      {/each}
      {#if replacements.length > rowLimit}
        <tr>
          <td colspan="3">
            <button class="link" onclick={() => (rowLimit += PAGE_SIZE)}>
              Show more of the other {formatCount(replacements.length - rowLimit)}
            </button>
          </td>
        </tr>
      {/if}
    </tbody>
  </table>
</div>

<style>
  .scroll {
    max-height: 190px;
    overflow: auto;
  }
  .table td {
    padding-block: 3px;
  }
  .original {
    overflow-wrap: anywhere;
  }
  .placeholder {
    white-space: nowrap;
  }
</style>
