<script lang="ts">
  import { sites } from './sites.svelte.ts';
</script>

{#each sites.all as { name, helpDesk } (name)}
  {#if helpDesk}
    <p class="card padded small">
      Still stuck? Send the link or the report to {name}:
      <a href={helpDesk.includes('://') ? helpDesk : `mailto:${helpDesk}`} target="_blank" rel="noreferrer">
        {helpDesk}
      </a>
    </p>
  {/if}
{/each}
