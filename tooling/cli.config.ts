import { defineConfig, type Plugin } from 'vite';
import { loadPageFiles } from '../src/cli/page-files.ts';
import builtInLiterals from '../src/rules/built-in-literals.ts';
import { kernelPlugin } from './kernel-plugin.ts';
import { launcherPlugin } from './launcher-plugin.ts';

/** `JSON.parse` of a string is faster than an object literal. */
const toExpression = (value: unknown): string => `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;

/** Replaces the modules that compute or read their value with that value. */
const embedPlugin: Plugin = {
  name: 'firstfault:embed',
  load(id) {
    if (id.endsWith('/src/rules/built-in-literals.ts'))
      return `export default ${toExpression(builtInLiterals)};`;
    if (id.endsWith('/src/cli/page-files.ts'))
      return `export const loadPageFiles = () => (${JSON.stringify(loadPageFiles())});`;
    return undefined;
  },
};

export default defineConfig({
  plugins: [kernelPlugin(), embedPlugin, launcherPlugin()],
  publicDir: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'build/bin',
    target: 'node26',
    rolldownOptions: {
      checks: { pluginTimings: false },
      output: {
        entryFileNames: 'firstfault.js',
        codeSplitting: false,
        format: 'cjs',
        dynamicImportInCjs: false,
        comments: false,
        // V8 stores an ASCII source in half the memory, and reads it without decoding.
        minify: { compress: true, mangle: true, codegen: { asciiOnly: true } },
      },
    },
  },
});
