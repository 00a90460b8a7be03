<!-- Text to paste into a shell or a batch script. -->
<script lang="ts">
  import CopyButton from './CopyButton.svelte';

  /** Matches `<name>`, which replaces a value that is missing from the log. */
  const PLACEHOLDER = /(<[a-z][\w-]*>)/i;

  const { text, label = 'Copy the command' }: { text: string; label?: string } = $props();
</script>

<div>
  <code>
    {#each text.split(PLACEHOLDER) as part, index (index)}{#if index % 2}<var title="Fill this in">
          {part}
        </var>{:else}{part}{/if}{/each}
  </code><CopyButton {text} {label} compact />
</div>

<style>
  div {
    position: relative;
    display: flex;
    align-items: start;
    gap: 8px;
    padding: 2px 2px 2px 9px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  code {
    flex: 1;
    min-width: 0;
    padding: 3px 0;
  }
  var {
    color: var(--knock-on);
  }
</style>
