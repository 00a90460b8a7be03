<!-- Shows the decompression progress or the error of `loader`. -->
<script lang="ts">
  import type { Loader } from './loader.svelte.ts';

  const { loader }: { loader: Loader } = $props();
</script>

{#if loader.error}
  <p class="notice" role="alert" data-tone="origin">{loader.error}</p>
{:else if loader.progress !== undefined}
  <label class="row">Unpacking up to there <progress value={loader.progress}></progress></label>
{/if}

<style>
  progress {
    width: 120px;
    accent-color: var(--accent);
  }
</style>
