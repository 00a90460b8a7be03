<!-- Splits a job into a batch, for files whose names do not identify their jobs. -->
<script lang="ts">
  import { app } from '../state/app.svelte.ts';
  import { splitJob } from './open-table.ts';

  const { inputFiles, logs = [] } = $derived({ ...app.investigation });
</script>

{#if inputFiles && logs.length > 1}
  <p><button class="link small" onclick={() => splitJob(inputFiles)}>Treat as separate jobs</button></p>
{/if}
