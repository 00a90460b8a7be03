import { groupBy } from '../model/collections.ts';
import { FACTS, type Fact, type Facts, type Values } from '../model/vocabulary.ts';
import type { Line } from '../parse/line.ts';
import type { Finding } from './findings.ts';
import type { TextKinds } from './provenance/result.ts';
import { detectToolchain } from './toolchain.ts';

/** Forks print their parent's messages, and srun's appear under other launchers, so any other name is better. */
const WEAK_FACTS: Facts = { mpi: 'mpich', launcher: 'srun' };
/** Where a log holds several steps, these are the last one's; the rest are taken from their first mention. */
const LAST_VALUE_FACTS: Fact[] = ['elapsed', 'cpuTime', 'memUsed', 'exitStatus', 'ended'];

/** Captures, and the facts that take more than a capture. */
function getFactValues({ values }: Finding): Values {
  // `#SBATCH -t 30` and `#BSUB -W 2:30` end in minutes.
  return values.limitInMinutes ? { ...values, timeLimit: `${values.limitInMinutes}:00` } : values;
}

function mergeFacts(findings: Finding[]): Facts {
  const captured: Facts = {};
  const implied: Facts = {};
  for (const finding of findings) {
    const { rule, pack } = finding;
    const values = getFactValues(finding);
    for (const fact of FACTS) {
      const value = values[fact];
      if (value && (!captured[fact] || LAST_VALUE_FACTS.includes(fact))) captured[fact] = value;
      const hint = rule.implies?.[fact] ?? pack.implies?.[fact];
      if (hint && (!implied[fact] || implied[fact] === WEAK_FACTS[fact])) implied[fact] = hint;
    }
  }
  return { ...implied, ...captured };
}

/** A script only fills in what the output does not say, and only with values on which all scripts agree. */
export function collectFacts(findings: Finding[], lines: Line[], { lineKinds }: TextKinds): Facts {
  const isInScript = ({ line }: Finding): boolean => lineKinds[line.index] === 'script';
  const scripts = Array.from(
    groupBy(findings.filter(isInScript), ({ line }) => line.file).values(),
    mergeFacts,
  );
  const requested = Object.entries(scripts[0] ?? {}).filter(([fact, value]) =>
    scripts.every((other) => other[fact as Fact] === value),
  );
  const observed = findings.filter((finding) => !finding.join && !isInScript(finding));
  return { ...Object.fromEntries(requested), ...detectToolchain(observed, lines), ...mergeFacts(observed) };
}
