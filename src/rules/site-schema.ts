/** The form of a site's file. The loader and `public/firstfault-site.schema.json` both come from it. */
import * as v from 'valibot';
import { PROCESS_KINDS } from '../scan/prefixes.ts';
import type { Advice, Rule } from './rule.ts';
import { CAUSES, CONFIDENCES, FACTS, ROLES } from '../model/vocabulary.ts';

const MAX_RULES = 500;
/** A verdict has four steps, and the first is not the site's to take. */
const MAX_NOTES = 3;

const text = (length: number) =>
  v.pipe(
    v.string(),
    v.nonEmpty('must not be empty'),
    v.maxLength(length, `has more than ${length} characters`),
  );
const list = <T extends v.GenericSchema>(item: T, maxLength: number, minLength = 0) =>
  v.pipe(
    v.array(item),
    v.minLength(minLength, 'must not be empty'),
    v.maxLength(maxLength, `has more than ${maxLength} entries`),
  );
const required = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.pipe(schema, v.description(description));
const optional = <T extends v.GenericSchema>(schema: T, description: string) =>
  v.optional(required(schema, description));

const Pattern = text(1000);
const Example = text(8000);
const WEB_ADDRESS = 'https?://[^\\s/?#@<>"]+(/[^\\s#<>"]*)?';
const WEIGHTS = 'must be a whole number from 1 to 100';

const Step = v.strictObject({
  who: optional(v.picklist(['user', 'admin']), 'Who can take the step. Default: user.'),
  text: required(text(300), 'What to do. {name} stands for a capture or a fact.'),
  command: optional(text(600), 'A command to copy. Values in it are quoted for the shell.'),
  when: optional(
    v.record(v.string(), v.union([v.string(), v.array(v.string())])),
    'Shows the step only if each named fact passes: a value, a version bound (">=5"), "*" (any) or "?" (none).',
  ),
}) satisfies v.GenericSchema<Advice>;

export const Notes = list(Step, MAX_NOTES, 1);

const SiteRule = v.strictObject({
  id: required(
    v.pipe(text(100), v.regex(/^[a-z][a-z0-9-]*(\.[a-z0-9-]+)+$/, 'must read like "site.what-happened"')),
    'Permanent, as links and sessions store it: "site.what-happened".',
  ),
  role: required(v.picklist(ROLES), 'origin can start a failure; harmless only looks alarming.'),
  cause: optional(v.picklist(CAUSES), 'Needed for an origin.'),
  match: required(list(Pattern, 20, 1), 'Patterns (RE2 subset), of which any one makes a finding.'),
  near: optional(Pattern, 'A pattern that must also stand near the match.'),
  unless: optional(Pattern, 'A pattern that cancels the finding if it stands in the matched lines.'),
  from: optional(v.array(v.picklist(PROCESS_KINDS)), 'Only lines whose prefix is of one of these kinds.'),
  weight: optional(
    v.pipe(v.number(), v.integer(WEIGHTS), v.minValue(1, WEIGHTS), v.maxValue(100, WEIGHTS)),
    'The heaviest finding wins: 90 names a root cause, 60 (the default) an error, 35 a wrapper.',
  ),
  fatal: optional(v.boolean(), 'The message is printed only when a process or the job really dies.'),
  confidence: optional(v.picklist(CONFIDENCES), 'The most that a verdict may claim. Default: likely.'),
  blame: optional(v.picklist(['process', 'host', 'peer', 'link', 'nobody']), 'Whom a finding points at.'),
  ending: optional(
    v.picklist(['exit', 'wait-status']),
    'The message tells how a process ended, in the capture "signal" or "status".',
  ),
  marks: optional(v.picklist(['success', 'end', 'abort']), 'The point of a run that the message marks.'),
  explains: optional(list(text(100), 50), 'Rule ids or causes that are mere consequences of this one.'),
  implies: optional(
    v.strictObject(v.entriesFromList(FACTS, v.optional(text(100)))),
    'Facts that the message gives away.',
  ),
  defaults: optional(v.record(v.string(), text(200)), 'Values to assume where nothing captures them.'),
  title: required(text(200), 'One plain line: for an origin, the headline of the verdict.'),
  explanation: required(text(1000), 'What the message means.'),
  unproved: optional(text(1000), 'What the log cannot prove.'),
  advice: optional(list(Step, 12), 'Steps, best first.'),
  examples: required(list(Example, 20, 1), 'Log text that must give a finding. Checked on load.'),
  counterExamples: optional(list(Example, 20), 'Near misses that must give none. Checked on load.'),
} satisfies Record<
  | Exclude<keyof Rule, 'headline' | 'replacesCauseAdvice' | 'tier' | 'priority' | 'emitter' | 'fallback'>
  | 'weight',
  v.GenericSchema
>);

export const SiteSchema = v.strictObject({
  $schema: optional(v.string(), 'Where an editor finds this schema.'),
  name: required(text(40), 'The centre or team. It marks the advice from this file.'),
  helpDesk: optional(
    v.pipe(
      text(300),
      v.regex(
        new RegExp(`^(${WEB_ADDRESS}|[\\w.+-]+@[\\w.-]+)$`),
        'must be a mail address or an http(s) address',
      ),
    ),
    'A mail or web address, shown beside each verdict.',
  ),
  publicAddress: optional(
    v.pipe(text(300), v.regex(new RegExp(`^${WEB_ADDRESS}$`), 'must be an http(s) address without a #')),
    'Where Firstfault is hosted. Links point there.',
  ),
  notes: optional(
    v.strictObject(v.entriesFromList(CAUSES, v.optional(Notes))),
    'By cause: steps that join every verdict of that cause.',
  ),
  rules: optional(list(SiteRule, MAX_RULES), 'Messages that the built-in rules do not know.'),
});

export type Site = v.InferOutput<typeof SiteSchema>;
