<script lang="ts">
  import type { Evidence } from '../../../model/diagnosis.ts';
  import type { Report } from '../../../report/report.ts';
  import Prose from '../../common/Prose.svelte';
  import InputChangeNotice from '../../intake/InputChangeNotice.svelte';
  import AlternativeReading from '../../share/AlternativeReading.svelte';
  import SessionNotice from '../../sessions/SessionNotice.svelte';
  import ShareBar from '../../share/ShareBar.svelte';
  import SharedNotice from '../../share/SharedNotice.svelte';
  import HelpDesk from '../../site/HelpDesk.svelte';
  import type { Investigation } from '../../state/investigation.ts';
  import VerdictPlot from '../progress/VerdictPlot.svelte';
  import Alternatives from './Alternatives.svelte';
  import Chain from './Chain.svelte';
  import EvidenceList from './EvidenceList.svelte';
  import HarmlessMessages from './HarmlessMessages.svelte';
  import Headline from './Headline.svelte';
  import InputSummary from './InputSummary.svelte';
  import JobFacts from './JobFacts.svelte';
  import PartialNotice from './PartialNotice.svelte';
  import Reasoning from './Reasoning.svelte';
  import Section from './Section.svelte';
  import Steps from './Steps.svelte';
  import { getTone } from './tone.ts';

  const { report, investigation }: { report: Report; investigation: Investigation } = $props();
  const { verdict, partial } = $derived(report);
  const messages = $derived(investigation.details?.messages ?? []);
  const tone = $derived(getTone(verdict));

  const isVerdictEvidence = ({ file, line, text }: Evidence): boolean =>
    verdict.evidence.some((each) => each.file === file && each.line === line && each.text === text);
</script>

<div
  class="container"
  data-testid="verdict"
  data-cause={verdict.cause}
  data-outcome={verdict.outcome}
  data-final="true"
  data-partial={partial.length > 0 || undefined}
>
  <div class="stack">
    <SharedNotice {investigation} />
    <AlternativeReading {investigation} />
    <SessionNotice {investigation} />
    <InputChangeNotice {investigation} />
    {#if partial.length > 0}<PartialNotice {partial} />{/if}
    <div class="card verdict" data-tone={tone}>
      <div class="stack headline">
        <Headline {verdict} level={1} />
        <p><Prose text={verdict.explanation} /></p>
        {#if verdict.ruleMissing}
          <p class="muted small">
            This copy lacks the rule <code>{verdict.rule}</code>, so the words are those of its cause.
          </p>
        {/if}
      </div>
      {#if verdict.evidence.length > 0}
        <Section title="Evidence"><EvidenceList evidence={verdict.evidence} /></Section>
      {/if}
      {#if verdict.advice.length > 0}
        <Section title="What to do"><Steps steps={verdict.advice} /></Section>
      {/if}
    </div>

    {#if verdict.remarks.length + verdict.unproved.length + report.alternatives.length > 0}
      <div class="card">
        {#if verdict.remarks.length > 0}
          <Section title="Also worth knowing">
            {#each verdict.remarks as remark, index (index)}
              <div class="stack remark" data-tone="context">
                <h3>{remark.title}</h3>
                <p><Prose text={remark.explanation} /></p>
                <EvidenceList evidence={remark.evidence.filter((each) => !isVerdictEvidence(each))} />
              </div>
            {/each}
          </Section>
        {/if}
        {#if verdict.unproved.length > 0}
          <Section title="What the log cannot prove">
            {#each verdict.unproved as caveat, index (index)}<p>{caveat}</p>{/each}
          </Section>
        {/if}
        {#if report.alternatives.length > 0}
          <Section title="Other explanations"><Alternatives alternatives={report.alternatives} /></Section>
        {/if}
      </div>
    {/if}
    <HarmlessMessages {messages} />
    {#if report.reasoning}<Reasoning reasoning={report.reasoning} />{/if}
  </div>

  <div class="stack">
    <VerdictPlot {investigation} />
    {#if report.chain.length > 1 || report.chain.some(({ count }) => count > verdict.evidence.length)}
      <div class="card">
        <Section title="How it spread">
          <Chain {report} chainLines={investigation.details?.chainLines} />
        </Section>
      </div>
    {/if}
    <ShareBar {investigation} />
    <HelpDesk />
    <div class="card">
      <JobFacts facts={report.facts} failed={verdict.cause !== 'none'} />
      <Section title="Input"><InputSummary {investigation} /></Section>
    </div>
  </div>
</div>

<style>
  .container {
    display: grid;
    grid-template-columns: minmax(0, 1fr) clamp(316px, 28%, 380px);
    gap: 12px;
    padding-top: 12px;
  }
  .verdict {
    border-top: 3px solid var(--tone);
  }
  .headline {
    --gap: 6px;
    padding: 12px 16px;
  }
  .remark {
    --gap: 4px;
  }
  @media (max-width: 860px) {
    .container {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
