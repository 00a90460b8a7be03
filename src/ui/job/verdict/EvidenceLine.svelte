<script lang="ts">
  import type { Evidence } from '../../../model/diagnosis.ts';
  import { formatCount } from '../../common/format.ts';
  import Icon from '../../common/Icon.svelte';
  import { app } from '../../state/app.svelte.ts';
  import LinesLink from '../LinesLink.svelte';

  const { evidence, isPrimary }: { evidence: Evidence; isPrimary: boolean } = $props();
  const { before = [], after = [] } = $derived(evidence);
  let isExpanded = $state(false);
</script>

<li class={{ primary: isPrimary }}>
  {#if app.investigation?.diagnosis.files.length !== 1}<div class="file muted mono">{evidence.file}</div>{/if}
  {#if isExpanded && before.length > 0}<pre class="muted">{before.join('\n')}</pre>{/if}
  <div class="number mono">
    <LinesLink location={evidence}>
      <span class="visually-hidden">line&nbsp;</span>{formatCount(evidence.line)}
    </LinesLink>
  </div>
  <pre>{evidence.text}</pre>
  {#if before.length + after.length > 0}
    <button
      class="button borderless small"
      title="Neighbouring lines"
      aria-label="Neighbours of line {evidence.line}"
      aria-expanded={isExpanded}
      onclick={() => (isExpanded = !isExpanded)}
    >
      <Icon name={isExpanded ? 'collapse' : 'expand'} />
    </button>
  {/if}
  {#if isExpanded && after.length > 0}<pre class="muted">{after.join('\n')}</pre>{/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(46px, auto) minmax(0, 1fr) auto;
    align-items: start;
    column-gap: 10px;
    padding: 3px 3px 3px 11px;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .primary {
    background: var(--tint);
    box-shadow: inset 3px 0 var(--tone);
  }
  .file {
    grid-column: 1 / -1;
    font-size: 11px;
  }
  .number {
    align-self: stretch;
    grid-column: 1;
    box-sizing: content-box;
    min-width: calc(var(--digits) * 1ch);
    padding: 3px 8px 3px 0;
    border-right: 1px solid var(--line-strong);
    text-align: right;
    white-space: nowrap;
  }
  pre {
    grid-column: 2;
    padding: 3px 0;
  }
  button {
    padding: 0 4px;
    color: var(--muted);
  }
  @media (max-width: 480px) {
    li {
      grid-template-columns: auto minmax(0, 1fr) auto;
      column-gap: 6px;
      padding-left: 8px;
    }
    .number {
      padding-right: 5px;
    }
  }
</style>
