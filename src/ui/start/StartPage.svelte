<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import Icon from '../common/Icon.svelte';
  import FileButton from '../intake/FileButton.svelte';
  import PasteForm from '../intake/PasteForm.svelte';
  import OfflineCopy from '../offline/OfflineCopy.svelte';
  import SessionList from '../sessions/SessionList.svelte';
  import { openInputFiles } from '../intake/open-input.ts';
  import ExampleList from './ExampleList.svelte';

  let isPasteDialogOpen = $state(false);
</script>

<div class="container stack">
  <div class="intro">
    <h1>Find what failed first.</h1>
    <p class="muted">
      Firstfault reads a failed MPI job's log and tells you what broke, where, and what to do next, all inside
      this browser: nothing is uploaded.
    </p>
  </div>

  <section class="card drop-zone stack" aria-labelledby="drop-heading">
    <h2 id="drop-heading">Drop files or a folder anywhere on this page</h2>
    <div class="row">
      <FileButton class="primary" onfiles={openInputFiles}><Icon name="file" />Choose files</FileButton>
      <FileButton directory onfiles={openInputFiles}><Icon name="folder" />Choose a folder</FileButton>
      <button class="button" onclick={() => (isPasteDialogOpen = true)}>
        <Icon name="paste" />Paste text
      </button>
    </div>
    <p class="muted small">
      A few lines from a mail, thousands of per-rank files or many gigabytes, plain or compressed.
    </p>
  </section>

  <SessionList />

  <ExampleList />

  <footer class="row space-between muted small">
    <p>Knows Open MPI, MPICH, Intel MPI, Cray MPICH, Slurm, PBS, LSF, UCX, NCCL and more.</p>
    <OfflineCopy />
  </footer>
</div>

{#if isPasteDialogOpen}
  <Dialog title="Paste a job's output" onclose={() => (isPasteDialogOpen = false)}>
    <PasteForm
      placeholder="Job output, a whole mail thread, or a Firstfault link"
      action="Diagnose"
      ontext={openInputFiles}
    />
  </Dialog>
{/if}

<style>
  .container {
    --gap: 26px;
    max-width: 900px;
    padding-top: clamp(20px, 5vh, 80px);
  }
  h1 {
    font-size: 30px;
    letter-spacing: -0.02em;
  }
  .intro p {
    max-width: 40em;
    margin-top: 6px;
    font-size: 16px;
  }
  .drop-zone {
    --gap: 14px;
    padding: 30px 16px 26px;
    border: 1.5px dashed var(--line-strong);
    text-align: center;
  }
  .drop-zone .row {
    justify-content: center;
  }
  footer {
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
</style>
