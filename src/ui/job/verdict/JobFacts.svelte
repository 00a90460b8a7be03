<script lang="ts">
  import type { Facts } from '../../../model/vocabulary.ts';
  import { describeFacts } from '../../../report/facts.ts';
  import Section from './Section.svelte';

  const { facts, failed }: { facts: Facts; failed: boolean } = $props();
  const rows = $derived(describeFacts(facts, failed));
</script>

{#if rows.length > 0}
  <Section title="The job">
    <dl>
      {#each rows as [name, value] (name)}
        <dt class="muted">{name}</dt>
        <dd>{value}</dd>
      {/each}
    </dl>
  </Section>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: max-content minmax(0, 1fr);
    gap: 3px 14px;
    font-size: 13px;
  }
</style>
