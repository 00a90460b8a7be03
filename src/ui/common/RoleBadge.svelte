<script lang="ts">
  import { ROLE_LABELS, type MessageRole } from './roles.ts';

  const { role }: { role: MessageRole } = $props();
  const { label, symbol, description } = $derived(ROLE_LABELS[role]);
</script>

<span class="badge" data-tone={role} title={description}>
  <span aria-hidden="true">{symbol}</span>{label}
</span>
