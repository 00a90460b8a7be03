<script lang="ts">
  import type { InputFile } from '../../input/source.ts';
  import FileButton from '../intake/FileButton.svelte';
  import { app } from '../state/app.svelte.ts';
  import { showError } from '../state/intake.svelte.ts';
  import { sites } from './sites.svelte.ts';

  function loadSiteFile([file]: InputFile[]): void {
    app.errorMessage = undefined;
    if (file) sites.load(file).catch(showError);
  }
</script>

<div class="row">
  <span class="muted small">Your centre or team can add rules of its own.</span>
  <FileButton class="small" onfiles={loadSiteFile}>Load a site file</FileButton>
</div>
