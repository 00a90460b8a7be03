<script lang="ts">
  import { formatOmissions } from '../../report/omissions.ts';
  import type { Investigation } from '../state/investigation.ts';

  const { investigation }: { investigation: Investigation } = $props();
  const { openedFrom, leftOut = [] } = $derived(investigation);
</script>

{#if openedFrom === 'link' || openedFrom === 'report'}
  <p class="notice small" data-tone="context" data-testid="shared-notice">
    <strong>Opened from a shared {openedFrom}.</strong>
    The evidence is the sender's; the wording and the advice come from this copy's rules. Left out: the log itself{leftOut.length >
    0
      ? `, and, to fit in a link, ${formatOmissions(leftOut)}`
      : ''}. Names such as <code>&lt;user&gt;</code> stand in for private values.
  </p>
{/if}
