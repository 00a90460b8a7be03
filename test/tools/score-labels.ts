/**
 * `npm run score -- CLONE_DIRECTORY [LABEL_FILE...]`: scores the labelled jobs of `test/labels`. The logs are read from
 * git clones named CLONE_DIRECTORY/OWNER+NAME. `--misses` lists each wrong answer.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { diagnoseText } from './local-engine.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const [cloneDirectory, ...labelFiles] = positionals;
if (!cloneDirectory) {
  console.error('Usage: npm run score -- [--misses] CLONE_DIRECTORY [LABEL_FILE...]');
  process.exit(2);
}

const runGit = (directory, ...gitArguments) =>
  execFileSync('git', ['-C', directory, ...gitArguments], { maxBuffer: 2 ** 30 });

/** The name of a file can hold its job id or its rank, so each blob gets the name that the history gives it. */
function listBlobNames(directory) {
  const lines = runGit(directory, 'rev-list', '--objects', '--all', '--missing=allow-any')
    .toString()
    .split('\n');
  return new Map(lines.map((line) => [line.slice(0, 40), basename(line.slice(41))]));
}

/** Each measure is true, false or undefined (not applicable), as `docs/accuracy.md` defines them. */
function scoreVerdict({ outcome, cause, also = [], ranks = [], hosts = [] }, verdict) {
  const isRight = [cause, ...also].includes(verdict.cause);
  const stripDomain = (host) => host.split('.')[0].toLowerCase();
  const matches = [
    ...(ranks.length > 0 ? verdict.ranks.map((rank) => ranks.includes(rank)) : []),
    ...(hosts.length > 0
      ? verdict.hosts.map((host) => hosts.map(stripDomain).includes(stripDomain(host)))
      : []),
  ];
  const hasCulprit = ranks.length + hosts.length > 0;
  const isLinkError = cause === 'network.fabric' || cause === 'network.tcp';
  return {
    cause: isRight,
    outcome: outcome === verdict.outcome,
    culprit: hasCulprit ? matches.length > 0 && matches.every(Boolean) : undefined,
    'no-wrong-blame': hasCulprit ? matches.every(Boolean) : undefined,
    restraint: hasCulprit || isLinkError ? undefined : verdict.ranks.length + verdict.hosts.length === 0,
    'no-false-alarm': cause === 'none' ? isRight : undefined,
    'no-false-all-clear': cause === 'none' ? undefined : isRight || verdict.cause !== 'none',
    certain: verdict.confidence === 'certain',
    'certain-right': verdict.confidence === 'certain' ? isRight : undefined,
  };
}

async function scoreFile(labelFile) {
  const labels = readFileSync(labelFile, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const scores = [];
  for (const [repository, jobs] of Map.groupBy(labels, (label) => label.repository)) {
    const directory = join(cloneDirectory, repository.replace('/', '+'));
    if (!existsSync(directory)) throw new Error(`${directory} is missing: clone ${repository} there.`);
    const names = listBlobNames(directory);
    for (const label of jobs) {
      const files = {};
      for (const blob of label.blobs) {
        const name = names.get(blob) ?? `${blob}.log`;
        files[name in files ? `${blob}/${name}` : name] = runGit(directory, 'cat-file', 'blob', blob);
      }
      const { verdict } = await diagnoseText(files, { verdictOnly: true });
      const score = scoreVerdict(label, verdict);
      scores.push(score);
      if (values.misses && !score.cause)
        console.log(`${repository} ${label.blobs[0]}: expected ${label.cause}, got ${verdict.cause}`);
    }
  }
  const formatMeasure = (measure) => {
    const applicable = scores.filter((score) => score[measure] !== undefined);
    const hitCount = applicable.filter((score) => score[measure]).length;
    return `${Math.round((100 * hitCount) / applicable.length)}% (${hitCount}/${applicable.length})`;
  };
  return Object.fromEntries(Object.keys(scores[0]).map((measure) => [measure, formatMeasure(measure)]));
}

for (const labelFile of labelFiles.length > 0 ? labelFiles : globSync('test/labels/*.jsonl')) {
  console.log(labelFile);
  console.table(await scoreFile(labelFile));
}
