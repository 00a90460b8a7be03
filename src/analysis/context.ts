/** Everything that is known of one job, in the form that the reasoning steps share. */
import type { Source } from '../input/source.ts';
import { addToGroup } from '../model/collections.ts';
import { getHostKey } from '../parse/host-list.ts';
import type { Line } from '../parse/line.ts';
import type { Matcher } from '../rules/matcher.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import type { Facts, TextKind } from '../model/vocabulary.ts';
import type { Lexer } from '../scan/lexer.ts';
import type { Template, ScanResult } from '../scan/scan-result.ts';
import type { Finding } from './findings.ts';
import type { Provenance } from './provenance/result.ts';

export interface RuleEngine {
  lexer: Lexer;
  registry: RuleRegistry;
  matcher: Matcher;
}

export type FileName = Pick<Source, 'name' | 'rank'>;

export interface AnalysisInput {
  ruleEngine: RuleEngine;
  scanResult: ScanResult;
  files: FileName[];
}

export class AnalysisContext {
  readonly ruleEngine: RuleEngine;
  readonly scanResult: ScanResult;
  readonly files: FileName[];
  readonly lines: Line[];
  /** In printed order. */
  readonly findings: Finding[];
  readonly facts: Facts;
  readonly provenance: Provenance;
  /** A launcher other than srun spoke, so srun started its daemons and not the ranks. */
  readonly hasDaemons: boolean;
  private readonly findingsByLine = new Map<Line, Finding[]>();
  /** By line, or -1 until it is asked for. */
  private readonly templateIds: Float64Array;
  private hostIds?: Map<string, number>;
  /** The scan's hosts, then those that only a message names. */
  readonly hosts: string[];

  constructor(
    { ruleEngine, scanResult, files }: AnalysisInput,
    lines: Line[],
    findings: Finding[],
    facts: Facts,
    provenance: Provenance,
  ) {
    this.ruleEngine = ruleEngine;
    this.scanResult = scanResult;
    this.files = files;
    this.lines = lines;
    this.findings = findings;
    this.facts = facts;
    this.provenance = provenance;
    this.templateIds = new Float64Array(lines.length).fill(-1);
    this.hosts = [...scanResult.hosts];
    this.hasDaemons =
      facts.launcher === 'torchrun' || lines.some(({ identity }) => identity.kind === 'launcher');
    for (const finding of findings)
      for (const line of finding.lines) addToGroup(this.findingsByLine, line, finding);
  }

  getFindings(line: Line): Finding[] {
    return this.findingsByLine.get(line) ?? [];
  }

  getKind(line: Line): TextKind {
    return this.provenance.lineKinds[line.index] ?? 'output';
  }

  /** A rank's own file speaks for it. */
  getRank({ identity, file }: Line): number | undefined {
    return identity.rank ?? this.files[file]?.rank;
  }

  getTemplateId(line: Line): number {
    const id = this.templateIds[line.index] ?? -1;
    return id >= 0
      ? id
      : (this.templateIds[line.index] = this.ruleEngine.lexer.hashTemplate(line.raw ?? line.text));
  }

  /** All lines of the log that are like this one. The scan cannot know them for a part of a line. */
  getTemplate(line: Line): Template | undefined {
    // A record shares its template with the records of other jobs.
    if (this.provenance.lineJoins.has(line)) return undefined;
    return line.raw === undefined ? undefined : this.scanResult.templates.get(this.getTemplateId(line));
  }

  getHostId(name: string): number {
    this.hostIds ??= new Map(this.hosts.map((host, id) => [getHostKey(host), id]));
    const key = getHostKey(name);
    if (!this.hostIds.has(key)) this.hostIds.set(key, this.hosts.push(name) - 1);
    return this.hostIds.get(key) ?? 0;
  }
}
