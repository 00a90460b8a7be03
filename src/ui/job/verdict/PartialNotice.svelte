<script lang="ts">
  import type { Diagnosis } from '../../../model/diagnosis.ts';
  import { formatCountWithNoun, formatBytes } from '../../common/format.ts';

  const MAX_LISTED_FILES = 5;
  const { partial }: { partial: Diagnosis['partial'] } = $props();
</script>

<div class="notice" data-tone="knock-on">
  <p>
    <strong>Partial result.</strong> Not all of the input could be read, and the fault may be in the rest.
  </p>
  <ul class="unstyled-list small">
    {#each partial.slice(0, MAX_LISTED_FILES) as { file, reason, bytes }, index (index)}
      <li><code>{file}</code>{bytes > 0 ? `, after ${formatBytes(bytes)}` : ''}: {reason}</li>
    {/each}
    {#if partial.length > MAX_LISTED_FILES}<li>
        and {formatCountWithNoun(partial.length - MAX_LISTED_FILES, 'more file')}
      </li>{/if}
  </ul>
</div>
