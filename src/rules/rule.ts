import type { ProcessKind } from '../scan/prefixes.ts';
import type { Cause, Confidence, Fact, Facts, Role } from '../model/vocabulary.ts';
import type { Tier } from './tiers.ts';

/**
 * Text for people. `{name}` is a capture, a fact, or one of `{who}` ("rank 17 on cn042", "a process"),
 * `{rank}`, `{host}` (the first culprit), `{hosts}` (all, folded) and `{firstEvidence}`.
 * `{name|filter}` applies a filter of
 * `report/filters.ts`. `[[ on {host}]]` is left out when a value in it is missing.
 * In a command, values are shell-quoted and a missing one reads `<name>`.
 */
export type Template = string;

/**
 * Holds when every named fact (or capture) passes one of its tests. A test is a value (`'slurm'`),
 * a version bound (`'<5'`, `'>=2019'`), a substring (`'~shm'`), `'*'` for any value, or `'?'` for no value.
 * `evidence` is the text of all evidence lines and of the capture `reason`.
 * `report/advice-scope.ts` derives further names, such as `transport`.
 */
export type Condition = Partial<Record<Fact | (string & {}), string | string[]>>;

export interface Advice {
  /** Who can take the step. Default: `user`. */
  who?: 'user' | 'admin';
  /** At most 300 characters once filled in. */
  text: Template;
  command?: Template;
  when?: Condition;
  /** Hides the step if any one of the named facts passes its tests. */
  unless?: Condition;
  /** Steps with the same name are variants of one remedy. Only the first that applies is shown. */
  remedy?: string;
  /** In a cause's list: the step is shown only if the rule has none for the user. */
  isFallback?: boolean;
}

/**
 * Whom a finding points at. The subject of a message is what `rank`, `ranks`, `host`, `hosts` or `pid`
 * capture, else its process.
 * - `process`: the subject's rank and host, unless all ranks fail alike
 * - `host`: the subject's host alone, however many ranks say it
 * - `peer`: only what `peer` (a host) and `peerRank` capture; the process merely reports
 * - `link`: both ends, subject and peer
 * - `nobody`
 */
export type Blame = 'process' | 'host' | 'peer' | 'link' | 'nobody';

/**
 * What prints a message, which tells the analysis what it proves about the job's steps.
 * - `scheduler`: about the whole job, at any position in the log
 * - `launcher`: about one parallel step
 * - `library`: a communication library inside a rank of a parallel step
 * - `runtime`: a language runtime, on unbuffered standard error, in a rank or in a serial command
 * - `application`: the program itself, perhaps on buffered standard output
 * - `shell`: the job script's shell and its set-up commands
 * - `kernel`: the kernel log of a node
 */
export type Emitter = 'scheduler' | 'launcher' | 'library' | 'runtime' | 'application' | 'shell' | 'kernel';

/** A message whose words match `pattern` means what the rule with the id `rule` says. */
export interface Topic {
  pattern: RegExp;
  rule: string;
}

export interface Rule {
  /** Permanent, as links and sessions store it: `stack.what-happened`. */
  id: string;
  role: Role;
  /** Needed for `origin`. On a `knock-on` it is the guess to offer when nothing else explains the failure. */
  cause?: Cause;
  /**
   * Any one of these makes a finding; see `pattern.ts` for the dialect. Patterns see messages with their
   * prefixes peeled. Empty in a rule that the diagnosis applies by reasoning.
   */
  match: string[];
  /** A pattern that must also stand near the match, in the same process's text. Its captures count. */
  near?: string;
  /** A pattern that cancels the finding if it stands in the matched lines. */
  unless?: string;
  /** Only when the line's prefix is of one of these kinds. */
  from?: ProcessKind[];
  /** How much of a failure the message explains; see `tiers.ts`. Default for an `origin`: `program-error`. */
  tier?: Tier;
  /** Breaks ties within the tier; higher wins. It must keep the rule within its tier's weights. Default: 0. */
  priority?: number;
  /** Overrides the pack's `emitter`. */
  emitter?: Emitter;
  /**
   * The message is printed only when a process or the job really dies. Without this, an `origin` counts
   * only if something else shows a failure or the log ends there. Default: true for `knock-on` and
   * `teardown`, else false.
   */
  fatal?: boolean;
  /** The most that a verdict from this rule may claim. Default: `likely`. */
  confidence?: Confidence;
  /** Default: `process` for `origin`, else `nobody`. */
  blame?: Blame;
  /**
   * The message tells how a process ended, in the capture `signal` (a number, SIGSEGV or "Segmentation
   * fault") or `status` (an exit status; 128 + n and -n mean signal n). Cause, tier and advice then come
   * from the general rule for that ending, so one rule serves all signals. `wait-status`: `status` is a raw
   * wait status, as in Hydra's box.
   */
  ending?: 'exit' | 'wait-status';
  /**
   * `success`: a program, step or job finished well.
   * `end`: the job script reached its end, well or not.
   * `abort`: the subject gave up on purpose, and its reason is in what it printed just before.
   * `start`: a program has started whose normal end a `success` rule matches, so a log without that is incomplete.
   * `missing-input`: a file was missing or empty, as after an earlier command that failed to write it.
   * `profile`: the line comes from a shell start-up file.
   * `shutdown`: an orderly shutdown was requested, so the errors that follow are no failure.
   */
  marks?: 'success' | 'end' | 'abort' | 'start' | 'missing-input' | 'profile' | 'shutdown';
  /**
   * The rule knows only who printed the capture `message`, and yields to any other rule of a stack on that line.
   * The first topic that matches the captures `source` and `message` gives the meaning; with none, the rule's own holds.
   */
  fallback?: { component: string; topics: Topic[] };
  /** Ids of rules, or causes, whose findings are mere consequences whenever this one is found. */
  explains?: string[];
  /** Facts that the message gives away, such as `{ mpi: 'intel-mpi' }`. */
  implies?: Facts;
  /** Values to assume where nothing captures them. */
  defaults?: Record<string, string>;
  /** One plain line: for an `origin`, the verdict's headline. */
  title: Template;
  /** What the message means, for a first-year student. */
  explanation: Template;
  /** What the log cannot prove. */
  unproved?: Template;
  /** The step most likely to end the failure first. The cause's other remedies follow. */
  advice?: Advice[];
  /** For a remark: a sentence that is appended to the verdict's title. The remark's advice then comes first. */
  headline?: Template;
  /** The cause's general advice would mislead, so it is left out. */
  replacesCauseAdvice?: boolean;
  /** Log text that must give a finding, prefixes included. `\n` separates lines. */
  examples: string[];
  /** Near misses that must give none. */
  counterExamples?: string[];
}

/** One stack's rules, as one file under `stacks/` exports them by default. */
export interface RulePack {
  /** The name that the catalogue shows. */
  stack: string;
  emitter: Emitter;
  /** Facts that any finding of the pack gives away. */
  implies?: Facts;
  rules: Rule[];
  /** Set by the loader of a site's file: its advice is marked, and its patterns are not trusted. */
  site?: string;
  /** A site's steps for every verdict of a cause. */
  notes?: Partial<Record<Cause, Advice[]>>;
}

/** What holds for every verdict of one cause. */
export interface CauseGuide {
  /** Two to four words, for tables and badges. */
  label: string;
  /** What the cause means. It also stands in when a link names a rule that the reader lacks. */
  summary: string;
  advice: Advice[];
}
