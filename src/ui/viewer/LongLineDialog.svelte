<!-- Shows an untruncated line, paginated by block. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { copyRows, type CopiedText } from '../../viewer/copy-rows.ts';
  import { createRange, type JobText } from '../../viewer/job-text.ts';
  import type { SearchTerm, Row } from '../../viewer/query.ts';
  import CopyButton from '../common/CopyButton.svelte';
  import Dialog from '../common/Dialog.svelte';
  import { formatCount } from '../common/format.ts';
  import HighlightedText from './HighlightedText.svelte';
  import { trackHighlights } from './highlights.svelte.ts';
  import { Loader } from './loader.svelte.ts';
  import LoadStatus from './LoadStatus.svelte';

  const { text, row, term, onclose }: { text: JobText; row: Row; term?: SearchTerm; onclose: () => void } =
    $props();

  const loader = new Loader();
  const blocks = $derived.by(() => {
    const [first, last] = text.getBlockRange(row);
    const isBefore = !row.truncatedStart && text.getBlock(first).end <= row.offset;
    return createRange(first + Number(isBefore), last + 1);
  });
  let part = $derived(1 + blocks.findLastIndex((block) => text.getBlock(block).start <= row.offset));
  let content = $state('');
  const highlights = trackHighlights(() => ({ text, term, texts: [content] }));

  $effect(() => {
    const block = blocks[part - 1];
    if (block === undefined) return;
    void untrack(() =>
      loader.run(
        (options) => text.readSegments(row, [block], options),
        (segments) => (content = segments.map(({ raw }) => raw).join('')),
      ),
    );
    return () => loader.stop();
  });

  const copyLoader = new Loader();
  let wholeLine = $state.raw<CopiedText>();
  $effect(() => {
    void untrack(() =>
      copyLoader.run(
        (options) => copyRows(text, [row], true, options),
        (result) => (wholeLine = result),
      ),
    );
    return () => copyLoader.stop();
  });
</script>

<Dialog title="Line {formatCount(row.line)}" {onclose}>
  {#key content}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <pre tabindex="0" role="region" aria-label="Its text"><HighlightedText
        text={content}
        highlights={highlights.current.get(content)}
      /></pre>
  {/key}
  <div class="row space-between small">
    {#if blocks.length > 1}
      <label>
        Part <input class="field" type="number" min="1" max={blocks.length} bind:value={part} />
        of {formatCount(blocks.length)}
      </label>
    {/if}
    <LoadStatus {loader} />
    {#if wholeLine && !wholeLine.isTruncated}
      <CopyButton text={wholeLine.text.slice(0, -1)} label="Copy the line" />
    {:else if wholeLine}
      <CopyButton text={content} label="Copy this part" />
    {/if}
  </div>
</Dialog>

<style>
  pre {
    max-height: 55vh;
    padding: 8px 10px;
    overflow: auto;
    border-radius: var(--radius);
    background: var(--sunken);
    word-break: break-all;
  }
  input {
    width: 80px;
  }
</style>
