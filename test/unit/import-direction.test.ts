import { ESLint } from 'eslint';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import ts from 'typescript-eslint';
import { expect, onTestFinished, test } from 'vitest';

const OPTIONS = {
  overrideConfigFile: resolve('eslint.config.js'),
  overrideConfig: ts.configs.disableTypeChecked,
};
const eslint = new ESLint(OPTIONS);

async function getViolatedRules(filePath: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath });
  return result.messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['src/parse/a.ts', '../rules/rule.ts'],
  ['src/rules/stacks/slurm/a.ts', '../../../ui/main.ts'],
  ['src/engine/a.ts', 'svelte/store'],
  ['src/engine/a.ts', 'node:fs'],
  ['src/viewer/a.ts', '../../workers/kernel/layout.ts'],
  ['src/hosts/browser/a.ts', 'node:fs'],
  ['src/hosts/browser/a.ts', '../node/engine.ts'],
  ['src/cli/a.ts', '../hosts/browser/engine.ts'],
  ['src/cli/a.ts', 'virtual:kernel'],
  ['src/ui/a.ts', 'node:fs'],
  ['src/ui/a.ts', '../hosts/node/engine.ts'],
  ['src/ui/a.ts', '../cli/static-server.ts'],
])('%s may not import %s', async (filePath, specifier) => {
  expect(await getViolatedRules(filePath, `import '${specifier}';`)).toEqual(['no-restricted-imports']);
});

test.each([
  ['src/rules/a.ts', '../parse/line.ts'],
  ['src/scan/a.ts', '../../workers/kernel/layout.ts'],
  ['src/hosts/node/a.ts', 'node:fs'],
  ['src/cli/a.ts', 'node:fs'],
  ['src/cli/a.ts', '../hosts/node/engine.ts'],
  ['src/ui/a.ts', '../hosts/browser/engine.ts'],
])('%s may import %s', async (filePath, specifier) => {
  expect(await getViolatedRules(filePath, `import '${specifier}';`)).toEqual([]);
});

test.each([
  ['document', 'src/ui/a.ts', 'src/report/a.ts'],
  ['document', 'src/hosts/browser/a.ts', 'src/hosts/node/a.ts'],
  ['process', 'src/cli/a.ts', 'src/engine/a.ts'],
])('the global %s is allowed in %s and not in %s', async (name, allowedPath, forbiddenPath) => {
  const code = `export const { title } = ${name};`;
  expect(await getViolatedRules(allowedPath, code)).toEqual([]);
  expect(await getViolatedRules(forbiddenPath, code)).toEqual(['no-restricted-globals']);
});

const wrapInScript = (code: string) => `<script lang="ts">\n${code}\n</script>\n`;

test.each([
  ['values', { 'a.ts': "import './b.ts';", 'b.ts': "import './c.ts';", 'c.ts': "import './a.ts';" }],
  [
    'types',
    {
      'a.ts': "import type { B } from './b.ts';\nexport type A = B[];",
      'b.ts': "import type { A } from './a.ts';\nexport type B = A[];",
    },
  ],
  [
    'components',
    { 'A.svelte': wrapInScript("import './B.svelte';"), 'B.svelte': wrapInScript("import './A.svelte';") },
  ],
])('an import cycle of %s is reported in each file', async (_, files) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'firstfault-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'src/ui'), { recursive: true });
  for (const [name, code] of Object.entries(files)) writeFileSync(join(root, 'src/ui', name), code);
  const results = await new ESLint({ ...OPTIONS, cwd: root }).lintFiles('src');
  expect(results.map(({ messages }) => messages.map(({ ruleId }) => ruleId))).toEqual(
    Object.keys(files).map(() => ['import-x/no-cycle']),
  );
});

test.each(['assert', 'sample'])('fc.%s must be awaited', async (name) => {
  const lintCall = (prefix: string) =>
    getViolatedRules('test/unit/a.test.ts', `import * as fc from 'fast-check';\n${prefix}fc.${name}();`);
  expect(await lintCall('')).toEqual(['no-restricted-syntax']);
  expect(await lintCall('await ')).toEqual([]);
});
