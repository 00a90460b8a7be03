<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { renderReport } from '../../report/render.ts';
  import { getShortcutKey } from '../common/keys.ts';
  import CompareTab from '../compare/CompareTab.svelte';
  import AddToJob from '../intake/AddToJob.svelte';
  import SessionNotes from '../sessions/SessionNotes.svelte';
  import { app } from '../state/app.svelte.ts';
  import type { Investigation } from '../state/investigation.ts';
  import { rules } from '../state/rules.svelte.ts';
  import type { Tab } from '../state/view.ts';
  import LogViewer from '../viewer/LogViewer.svelte';
  import MapTab from './map/MapTab.svelte';
  import MessagesTab from './messages/MessagesTab.svelte';
  import ProgressTab from './progress/ProgressTab.svelte';
  import { backtracePass } from './traces/second-pass.svelte.ts';
  import TracesTab from './traces/TracesTab.svelte';
  import TabBar, { type TabLabel } from './TabBar.svelte';
  import VerdictTab from './verdict/VerdictTab.svelte';

  const { investigation }: { investigation: Investigation } = $props();
  const report = $derived(renderReport(investigation.diagnosis, rules.registry));
  const { details } = $derived(investigation);

  const tabs = $derived(
    (
      [
        { tab: 'verdict', label: 'Verdict' },
        { tab: 'ranks', label: 'Map' },
        details && {
          tab: 'messages',
          label: 'Messages',
          count: details.messages.length + details.moreMessages,
        },
        details?.progress && { tab: 'progress', label: 'Progress' },
        details?.backtraces[0] && { tab: 'traces', label: 'Backtraces' },
        { tab: 'log', label: 'Log' },
        (investigation.logs ?? investigation.comparison) && { tab: 'compare', label: 'Compare' },
      ] satisfies (TabLabel | undefined)[]
    ).filter((each) => each !== undefined),
  );
  const activeTab = $derived(tabs.find(({ tab }) => tab === app.view.tab)?.tab ?? 'verdict');
  const visitedTabs = new SvelteSet<Tab>();

  let panel: HTMLElement;

  $effect(() => {
    const current = investigation;
    untrack(() => backtracePass.start(current));
  });

  $effect(() => {
    visitedTabs.add(activeTab);
    // Restore keyboard focus if the tab change removed or hid the focused element.
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest('[hidden]')) panel.focus({ preventScroll: true });
  });

  /** Makes viewer shortcuts work on every tab: opens the log tab, then re-dispatches the key. */
  async function forwardKeyToViewer(event: KeyboardEvent): Promise<void> {
    const key = getShortcutKey(event) ?? '';
    const keys = activeTab === 'messages' ? ['g', 'n', 'N'] : ['g', 'n', 'N', '/'];
    if (activeTab === 'log' || !investigation.logs || !keys.includes(key)) return;
    event.preventDefault();
    app.pushView({ tab: 'log' });
    await tick();
    dispatchEvent(new KeyboardEvent('keydown', { key }));
  }
</script>

<svelte:window onkeydown={forwardKeyToViewer} />

<div class="bar">
  <TabBar {tabs} current={activeTab} />
  <div class="row">
    <SessionNotes {investigation} />
    {#if investigation.inputFiles}<AddToJob />{/if}
  </div>
</div>

<div
  class="panel"
  id="job-panel"
  role="tabpanel"
  tabindex="-1"
  bind:this={panel}
  aria-labelledby="tab-{activeTab}"
>
  <!-- These tabs stay mounted to preserve their expansion and filter state across history navigation. -->
  {#if details && (activeTab === 'messages' || visitedTabs.has('messages'))}
    <div hidden={activeTab !== 'messages'}>
      <MessagesTab
        {details}
        lines={report.totals.lines}
        hasUnlistedLines={report.dropped.unlistedLines > 0}
      />
    </div>
  {/if}
  {#if details?.progress && (activeTab === 'progress' || visitedTabs.has('progress'))}
    <div hidden={activeTab !== 'progress'}>
      <ProgressTab diagnosis={investigation.diagnosis} details={details.progress} />
    </div>
  {/if}
  <div hidden={activeTab !== 'verdict'}><VerdictTab {report} {investigation} /></div>
  {#if activeTab === 'ranks'}
    <MapTab {report} />
  {:else if activeTab === 'compare'}
    <CompareTab {investigation} {report} />
  {:else if activeTab === 'traces' && details}
    <TracesTab {details} />
  {:else if activeTab === 'log'}
    <LogViewer {investigation} />
  {/if}
</div>

<style>
  .bar {
    position: sticky;
    z-index: 10;
    top: 0;
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    padding: 0 var(--gutter) 0 calc(var(--gutter) - 10px);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .panel {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  @media (max-width: 640px) {
    .bar {
      position: static;
      flex-wrap: wrap-reverse;
      row-gap: 0;
    }
    .bar .row {
      margin: 6px 0 0 auto;
    }
  }
</style>
