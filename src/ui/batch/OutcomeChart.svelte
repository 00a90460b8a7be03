<!-- Outcomes over time, as stacked columns with the failures at the base. -->
<script lang="ts">
  import { binOutcomes, type TimeBin } from '../../batch/timeline.ts';
  import { OUTCOMES } from '../../model/vocabulary.ts';
  import { formatDuration } from '../../parse/durations.ts';
  import { formatDate, type JobRow } from '../../report/batch-table.ts';
  import { OUTCOME_LABELS } from '../../report/outcomes.ts';
  import { formatCount } from '../common/format.ts';
  import { OUTCOME_TONES } from '../job/verdict/tone.ts';

  const DAY_MS = 86_400_000;
  /** Files modified within this time were copied together, so their times say nothing about the jobs. */
  const MAX_COPY_MS = 120_000;

  const { rows }: { rows: JobRow[] } = $props();
  const datedJobs = $derived.by(() => {
    const jobs = rows.flatMap(({ time, outcome, isFileTime }) =>
      time === undefined ? [] : { time, outcome, isFileTime },
    );
    const fileTimes = jobs.filter(({ isFileTime }) => isFileTime).map(({ time }) => time);
    const wereCopied = fileTimes.every((time) => Math.abs(time - (fileTimes[0] ?? 0)) < MAX_COPY_MS);
    return jobs.filter(({ isFileTime }) => !isFileTime || !wereCopied);
  });
  const { bins, binMs } = $derived(binOutcomes(datedJobs));
  const getTotal = ({ counts }: TimeBin): number => OUTCOMES.reduce((sum, key) => sum + counts[key], 0);
  const maxCount = $derived(Math.max(...bins.map(getTotal)));
  const formatStart = (bin?: TimeBin): string =>
    formatDate(bin?.start ?? 0).slice(0, binMs < DAY_MS ? 16 : 10);
  const describeBin = (bin: TimeBin): string =>
    `${formatStart(bin)}: ${OUTCOMES.filter((key) => bin.counts[key] > 0)
      .map((key) => `${OUTCOME_LABELS[key].label} ${bin.counts[key]}`)
      .join(', ')}`;
</script>

{#if bins.length > 1}
  <figure data-testid="outcome-chart">
    <div
      class="plot"
      role="img"
      aria-label="Outcomes over time. {bins.filter(getTotal).map(describeBin).join('. ')}"
    >
      {#each bins as bin (bin.start)}
        <div class="column" title={getTotal(bin) > 0 ? describeBin(bin) : undefined}>
          {#each OUTCOMES.filter((key) => bin.counts[key] > 0) as outcome (outcome)}
            <span
              class={outcome}
              data-tone={OUTCOME_TONES[outcome]}
              style:height="{(100 * bin.counts[outcome]) / maxCount}%"
            ></span>
          {/each}
        </div>
      {/each}
    </div>
    <figcaption class="muted small">
      <span class="row space-between">
        <span>{formatStart(bins[0])}</span><span>{formatStart(bins.at(-1))}</span>
      </span>
      Jobs per {formatDuration(binMs / 1000)}, at most {formatCount(maxCount)}.
      {#if datedJobs.length < rows.length}Without a date: {formatCount(rows.length - datedJobs.length)}.{/if}
    </figcaption>
  </figure>
{/if}

<style>
  figure {
    margin: 0;
  }
  .plot {
    display: flex;
    gap: 1px;
    height: 64px;
    border-bottom: 1px solid var(--line-strong);
  }
  .column {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
  }
  .column span {
    min-height: 2px;
    background: var(--fill);
  }
  /* Texture and lightness tell the outcomes apart without colour. */
  .column .incomplete {
    background: repeating-linear-gradient(45deg, var(--tone) 0 2px, var(--fill) 2px 5px);
  }
  .column .succeeded {
    opacity: 0.55;
  }
</style>
