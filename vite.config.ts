import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { compressWorkerPlugin } from './tooling/compress-worker-plugin.ts';
import { kernelPlugin } from './tooling/kernel-plugin.ts';
import { literalsPlugin } from './tooling/literals-plugin.ts';
import { trackPackagesPlugin } from './tooling/licences.ts';
import { finalizeHtmlPlugin } from './tooling/finalize-html.ts';

/** The first build spends most of its time compiling the kernel, which needs no warning. */
const NO_TIMING_WARNINGS = { checks: { pluginTimings: false } };

export default defineConfig({
  plugins: [
    svelte(),
    kernelPlugin(),
    compressWorkerPlugin(),
    trackPackagesPlugin(),
    viteSingleFile(),
    finalizeHtmlPlugin(),
  ],
  // Module workers do not load over `file://`.
  worker: {
    format: 'iife',
    plugins: () => [kernelPlugin(), literalsPlugin(), trackPackagesPlugin()],
    rolldownOptions: NO_TIMING_WARNINGS,
  },
  build: {
    target: ['firefox115', 'chrome111'],
    modulePreload: false,
    emptyOutDir: true,
    rolldownOptions: NO_TIMING_WARNINGS,
  },
});
