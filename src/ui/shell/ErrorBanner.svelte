<script lang="ts">
  import Icon from '../common/Icon.svelte';
  import { app } from '../state/app.svelte.ts';
</script>

{#if app.errorMessage}
  <div class="banner" data-tone="origin" {@attach () => scrollTo(0, 0)}>
    <p role="alert">{app.errorMessage}</p>
    <button
      class="button borderless small"
      aria-label="Dismiss"
      onclick={() => (app.errorMessage = undefined)}
    >
      <Icon name="close" />
    </button>
  </div>
{/if}

<style>
  .banner {
    display: flex;
    align-items: start;
    justify-content: space-between;
    gap: 12px;
    padding: 10px var(--gutter);
    border-bottom: 1px solid var(--tone);
    background: var(--tint);
  }
  p {
    padding-top: 1px;
    font-weight: 500;
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
</style>
