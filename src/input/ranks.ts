import { getOriginalName } from './names.ts';
import type { Source } from './source.ts';

/** File names that unambiguously contain a rank. The first matching pattern applies. */
const RANK_PATTERNS = [
  /(?:^|\/)rsl\.(?:error|out)\.(\d+)(?:\.txt|\.log)?$/, // WRF
  /(?:^|[/._])PET(\d+)\.[^/]*ESMF_LogFile$/, // ESMF
  /(?:^|\/)STD(?:OUT|ERR)\.(0\d{3,4})$/, // MITgcm
  /(?:^|\/)ocean\.output_(\d+)$/, // NEMO
  /(?:^|\/)pout\.(\d+)$/, // Chombo
  /\.fort6\.pe(\d+)$/, // Unified Model
  /(?:^|\/)\d+(?:_\d+)?_(\d+)_log\.(?:out|err)$/, // submitit
  /@\d+\.(\d+)\.(?:out|err)$/, // Open MPI 5: --output file=NAME
  /(?:^|[/._-])(?<!local[._-]?)rank[._-]?(\d+)(?:[._-][^/]*)?$/i,
  /(?:^|\/)rank[._-]?(\d+)\/(?!slurm-)[^/]+$/i, // Open MPI 3 and 4: --output-filename
  /(?:^|\/)processor(\d+)\//, // OpenFOAM
];

/** File names whose number may also be a job id or a rotation index. It is a rank only in a zero-based series. */
const NUMBERED_PATTERNS = [
  /^(.*\.1\.)(\d+)$/, // Open MPI 1 and 2: --output-filename
  /^((?:.*[/._-])?std(?:out|err)[._-])(\d+)(?:\.txt|\.log)?$/i, // Hydra's -outfile-pattern, srun's %t
];

const MAX_RANK = 2 ** 31 - 1;

export const hasRankInName = (name: string): boolean => findFirstMatch(RANK_PATTERNS, name) !== undefined;

/**
 * Sets `rank` only where the name is unambiguous, since a wrong rank would attribute the failure to another
 * process.
 */
export function assignRanks(sources: Source[]): Source[] {
  const numbered = sources.map(({ name }) => findFirstMatch(NUMBERED_PATTERNS, name));
  const findStems = (number: number): Set<string | undefined> =>
    new Set(numbered.filter((match) => Number(match?.[2]) === number).map((match) => match?.[1]));
  const [stemsWithZero, stemsWithOne] = [findStems(0), findStems(1)];
  return sources.map((source, index) => {
    const [, stem, number] = numbered[index] ?? [];
    const seriesIndex = stemsWithZero.has(stem) && stemsWithOne.has(stem) ? number : undefined;
    const rank = Number(findFirstMatch(RANK_PATTERNS, source.name)?.[1] ?? seriesIndex);
    return rank <= MAX_RANK ? { ...source, rank } : source;
  });
}

function findFirstMatch(patterns: RegExp[], name: string): RegExpExecArray | undefined {
  const originalName = getOriginalName(name);
  for (const pattern of patterns) {
    const match = pattern.exec(originalName);
    if (match) return match;
  }
  return undefined;
}
