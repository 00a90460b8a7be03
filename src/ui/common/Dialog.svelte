<script lang="ts">
  import type { Snippet } from 'svelte';
  import Icon from './Icon.svelte';

  /** Modal for as long as it is mounted. */
  const { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());
</script>

<dialog class="card" aria-labelledby={id} bind:this={dialog} {onclose}>
  <div class="stack">
    <h2 {id}>{title}</h2>
    {@render children()}
  </div>
  <button class="button borderless small" aria-label="Close" onclick={() => dialog.close()}>
    <Icon name="close" />
  </button>
</dialog>

<style>
  dialog {
    width: 620px;
    padding: 18px 20px 20px;
    box-shadow: var(--shadow);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(10 14 20 / 45%);
  }
  button {
    position: absolute;
    top: 15px;
    right: 14px;
  }
</style>
