<script lang="ts">
  import type { Permalink } from '../../share/link/permalink.ts';
  import { formatOmissions } from '../../report/omissions.ts';
  import { formatCount } from '../common/format.ts';

  const { link, copied }: { link: Permalink; copied: boolean } = $props();
  const isPublic = $derived(/^https?:\/\/(?!(?:localhost|127\.[\d.]+|\[::1\])[:/])/.test(link.url));
</script>

<div class="stack" {@attach (field) => field.scrollIntoView({ block: 'nearest' })}>
  <input
    class="field mono"
    readonly
    aria-label="Link"
    data-testid="permalink"
    value={link.url}
    onfocus={(event) => event.currentTarget.select()}
  />
  <p class="muted small" role="status">
    <strong>{copied ? 'Copied.' : 'Select the link to copy it.'}</strong>
    Its {formatCount(link.url.length)} characters hold the diagnosis itself.
    {#if link.leftOut.length > 0}To fit, it leaves out {formatOmissions(link.leftOut)}.{/if}
    {#if !isPublic}
      Its address is local or redacted, so tell the reader to paste the link into any copy of Firstfault.
    {/if}
  </p>
</div>

<style>
  div {
    --gap: 4px;
    scroll-margin-bottom: 16px;
  }
</style>
