<script lang="ts">
  import type { Confidence } from '../../../model/vocabulary.ts';

  const CONFIDENCE_LABELS: Record<Confidence, { label: string; bars: number; description: string }> = {
    certain: { label: 'Certain', bars: 3, description: 'The log says so outright' },
    likely: { label: 'Likely', bars: 2, description: 'The best reading of the log, which does not prove it' },
    possible: { label: 'Possible', bars: 1, description: 'The log only hints at it' },
  };

  const { confidence }: { confidence: Confidence } = $props();
  const { label, bars, description } = $derived(CONFIDENCE_LABELS[confidence]);
</script>

<span class="badge" data-tone="plain" title={description}>
  <svg width="13" height="10" aria-hidden="true">
    {#each [1, 2, 3] as bar (bar)}
      <rect
        x={bar * 5 - 5}
        y={9 - bar * 3}
        width="3"
        height={bar * 3 + 1}
        rx="1"
        opacity={bar > bars ? 0.25 : 1}
        fill="currentColor"
      />
    {/each}
  </svg>
  {label}
</span>
