/** Renders every export of a job, for the tests that search them. */
import { toMarkdown } from '../../../src/report/markdown.ts';
import { toPlainText } from '../../../src/report/plain-text.ts';
import { formatGroupReply } from '../../../src/share/batch-reply.ts';
import { toCsv } from '../../../src/share/batch-csv.ts';
import { decodeLink } from '../../../src/share/link/codec.ts';
import { createPermalink } from '../../../src/share/link/permalink.ts';
import { redactPayload, type SharePayload } from '../../../src/share/payload.ts';
import { toReportFile } from '../../../src/share/report-file.ts';
import { ruleRegistry } from '../../tools/local-engine.ts';

export const FAILURE = 'srun: error: cn017: task 5: Segmentation fault (core dumped)\n';

/** The link, both tickets, the JSON (which a saved report embeds), and a batch's CSV and reply. */
export function exportAll({ diagnosis, details }: SharePayload, name = 'job.log'): string {
  const { data } = redactPayload({ diagnosis, details });
  const report = toReportFile(data, ruleRegistry);
  const linkPayload = decodeLink(createPermalink(data, 'https://hpc.example.org/').url);
  const csv = toCsv([{ name, diagnosis }], ruleRegistry);
  const reply = formatGroupReply(
    [
      { name, diagnosis },
      { name, diagnosis },
    ],
    ruleRegistry,
    false,
  );
  return [JSON.stringify([linkPayload, report]), toMarkdown(report), toPlainText(report), csv, reply].join(
    '\n',
  );
}

export const findLeaks = (text: string, values: string[]): string[] =>
  values.filter((value) => text.toLowerCase().includes(value.toLowerCase()));
