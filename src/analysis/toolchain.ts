import type { Facts } from '../model/vocabulary.ts';
import type { Line } from '../parse/line.ts';
import { TOOLCHAIN_SIGNATURES } from '../rules/toolchains.ts';
import type { Finding } from './findings.ts';

const MAX_FAULTS = 8;
const CONTEXT_LINES = 25;
const MAX_LINE_LENGTH = 500;

/** Reads only the lines around the heaviest faults, since a job script may run helpers in other languages. */
export function detectToolchain(findings: Finding[], lines: Line[]): Facts {
  const faults = findings.filter(({ role }) => role === 'origin').sort((a, b) => b.weight - a.weight);
  const nearbyLines = faults
    .slice(0, MAX_FAULTS)
    .flatMap(({ line: { index, file } }) =>
      lines
        .slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES)
        .filter((line) => line.file === file),
    );
  const text = Array.from(new Set(nearbyLines), (line) => line.text.slice(0, MAX_LINE_LENGTH)).join('\n');
  return TOOLCHAIN_SIGNATURES.filter(({ pattern }) => pattern.test(text)).reduce<Facts>(
    (detected, { facts }) => ({ ...facts, ...detected }),
    {},
  );
}
