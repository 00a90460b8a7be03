<script lang="ts">
  import type { Diagnosis } from '../../../model/diagnosis.ts';
  import type { SeriesDetails } from '../../../model/series.ts';
  import { renderRule } from '../../../report/render.ts';
  import { formatCount } from '../../common/format.ts';
  import Prose from '../../common/Prose.svelte';
  import { rules } from '../../state/rules.svelte.ts';
  import LocationLink from '../LocationLink.svelte';
  import { formatValue } from './format-value.ts';
  import { createProgressPlots } from './job-plots.ts';
  import Plot from './Plot.svelte';

  const { diagnosis, details }: { diagnosis: Diagnosis; details: SeriesDetails } = $props();
  const { step, totalSteps, secondsPerStep, file, line } = $derived(diagnosis.progress ?? {});
  let isByTime = $state(false);
  const plots = $derived(createProgressPlots(diagnosis, details, isByTime ? details.timeline : undefined));
  const heading = $derived(
    step === undefined
      ? 'The numbers in the log'
      : `Reached step ${formatCount(step)}` +
          (totalSteps ? ` of ${formatCount(totalSteps)}` : '') +
          (secondsPerStep ? `, at ${formatValue(secondsPerStep, 'seconds')} a step` : ''),
  );
</script>

<div class="container stack">
  <div class="row">
    <h1 class="view-title">{heading}</h1>
    {#if file !== undefined && line}<span class="small"><LocationLink location={{ file, line }} /></span>{/if}
    {#if details.timeline && details.series.length > 0}
      <div class="row axis" role="group" aria-label="Horizontal axis">
        <button class="button small" aria-pressed={!isByTime} onclick={() => (isByTime = false)}>
          By step
        </button>
        <button class="button small" aria-pressed={isByTime} onclick={() => (isByTime = true)}>
          By time
        </button>
      </div>
    {/if}
  </div>
  {#each diagnosis.anomalies as anomaly, index (index)}
    {const { title, explanation } = $derived(renderRule(anomaly.rule, anomaly.values, rules.registry))}
    <p class="notice" data-tone="knock-on">
      <strong>{title}.</strong>
      <Prose text={explanation} />
      See <LocationLink location={anomaly} />.
    </p>
  {/each}
  <div class="plots">
    {#each plots as model, index (index)}
      <div class="card padded"><Plot {model} /></div>
    {/each}
  </div>
</div>

<style>
  .axis {
    margin-left: auto;
  }
  .plots {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr));
    gap: 12px;
  }
  strong {
    font-weight: 600;
  }
</style>
