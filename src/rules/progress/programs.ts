/** The progress lines of particular programs, where the words beside a number do not tell what it means. */
import type { FieldRole } from './roles.ts';

export interface ProgressFormat {
  program: string;
  /** Applied to a line's body. A group named `name` separates series and is put before their labels. */
  pattern: RegExp;
  /** By group name. */
  fields: Record<string, [label: string, role: FieldRole]>;
  example: string;
}

const VALUE = String.raw`[-+]?(?:[\d.]+(?:[eEdD][-+]?\d+)?|[nN]a[nN]|[iI]nf(?:inity)?)`;
/** In `source`, `{x}` is a number that is captured as `x`. */
const compile = (source: string): RegExp => new RegExp(source.replace(/\{([a-z]\w*)\}/g, `(?<$1>${VALUE})`));

export const PROGRESS_FORMATS: ProgressFormat[] = [
  {
    program: 'OpenFOAM',
    pattern: compile('^Time = {time}s?$'),
    fields: { time: ['Time', 'tick'] },
    example: 'Time = 0.005',
  },
  {
    program: 'OpenFOAM',
    pattern: compile(String.raw`^\w+: Solving for (?<name>[\w.]+), Initial residual = {initial},`),
    fields: { initial: ['Initial residual', 'residual'] },
    example: 'GAMG: Solving for p, Initial residual = 0.48, Final residual = 0.03, No Iterations 4',
  },
  {
    program: 'OpenFOAM',
    pattern: compile(String.raw`^(?<name>(?:\w+ )?)Courant Number mean: \S+ max: {max}`),
    fields: { max: ['Courant Number max', 'courant'] },
    example: 'Courant Number mean: 0.05 max: 0.4',
  },
  {
    program: 'OpenFOAM',
    pattern: compile('^time step continuity errors : sum local = {local},'),
    fields: { local: ['continuity errors', 'residual'] },
    example: 'time step continuity errors : sum local = 2e-09, global = 1e-10, cumulative = 3e-09',
  },
  {
    program: 'OpenFOAM',
    pattern: compile('^ExecutionTime = {cpu} s ClockTime'),
    fields: { cpu: ['ExecutionTime', 'elapsed'] },
    example: 'ExecutionTime = 9.93 s ClockTime = 10 s',
  },
  {
    program: 'WRF',
    pattern: compile(
      String.raw`^Timing for main(?: \(dt= ?[\d.]+\))?: time \S+ on domain {domain}: {seconds} elapsed`,
    ),
    fields: { domain: ['Timing for main', 'tick'], seconds: ['elapsed seconds', 'step-time'] },
    example: 'Timing for main: time 2021-06-01_00:01:00 on domain 1: 0.52 elapsed seconds',
  },
  {
    program: 'WRF',
    pattern: compile(String.raw`^d\d\d \S+ MAX AT i,j,k: \d+ \d+ \d+ vert_cfl,w,d\(eta\)= ?{cfl}`),
    fields: { cfl: ['vert_cfl', 'courant'] },
    example: 'd01 2021-06-01_00:01:00 MAX AT i,j,k: 4 12 18 vert_cfl,w,d(eta)= 4.1 14.5 5.0E-02',
  },
  {
    program: 'LAMMPS',
    pattern: compile('^-+ Step {step} -+ CPU = {cpu} '),
    fields: { step: ['Step', 'step'], cpu: ['CPU', 'elapsed'] },
    example: '---------------- Step 50 ----- CPU = 1.25 (sec) ----------------',
  },
  {
    program: 'GROMACS',
    pattern: compile(
      String.raw`^(?:(?:vol|imb|pme/F) [^s]*)?step {step}(?:, (?:will finish|remaining wall)|$)`,
    ),
    fields: { step: ['step', 'step'] },
    example: 'vol 0.91 imb F 2% step 1200, will finish Tue Mar 2 10:00:00 2027',
  },
  {
    program: 'VASP',
    pattern: compile(String.raw`^{step} (?:T= ?\S+ E= ?\S+ )?F= ?{energy} E0=`),
    fields: { step: ['ionic step', 'step'], energy: ['F', 'energy'] },
    example: '3 F= -.20000510E+02 E0= -.20000500E+02 d E =-.2E-02',
  },
  {
    program: 'VASP',
    pattern: compile(String.raw`^(?:DAV|RMM|CG ?|SDA|CGA): {step} {energy} \S+ \S+ ?\d+ {rms}`),
    fields: { step: ['N', 'step'], energy: ['E', 'energy'], rms: ['rms', 'residual'] },
    example: 'DAV: 2 -0.200000000000E+02 -0.10000E+02 -0.50000E+01 100 0.500E+00',
  },
  {
    program: 'Quantum ESPRESSO',
    pattern: compile('^estimated scf accuracy < {accuracy} Ry'),
    fields: { accuracy: ['estimated scf accuracy', 'residual'] },
    example: 'estimated scf accuracy < 0.00247 Ry',
  },
  {
    program: 'Quantum ESPRESSO',
    pattern: compile('^total cpu time spent up to now is {cpu} secs'),
    fields: { cpu: ['total cpu time', 'elapsed'] },
    example: 'total cpu time spent up to now is 1.1 secs',
  },
  {
    program: 'Quantum ESPRESSO',
    pattern: compile('^number of bfgs steps = {step}'),
    fields: { step: ['bfgs steps', 'step'] },
    example: 'number of bfgs steps = 4',
  },
  {
    program: 'CP2K',
    pattern: compile(String.raw`^{step} (?:OT \w+|[A-Za-z_]+/Diag\.) \S+ \S+ {convergence} {energy} \S+$`),
    fields: {
      step: ['SCF step', 'step'],
      convergence: ['Convergence', 'residual'],
      energy: ['Total energy', 'energy'],
    },
    example: '4 OT DIIS 0.15E+00 1.2 0.00031 -1101.0377 -2.1E-02',
  },
  {
    program: 'CP2K',
    pattern: compile(String.raw`^(?:CPU TIME \[s\] =|MD\| CPU time per MD step \[s\]) {seconds}`),
    fields: { seconds: ['CPU time per MD step', 'step-time'] },
    example: 'MD| CPU time per MD step [s] 4.81 5.02',
  },
  {
    program: 'tqdm',
    pattern: compile(
      String.raw`^(?<name>[^|%]{0,60}?):? ?\d+%\|[^|]*\| {step}/{total} \[(?<elapsed>[\d:]+)<`,
    ),
    fields: { step: ['step', 'step'], total: ['total', 'total'], elapsed: ['elapsed', 'elapsed'] },
    example: 'Training: 63%|######3 | 1900/3000 [2:32:00<1:28:00, 4.80s/it]',
  },
];

/** Lines that state the number of steps, in group 1: GROMACS, CP2K, Hugging Face, Megatron, then any program. */
export const TOTAL_PATTERNS = [
  /^(\d+) steps, [\d.]+ ps/,
  /^MD\| Number of time steps (\d+)$/i,
  /\bTotal optimization steps = ([\d,]+)$/,
  /^train_iters \.+ (\d+)$/,
  /\b(?:n_?steps|num_?steps|total[ _](?:time ?)?steps|number of (?:time ?)?steps) ?[=:] ?(\d+)\b/i,
  /\b(?:running|run for|starting|simulating) (\d+) (?:time ?)?steps\b/i,
];

/** LAMMPS's `run N` counts from the step at which it starts. */
export const RELATIVE_TOTAL_PATTERN = /^run (\d+)$/;

export const CHECKPOINT_PATTERN =
  /\b(?:sav(?:ed|ing)|writ(?:ing|ten|e)|wrote|dump(?:ed|ing))\b.{0,40}(?:check_?point|ckpt|restart)|\b(?:check_?point|restart (?:file|dump))\b.{0,80}\b(?:saved|written|complete|done)|^check_?point(?:ing)?(?: at|:)/i;
export const NO_CHECKPOINT_PATTERN =
  /\b(?:fail\w*|error|cannot|not|will|every|interval|load\w*|read\w*|warning)\b/i;
