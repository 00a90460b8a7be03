/** Finds the lines in which a scheduler, a prologue, an epilogue or a job script names the job. */

export interface JobMarker {
  id: string;
  /** Where in a job's output the line is printed. */
  position: 'start' | 'end' | 'inner';
  /** The match's offset in the text. */
  offset: number;
}

/** The id, then the array task id in PBS's and LSF's notation or in Slurm's. */
const ID = String.raw`(\d+)(?:\[(\d+)\]|_(\d+))?`;
const PATTERNS = (
  [
    // LSF's report precedes or follows the output, which `findBoundary` tells apart.
    ['start', String.raw`^Subject: Job ${ID}: <`],
    ['end', String.raw`^slurmstepd\S*: error: \*\*\* JOB ${ID} ON \S+ CANCELLED`],
    ['end', String.raw`^\[\S+\] error: \*\*\* JOB ${ID} ON \S+ CANCELLED`],
    ['inner', String.raw`(?:\*\*\* STEP |StepId=|^srun: Terminating job step )${ID}\.`],
    ['inner', String.raw`^srun: (?:Job|Step created for job) ${ID}`],
    ['inner', String.raw`/(?:slurmd?[\w./-]{0,40}/job0*|mom_priv/jobs/|job_scripts/)${ID}[/.:]`],
    [
      'start',
      String.raw`^(?:Starting |Running )?[Jj]ob ${ID} (?:is )?(?:running|started|starting) (?:on|at)\b`,
    ],
    [
      'start',
      String.raw`^[ \t#*|+=-]{0,12}(?:(?:SLURM|Slurm|PBS|LSB|LSF|COBALT)[ _]?)?(?:JOB|[Jj]ob)[ _]?(?:ID|[Ii]d)[ \t]{0,40}[:=][ \t]{0,40}${ID}(?:\.[\w.-]+)?(?=[\s,]|$)`,
    ],
  ] as const
).map(([position, source]) => ({ position, pattern: new RegExp(source, 'gm') }));

/** Returns the markers in text order. A short id in a heading may be a program's own counter. */
export function findJobMarkers(text: string): JobMarker[] {
  return PATTERNS.flatMap(({ position, pattern }) =>
    Array.from(text.matchAll(pattern), ({ index, 1: id = '', 2: task, 3: slurmTask }): JobMarker[] => {
      if (Number(id) < (position === 'start' ? 100 : 1)) return [];
      const taskId = task ?? slurmTask;
      return [{ id: taskId === undefined ? id : `${id}_${taskId}`, position, offset: index }];
    }).flat(),
  ).sort((a, b) => a.offset - b.offset);
}

/** The id that all of `markers` share, if there is one. */
export function getSoleJobId(markers: JobMarker[]): string | undefined {
  const id = markers[0]?.id;
  return markers.every((marker) => marker.id === id) ? id : undefined;
}
