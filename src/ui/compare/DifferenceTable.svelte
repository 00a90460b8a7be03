<script lang="ts">
  import type { Difference } from '../../report/comparison.ts';
  import { formatCount } from '../common/format.ts';
  import LinesLink from '../job/LinesLink.svelte';

  const MAX_INITIAL_ROWS = 12;

  const { rows }: { rows: Difference[] } = $props();
  let isExpanded = $state(false);
</script>

<table class="table small">
  <thead><tr><td></td><th>This run</th><th>Good run</th></tr></thead>
  <tbody>
    {#each isExpanded ? rows : rows.slice(0, MAX_INITIAL_ROWS) as row (row)}
      <tr>
        <th scope="row" class="muted">
          {#if row.location}<LinesLink location={row.location}>{row.name}</LinesLink>{:else}{row.name}{/if}
        </th>
        {#each [row.failed, row.good] as value, side (side)}
          <td class={{ mono: row.isQuoted && value, muted: !value }}>{value ?? 'not stated'}</td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>
{#if !isExpanded && rows.length > MAX_INITIAL_ROWS}
  <p class="small">
    <button class="link" onclick={() => (isExpanded = true)}>Show all {formatCount(rows.length)}</button>
  </p>
{/if}

<style>
  table {
    table-layout: fixed;
  }
  .table th,
  .table td {
    padding: 3px 10px 3px 0;
    vertical-align: baseline;
    overflow-wrap: anywhere;
    white-space: normal;
  }
  thead td {
    width: 30%;
  }
  tbody th {
    font-weight: 400;
  }
  tbody th :global(.link) {
    min-height: 24px;
    text-align: left;
  }
</style>
