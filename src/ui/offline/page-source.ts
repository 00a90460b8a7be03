import { embedJsonBlock } from '../../share/json-block.ts';
import { REPORT_BLOCK_ID } from '../../share/report-file.ts';

/** Omits the report and its `<noscript>` text if this page is a saved report. */
function clonePage(): HTMLElement {
  const root = document.documentElement.cloneNode(true) as HTMLElement;
  const reportBlock = root.querySelector(`#${REPORT_BLOCK_ID}`);
  if (reportBlock) root.querySelector('body > noscript')?.remove();
  reportBlock?.remove();
  return root;
}

// Captured during module evaluation, before the DOM contains any UI or log data.
const initialPage = clonePage();
let source: string | undefined;

/** Returns the app as one HTML file. It is serialized from the DOM, since `fetch` is unavailable on `file://`. */
export function getPageSource(): string {
  return (source ??= `<!doctype html>\n${initialPage.outerHTML}\n`);
}

/** Embeds `value` in the page source, so that offline copies and saved reports include it. */
export function embedInPageSource(id: string, value: unknown): void {
  source = embedJsonBlock(getPageSource(), id, value);
}
