// Runs the property tests repeatedly with random seeds: npm run fuzz -- [MINUTES]
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

const TESTS = ['property', 'share/link', 'share/redact'];
const deadline = Date.now() + Number(process.argv[2] ?? 10) * 60_000;

for (let round = 1; Date.now() < deadline; round++) {
  const seed = randomInt(2 ** 31);
  const env = { ...process.env, FIRSTFAULT_SEED: String(seed) };
  const { status, stdout, stderr } = spawnSync('npx', ['vitest', 'run', ...TESTS], { env, encoding: 'utf8' });
  console.log(`Round ${round}, FIRSTFAULT_SEED=${seed}: ${status === 0 ? 'passed' : 'failed'}`);
  if (status !== 0) {
    console.log(stdout, stderr);
    process.exit(1);
  }
}
