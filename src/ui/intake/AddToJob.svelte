<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import Icon from '../common/Icon.svelte';
  import { app } from '../state/app.svelte.ts';
  import { intake } from '../state/intake.svelte.ts';
  import { addToJob } from './edit-inputs.ts';
  import FileButton from './FileButton.svelte';
  import PasteForm from './PasteForm.svelte';

  $effect(() => () => (intake.isAddingToJob = false));
</script>

<button class="button small" onclick={() => (intake.isAddingToJob = true)}>
  <Icon name="plus" size={12} />Add to this job
</button>

{#if intake.isAddingToJob}
  <Dialog title="More evidence for this job" onclose={() => (intake.isAddingToJob = false)}>
    <p class="muted">
      The output of <code>sacct</code>, <code>seff</code> or <code>dmesg</code>, the batch script or the job's
      other output file can settle what one file leaves open. Paste it, or drop files here.
    </p>
    <PasteForm
      placeholder="sacct -j 4711 -o JobID,State,ExitCode,MaxRSS,ReqMem,Elapsed"
      action="Diagnose again"
      jobId={app.investigation?.id}
      ontext={addToJob}
    >
      <FileButton onfiles={addToJob}><Icon name="file" />Choose files</FileButton>
    </PasteForm>
  </Dialog>
{/if}
