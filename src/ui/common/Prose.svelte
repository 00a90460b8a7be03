<!-- Renders `text` with command-line options and environment variables as inline code. -->
<script lang="ts">
  const OPTION_OR_VARIABLE =
    /((?<=^|[\s(])(?:(?:ulimit|mpirun|mpiexec|srun|sbatch) )?--?[a-zA-Z][\w-]*(?:=[\w,/]*\w| (?:unlimited|bounds)\b)?|\b[A-Z][A-Z\d]*(?:_[A-Za-z\d]+)+(?:=\w+)?)/;

  /** Longer tokens may wrap, because they could overflow a mobile viewport. */
  const MAX_NOWRAP_LENGTH = 28;

  const { text }: { text: string } = $props();
</script>

{#each text.split(OPTION_OR_VARIABLE) as part, index (index)}{#if index % 2}<code
      class={{ nowrap: part.length <= MAX_NOWRAP_LENGTH }}
    >
      {part}
    </code>{:else}{part}{/if}{/each}

<style>
  code {
    font-size: 0.92em;
    line-height: 1.3;
  }
  .nowrap {
    white-space: nowrap;
  }
</style>
