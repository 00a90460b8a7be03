/** Round-trips real scan results through a link, a report and a session, to detect fields missing from the schemas. */
import { expect, test } from 'vitest';
import { decodeLink } from '../../../src/share/link/codec.ts';
import { createPermalink } from '../../../src/share/link/permalink.ts';
import { fromReportFile, toReportFile } from '../../../src/share/report-file.ts';
import { redactPayload } from '../../../src/share/payload.ts';
import { parseJobBody } from '../../../src/sessions/job-body.ts';
import { EXAMPLES } from '../../../src/ui/start/examples/index.ts';
import { analyzeText, ruleRegistry } from '../../tools/local-engine.ts';

test.each(EXAMPLES)('$title', async ({ fileName: file, generateLog: write }) => {
  const { diagnosis, details } = await analyzeText({ [file]: write() });
  expect(parseJobBody({ diagnosis, details })).toEqual({ diagnosis, details });

  const { data: shared } = redactPayload({ diagnosis, details });
  const report = toReportFile(shared, ruleRegistry);
  expect(fromReportFile(JSON.parse(JSON.stringify(report)))).toEqual(shared);

  const { url } = createPermalink(shared, 'https://hpc.example.org/tools/firstfault/');
  expect(url.length).toBeLessThanOrEqual(2000);
  const { rule, cause, confidence, ranks } = diagnosis.verdict;
  const { title, advice } = report.verdict;
  expect(toReportFile(decodeLink(url), ruleRegistry).verdict).toMatchObject({
    rule,
    cause,
    confidence,
    ranks,
    title,
    advice,
  });
});
