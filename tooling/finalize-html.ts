import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';
import { buildLicenceComment } from './licences.ts';

/** Small enough for a mail attachment. */
const MAX_PAGE_BYTES = 2_500_000;
const CHARSET_TAG = /<meta charset="utf-8"\s*\/?>/;

const readToolingFile = (name: string): string =>
  readFileSync(join(import.meta.dirname, name), 'utf8').trim();

function hashInlineScripts(html: string): string[] {
  return Array.from(html.matchAll(/<script\b[^>]*>(.*?)<\/script>/gs), ([, code = '']) => {
    // A browser hashes what its HTML parser read, and that parser rewrites these two.
    if (code.includes('\r') || code.includes('\0'))
      throw new Error('An inline script holds a raw CR or NUL.');
    return `'sha256-${createHash('sha256').update(code).digest('base64')}'`;
  });
}

/** Only the page's own scripts run, and nothing can be sent to another origin. */
function buildSecurityPolicy(html: string): string {
  return [
    "default-src 'none'",
    `script-src ${hashInlineScripts(html).join(' ')} 'wasm-unsafe-eval'`,
    "worker-src blob: 'self'",
    "style-src 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** Adds the icon, the browser check and the Content-Security-Policy, and enforces `MAX_PAGE_BYTES`. */
export function finalizeHtml(html: string): string {
  if (!CHARSET_TAG.test(html)) throw new Error('index.html must start with <meta charset="utf-8">.');
  const icon = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(readToolingFile('icon.svg'))}">`;
  const check = `<script>${readToolingFile('browser-check.js').replaceAll('\r', '')}</script>`;
  const policy = `<meta http-equiv="Content-Security-Policy" content="${buildSecurityPolicy(check + html)}">`;
  const finalized = html.replace(CHARSET_TAG, (charset) => [charset, policy, icon, check].join('\n'));
  const bytes = Buffer.byteLength(finalized);
  if (bytes > MAX_PAGE_BYTES)
    throw new Error(`index.html has ${bytes} bytes; the limit is ${MAX_PAGE_BYTES}.`);
  return finalized;
}

/** Must follow the plugin that inlines the scripts. */
export function finalizeHtmlPlugin(): Plugin {
  return {
    name: 'firstfault:finalize-html',
    enforce: 'post',
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const page = bundle['index.html'];
        if (page?.type !== 'asset') throw new Error('The bundle has no index.html.');
        const extraFiles = Object.keys(bundle).filter((name) => name !== page.fileName);
        if (extraFiles.length > 0) throw new Error(`Not inlined into index.html: ${extraFiles.join(', ')}`);
        page.source = finalizeHtml(String(page.source) + buildLicenceComment());
      },
    },
  };
}
