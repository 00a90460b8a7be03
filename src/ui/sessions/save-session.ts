/** Saves a completed analysis as a session. */
import type { Diagnosis } from '../../model/diagnosis.ts';
import { renderReport } from '../../report/render.ts';
import { copyFilesForStorage, type JobBody } from '../../sessions/job-body.ts';
import { describeInput } from '../../sessions/match-session.ts';
import { SESSION_VERSION, type Session } from '../../sessions/session.ts';
import type { Investigation } from '../state/investigation.ts';
import { rules } from '../state/rules.svelte.ts';
import { sessions } from './sessions.svelte.ts';

/** The verdict is shown after the save, so that a reload loses nothing, or after this timeout if storage is slow. */
const SAVE_TIMEOUT_MS = 500;
const MAX_KEYWORDS_LENGTH = 4000;

function summarizeDiagnosis(
  diagnosis: Diagnosis,
): Pick<Session, 'summary' | 'cause' | 'outcome' | 'keywords'> {
  const { verdict, facts, files } = renderReport(diagnosis, rules.registry);
  const keywords = [
    rules.registry.causes[verdict.cause].label,
    ...Object.values(facts),
    verdict.evidence[0]?.text,
    ...verdict.hosts.slice(0, 64),
    ...files.map(({ name }) => name),
  ];
  return {
    summary: verdict.title,
    cause: verdict.cause,
    outcome: verdict.outcome,
    keywords: keywords.join('\n').slice(0, MAX_KEYWORDS_LENGTH),
  };
}

/** Never rejects. */
export async function saveJobSession(investigation: Investigation): Promise<void> {
  const { id, title, inputFiles = [], diagnosis, details, comparison, baseline } = investigation;
  // If a file was modified or removed after the scan, the session has no log.
  const [storedInput, fingerprints] = await Promise.all([
    copyFilesForStorage(inputFiles, diagnosis),
    describeInput({ inputFiles, diagnosis, details }, sessions.find(id)),
  ]).catch(() => [{}, {}]);

  const savePromise = sessions.save(
    {
      version: SESSION_VERSION,
      kind: 'job',
      id,
      saved: Date.now(),
      title,
      notes: '',
      ...fingerprints,
      ...summarizeDiagnosis(diagnosis),
    },
    [
      { diagnosis, details, comparison, baseline, ...storedInput },
      { diagnosis, details, comparison },
      { diagnosis },
    ] satisfies JobBody[],
  );
  await Promise.race([savePromise, new Promise((resolve) => setTimeout(resolve, SAVE_TIMEOUT_MS))]);
}
