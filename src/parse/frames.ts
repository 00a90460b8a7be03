/** Reads one frame of a backtrace. */

export interface Frame {
  name: string;
  /** From the innermost frame, where the format numbers them. */
  depth?: number;
  outermostFirst?: true;
}

const MAY_BE_FRAME = /0x|^#|^frame #|^File "|Unknown|0000|:\d+\)$/;

/** Every frame and every header contains one of these, in upper or lower case. */
export const FRAME_NEEDLES = [
  '0x',
  '#',
  'File "',
  '0000',
  '.py:',
  '>:',
  'most recent call',
  'Thread ',
  'Routine',
];

/** Python, faulthandler, py-spy, gdb and Intel Fortran. */
const HEADER =
  /^(?:Traceback \(most recent call last\):|(?:Stack|(?:Current t|T)hread 0x.{1,60}) \(most recent call first\):|Thread \w+ \((?:idle|active|Thread |LWP |process )|Image PC Routine)/;

const FORMATS: [pattern: RegExp, outermostFirst?: true][] = [
  // glibc, as Open MPI and UCX print it
  [
    /^(?:\[ ?(?<depth>\d+)\] |\d+ (?:- )?)?(?:\S*\/)?(?<file>[^\s/(]+)(?:\((?<name>[^\s+)]*)[^)]*\))? ?\[0x[\da-f]+\]$/,
  ],
  [/^(?<depth>\d+) 0x[\da-f]+ (?<name>[^(]{1,120})\(/],
  // gdb, gfortran, the sanitizers and PyTorch
  [/^(?:frame )?#(?<depth>\d+):? (?:0x[\da-fA-F]+ )?(?:in )?(?<name>[^\s(]{1,120})/],
  // Intel Fortran
  [/^(?<file>\S+) [\dA-F]{16} (?:Unknown|(?<name>\S+)) \S+ \S+$/],
  [/^File "(?:[^"]*\/)?(?<file>[^"/]+)", line \d+, in (?<name>\S+)$/, true],
  // faulthandler
  [/^File "(?:[^"]*\/)?(?<file>[^"/]+)", line \d+ in (?<name>\S+)$/],
  // py-spy
  [/^(?<name>[\w.<>]+) \((?:[^()\s]*\/)?(?<file>[^()\s/]+\.py|<[^<>]+>):\d+\)$/],
];
const MAX_FRAME_LENGTH = 600;

export function parseFrame(body: string): Frame | undefined {
  // gdb and PyTorch print arguments of any length after the name.
  const isTooLong = body.length > MAX_FRAME_LENGTH && !/^(?:frame )?#\d+:? /.test(body);
  if (isTooLong || !MAY_BE_FRAME.test(body)) return undefined;
  for (const [pattern, outermostFirst] of FORMATS) {
    const groups = pattern.exec(body.slice(0, MAX_FRAME_LENGTH))?.groups;
    if (!groups) continue;
    const { depth, file, name } = groups;
    return {
      name: name && file ? `${name} (${file})` : name || file || '?',
      depth: depth ? Number(depth) : undefined,
      outermostFirst,
    };
  }
  return undefined;
}

/** A header announces a backtrace, so the next frame does not continue an earlier one. */
export type TraceLine = Frame | 'header';

export const parseTraceLine = (body: string): TraceLine | undefined =>
  parseFrame(body) ?? (HEADER.test(body) ? 'header' : undefined);
