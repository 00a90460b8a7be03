<!-- Renders "line 27", prefixed with the file name if the job has several files. -->
<script lang="ts">
  import type { SourceLocation } from '../../model/diagnosis.ts';
  import { formatCount } from '../common/format.ts';
  import { app } from '../state/app.svelte.ts';
  import LinesLink from './LinesLink.svelte';

  const { location }: { location: SourceLocation } = $props();
</script>

{#if app.investigation?.diagnosis.files.length !== 1}<span class="muted">{location.file},</span>{/if}
<LinesLink {location}>line&nbsp;{formatCount(location.line)}</LinesLink>
