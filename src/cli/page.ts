import { gunzipSync } from 'node:zlib';
import type { Site } from '../rules/site-schema.ts';
import { SITE_BLOCK } from '../rules/site.ts';
import { embedJsonBlock } from '../share/json-block.ts';
import { loadPageFiles } from './page-files.ts';

export const PAGE_FILE = 'index.html';

export const readPageFile = (name: string): Buffer =>
  gunzipSync(Buffer.from(loadPageFiles()[name] ?? '', 'base64'));

export function buildPageHtml(site?: Site): string {
  const html = readPageFile(PAGE_FILE).toString();
  return site ? embedJsonBlock(html, SITE_BLOCK, site) : html;
}
