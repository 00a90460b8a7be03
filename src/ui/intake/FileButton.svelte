<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { InputFile } from '../../input/source.ts';
  import { wrapFiles } from './input-files.ts';

  interface Props {
    onfiles: (inputFiles: InputFile[]) => void;
    directory?: boolean;
    class?: string;
    children: Snippet;
  }
  const { onfiles, directory = false, class: className, children }: Props = $props();
  let input: HTMLInputElement;

  function handleChange(): void {
    const inputFiles = wrapFiles(input.files ?? []);
    // Reset so that selecting the same file again fires another change event.
    input.value = '';
    if (inputFiles.length > 0) onfiles(inputFiles);
  }
</script>

<input type="file" multiple hidden webkitdirectory={directory} bind:this={input} onchange={handleChange} />
<button type="button" class={['button', className]} onclick={() => input.click()}>
  {@render children()}
</button>
