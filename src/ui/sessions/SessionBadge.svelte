<!-- A session's outcome, and for a failure its cause. -->
<script lang="ts">
  import type { Cause, Outcome } from '../../model/vocabulary.ts';
  import { OUTCOME_LABELS } from '../../report/outcomes.ts';
  import { getTone } from '../job/verdict/tone.ts';
  import { rules } from '../state/rules.svelte.ts';

  /** A session of release 1.0 has no `outcome`. */
  const { cause, outcome }: { cause: Cause; outcome?: Outcome } = $props();
</script>

<span class="badge" data-tone={getTone({ cause, outcome })} data-outcome={outcome}>
  {#if outcome}<span aria-hidden="true">{OUTCOME_LABELS[outcome].symbol}</span>{/if}
  {outcome && outcome !== 'failed' ? OUTCOME_LABELS[outcome].label : rules.registry.causes[cause].label}
</span>
