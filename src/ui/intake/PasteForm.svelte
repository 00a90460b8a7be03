<script lang="ts" module>
  import { SvelteMap } from 'svelte/reactivity';

  /** Text by form. It outlasts a closed dialog, a change of tab and a failed or cancelled scan. */
  const drafts = new SvelteMap<string, string>();
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { InputFile } from '../../input/source.ts';
  import { wrapPastedText } from './input-files.ts';

  interface Props {
    placeholder: string;
    action: string;
    /** The job that the text is for. */
    jobId?: string;
    /** Resolves to whether the text was accepted. */
    ontext: (inputFiles: InputFile[]) => Promise<boolean>;
    /** Additional input controls, rendered next to the submit button. */
    children?: Snippet;
  }
  const { placeholder, action, jobId = '', ontext, children }: Props = $props();
  const draftKey = $derived(`${action} ${jobId}`);
  const text = $derived(drafts.get(draftKey) ?? '');

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    // The scan unmounts this form.
    const key = draftKey;
    if (await ontext(wrapPastedText(text))) drafts.delete(key);
  }
</script>

<form class="stack" onsubmit={handleSubmit}>
  <textarea
    class="field mono"
    rows="12"
    wrap="off"
    spellcheck="false"
    aria-label="Pasted text"
    {placeholder}
    bind:value={() => text, (value) => drafts.set(draftKey, value)}></textarea>
  <div class="row space-between">
    <div class="row">{@render children?.()}</div>
    <button class="button primary" disabled={text.trim() === ''}>{action}</button>
  </div>
</form>
