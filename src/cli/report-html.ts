import { toReportFile } from '../share/report-file.ts';
import { buildReportHtml } from '../share/saved-report.ts';
import type { CommandResult } from './diagnose-inputs.ts';
import { createPayload, type ExportOptions } from './export.ts';
import { buildPageHtml } from './page.ts';

/** The file that "Save report" writes in the page. */
export const formatReportHtml = (result: CommandResult, options: ExportOptions): string =>
  buildReportHtml(
    buildPageHtml(options.site),
    toReportFile(createPayload(result, options), options.registry),
  );
