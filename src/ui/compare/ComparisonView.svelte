<script lang="ts">
  import type { Comparison } from '../../compare/compare-runs.ts';
  import {
    listFactDifferences,
    listSettingDifferences,
    summarizeComparison,
  } from '../../report/comparison.ts';
  import type { Report } from '../../report/report.ts';
  import { formatCount, formatCountWithNoun } from '../common/format.ts';
  import FileButton from '../intake/FileButton.svelte';
  import Section from '../job/verdict/Section.svelte';
  import { app } from '../state/app.svelte.ts';
  import type { Investigation } from '../state/investigation.ts';
  import { rules } from '../state/rules.svelte.ts';
  import { compareWithBaseline, clearComparison } from './compare-with.ts';
  import DifferenceTable from './DifferenceTable.svelte';
  import MessageList from './MessageList.svelte';
  import ProgressComparison from './ProgressComparison.svelte';
  import SeriesComparison from './SeriesComparison.svelte';

  interface Props {
    investigation: Investigation;
    report: Report;
    comparison: Comparison;
  }
  const { investigation, report, comparison }: Props = $props();
  const { title, good, added, missing, incomplete, series, moreSettings } = $derived(comparison);
  const summary = $derived(summarizeComparison(comparison));
  const settingRows = $derived(listSettingDifferences(comparison));
  const factRows = $derived(listFactDifferences(report, comparison));
  const discounted = $derived(report.verdict.remarks.find(({ rule }) => rule === 'general.discounted'));
</script>

<div class="container stack" data-testid="comparison">
  <div class="row space-between">
    <h1 class="view-title ellipsis">Compared with {title}</h1>
    {#if investigation.logs}
      <div class="row">
        <FileButton class="small" onfiles={compareWithBaseline}>Choose another run</FileButton>
        <button class="button small" onclick={() => clearComparison(investigation)}>Stop comparing</button>
      </div>
    {/if}
  </div>
  {#if good.partial.length > 0}
    <p class="notice" data-tone="knock-on">
      The good run could not be read to its end, so some messages may only seem new.
    </p>
  {:else if good.verdict.cause !== 'none'}
    <p class="notice" data-tone="knock-on">
      That run seems to have failed too ({rules.registry.causes[good.verdict.cause].label}). If it did,
      discounting its messages may hide the real fault.
    </p>
  {/if}
  {#if summary.length > 0}
    <ul class="card" data-testid="changes">
      {#each summary as sentence (sentence)}<li>{sentence}</li>{/each}
    </ul>
  {/if}
  <p class="notice" data-tone="context">
    {#if discounted}{discounted.title}.{:else}The good run printed nothing that had to be discounted.{/if}
    The verdict is:
    <button class="link" onclick={() => app.pushView({ tab: 'verdict' })}>{report.verdict.title}</button>
  </p>

  <div class="pair">
    <div class="card"><Section title="Where it stopped"><ProgressComparison {comparison} /></Section></div>
    <div class="card" data-testid="settings">
      <Section title="Settings that differ, most suspect first">
        {#if settingRows.length > 0}
          <DifferenceTable rows={settingRows} />
          {#if moreSettings > 0}<p class="muted small">
              {formatCount(moreSettings)} more are not listed.
            </p>{/if}
        {:else}
          <p class="muted">The logs state no setting with different values.</p>
        {/if}
      </Section>
    </div>
    {#if series.length > 0}<SeriesComparison {comparison} diagnosis={investigation.diagnosis} />{/if}
    {#if factRows.length > 0}
      <div class="card wide"><Section title="The two jobs"><DifferenceTable rows={factRows} /></Section></div>
    {/if}
    <div class="card" data-testid="only-failed">
      <Section title="Only in this run: {formatCountWithNoun(added.length, 'message')}">
        <MessageList
          messages={added}
          emptyText="No message is new: the two runs differ at most in their numbers."
          linked
        />
      </Section>
    </div>
    <div class="card" data-testid="only-good">
      <Section title="Missing from this run: {formatCountWithNoun(missing.length, 'message')}">
        <MessageList messages={missing} emptyText="This run printed every message of the good one." />
      </Section>
    </div>
  </div>
  <p class="muted small">
    Messages count as the same when only their numbers differ.
    {#if incomplete}A run has more different messages than can be listed, so these lists are not complete.{/if}
  </p>
</div>

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
  }
  .wide {
    grid-column: 1 / -1;
  }
  ul {
    margin: 0;
    padding: 10px 14px 10px 32px;
    overflow-wrap: anywhere;
  }
  @media (max-width: 860px) {
    .pair {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
