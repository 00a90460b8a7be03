<script lang="ts">
  import { downloadFile } from '../common/download.ts';
  import { getPageSource } from './page-source.ts';
  import { IS_SERVED } from './service-worker.ts';
</script>

{#if IS_SERVED}
  <button
    type="button"
    class="link"
    title="One HTML file that works from disk, with no network"
    onclick={() => downloadFile('firstfault.html', getPageSource(), 'text/html')}
  >
    Download for offline use
  </button>
{/if}
