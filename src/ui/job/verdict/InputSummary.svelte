<!-- The input's size, its files, and the lines omitted because of scanner limits. -->
<script lang="ts">
  import { formatCountWithNoun, formatBytes } from '../../common/format.ts';
  import SplitJob from '../../batch/SplitJob.svelte';
  import InputList from '../../intake/InputList.svelte';
  import type { Investigation } from '../../state/investigation.ts';

  const { investigation }: { investigation: Investigation } = $props();
  const { dropped, totals } = $derived(investigation.diagnosis);
</script>

<p>{formatCountWithNoun(totals.lines, 'line')}, {formatBytes(totals.bytes)}</p>
<InputList {investigation} />
<SplitJob />
{#if dropped.unlistedLines > 0}
  <p class="muted small">
    Too many different messages: the list leaves out {formatCountWithNoun(dropped.unlistedLines, 'line')},
    searched for faults all the same.
  </p>
{/if}
{#if dropped.unlistedSpeakers > 0}
  <p class="muted small">
    Too many processes: the map leaves out the ranks and hosts of {formatCountWithNoun(
      dropped.unlistedSpeakers,
      'line',
    )}.
  </p>
{/if}
