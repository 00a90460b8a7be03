import { expect, test } from 'vitest';
import { finalizeHtml } from '../../tooling/finalize-html.ts';

const makePage = (script: string) => `<meta charset="utf-8"><script type="module">${script}</script>`;

test('the build fails above 2.5 MB', () => {
  expect(() => finalizeHtml(makePage(' '.repeat(2_490_000)))).not.toThrow();
  expect(() => finalizeHtml(makePage(' '.repeat(2_500_000)))).toThrow('the limit is 2500000');
});

test('the build fails on a script that browsers would hash differently', () => {
  expect(() => finalizeHtml(makePage('`a\r\nb`'))).toThrow('raw CR or NUL');
});
