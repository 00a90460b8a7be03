<!-- Reports invalid site files without blocking the page. -->
<script lang="ts">
  import Icon from '../common/Icon.svelte';
  import { sites } from './sites.svelte.ts';
</script>

{#if sites.loadErrors.length > 0}
  <div data-tone="knock-on">
    <p role="status">{sites.loadErrors.join('\n')}</p>
    <button class="button borderless small" aria-label="Dismiss" onclick={() => (sites.loadErrors = [])}>
      <Icon name="close" />
    </button>
  </div>
{/if}

<style>
  div {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 12px;
    padding: 8px var(--gutter);
    background: var(--tint);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
</style>
