<script lang="ts">
  import FileButton from '../intake/FileButton.svelte';
  import { app, type Page } from '../state/app.svelte.ts';
  import { openInputFiles } from '../intake/open-input.ts';
  import { cancelScan } from '../state/intake.svelte.ts';
  import Logo from './Logo.svelte';
  import Shortcuts from './Shortcuts.svelte';

  const { title }: { title?: string } = $props();

  function navigateTo(page: Page): void {
    cancelScan();
    app.navigateTo(page);
  }
</script>

<header>
  <button class="button borderless brand" title="Start page" onclick={() => navigateTo('start')}>
    <Logo /><span class={{ collapsible: !title && app.investigation }}>Firstfault</span>
  </button>
  <div class={['title', { ellipsis: title }]}>
    {#if title}
      <span {title}>{title}</span>
    {:else if app.investigation}
      <button class="link" title={app.investigation.title} onclick={() => navigateTo('job')}>
        Back to the job
      </button>
    {/if}
  </div>
  {#if app.table && app.page !== 'jobs'}
    <button class="button borderless" title={app.table.title} onclick={() => navigateTo('jobs')}>
      All jobs
    </button>
  {/if}
  <FileButton class="borderless" onfiles={openInputFiles}>Open…</FileButton>
  <button
    class="button borderless"
    aria-current={app.page === 'rules' && 'page'}
    onclick={() => navigateTo('rules')}
  >
    Rules
  </button>
  <Shortcuts />
</header>

<style>
  header {
    display: flex;
    align-items: center;
    gap: 2px;
    flex-wrap: wrap;
    min-height: 44px;
    padding: 0 calc(var(--gutter) - 10px);
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  .brand {
    gap: 8px;
    font-size: 15px;
    font-weight: 700;
  }
  .title {
    flex: 1;
    color: var(--muted);
    white-space: nowrap;
  }
  .title > * {
    margin: 3px;
    padding-left: 12px;
    border-left: 1px solid var(--line-strong);
  }
  /* Makes room for "Back to the job", and keeps the button's accessible name. */
  @media (max-width: 480px) {
    .collapsible {
      font-size: 0;
    }
  }
</style>
