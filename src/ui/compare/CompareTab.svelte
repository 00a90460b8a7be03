<script lang="ts">
  import type { Report } from '../../report/report.ts';
  import Icon from '../common/Icon.svelte';
  import FileButton from '../intake/FileButton.svelte';
  import PasteForm from '../intake/PasteForm.svelte';
  import type { Investigation } from '../state/investigation.ts';
  import { compareWithBaseline } from './compare-with.ts';
  import ComparisonView from './ComparisonView.svelte';

  const { investigation, report }: { investigation: Investigation; report: Report } = $props();
</script>

{#if investigation.comparison}
  <ComparisonView {investigation} {report} comparison={investigation.comparison} />
{:else}
  <div class="container stack">
    <div>
      <h1 class="view-title">Compare with a run that worked</h1>
      <p class="muted">
        See where this run stopped, which settings differ, at which step its numbers part from the good run's,
        and which messages are new. What the good run printed too then counts for less in the verdict.
      </p>
    </div>
    <PasteForm
      placeholder="Drop the good run's output here, or paste it"
      action="Compare"
      jobId={investigation.id}
      ontext={compareWithBaseline}
    >
      <FileButton onfiles={compareWithBaseline}><Icon name="file" />Choose the good run</FileButton>
      <FileButton directory onfiles={compareWithBaseline}><Icon name="folder" />Choose a folder</FileButton>
    </PasteForm>
  </div>
{/if}

<style>
  .container {
    max-width: 760px;
    padding-top: 28px;
  }
  p {
    margin-top: 4px;
  }
</style>
