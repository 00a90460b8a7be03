/** Builds the file for "Save report": the page source with an embedded report. */
import { toPlainText } from '../report/plain-text.ts';
import { REPORT_BLOCK_ID, type ReportFile } from './report-file.ts';
import { embedJsonBlock } from './json-block.ts';

/** Previews in mail clients and issue trackers run no scripts, so `ticket` is also embedded in a `<noscript>`. */
function embedNoscriptText(html: string, ticket: string): string {
  const text = ticket.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const bodyStart = html.indexOf('>', html.lastIndexOf('<body')) + 1;
  return `${html.slice(0, bodyStart)}<noscript><pre>${text}</pre></noscript>${html.slice(bodyStart)}`;
}

export const buildReportHtml = (pageSource: string, report: ReportFile): string =>
  embedJsonBlock(embedNoscriptText(pageSource, toPlainText(report)), REPORT_BLOCK_ID, report);
