<!-- One line and one reply for all jobs with the same first error. A click on the count filters the table. -->
<script lang="ts">
  import type { JobRow } from '../../report/batch-table.ts';
  import { formatGroupReply } from '../../share/batch-reply.ts';
  import CopyButton from '../common/CopyButton.svelte';
  import { formatCount, formatCountWithNoun } from '../common/format.ts';
  import Section from '../job/verdict/Section.svelte';
  import { shareSettings } from '../share/settings.svelte.ts';
  import { rules } from '../state/rules.svelte.ts';
  import { formatLostCoreHours, groupByFirstError } from './rows.ts';

  const COLLAPSED_GROUP_COUNT = 3;
  const PAGE_SIZE = 50;

  let { rows, selectedSignature = $bindable() }: { rows: JobRow[]; selectedSignature?: string } = $props();
  let limit = $state(COLLAPSED_GROUP_COUNT);
  const groups = $derived(groupByFirstError(rows));
  const visibleGroups = $derived(
    groups.filter(([{ errorSignature }], index) => index < limit || errorSignature === selectedSignature),
  );

  const formatReply = ([first, ...others]: [JobRow, ...JobRow[]]): string =>
    formatGroupReply(
      [first.result, ...others.map(({ result }) => result)],
      rules.registry,
      shareSettings.hideNodes,
    );
</script>

{#if (groups[0]?.length ?? 0) > 1}
  <div class="card">
    <Section title="By first error">
      <ol class="unstyled-list">
        {#each visibleGroups as group (group[0].errorSignature)}
          {const { errorSignature, title, result } = $derived(group[0])}
          {const lostCoreHours = $derived(formatLostCoreHours(group))}
          {const errorText = $derived(result.diagnosis.verdict.evidence[0]?.text)}
          <li data-testid="first-error">
            <button
              class="button small"
              title="Show only the jobs with this error"
              aria-pressed={selectedSignature === errorSignature}
              onclick={() =>
                (selectedSignature = selectedSignature === errorSignature ? undefined : errorSignature)}
            >
              {formatCountWithNoun(group.length, 'job')}<span class="visually-hidden">with this error</span>
            </button>
            <div class="small">
              <p class="ellipsis" {title}>
                {#if group.length > 1}<span class="muted">For example:</span>{/if}
                {title}
              </p>
              <p class="ellipsis muted" title={errorText}><code>{errorText}</code></p>
            </div>
            <span class="muted small">{lostCoreHours && `${lostCoreHours} core-hours`}</span>
            <CopyButton label="Copy reply" text={() => formatReply(group)} />
          </li>
        {/each}
      </ol>
      {#if visibleGroups.length < groups.length}
        <p>
          <button class="link small" onclick={() => (limit += PAGE_SIZE)}>
            More errors ({formatCount(groups.length - visibleGroups.length)})
          </button>
        </p>
      {/if}
    </Section>
  </div>
{/if}

<style>
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 12px;
    padding: 4px 0;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  li > button {
    min-width: 6.5em;
    justify-content: center;
  }
  li > div {
    flex: 1 1 200px;
    min-width: 0;
  }
  code {
    white-space: inherit;
  }
</style>
