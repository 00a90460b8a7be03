<script lang="ts">
  import { foldHosts, stripDomain } from '../../../parse/host-list.ts';
  import { renderCommand } from '../../../report/command.ts';
  import type { Report } from '../../../report/report.ts';
  import { createMessageScope } from '../../../report/scope.ts';
  import Command from '../../common/Command.svelte';
  import { mayHaveMoreProcesses } from '../../../model/lower-bounds.ts';
  import { describePropagation } from '../verdict/propagation.ts';
  import FailedLinks from './FailedLinks.svelte';
  import { createHostGrid, createRankGrid, CATEGORIES } from './grid-model.ts';
  import GridCard from './GridCard.svelte';

  const { report }: { report: Report } = $props();
  const { census, verdict, facts } = $derived(report);
  const hasFailedLinks = $derived(verdict.links.length > 0);
  const hasMoreVictims = $derived(mayHaveMoreProcesses(report));
  const hasRanks = $derived(CATEGORIES.some((category) => census.ranks[category].count > 0));
  const hasHosts = $derived(CATEGORIES.some((category) => census.hosts[category].count > 0));
  /** Excluding hosts does not help with causes such as program crashes or out-of-memory kills. */
  const mayBeBadHost = $derived(/^(?:network|node|gpu|launch|storage|env|hang)\b/.test(verdict.cause));
  const excludeOption = $derived(
    renderCommand(
      '--exclude={list}',
      createMessageScope(undefined, { list: foldHosts(verdict.hosts.map(stripDomain)) }),
    ),
  );
</script>

<div class="container stack">
  <h1 class="view-title">{describePropagation(report) ?? 'Who took part'}</h1>
  {#if hasFailedLinks}<FailedLinks links={verdict.links} />{/if}
  {#if hasRanks}
    <GridCard
      model={createRankGrid(census.ranks, facts.worldSize)}
      groups={census.ranks}
      {hasFailedLinks}
      {hasMoreVictims}
    />
  {/if}
  {#if hasHosts}
    <GridCard model={createHostGrid(census.hosts)} groups={census.hosts} {hasFailedLinks} {hasMoreVictims}>
      {#if mayBeBadHost && verdict.hosts.length > 0 && (facts.scheduler ?? 'slurm') === 'slurm'}
        <p class="muted small">
          To see whether the fault stays with these hosts, give <code>sbatch</code> this option:
        </p>
        <Command text={excludeOption} label="Copy the option" />
      {/if}
    </GridCard>
  {/if}
  {#if !hasRanks && !hasHosts}
    <p class="card empty">
      No line names a rank or a host. To label them, run with <code>srun --label</code>,
      <code>mpirun --tag-output</code> (Open MPI) or <code>mpiexec -prepend-rank</code> (MPICH, Intel MPI).
    </p>
  {/if}
</div>
