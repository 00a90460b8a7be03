// Fails if the score on the labelled corpus, which lies beside the checkout, is below a floor in
// test/score-floors.json. Floors are in percent. `damage` is how many points of `cause` each kind of damage may cost.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { corpora, damage, invariance } = JSON.parse(readFileSync('test/score-floors.json', 'utf8'));
const DAMAGED_CORPORA = ['open', 'blind'];

function runScorer(tool, ...options) {
  const command = [`../shared/tools/${tool}`, '--json', ...options];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
}

const toPercent = ({ hit, of } = {}) => (100 * hit) / of;
const getDirectories = (names) => names.map((name) => `../shared/corpus/${name}`);

function checkFloor(name, count, floor) {
  // Written so that a misspelt or empty measure, which gives NaN, fails too.
  const isMet = toPercent(count) >= floor;
  const figures = `${toPercent(count).toFixed(1)}% (${count?.hit}/${count?.of}), floor ${floor.toFixed(1)}%`;
  console.log(`${isMet ? 'ok  ' : 'FAIL'} ${name}: ${figures}`);
  if (!isMet) process.exitCode = 1;
}

const clean = runScorer('score', ...getDirectories(Object.keys(corpora)));
for (const [corpus, measures] of Object.entries(corpora)) {
  for (const [measure, floor] of Object.entries(measures))
    checkFloor(`${corpus} ${measure}`, clean[corpus][measure], floor);
}

for (const [kind, allowedLoss] of Object.entries(damage)) {
  const damaged = runScorer('score', '--damage', kind, ...getDirectories(DAMAGED_CORPORA));
  for (const corpus of DAMAGED_CORPORA)
    checkFloor(
      `${corpus} cause, ${kind}`,
      damaged[corpus].cause,
      toPercent(clean[corpus].cause) - allowedLoss,
    );
}

const { all, ...transforms } = runScorer('score-invariance');
for (const [name, { cause }] of Object.entries(transforms))
  checkFloor(`invariance cause, ${name}`, cause, invariance['cause-per-transform']);
checkFloor('invariance cause', all.cause, invariance.cause);
checkFloor('invariance culprit', all.culprit, invariance.culprit);
const { hit, of } = all['certain-wrong'];
checkFloor('invariance not certain-wrong', { hit: of - hit, of }, invariance['not-certain-wrong']);
