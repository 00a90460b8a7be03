<script lang="ts" module>
  import type { Tab } from '../state/view.ts';

  export interface TabLabel {
    tab: Tab;
    label: string;
    count?: number;
  }
</script>

<script lang="ts">
  import { formatCount } from '../common/format.ts';
  import { getShortcutKey } from '../common/keys.ts';
  import { app } from '../state/app.svelte.ts';

  const { tabs, current }: { tabs: TabLabel[]; current: Tab } = $props();

  function selectTab(tab: Tab | undefined): void {
    if (!tab) return;
    if (tab !== current) app.pushView({ tab });
    document.getElementById(`tab-${tab}`)?.focus();
  }

  /** Scrolls only the list: `scrollIntoView` would move the page, too. */
  function revealCurrentTab(list: HTMLElement): void {
    const button = list.children[tabs.findIndex(({ tab }) => tab === current)];
    if (!(button instanceof HTMLElement)) return;
    list.scrollLeft = button.offsetLeft - (list.clientWidth - button.offsetWidth) / 2;
  }

  function handleTabKey(event: KeyboardEvent, index: number): void {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[
      getShortcutKey(event) ?? ''
    ];
    if (next === undefined) return;
    event.preventDefault();
    selectTab(tabs.at(next % tabs.length)?.tab);
  }
</script>

<svelte:window onkeydown={(event) => selectTab(tabs[Number(getShortcutKey(event)) - 1]?.tab)} />

<div role="tablist" aria-label="Views of the job" {@attach revealCurrentTab}>
  {#each tabs as { tab, label, count }, index (tab)}
    <button
      id="tab-{tab}"
      role="tab"
      aria-controls="job-panel"
      aria-selected={tab === current}
      tabindex={tab === current ? 0 : -1}
      onclick={() => selectTab(tab)}
      onkeydown={(event) => handleTabKey(event, index)}
    >
      {label}{#if count !== undefined}<span class="badge">{formatCount(count)}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    position: relative;
    display: flex;
    min-width: 0;
    overflow-x: auto;
  }
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    height: 38px;
    padding: 0 12px;
    border: 0;
    background: none;
    color: var(--muted);
    font-weight: 500;
    outline-offset: -3px;
    white-space: nowrap;
  }
  button:hover {
    background: var(--sunken);
  }
  button[aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
  .badge {
    padding: 0 6px;
    font-size: 11px;
  }
  @media (max-width: 640px) {
    button {
      padding: 0 9px;
    }
    .badge {
      display: none;
    }
  }
</style>
