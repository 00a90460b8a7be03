<script lang="ts">
  import { getShortcutKey } from '../common/keys.ts';

  const { onnavigate }: { onnavigate: (line: number) => void } = $props();
  let input: HTMLInputElement;

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    onnavigate(Number(input.value.replace(/\D/g, '')));
  }

  function onkeydown(event: KeyboardEvent): void {
    if (getShortcutKey(event) !== 'g') return;
    event.preventDefault();
    input.focus();
    input.select();
  }
</script>

<svelte:window {onkeydown} />

<form {onsubmit}>
  <input
    class="field"
    aria-label="Go to line"
    placeholder="Go to line"
    title="A line number"
    inputmode="numeric"
    pattern="\s*\d[\d, ]*"
    required
    bind:this={input}
  />
</form>

<style>
  input {
    width: 112px;
  }
</style>
