<script lang="ts">
  import { openInputFiles } from '../intake/open-input.ts';
  import { EXAMPLES, type Example } from './examples/index.ts';

  function openExample({ title, fileName, generateLog }: Example): Promise<boolean> {
    return openInputFiles([{ name: fileName, blob: new Blob([generateLog()]) }], {
      openedFrom: 'example',
      title: `Example: ${title}`,
    });
  }
</script>

<section class="stack" aria-labelledby="examples-heading">
  <h2 id="examples-heading" class="section-label">Try an example</h2>
  <ul class="unstyled-list">
    {#each EXAMPLES as example (example.fileName)}
      <li>
        <button class="card" onclick={() => openExample(example)}>
          <strong>{example.title}</strong>
          <span class="muted small">{example.summary}</span>
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    --gap: 8px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
    gap: 10px;
  }
  button {
    display: grid;
    align-content: start;
    gap: 2px;
    width: 100%;
    height: 100%;
    padding: 11px 14px;
    text-align: left;
  }
  button:hover {
    border-color: var(--accent);
  }
  strong {
    color: var(--accent);
    font-weight: 600;
  }
</style>
