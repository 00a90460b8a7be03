<script lang="ts">
  import type { Details } from '../../../model/diagnosis.ts';
  import { formatCountWithNoun } from '../../common/format.ts';
  import { buildBranches } from './branches.ts';
  import BranchList from './BranchList.svelte';
  import { backtracePass } from './second-pass.svelte.ts';

  const { details }: { details: Details } = $props();
  const { backtraces, hasAllBacktraces } = $derived(details);
  const total = $derived(backtraces.reduce((sum, { count }) => sum + count, 0));
  const totalText = $derived(formatCountWithNoun(total, 'backtrace'));
  // What is rare in a sample may be common in the log.
  const branches = $derived(buildBranches(backtraces, hasAllBacktraces ? undefined : new Set()));
</script>

<div class="container stack" data-testid="backtraces" data-complete={Boolean(hasAllBacktraces)}>
  <div>
    <h1 class="view-title">
      {hasAllBacktraces ? `${totalText}${total > 1 ? ', merged' : ''}` : `A sample of ${totalText}`}
    </h1>
    <p class="muted" role="status">
      The outermost call comes first.
      {#if backtracePass.isRunning}
        The rest of the log is being read.
      {:else if !hasAllBacktraces}
        The log may have more. Open it again to merge all of them.
      {:else if branches.some(({ containsOutlier }) => containsOutlier)}
        The marked branch is often where the fault is.
      {/if}
    </p>
  </div>
  <div class="card padded">
    {#key backtraces}<BranchList {branches} />{/key}
  </div>
</div>
