import { parseArgs } from 'node:util';

export const FORMATS = ['text', 'markdown', 'json', 'csv', 'link'] as const;
export type Format = (typeof FORMATS)[number];

// Browsers store sessions by origin, so the port must be stable. It must also differ between the users of a
// login node, and lie below Linux's ephemeral range, which starts at 32768.
const DEFAULT_PORT = 20000 + ((process.getuid?.() ?? 0) % 10000);
const MAX_THREADS = 64;

export const USAGE = `Usage: firstfault [options] PATH...      diagnose files, directories or archives
       firstfault [options] --job ID     diagnose a Slurm job
       firstfault [--port N] [--open]    serve the page on the loopback address`;

export const HELP = `${USAGE}

A PATH of - is standard input. Files are grouped into jobs as in the page.

  --job ID       ask Slurm for the job's output files, script and record
  --one-job      treat all files as one job
  --good PATH    compare with a run that worked
  --format NAME  text (default), markdown, json (one line a job), csv or link
  --report FILE  also write the page's saved report, an HTML file
  --no-redact    keep user names, paths and secrets in the formats and the
                 report; the default text always keeps them
  --site FILE    apply a site's rules (default: $FIRSTFAULT_SITE)
  --threads N    use at most N threads (default: the usable CPUs, up to 4)

  --port N       listen on this port instead of ${DEFAULT_PORT}
  --open         also open the page in the default browser
  --path         print where the page's single HTML file is
  --out FILE     write the page to FILE, with the site's rules embedded
  -h, --help     print this text

Exit status: 0 no job failed, 1 a job failed or stopped early,
             2 usage or input error.`;

export class UsageError extends Error {}

const DIAGNOSIS_OPTIONS = {
  job: { type: 'string' },
  'one-job': { type: 'boolean' },
  good: { type: 'string', multiple: true },
  format: { type: 'string' },
  report: { type: 'string' },
  'no-redact': { type: 'boolean' },
  threads: { type: 'string' },
} as const;

const PAGE_OPTIONS = {
  port: { type: 'string' },
  open: { type: 'boolean' },
  path: { type: 'boolean' },
  out: { type: 'string' },
} as const;

function parseArguments(args: string[]) {
  const commonOptions = { site: { type: 'string' }, help: { type: 'boolean', short: 'h' } } as const;
  try {
    const options = { ...DIAGNOSIS_OPTIONS, ...PAGE_OPTIONS, ...commonOptions };
    return parseArgs({ args, options, allowPositionals: true });
  } catch (cause) {
    throw new UsageError((cause as Error).message.replace(/\. To specify a positional.*/s, '.'), { cause });
  }
}

function parseInteger(option: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UsageError(`${option} takes a number from ${min} to ${max}, not "${text}".`);
}

export function parseOptions(args: string[]) {
  const { values, positionals: paths } = parseArguments(args);
  const { job: jobId, good: goodPaths = [], format: formatName = 'text', threads, port } = values;
  const hasInput = paths.length > 0 || jobId !== undefined;
  const misplaced = Object.keys(hasInput ? PAGE_OPTIONS : DIAGNOSIS_OPTIONS).find((name) => name in values);
  if (misplaced && !values.help)
    throw new UsageError(`--${misplaced} ${hasInput ? 'cannot be used with' : 'needs'} a PATH or --job.`);
  const emptyOption = Object.entries(values).find(([, value]) => value === '')?.[0];
  if (emptyOption) throw new UsageError(`--${emptyOption} has an empty value.`);
  const format = FORMATS.find((name) => name === formatName);
  if (!format) throw new UsageError(`--format takes one of ${FORMATS.join(', ')}, not "${formatName}".`);
  if (jobId !== undefined && !/^\d+(?:[_+]\d+)?$/.test(jobId))
    throw new UsageError(`--job takes a Slurm job id such as 4711 or 4711_3, not "${jobId}".`);
  if ([...paths, ...goodPaths].filter((path) => path === '-').length > 1)
    throw new UsageError('Standard input (-) can be read only once.');
  return {
    hasInput,
    paths,
    jobId,
    goodPaths,
    format,
    isOneJob: Boolean(values['one-job']),
    shouldRedact: !values['no-redact'],
    reportPath: values.report,
    sitePath: values.site ?? (process.env.FIRSTFAULT_SITE || undefined),
    maxThreads: threads === undefined ? undefined : parseInteger('--threads', threads, 1, MAX_THREADS),
    port: port === undefined ? DEFAULT_PORT : parseInteger('--port', port, 0, 65535),
    outputPath: values.out,
    shouldOpen: Boolean(values.open),
    shouldPrintPath: Boolean(values.path),
    shouldPrintHelp: Boolean(values.help),
  };
}

export type Options = ReturnType<typeof parseOptions>;
