<script lang="ts">
  import type { Step } from '../../../report/report.ts';
  import Command from '../../common/Command.svelte';
  import Prose from '../../common/Prose.svelte';

  const { steps }: { steps: Step[] } = $props();
</script>

<ol class="unstyled-list stack">
  {#each steps as { who, text, command, site }, index (index)}
    <li class="stack">
      <p>
        {#if who === 'admin'}<span class="badge" data-tone="teardown">For an administrator</span>{/if}
        {#if site}<span class="badge" data-tone="context">{site}</span>{/if}
        <Prose {text} />
      </p>
      {#if command}<Command text={command} label="Copy the command of step {index + 1}" />{/if}
    </li>
  {/each}
</ol>

<style>
  ol {
    gap: 10px;
    counter-reset: step;
  }
  li {
    position: relative;
    gap: 4px;
    padding-left: 30px;
  }
  li::before {
    position: absolute;
    top: 1px;
    left: 0;
    width: 20px;
    border-radius: 50%;
    background: var(--accent-tint);
    color: var(--accent);
    content: counter(step);
    counter-increment: step;
    font-size: 12px;
    font-weight: 600;
    line-height: 20px;
    text-align: center;
  }
</style>
