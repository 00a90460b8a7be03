import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Each directory of src/ imports only from those before it. */
const LAYERS = [
  'model',
  'input',
  'scan',
  'parse',
  'rules',
  'analysis',
  'summary',
  'compare',
  'batch',
  'viewer',
  'report',
  'share',
  'engine',
  'hosts',
  'sessions',
  'cli',
  'ui',
];
/** These run in the page, in workers and under Node. */
const PORTABLE_LAYERS = LAYERS.slice(0, LAYERS.indexOf('hosts'));
/** These run only under Node. */
const NODE_DIRECTORIES = ['hosts/node', 'cli'];

const DOM_GLOBALS = Object.keys(globals.browser).filter(
  (name) => !(name in globals['shared-node-browser']) || /navigator|storage/i.test(name),
);
const NODE_GLOBALS = Object.keys(globals.node).filter((name) => !(name in globals.browser));

/** @param {string[]} directories */
const matchRelativeImport = (directories) => `^(\\.\\.?/)+(src/)?(${directories.join('|')})/`;

/**
 * @param {string} directory a layer, or a subdirectory of one
 * @returns {import('eslint').Linter.Config}
 */
function createLayerConfig(directory) {
  const [layer = ''] = directory.split('/');
  const usesNode = NODE_DIRECTORIES.includes(directory);
  const usesDom = !usesNode && !PORTABLE_LAYERS.includes(layer);
  const laterLayers = LAYERS.slice(LAYERS.indexOf(layer) + 1);
  const patterns = [
    {
      regex: matchRelativeImport([...laterLayers, 'test', 'tooling', 'bin']),
      message: `A layer imports only from those before it: ${LAYERS.join(', ')}.`,
    },
  ];
  if (layer !== 'scan')
    patterns.push({
      regex: matchRelativeImport(['workers/kernel']),
      message: 'Only src/scan may import the kernel.',
    });
  if (!usesNode)
    patterns.push({
      regex: `^node:|${matchRelativeImport(['(hosts/)?node', 'cli'])}`,
      message: `${directory}/ must run in a browser.`,
    });
  if (!usesDom)
    patterns.push({
      regex: `^svelte|\\.svelte|^idb-keyval|^virtual:|${matchRelativeImport(['(hosts/)?browser'])}`,
      message: `${directory}/ must run under Node, without the DOM or a bundler.`,
    });
  return {
    files: [`src/${directory}/**/*.{ts,svelte}`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...(usesDom ? [] : DOM_GLOBALS), ...(usesNode ? [] : NODE_GLOBALS)],
    },
  };
}

const SVELTE_SCRIPT_PARSER = `${import.meta.dirname}/tooling/svelte-script-parser.js`;
const ASYNC_FAST_CHECK_FUNCTIONS = '/^(assert|check|sample|statistics)$/';

export default defineConfig(
  globalIgnores(['dist', 'build', 'test-results']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      // Logs hold escape sequences and other control characters, and patterns must name them.
      'no-control-regex': 'off',
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // svelte-check knows the DOM's type names; this rule does not.
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['src/**/*.ts', 'workers/*.ts'],
    ignores: ['**/*.svelte.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-unsafe-assignment': 'error',
      '@typescript-eslint/no-unsafe-member-access': 'error',
      '@typescript-eslint/no-unsafe-return': 'error',
    },
  },
  {
    // AssemblyScript has 64-bit integer literals, and its == is strict.
    files: ['workers/kernel/**/*.ts'],
    rules: { 'no-loss-of-precision': 'off', eqeqeq: 'off' },
  },
  {
    files: ['test/**'],
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      // Tests are linted without type information, so no-floating-promises cannot find these.
      'no-restricted-syntax': [
        'error',
        {
          selector: `:not(AwaitExpression) > CallExpression[callee.object.name='fc'][callee.property.name=${ASYNC_FAST_CHECK_FUNCTIONS}]`,
          message: 'Await this call: without that, the test passes even if the property fails.',
        },
        {
          selector: `ImportDeclaration[source.value='fast-check'] > :matches(ImportSpecifier, ImportNamespaceSpecifier[local.name!='fc'])`,
          message: "Use `import * as fc from 'fast-check'`, which the check for a missing await relies on.",
        },
      ],
    },
  },
  {
    files: ['src/**/*.{ts,svelte}', 'workers/*.ts'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.svelte'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'], [SVELTE_SCRIPT_PARSER]: ['.svelte'] },
      'import-x/resolver-next': [createNodeResolver()],
    },
    rules: { 'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }] },
  },
  [...LAYERS, 'hosts/node'].map(createLayerConfig),
);
