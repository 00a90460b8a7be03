<!-- Opens `location` and `filters` in the viewer. Renders plain text if the log is not loaded. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { SourceLocation } from '../../model/diagnosis.ts';
  import { app } from '../state/app.svelte.ts';
  import type { Filters } from '../state/view.ts';

  const { location, filters, children }: { location?: SourceLocation; filters?: Filters; children: Snippet } =
    $props();
</script>

{#if app.investigation?.logs}
  <button class="link" onclick={() => app.showLines(location, filters)}>{@render children()}</button>
{:else}
  <span>{@render children()}</span>
{/if}
