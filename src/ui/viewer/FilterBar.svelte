<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatRanges, parseRanges } from '../../parse/number-ranges.ts';
  import Icon from '../common/Icon.svelte';
  import { ROLE_LABELS } from '../common/roles.ts';
  import { app } from '../state/app.svelte.ts';
  import type { Filters } from '../state/view.ts';
  import type { LogModel } from './log-model.ts';

  const MAX_SUGGESTIONS = 100;

  const { log, children }: { log: LogModel; children: Snippet } = $props();
  const { filters } = $derived(app.view);
  const id = $props.id();
  let fileText = $derived(filters.file ?? '');
  const suggestions = $derived(
    log.text.files.filter(({ name }) => name.includes(fileText)).slice(0, MAX_SUGGESTIONS),
  );

  const updateFilters = (changes: Filters): void => app.pushView({ filters: { ...filters, ...changes } });

  /** Creates a handler that sets the filter `key`, or reports `validationMessage` if parsing fails. */
  const createChangeHandler =
    (
      key: 'ranks' | 'host' | 'file',
      parseValue: (text: string) => string | undefined,
      validationMessage = '',
    ) =>
    ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
      const text = input.value.trim();
      const value = (text && parseValue(text)) || undefined;
      input.setCustomValidity(text && !value ? validationMessage : '');
      if (input.reportValidity()) updateFilters({ [key]: value });
    };
  const setRanks = createChangeHandler(
    'ranks',
    (text) => formatRanges(parseRanges(text)),
    'Give ranks such as 0-3,7.',
  );
  const setHost = createChangeHandler('host', (text) => text);
  const setFile = createChangeHandler(
    'file',
    (text) => (log.getFileIndex(text) === undefined ? suggestions[0]?.name : text),
    'No file of this job has that name.',
  );
</script>

{#snippet chip(kind: string, label: string, removal: Filters)}
  <button
    class="button small chip"
    aria-label="Remove the filter {kind} {label}"
    onclick={() => updateFilters(removal)}
  >
    <span class="muted">{kind}</span><span class="mono ellipsis">{label}</span><Icon name="close" size={12} />
  </button>
{/snippet}

<div class="row filters" role="group" aria-label="Filters">
  <label>
    Ranks <input class="field" placeholder="all" value={filters.ranks ?? ''} onchange={setRanks} />
  </label>
  <label>
    Host <input
      class="field"
      placeholder="all"
      title="A host, or a list such as cn[001-004],login1"
      value={filters.host ?? ''}
      onchange={setHost}
    />
  </label>
  {#if log.text.files.length > 1}
    <label>
      File
      <input class="field wide" placeholder="all" list={id} bind:value={fileText} onchange={setFile} />
    </label>
    <datalist {id}>
      {#each suggestions as { name } (name)}<option value={name}></option>{/each}
    </datalist>
  {/if}
  {#if log.roles.length > 0}
    <div class="row">
      <label for="{id}-role">Role</label>
      <select
        id="{id}-role"
        class="field"
        bind:value={() => filters.role ?? '', (role) => updateFilters({ role: role || undefined })}
      >
        <option value="">all</option>
        {#each log.roles as role (role)}<option value={role}>{ROLE_LABELS[role].label}</option>{/each}
      </select>
    </div>
  {/if}
  {#if filters.message}{@render chip('Message', filters.message.label, { message: undefined })}{/if}
  {#each filters.texts as { text }, index (index)}
    {const others = $derived(filters.texts?.toSpliced(index, 1))}
    {@render chip('Text', text, { texts: others?.length ? others : undefined })}
  {/each}
  {#if Object.values(filters).some(Boolean)}
    <button class="link" onclick={() => app.pushView({ filters: {} })}>Clear filters</button>
  {/if}
  <div class="row end">{@render children()}</div>
</div>

<style>
  .filters {
    column-gap: 12px;
    font-size: 12.5px;
  }
  label {
    display: flex;
    align-items: center;
    gap: 6px;
    color: var(--muted);
  }
  .field {
    min-height: 26px;
    padding: 2px 7px;
    color: var(--text);
  }
  input {
    width: 92px;
  }
  input.wide {
    width: 150px;
  }
  .chip {
    max-width: 260px;
  }
  .end {
    margin-left: auto;
  }
</style>
