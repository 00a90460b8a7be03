<script lang="ts">
  import { copyText } from './clipboard.ts';
  import Icon from './Icon.svelte';

  interface Props {
    /** Pass a function to defer an expensive computation until the click. */
    text: string | (() => string);
    /** The accessible name, which stays the same after a click. */
    label: string;
    /** Shows the icon alone. */
    compact?: boolean;
  }
  const { text, label, compact = false }: Props = $props();

  let status = $state<'Copied' | 'The browser refused to copy'>();

  async function copyToClipboard(): Promise<void> {
    const copied = await copyText(typeof text === 'string' ? text : text());
    status = copied ? 'Copied' : 'The browser refused to copy';
    setTimeout(() => (status = undefined), 2000);
  }
</script>

<button
  class={['button', compact && 'borderless small']}
  aria-label={label}
  title={status ?? label}
  onclick={copyToClipboard}
>
  <Icon name={status === undefined ? 'copy' : status === 'Copied' ? 'check' : 'close'} />
  {#if !compact}{label}{/if}
</button>
<span class="visually-hidden" aria-live="polite">{status}</span>
