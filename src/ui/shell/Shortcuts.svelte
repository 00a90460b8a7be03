<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import { getShortcutKey } from '../common/keys.ts';

  const SHORTCUTS = [
    ['1 2 3 4 5 6 7', 'Switch between the tabs of a job'],
    ['/', 'Search'],
    ['n N', 'Next and previous finding, or search hit'],
    ['g', 'Jump to a line by its number'],
    ['?', 'Show these keys'],
    ['Esc', 'Close a window like this one, or cancel a scan'],
  ] as const;

  let isOpen = $state(false);
</script>

<svelte:window onkeydown={(event) => (isOpen ||= getShortcutKey(event) === '?')} />

<button class="button borderless" onclick={() => (isOpen = true)}>Keys</button>
{#if isOpen}
  <Dialog title="Keyboard shortcuts" onclose={() => (isOpen = false)}>
    <dl>
      {#each SHORTCUTS as [keys, action] (keys)}
        <dt class="row">
          {#each keys.split(' ') as key (key)}<kbd>{key}</kbd>{/each}
        </dt>
        <dd>{action}</dd>
      {/each}
    </dl>
  </Dialog>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 10px 24px;
  }
  @media (max-width: 640px) {
    button {
      display: none;
    }
  }
</style>
