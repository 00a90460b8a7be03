<script lang="ts">
  import { formatDuration } from '../../parse/durations.ts';
  import { renderReport } from '../../report/render.ts';
  import { formatBytes } from '../common/format.ts';
  import { getShortcutKey } from '../common/keys.ts';
  import { cancelScan, type Scan } from '../state/intake.svelte.ts';
  import { rules } from '../state/rules.svelte.ts';
  import Headline from '../job/verdict/Headline.svelte';
  import { getTone } from '../job/verdict/tone.ts';

  /** Throughput measured over a shorter interval is dominated by start-up time. */
  const MIN_THROUGHPUT_SAMPLE_SECONDS = 0.3;

  const { scan }: { scan: Scan } = $props();
  const verdict = $derived(scan.provisional && renderReport(scan.provisional, rules.registry).verdict);

  const status = $derived.by(() => {
    if (!scan.progress) return 'Opening…';
    const { doneBytes, totalBytes } = scan.progress;
    const elapsedSeconds = (performance.now() - scan.startTime) / 1000;
    const progressText = `${formatBytes(doneBytes)} of ${formatBytes(totalBytes)}`;
    if (doneBytes >= totalBytes) return `${progressText} · weighing the findings…`;
    if (doneBytes === 0 || elapsedSeconds < MIN_THROUGHPUT_SAMPLE_SECONDS) return progressText;
    const bytesPerSecond = doneBytes / elapsedSeconds;
    return `${progressText} · ${formatBytes(bytesPerSecond)}/s · about ${formatDuration(Math.ceil((totalBytes - doneBytes) / bytesPerSecond))} left`;
  });
</script>

<svelte:window onkeydown={(event) => getShortcutKey(event) === 'Escape' && cancelScan()} />

<div class="container stack">
  <section class="card padded stack" aria-label="Scan">
    <div class="top">
      <h1 class="ellipsis">Reading {scan.title}</h1>
      <button class="button" onclick={cancelScan}>Cancel</button>
    </div>
    <progress
      aria-label="Share read"
      max={scan.progress?.totalBytes || 1}
      value={scan.progress?.doneBytes ?? 0}
    ></progress>
    <p class="muted status">{status}</p>
  </section>

  {#if verdict}
    <section
      class="card padded stack"
      aria-label="Provisional verdict"
      data-testid="verdict"
      data-cause={verdict.cause}
      data-final="false"
    >
      <p class="section-label">Provisional: the rest of the input may change it</p>
      {#if verdict.cause === 'none'}
        <p>Nothing has failed in the part read so far.</p>
      {:else}
        <Headline {verdict} level={2} />
        <p>{verdict.explanation}</p>
        {#if verdict.evidence[0]}<pre class="notice" data-tone={getTone(verdict)}>{verdict.evidence[0]
              .text}</pre>{/if}
      {/if}
    </section>
  {/if}
</div>

<style>
  .container {
    max-width: 800px;
    padding-top: 8vh;
  }
  .top {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
  }
  h1 {
    font-size: 16px;
  }
  .status {
    font-variant-numeric: tabular-nums;
  }
  progress {
    width: 100%;
    height: 6px;
    overflow: hidden;
    border: 0;
    border-radius: 3px;
    appearance: none;
    background: var(--line);
  }
  progress::-webkit-progress-bar {
    background: none;
  }
  progress::-webkit-progress-value {
    background: var(--accent);
  }
  progress::-moz-progress-bar {
    background: var(--accent);
  }
</style>
