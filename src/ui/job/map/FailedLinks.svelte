<!-- Lists the host pairs whose connection failed, and highlights a host common to all pairs. -->
<script lang="ts">
  import type { Conclusion } from '../../../model/diagnosis.ts';
  import PagedList from '../../common/PagedList.svelte';
  import LinesLink from '../LinesLink.svelte';
  import Section from '../verdict/Section.svelte';

  const { links }: { links: Conclusion['links'] } = $props();
  const commonHosts = $derived(links[0]?.filter((host) => links.every((ends) => ends.includes(host))) ?? []);
  const suspect = $derived(commonHosts.length === 1 ? commonHosts[0] : undefined);
</script>

{#snippet endpoint(host: string)}
  <span class={['host mono', { suspect: host === suspect }]}>
    <LinesLink filters={{ host }}>{host}</LinesLink>
  </span>
{/snippet}

<div class="card">
  <Section title="Failed links">
    {#if suspect}
      <p>Every one has <strong>{suspect}</strong> at one end, so look at that host and its cable first.</p>
    {:else if commonHosts.length === 0}
      <p>No host is common to all of them.</p>
    {/if}
    <div class="links">
      <PagedList items={links} size={24}>
        {#snippet item([from, to])}
          <p>
            {@render endpoint(from)}
            <svg width="56" height="12" role="img" aria-label="could not reach">
              <path d="M0 6h19M37 6h18M51 2l4 4-4 4" stroke="var(--muted)" />
              <path d="M24 2l8 8M32 2l-8 8" stroke="var(--origin)" stroke-width="2" />
            </svg>
            {@render endpoint(to)}
          </p>
        {/snippet}
      </PagedList>
    </div>
  </Section>
</div>

<style>
  .links,
  .links p {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 36px;
  }
  .links p {
    gap: 4px;
  }
  svg {
    fill: none;
  }
  .host {
    padding: 3px 9px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
  }
  .suspect {
    border: 2px solid var(--origin);
    font-weight: 700;
  }
</style>
