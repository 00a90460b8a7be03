<script lang="ts">
  import type { Outcome } from '../../../model/vocabulary.ts';
  import { OUTCOME_LABELS } from '../../../report/outcomes.ts';
  import { OUTCOME_TONES } from './tone.ts';

  const { outcome }: { outcome: Outcome } = $props();
  const { label, symbol } = $derived(OUTCOME_LABELS[outcome]);
</script>

<span class="badge" data-tone={OUTCOME_TONES[outcome]} data-outcome={outcome}>
  <span aria-hidden="true">{symbol}</span>
  {label}
</span>
