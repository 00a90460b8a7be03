<!-- Renders `items` incrementally, `size` items per page. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { formatCount } from './format.ts';

  const { items, size, item }: { items: Item[]; size: number; item: Snippet<[Item]> } = $props();
  // Derived, so that it resets when `items` changes.
  let visibleCount = $derived(Math.min(size, items.length));
</script>

{#each items.slice(0, visibleCount) as each (each)}{@render item(each)}{/each}
{#if visibleCount < items.length}
  <p>
    <button class="button small" onclick={() => (visibleCount += size)}>
      Show more ({formatCount(items.length - visibleCount)} left)
    </button>
  </p>
{/if}

<style>
  p {
    padding: 8px;
    text-align: center;
  }
</style>
