/** Reads the settings that one line states. */

/** `argument`: a parameter of the program. `request`: a scheduler directive. `line`: a line that is compared whole. */
export const SETTING_KINDS = [
  'argument',
  'environment',
  'module',
  'request',
  'launch',
  'exit-status',
  'version',
  'line',
] as const;
export type SettingKind = (typeof SETTING_KINDS)[number];

export interface ParsedSetting {
  kind: SettingKind;
  /** Contains no `=`. */
  name: string;
  value: string;
}

const LAUNCHER =
  /^(?:\++ |\$ |[\w ]{1,30}: )?((?:\w+=\S* ){0,20}(?:time )?(?:\S*\/)?(mpirun|mpiexec(?:\.hydra)?|srun|aprun|jsrun|ibrun|torchrun|deepspeed|accelerate(?= launch)|python[\d.]*(?= (?:-\w|\S+\.py))) (?=[-./]|launch |\S+\.\w+|\w+ -).*)/;
const OPTION = /(?<=^| )(-[a-z](?=\d)|--?[a-z][\w.-]*)(?:[= ]?((?:[^\s-]|-\d)\S*))?/gi;
const DIRECTIVE = /^#(?:SBATCH|PBS|BSUB|\$) (?=-)/;
const MODULE_LINE =
  /^(?:\++ )?(?:module (?:load|add)|ml|Loading(?: requirement:| module:?)?) (?=[\w.+-]+\/)|^\d+\) [\w.+-]+\//;
const MODULE = /(?<=^| )([a-z][\w.+-]*(?:\/[a-z][\w.+-]*)*)\/(v?\d[\w.+/-]*)/gi;
export const EXIT_STATUS =
  /^(?:\w+ ){0,3}?(?:exit(?:ed with)?(?: exit)?[ _]?(?:status|code)|return code|rc)\W{1,3}(-?\d+)\W?$/i;
const VARIABLE =
  /^(?:\++ )?(?:export |declare -x |MPI startup\(\): )?([A-Z_][A-Z\d_]+)=((?!.*, ?\w+ ?=).*[^,]|)$/;
/** A log level, a time stamp or a logger's name before the message. */
const LOG_PREFIX =
  /^(?:(?:\[[^\]]{0,80}\]|\d[\d/:.,TZ-]{6,}|INFO|DEBUG|[\w.]+(?= - INFO))(?: ?[-:|>]{1,2})? ?){1,6}/;
const DOTTED_LEADER = /^([a-z][^=:]{0,60}?) ?\.{3,200}[:=]? ?([^.\s].*|\.\w.*)$/i;
/** A value is quoted, bracketed, a list of figures or one word. */
const PAIR =
  /(?<=^|[,;({&] ?| )["']?([a-z][\w.%/-]{0,60}(?:\(\d+\))?)["']? ?(?:=|(?<=["']):) ?("[^"]*"|'[^']*'|\[[^\]]{0,200}\]|\([^()]{0,200}\)|(?:[-+.\d][^\s,;)}]{0,40}, ?){1,30}[-+.\d][^\s,;)}]{0,40}|[^\s,;(){}=]+)(?![^\s,;)}])/gi;
const LABELLED_VALUE =
  /^[-*#|> ]{0,6}([a-z][\w ./()#%-]{0,60}?) ?(?::|=) ?([^\s:=/][^=]{0,200}?|\/[^/][^=]{0,200}?)[,;]?$/i;

export const removeQuotes = (value: string): string => value.replace(/^["']|["']$/g, '');

function parseOptions(kind: SettingKind, text: string): ParsedSetting[] {
  return Array.from(text.matchAll(OPTION), ([, name = '', value = '']) => {
    // PBS names each resource within the value, as in `-l walltime=1:00:00`.
    const [, resource, amount] = /^(\w+)=(.*)/.exec(value) ?? [];
    return amount === undefined
      ? { kind, name, value }
      : { kind, name: `${name} ${resource}`, value: amount };
  });
}

function parseArguments(body: string): ParsedSetting[] {
  const text = body.replace(LOG_PREFIX, '');
  if (/^\W*(?:warning|note|error)\W*:/i.test(text)) return [];
  const [, name, value = ''] = DOTTED_LEADER.exec(text) ?? LABELLED_VALUE.exec(text) ?? [];
  const pairs = name && !/["']: /.test(value) ? [[text, name, value]] : [...text.matchAll(PAIR)];
  return pairs.map(([, name = '', value = '']) => ({ kind: 'argument', name, value }));
}

export function parseSettings(body: string): ParsedSetting[] {
  const [, command, launcher = ''] = LAUNCHER.exec(body) ?? [];
  if (command)
    return [{ kind: 'launch', name: launcher, value: command }, ...parseOptions('argument', command)];
  if (DIRECTIVE.test(body)) return parseOptions('request', body.replace(/ #.*/, ''));
  if (MODULE_LINE.test(body))
    return Array.from(body.matchAll(MODULE), ([, name = '', value = '']) => ({
      kind: 'module',
      name,
      value,
    }));
  const [, status] = EXIT_STATUS.exec(body) ?? [];
  if (status) return [{ kind: 'exit-status', name: 'status', value: status }];
  const [, name, value = ''] = VARIABLE.exec(body) ?? [];
  return name ? [{ kind: 'environment', name, value }] : parseArguments(body);
}
