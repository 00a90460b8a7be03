<script lang="ts">
  import type { MatchRanges } from '../../viewer/query.ts';

  interface Props {
    text: string;
    highlights?: MatchRanges;
    /** Maximum number of characters to render. The excerpt shifts to include the first highlight. */
    length?: number;
  }
  const { text, highlights = [], length = Infinity }: Props = $props();

  const CONTROL_PICTURES = 0x2400;
  const toControlPicture = (control: string): string =>
    String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0));

  const startOffset = $derived(
    (highlights[0]?.[1] ?? 0) > length ? Math.max(0, (highlights[0]?.[0] ?? 0) - length / 4) : 0,
  );
  /** Segments at odd indexes are highlighted. */
  const segments = $derived(
    [0, ...highlights.flat(), text.length]
      .map((boundary) => Math.max(startOffset, Math.min(startOffset + length, boundary)))
      .map((boundary, index, boundaries) => text.slice(boundary, boundaries[index + 1] ?? boundary))
      .map((segment) => segment.replace(/[\0-\x08\n-\x1f]/g, toControlPicture)),
  );
</script>

{#if startOffset > 0}…{/if}{#each segments as segment, index (index)}{#if index % 2 && segment}<mark>
      {segment}
    </mark>{:else}{segment}{/if}{/each}{#if text.length > startOffset + length}…{/if}
