<script lang="ts">
  import { formatExcludeOption, type Suspect } from '../../batch/suspects.ts';
  import type { JobRow } from '../../report/batch-table.ts';
  import { getBaseName } from '../../input/names.ts';
  import Command from '../common/Command.svelte';
  import { formatCountWithNoun } from '../common/format.ts';
  import Section from '../job/verdict/Section.svelte';
  import { rules } from '../state/rules.svelte.ts';
  import { openRow } from './open-table.ts';
  import { countByCause } from './rows.ts';
  import type { JobTable } from './table.svelte.ts';

  const MAX_LISTED_JOBS = 3;

  interface Props {
    table: JobTable;
    suspects: Suspect<JobRow>[];
    /** The host by which the table is filtered. */
    selectedHost?: string;
  }
  let { table, suspects, selectedHost = $bindable() }: Props = $props();

  function formatReasons({ jobs, asLinkEnd }: Suspect<JobRow>): string {
    const causes = countByCause(jobs).map(({ cause }) => rules.registry.causes[cause].label);
    const linkEndFrequency = asLinkEnd === jobs.length ? 'always' : `in ${asLinkEnd}`;
    return `${causes.join(', ')}${asLinkEnd > 0 ? ` (${linkEndFrequency} as a link's end)` : ''}`;
  }
</script>

<div class="card">
  <Section title="Suspect hosts">
    {#if suspects.length === 0}
      <p class="muted">
        No host is the culprit or a failed link's end in two or more node, network, GPU or launch faults{table.isRunning
          ? ' so far'
          : ''}.
      </p>
    {:else}
      <ol class="unstyled-list">
        {#each suspects as suspect (suspect.host)}
          {const { host, jobs } = $derived(suspect)}
          <li data-testid="suspect-host" data-host={host}>
            <strong class="ellipsis" title={host}>{host}</strong>
            <div class="small">
              <p>{formatReasons(suspect)}</p>
              <p class="row jobs">
                <span class="muted">Jobs</span>
                {#each jobs.slice(0, MAX_LISTED_JOBS) as { result } (result)}
                  <button class="link" title={result.name} onclick={() => openRow(table, result)}>
                    {result.id ?? getBaseName(result.name)}
                  </button>
                {/each}
                {#if jobs.length > MAX_LISTED_JOBS}<span class="muted">
                    and {jobs.length - MAX_LISTED_JOBS} more
                  </span>{/if}
              </p>
            </div>
            <button
              class="button small"
              title="Show only the jobs that point at {host}"
              aria-pressed={selectedHost === host}
              onclick={() => (selectedHost = selectedHost === host ? undefined : host)}
            >
              {formatCountWithNoun(jobs.length, 'job')}
            </button>
          </li>
        {/each}
      </ol>
      <Command text={formatExcludeOption(suspects)} label="Copy the exclude list" />
      <p class="muted small">Recurring is a reason to test a host, not proof that it is broken.</p>
    {/if}
  </Section>
</div>

<style>
  ol {
    max-height: 190px;
    overflow-y: auto;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 7em) minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 10px;
    padding: 4px 3px 2px 0;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .jobs {
    gap: 0 10px;
  }
  .link {
    min-width: 24px;
    min-height: 24px;
  }
</style>
