<script lang="ts"></script>

<svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
  <path d="M4.5 1l3.5 3.5-3.5 3.5L1 4.5z" fill="var(--origin)" />
  <path d="M11 4.5h7" stroke="var(--origin)" />
  <path d="M5 11.5h13M9 17h9" stroke="var(--line-strong)" />
</svg>

<style>
  svg {
    flex: none;
    stroke-linecap: round;
    stroke-width: 2.4;
  }
</style>
