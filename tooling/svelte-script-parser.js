// eslint-plugin-import-x follows only top-level imports, and svelte-eslint-parser nests them in script elements.
// Without this parser, `import-x/no-cycle` misses every cycle between components.
import ts from 'typescript-eslint';

const SCRIPT_PATTERN = /<script(?:"[^"]*"|[^">])*>(.*?)<\/script>/gs;

/**
 * Parses the scripts of a Svelte component as one TypeScript module.
 * @param {string} component
 * @param {object} options
 */
export function parseForESLint(component, options) {
  const code = Array.from(component.matchAll(SCRIPT_PATTERN), ([, script]) => script).join('\n');
  /** @type {(code: string, options: object) => unknown} */
  const parseTypeScript = ts.parser.parseForESLint;
  return parseTypeScript(code, options);
}
