<!-- The verdict's cause, confidence, originating processes and title. -->
<script lang="ts">
  import { foldHosts } from '../../../parse/host-list.ts';
  import { formatRanges, toRanges } from '../../../parse/number-ranges.ts';
  import type { Verdict } from '../../../report/report.ts';
  import { formatCountWithNoun } from '../../common/format.ts';
  import { rules } from '../../state/rules.svelte.ts';
  import { formatProcesses } from '../process-labels.ts';
  import ConfidenceBadge from './ConfidenceBadge.svelte';
  import OutcomeBadge from './OutcomeBadge.svelte';
  import { getTone } from './tone.ts';

  const MAX_LISTED_LINKS = 2;

  const { verdict, level }: { verdict: Verdict; level: 1 | 2 } = $props();
  const { links } = $derived(verdict);
  const site = $derived(rules.registry.find(verdict.rule)?.pack.site);
  const processLabel = $derived(
    formatProcesses({
      ranks: { count: verdict.ranks.length, folded: formatRanges(toRanges(verdict.ranks)) },
      hosts: { count: verdict.hosts.length, folded: foldHosts(verdict.hosts) },
    }),
  );
</script>

<div class="row">
  <OutcomeBadge outcome={verdict.outcome} />
  {#if verdict.outcome === 'failed'}
    <span class="badge" data-tone={getTone(verdict)}>{rules.registry.causes[verdict.cause].label}</span>
  {/if}
  {#if verdict.outcome !== 'undetermined'}<ConfidenceBadge confidence={verdict.confidence} />{/if}
  {#if site}<span class="badge" data-tone="context">Rule of {site}</span>{/if}
  {#if links.length > 0 && links.length <= MAX_LISTED_LINKS}
    <span class="muted small">
      Link ends: <strong>{links.map((ends) => ends.join(' to ')).join(', ')}</strong>
    </span>
  {:else if processLabel}
    <span class="muted small">
      {links.length > 0 ? `${formatCountWithNoun(links.length, 'failed link')}, with ends at` : 'Began at'}
      <strong>{processLabel}</strong>
    </span>
  {/if}
</div>
<svelte:element this={`h${level}`} class="title">{verdict.title}</svelte:element>

<style>
  .title {
    font-size: 20px;
    letter-spacing: -0.01em;
  }
  strong {
    color: var(--text);
    font-weight: 600;
  }
</style>
