<!-- Handles a drop anywhere in the window, and a paste on the start page. -->
<script lang="ts">
  import { isTyping } from '../common/keys.ts';
  import { compareWithBaseline } from '../compare/compare-with.ts';
  import { app } from '../state/app.svelte.ts';
  import { intake, showError } from '../state/intake.svelte.ts';
  import { addToJob } from './edit-inputs.ts';
  import { openInputFiles } from './open-input.ts';
  import { readDataTransfer } from './input-files.ts';

  let isDragOver = $state(false);
  /** Dragging a selection of the page's own text must not replace the job. */
  let isInternalDrag = false;

  const isComparing = $derived(app.page === 'job' && app.view.tab === 'compare' && !!app.investigation?.logs);

  const acceptsDrag = (event: DragEvent): boolean =>
    !isInternalDrag && (event.dataTransfer?.types.includes('Files') || !isTyping(event));

  function handleTransfer(event: Event, transfer: DataTransfer | null): void {
    event.preventDefault();
    isDragOver = false;
    if (transfer)
      readDataTransfer(transfer).then(
        intake.isAddingToJob ? addToJob : isComparing ? compareWithBaseline : openInputFiles,
        showError,
      );
  }

  function handleDragOver(event: DragEvent): void {
    isDragOver = acceptsDrag(event);
    if (isDragOver) event.preventDefault();
  }
</script>

<svelte:window
  ondragstart={() => (isInternalDrag = true)}
  ondragend={() => (isInternalDrag = false)}
  ondragover={handleDragOver}
  ondragleave={({ relatedTarget }) => (isDragOver &&= relatedTarget !== null)}
  ondrop={(event) => acceptsDrag(event) && handleTransfer(event, event.dataTransfer)}
  onpaste={(event) => app.page === 'start' && !isTyping(event) && handleTransfer(event, event.clipboardData)}
/>

{#if isDragOver && !intake.isAddingToJob}
  <div aria-hidden="true">{isComparing ? 'Drop the good run' : 'Drop to diagnose'}</div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 100;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 12px;
    background: var(--accent-tint);
    color: var(--accent);
    font-size: 22px;
    font-weight: 600;
    inset: 10px;
    opacity: 0.94;
    pointer-events: none;
  }
</style>
