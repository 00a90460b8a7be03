import { join } from 'node:path';
import { runnerImport, type Plugin } from 'vite';

const MODULE_ID = 'virtual:literals';
const RESOLVED_ID = `\0${MODULE_ID}`;

/** Serves `virtual:literals`. Extracting them at run time would add 200 ms to each worker's start-up. */
export function literalsPlugin(): Plugin {
  return {
    name: 'firstfault:literals',
    resolveId: (id) => (id === MODULE_ID ? RESOLVED_ID : undefined),
    async load(id) {
      if (id !== RESOLVED_ID) return undefined;
      const { module, dependencies } = await runnerImport<{ default: unknown }>(
        join(import.meta.dirname, '../src/rules/built-in-literals.ts'),
      );
      for (const file of dependencies) this.addWatchFile(file);
      return `export default ${JSON.stringify(JSON.stringify(module.default))};`;
    },
  };
}
