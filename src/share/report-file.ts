/** The format of "Export JSON", also embedded in saved HTML reports. */
import * as v from 'valibot';
import { InputError } from '../input/source.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import { renderReport } from '../report/render.ts';
import { REPORT_VERSION, type Report } from '../report/report.ts';
import { parsePayload, type SharePayload } from './payload.ts';

export type ReportFile = Report & Omit<SharePayload, 'diagnosis'>;

export const DAMAGED_REPORT_MESSAGE =
  'This Firstfault report is damaged or cut short. Ask for it again, or drop the log itself.';

export function toReportFile({ diagnosis, ...rest }: SharePayload, registry: RuleRegistry): ReportFile {
  return { ...renderReport(diagnosis, registry), ...rest };
}

/** The id of the JSON block that holds the report in a saved HTML file. */
export const REPORT_BLOCK_ID = 'firstfault-report';

/** The first keys as exported, the first key after sorting, and a group of ranks or hosts for any other order. */
const REPORT_SIGNATURES = [
  /^\s*\{\s*"version":\s*\d+,\s*"verdict":/,
  /^\s*\{\s*"alternatives":\s*\[/,
  /"count":\s*\d+,\s*"folded":|"folded":\s*"[^"]*",\s*"count":/,
];

/** Checks only `head`, the start of a file, so that a truncated report is not treated as a log. */
export const isReportJson = (head: string): boolean =>
  /^\s*\{/.test(head) && REPORT_SIGNATURES.some((signature) => signature.test(head));

/** Extracts the diagnosis from an untrusted report. Titles and advice are dropped and rendered again locally. */
export function fromReportFile(data: unknown): SharePayload {
  if (!v.is(v.object({ version: v.number() }), data)) throw new InputError(DAMAGED_REPORT_MESSAGE);
  if (data.version > REPORT_VERSION)
    throw new InputError('This report was made by a newer version of Firstfault. Open it in a newer copy.');
  try {
    return parsePayload({ ...data, diagnosis: data });
  } catch {
    throw new InputError(DAMAGED_REPORT_MESSAGE);
  }
}

export function parseReportJson(json: string): SharePayload {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw new InputError(DAMAGED_REPORT_MESSAGE);
  }
  return fromReportFile(data);
}
