<!-- The causal chain, grouped by role: origin, knock-on, teardown. -->
<script lang="ts">
  import type { LineSet } from '../../../model/diagnosis.ts';
  import type { Report } from '../../../report/report.ts';
  import { formatBound, formatCountWithNoun } from '../../common/format.ts';
  import { ROLE_LABELS } from '../../common/roles.ts';
  import type { Filters } from '../../state/view.ts';
  import LinesLink from '../LinesLink.svelte';
  import { formatProcesses } from '../process-labels.ts';
  import { describePropagation } from './propagation.ts';

  const { report, chainLines }: { report: Report; chainLines?: LineSet[] } = $props();
  const propagation = $derived(describePropagation(report));
  const stages = $derived(
    (['origin', 'knock-on', 'teardown'] as const)
      .map((role) => ({ role, steps: report.chain.filter((step) => step.role === role) }))
      .filter(({ steps }) => steps.length > 0),
  );

  function getFilters(step: Report['chain'][number]): Filters | undefined {
    const lineSet = chainLines?.[report.chain.indexOf(step)];
    if (!lineSet) return undefined;
    const { shapes, ...exceptions } = lineSet;
    return { message: { shapes, exceptions, label: step.title } };
  }
</script>

{#if propagation}<h3>{propagation}</h3>{/if}
<ol class="unstyled-list">
  {#each stages as { role, steps } (role)}
    <li data-tone={role}>
      <span class="symbol" aria-hidden="true">{ROLE_LABELS[role].symbol}</span>
      <strong>{role === 'origin' ? 'First fault' : ROLE_LABELS[role].label}</strong>
      {#each steps as step, index (index)}
        <p title={step.explanation}>
          {step.title}
          <span class="extent muted">
            <LinesLink location={step.evidence[0]} filters={getFilters(step)}>
              {formatBound(step.isLowerBound)}{formatCountWithNoun(step.count, 'line')}
            </LinesLink>
            {#if formatProcesses(step)}· {formatBound(
                step.isLowerBound ?? step.hasMoreProcesses,
              )}{formatProcesses(step)}{/if}
          </span>
        </p>
      {/each}
    </li>
  {/each}
</ol>

<style>
  li {
    position: relative;
    padding-left: 28px;
    font-size: 13px;
    line-height: 18px;
  }
  li:not(:last-child) {
    padding-bottom: 10px;
  }
  li:not(:last-child)::before {
    position: absolute;
    top: 20px;
    bottom: 2px;
    left: 8px;
    border-left: 2px solid var(--line);
    content: '';
  }
  .symbol {
    position: absolute;
    left: 0;
    width: 18px;
    border-radius: 50%;
    background: var(--tint);
    color: var(--tone);
    font-size: 10px;
    text-align: center;
  }
  strong {
    color: var(--tone);
    font-weight: 600;
  }
  p + p {
    margin-top: 6px;
  }
  .extent {
    display: block;
    font-size: 12px;
  }
</style>
