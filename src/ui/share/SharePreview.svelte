<script lang="ts">
  import { toMarkdown } from '../../report/markdown.ts';
  import type { Replacement } from '../../share/redact/placeholders.ts';
  import type { ReportFile } from '../../share/report-file.ts';
  import Dialog from '../common/Dialog.svelte';
  import ReplacementTable from './ReplacementTable.svelte';
  import type { RedactionChoices } from './settings.svelte.ts';

  interface Props {
    report: ReportFile;
    replacements: Replacement[];
    choices: RedactionChoices;
    onclose: () => void;
  }
  const { report, replacements, choices, onclose }: Props = $props();
  let showsJson = $state(false);
  let valueToHide = $state('');
  let unmatchedValue = $state('');

  function hideValue(event: SubmitEvent): void {
    event.preventDefault();
    const value = valueToHide.trim();
    if (!value) return;
    choices.hideValue(value);
    const isMatched = replacements.some(
      ({ kind, original }) => kind === 'hidden' && original.toLowerCase() === value.toLowerCase(),
    );
    unmatchedValue = isMatched ? '' : value;
    valueToHide = '';
  }
</script>

<Dialog title="What will leave" {onclose}>
  <p>
    The verdict, its evidence with the lines around it, the chain, hosts and job facts. The two files add the
    messages that a rule recognised, and backtraces. The log, your title and your notes stay here. A name in
    free prose can be missed, so read this before you send it. Your choices here apply to this job only.
  </p>
  {#if replacements.length > 0}<ReplacementTable {replacements} {choices} />{/if}
  <form class="row" onsubmit={hideValue}>
    <input
      class="field mono"
      aria-label="Text to hide"
      placeholder="Text to hide, such as a name"
      autocomplete="off"
      spellcheck="false"
      bind:value={valueToHide}
    />
    <button class="button">Hide</button>
  </form>
  {#if unmatchedValue}
    <p class="muted small" role="status">“{unmatchedValue}” is not in the text that will leave.</p>
  {/if}
  <label class="row small">
    <input type="checkbox" checked={choices.keepPaths} onchange={() => choices.togglePaths()} />
    Keep paths, for a reply to their owner
  </label>
  <div class="row">
    <button class="button small" aria-pressed={!showsJson} onclick={() => (showsJson = false)}>
      The ticket
    </button>
    <button class="button small" aria-pressed={showsJson} onclick={() => (showsJson = true)}>
      All that a file holds
    </button>
  </div>
  <textarea
    class="field mono"
    rows="12"
    readonly
    aria-label="Text that will leave"
    value={showsJson ? JSON.stringify(report, null, 2) : toMarkdown(report)}></textarea>
</Dialog>

<style>
  form {
    flex-wrap: nowrap;
  }
  form input {
    flex: 1;
    min-width: 0;
  }
  label {
    gap: 3px;
  }
</style>
