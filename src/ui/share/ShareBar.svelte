<script lang="ts">
  import { getLinkBaseUrl } from '../../share/link/base-url.ts';
  import { createPermalink } from '../../share/link/permalink.ts';
  import { toMarkdown } from '../../report/markdown.ts';
  import { toPlainText } from '../../report/plain-text.ts';
  import { toReportFile, type ReportFile } from '../../share/report-file.ts';
  import { redactPayload } from '../../share/payload.ts';
  import { copyText } from '../common/clipboard.ts';
  import CopyButton from '../common/CopyButton.svelte';
  import { downloadFile } from '../common/download.ts';
  import { formatCountWithNoun } from '../common/format.ts';
  import { yieldToEventLoop } from '../common/yield-to-event-loop.ts';
  import { backtracePass } from '../job/traces/second-pass.svelte.ts';
  import { app } from '../state/app.svelte.ts';
  import { showError } from '../state/intake.svelte.ts';
  import type { Investigation } from '../state/investigation.ts';
  import { rules } from '../state/rules.svelte.ts';
  import LinkField from './LinkField.svelte';
  import { formatReplacementCounts } from './replacement-counts.ts';
  import { buildReportHtml } from '../../share/saved-report.ts';
  import { getPageSource } from '../offline/page-source.ts';
  import { shareSettings } from './settings.svelte.ts';
  import SharePreview from './SharePreview.svelte';

  const { investigation }: { investigation: Investigation } = $props();
  const { diagnosis, details, leftOut } = $derived(investigation);

  const choices = $derived(shareSettings.getChoices(investigation.id));

  // Every export derives from `shared`, the redacted payload.
  const { data: shared, replacements } = $derived(
    redactPayload(
      { diagnosis, details, leftOut },
      { ...choices.settings, hideNodes: shareSettings.hideNodes },
    ),
  );
  const report = $derived(toReportFile(shared, rules.registry));
  const link = $derived(
    createPermalink(shared, shareSettings.publicAddress ?? getLinkBaseUrl(location.href, diagnosis)),
  );
  const replacedCounts = $derived(formatReplacementCounts(replacements));
  const keptCount = $derived(replacements.filter(({ isKept }) => isKept).length);
  const keptItems = $derived([
    ...(choices.keepPaths ? ['paths'] : []),
    ...(keptCount > 0 ? [formatCountWithNoun(keptCount, 'value')] : []),
  ]);
  const fileName = $derived(`firstfault-${report.verdict.cause.replace('.', '-')}`);

  /** The last requested link, and whether the clipboard write succeeded. */
  let lastCopy = $state.raw<{ url: string; copied: boolean }>();
  let isPreviewOpen = $state(false);

  async function copyLink(): Promise<void> {
    try {
      const { url } = link;
      lastCopy = { url, copied: true };
      lastCopy = { url, copied: await copyText(url) };
    } catch (error) {
      showError(error);
    }
  }

  /** A file contains all backtraces, so it waits for the second pass. */
  async function downloadReport(
    extension: string,
    type: string,
    format: (file: ReportFile) => string,
  ): Promise<void> {
    const { id } = investigation;
    await backtracePass.waitForCompletion();
    if (app.investigation?.id === id) downloadFile(`${fileName}.${extension}`, format(report), type);
  }
</script>

<section class="card padded stack" aria-label="Share">
  <div class="buttons">
    <button class="button" onclick={copyLink}>Copy link</button>
    <CopyButton label="Copy as Markdown" text={() => toMarkdown(report)} />
    <CopyButton label="Copy as plain text" text={() => toPlainText(report)} />
    <button
      class="button"
      onclick={() => downloadReport('html', 'text/html', (file) => buildReportHtml(getPageSource(), file))}
    >
      Save report
    </button>
    <button
      class="button"
      onclick={() => downloadReport('json', 'application/json', (file) => JSON.stringify(file, null, 2))}
    >
      Export JSON
    </button>
  </div>
  <p class="muted small">
    These share the diagnosis and excerpts of the log.
    <!-- Deferred, since redacting a large report would delay the verdict's first render. -->
    {#await yieldToEventLoop() then}
      {#if replacedCounts}Replaced: {replacedCounts}.{:else if replacements.length === 0 && !choices.keepPaths}No
        private value was found.{/if}
      {#if keptItems.length > 0}<strong>Kept as you chose: {keptItems.join(' and ')}.</strong>{/if}
    {/await}
    <button class="link" onclick={() => (isPreviewOpen = true)}>See what will leave</button>
  </p>
  <label class="row small">
    <input type="checkbox" bind:checked={shareSettings.hideNodes} />Replace node names too
  </label>
  {#if lastCopy}
    <LinkField {link} copied={lastCopy.copied && lastCopy.url === link.url} />
  {/if}
</section>

{#if isPreviewOpen}
  <SharePreview {report} {replacements} {choices} onclose={() => (isPreviewOpen = false)} />
{/if}

<style>
  section {
    --gap: 6px;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
  .buttons :global(.button) {
    flex-grow: 1;
  }
  label {
    gap: 3px;
  }
</style>
