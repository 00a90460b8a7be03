<!-- Shows what the URL and the history entry name: at start-up, on Back and Forward, and when the fragment changes. -->
<script lang="ts">
  import { parseReportJson, REPORT_BLOCK_ID } from '../../share/report-file.ts';
  import { restoreHistoryEntry } from '../sessions/restore-session.ts';
  import { openLink, readOpenedReport, showSharedDiagnosis } from '../share/open-shared.ts';
  import { app, type HistoryEntry } from '../state/app.svelte.ts';
  import { cancelScan, showError } from '../state/intake.svelte.ts';
  import { parseView } from '../state/view.ts';

  /** Some redirectors leave `=` escaped. */
  const LINK_FRAGMENT = /^#r(?:=|%3D)/i;

  const embeddedReport = document.getElementById(REPORT_BLOCK_ID)?.textContent;

  /** Loads the content of `entry` that is not in memory. */
  async function loadEntry(entry: HistoryEntry | null): Promise<void> {
    const { hash } = location;
    const id = entry?.id ?? '';
    const options = { view: parseView(entry?.view), replaceEntry: true };
    if (LINK_FRAGMENT.test(hash)) {
      if (app.page !== 'job' || app.investigation?.id !== hash) openLink(hash, options);
    } else if (embeddedReport && (!entry || (entry.page === 'job' && id === REPORT_BLOCK_ID))) {
      const identity = { id: REPORT_BLOCK_ID, openedFrom: 'report' } as const;
      showSharedDiagnosis(parseReportJson(embeddedReport), identity, options);
    } else if (entry && entry.page !== app.page) {
      const report = entry.page === 'job' ? readOpenedReport(id) : undefined;
      if (report) return showSharedDiagnosis(report, { id, openedFrom: 'report' }, options);
      await restoreHistoryEntry(entry);
    }
  }

  function showEntry(entry: HistoryEntry | null): void {
    cancelScan();
    app.restoreEntry(entry);
    loadEntry(entry).catch(showError);
  }

  showEntry(history.state);
</script>

<!-- A change of the fragment fires `popstate` too. -->
<svelte:window onpopstate={({ state }) => showEntry(state)} />
