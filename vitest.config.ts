import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [svelte()],
  test: {
    include: ['test/unit/**/*.test.ts'],
    setupFiles: ['test/unit/setup.ts'],
    // No test measures time; these timeouts only end a hang, even on a busy login node.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
