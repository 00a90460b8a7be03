<!-- Copies `range`, which may extend beyond the rows in the DOM. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { copyRows, type CopiedText } from '../../viewer/copy-rows.ts';
  import type { JobText, LineLocation } from '../../viewer/job-text.ts';
  import type { RowList } from '../../viewer/row-list.ts';
  import CopyButton from '../common/CopyButton.svelte';
  import { formatBytes, formatCountWithNoun } from '../common/format.ts';
  import { Loader } from './loader.svelte.ts';
  import LoadStatus from './LoadStatus.svelte';

  const MAX_LINES = 10_000;

  interface Props {
    text: JobText;
    list: RowList;
    range: [LineLocation, LineLocation];
    isOriginal: boolean;
  }
  const { text, list, range, isOriginal }: Props = $props();
  const loader = new Loader();
  let selection = $state.raw<CopiedText & { hasMoreLines: boolean }>();

  $effect(() => {
    const [first, { file, line }] = range;
    void isOriginal;
    selection = undefined;
    void untrack(() =>
      loader.run(
        async (options) => {
          const from = await list.indexOf(first, options);
          const to = await list.indexOf({ file, line: line + 1 }, options);
          const rows = await list.getRows(from, Math.min(to, from + MAX_LINES), options);
          return {
            ...(await copyRows(text, rows, isOriginal, options)),
            hasMoreLines: to - from > MAX_LINES,
          };
        },
        (result) => (selection = result),
      ),
    );
    return () => loader.stop();
  });
</script>

<LoadStatus {loader} />
{#if selection}
  {const { lineCount, isTruncated, hasMoreLines } = $derived(selection)}
  <CopyButton
    text={selection.text}
    label="Copy {isTruncated || hasMoreLines ? 'the first ' : ''}{isTruncated
      ? formatBytes(selection.text.length)
      : formatCountWithNoun(lineCount, 'line')}"
  />
{/if}
