<script lang="ts" module>
  /** SVG path data for a 16 by 16 view box. */
  const PATHS = {
    check: 'M3 8.5l3.2 3.2L13 4.8',
    close: 'M4 4l8 8M12 4l-8 8',
    copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
    up: 'M4 10l4-4 4 4',
    down: 'M4 6l4 4 4-4',
    right: 'M6 4l4 4-4 4',
    expand: 'M5 6l3-3 3 3M5 10l3 3 3-3',
    collapse: 'M5 3l3 3 3-3M5 13l3-3 3 3',
    plus: 'M8 3v10M3 8h10',
    file: 'M3.5 1.5h6l3 3v10h-9zM6 8h4M6 11h4',
    folder: 'M1.5 3.5h4.5l1.5 2h7v7.5h-13z',
    paste: 'M5.5 3h-2.5v11.5h10v-11.5h-2.5M5.5 1.5h5v3h-5z',
  };
  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  const { name, size = 14 }: { name: IconName; size?: number } = $props();
</script>

<svg viewBox="0 0 16 16" width={size} height={size} aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.4;
  }
</style>
