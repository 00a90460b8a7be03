/** Fixtures for the sharing and storage tests: a minimal diagnosis and a fast-check arbitrary. */
import * as fc from 'fast-check';
import type { Conclusion, Diagnosis } from '../../../src/model/diagnosis.ts';
import { ANOMALY_KINDS } from '../../../src/model/series.ts';
import { CAUSES, CONFIDENCES, OUTCOMES } from '../../../src/model/vocabulary.ts';
import { ruleRegistry } from '../../tools/local-engine.ts';

export { ruleRegistry };

const EMPTY_GROUP = { count: 0, folded: '' };

export function createDiagnosis(verdict: Partial<Conclusion> = {}, rest: Partial<Diagnosis> = {}): Diagnosis {
  return {
    verdict: {
      rule: 'python.missing-file',
      outcome: 'failed',
      cause: 'app.error',
      confidence: 'likely',
      values: {},
      evidence: [{ file: 'job.log', line: 7, text: 'FileNotFoundError: mesh.h5' }],
      ranks: [17],
      hosts: ['cn042'],
      links: [],
      remarks: [],
      ...verdict,
    },
    alternatives: [],
    chain: [],
    census: {
      ranks: { culprit: { count: 1, folded: '17' }, victim: EMPTY_GROUP, other: EMPTY_GROUP },
      hosts: { culprit: { count: 1, folded: 'cn042' }, victim: EMPTY_GROUP, other: EMPTY_GROUP },
    },
    facts: {},
    files: [{ name: 'job.log', lines: 9, bytes: 400 }],
    skipped: [],
    partial: [],
    anomalies: [],
    dropped: { unlistedLines: 0, unlistedSpeakers: 0 },
    totals: { lines: 9, bytes: 400 },
    ...rest,
  };
}

const createRecordArbitrary = <T>(model: { [K in keyof T]: fc.Arbitrary<T[K]> }) =>
  fc.record<T>(model, { noNullPrototype: true });
const createArrayArbitrary = <T>(item: fc.Arbitrary<T>, maxLength: number) =>
  fc.array(item, { maxLength, size: 'max' });
const count = fc.nat();
const text = fc.oneof(fc.string(), fc.string({ unit: 'binary', maxLength: 300, size: 'max' }));
const host = fc.stringMatching(/^[a-z]{2,12}\d{1,6}$/);
const ranks = createRecordArbitrary({ count, folded: createArrayArbitrary(count, 60).map(String) });
const hosts = createRecordArbitrary({ count, folded: createArrayArbitrary(host, 60).map(String) });
const line = { file: text, line: count, text };
const finding = {
  rule: fc.constantFrom(...ruleRegistry.entries.map(({ rule }) => rule.id), 'site.unknown'),
  values: fc.dictionary(fc.constantFrom('path', 'message', 'program', 'peer'), text, {
    noNullPrototype: true,
  }),
  evidence: createArrayArbitrary(
    fc.oneof(
      createRecordArbitrary(line),
      createRecordArbitrary({
        ...line,
        host,
        before: createArrayArbitrary(text, 4),
        after: createArrayArbitrary(text, 4),
      }),
    ),
    3,
  ),
};
const conclusion = createRecordArbitrary({
  ...finding,
  outcome: fc.constantFrom(...OUTCOMES),
  cause: fc.constantFrom(...CAUSES),
  confidence: fc.constantFrom(...CONFIDENCES),
  ranks: createArrayArbitrary(count, 200),
  hosts: createArrayArbitrary(host, 100),
  links: createArrayArbitrary(fc.tuple(host, host), 20),
  remarks: createArrayArbitrary(createRecordArbitrary(finding), 2),
});

export const diagnosisArbitrary: fc.Arbitrary<Diagnosis> = createRecordArbitrary({
  verdict: conclusion,
  alternatives: createArrayArbitrary(conclusion, 2),
  chain: createArrayArbitrary(
    createRecordArbitrary({ ...finding, role: fc.constant('knock-on' as const), count, ranks, hosts }),
    5,
  ),
  census: createRecordArbitrary({
    ranks: createRecordArbitrary({ culprit: ranks, victim: ranks, other: ranks }),
    hosts: createRecordArbitrary({ culprit: hosts, victim: hosts, other: hosts }),
  }),
  facts: createRecordArbitrary({ jobId: text, program: text }),
  files: createArrayArbitrary(createRecordArbitrary({ name: text, lines: count, bytes: count }), 8),
  skipped: fc.constant([]),
  partial: createArrayArbitrary(
    createRecordArbitrary({ file: text, reason: fc.constant('“It ends early.”'), bytes: count }),
    2,
  ),
  anomalies: createArrayArbitrary(
    createRecordArbitrary({
      kind: fc.constantFrom(...ANOMALY_KINDS),
      file: text,
      line: count,
      ranks: createArrayArbitrary(count, 40),
      hosts: createArrayArbitrary(host, 20),
      rule: finding.rule,
      values: finding.values,
    }),
    3,
  ),
  dropped: createRecordArbitrary({ unlistedLines: count, unlistedSpeakers: count }),
  totals: createRecordArbitrary({ lines: count, bytes: count }),
});
