import type { Plugin } from 'vite';
import { loadKernelBase64 } from '../src/hosts/node/load-kernel.ts';

const MODULE_ID = 'virtual:kernel';
const RESOLVED_ID = `\0${MODULE_ID}`;
const NODE_LOADER_PATH = '/src/hosts/node/load-kernel.ts';

/**
 * Embeds the compiled scanner in a bundle, in base64: as `virtual:kernel` for the browser's worker, and in place of
 * the compiling loader for the installed command.
 */
export function kernelPlugin(): Plugin {
  return {
    name: 'firstfault:kernel',
    resolveId: (id) => (id === MODULE_ID ? RESOLVED_ID : undefined),
    load(id) {
      if (id === RESOLVED_ID) return `export default '${loadKernelBase64()}';`;
      if (id.endsWith(NODE_LOADER_PATH))
        return `export const loadKernelBase64 = () => '${loadKernelBase64()}';`;
      return undefined;
    },
  };
}
