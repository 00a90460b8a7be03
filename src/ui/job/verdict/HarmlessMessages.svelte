<!-- Lists the messages with the role `harmless`, one per rule. -->
<script lang="ts">
  import type { Message } from '../../../model/diagnosis.ts';
  import { renderRule } from '../../../report/render.ts';
  import { rules } from '../../state/rules.svelte.ts';
  import LocationLink from '../LocationLink.svelte';
  import Section from './Section.svelte';

  const MAX_MESSAGES = 5;

  const { messages }: { messages: Message[] } = $props();
  const harmless = $derived(
    messages
      .flatMap(({ role, rule, values = {}, first }) =>
        role === 'harmless' && rule ? { rule, values, first } : [],
      )
      .filter(({ rule }, index, all) => all.findIndex((other) => other.rule === rule) === index)
      .slice(0, MAX_MESSAGES),
  );
</script>

{#if harmless.length > 0}
  <div class="card">
    <Section title="Looks alarming, and is not">
      <ul class="unstyled-list">
        {#each harmless as { rule, values, first } (rule)}
          <li>
            {renderRule(rule, values, rules.registry).title}
            <span class="small"><LocationLink location={first} /></span>
          </li>
        {/each}
      </ul>
    </Section>
  </div>
{/if}

<style>
  li {
    padding: 1px 0 1px 20px;
  }
  li::before {
    float: left;
    margin-left: -20px;
    color: var(--harmless);
    content: '✓';
  }
</style>
