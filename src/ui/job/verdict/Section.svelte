<!-- A titled part of a card. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, children }: { title: string; children: Snippet } = $props();
  const id = $props.id();
</script>

<section class="stack" aria-labelledby={id}>
  <h2 {id} class="section-label">{title}</h2>
  {@render children()}
</section>

<style>
  section {
    gap: 8px;
    padding: 12px 16px 14px;
  }
  section:not(:first-child) {
    border-top: 1px solid var(--line);
  }
</style>
