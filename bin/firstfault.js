#!/usr/bin/env node
// Node does not run TypeScript under node_modules, so the installed command is a bundle of src/cli/main.ts.
// An `import` of node:fs would load its lazy parts too, which delays every start.
const { existsSync } = process.getBuiltinModule('node:fs');

const BUNDLE_URL = new URL('../build/bin/firstfault.js', import.meta.url);

if (existsSync(BUNDLE_URL)) {
  await import(BUNDLE_URL.href);
} else {
  console.error('firstfault: The app is not built yet. Run: npm run build');
  process.exitCode = 1;
}
