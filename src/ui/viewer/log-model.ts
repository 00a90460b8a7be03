/** A job's text, with the line roles and findings of its diagnosis. */
import type { Diagnosis, Message, SourceLocation } from '../../model/diagnosis.ts';
import type { Analysis } from '../../engine/analysis.ts';
import { JobText, type LineLocation } from '../../viewer/job-text.ts';
import type { SearchTerm, Query, Row } from '../../viewer/query.ts';
import { parseRanges } from '../../parse/number-ranges.ts';
import type { Role } from '../../model/vocabulary.ts';
import { MESSAGE_ROLES, type MessageRole } from '../common/roles.ts';
import { engine } from '../../hosts/browser/engine.ts';
import type { Filters } from '../state/view.ts';

const FAILURE_ROLES: MessageRole[] = ['origin', 'knock-on', 'teardown'];
/** Template id shared by all lines without words, such as separators and rows of numbers. */
const EMPTY_TEMPLATE_ID = 0;

export interface Finding extends LineLocation {
  role: MessageRole;
}

export const compareLocations = (a: LineLocation, b: LineLocation): number =>
  a.file - b.file || a.line - b.line;

export const createSearchTerm = (text?: string, isPattern = false): SearchTerm | undefined =>
  text ? { text, kind: isPattern ? 'pattern' : 'plain' } : undefined;

function getDistinctiveTemplates(templates: number[]): number[] {
  const distinctive = templates.filter((template) => template !== EMPTY_TEMPLATE_ID);
  return distinctive.length > 0 ? distinctive : templates;
}

export class LogModel {
  readonly text: JobText;
  /** The evidence lines and the first occurrence of each failure message, in log order. */
  readonly findings: Finding[];
  readonly roles: Role[];
  private readonly messages: Message[];
  private readonly fileIndexByName: Map<string, number>;
  private readonly roleByTemplate: Map<number, MessageRole>;
  private readonly findingByLocation = new Map<string, Finding>();

  constructor(
    logs: Analysis['logs'],
    { files, verdict, alternatives, chain }: Diagnosis,
    messages: Message[] = [],
  ) {
    this.fileIndexByName = new Map(files.map(({ name }, file) => [name, file]));
    this.messages = messages.filter(({ role }) => role !== 'plain');
    this.roles = MESSAGE_ROLES.filter((each): each is Role =>
      this.messages.some(({ role }) => role === each),
    );
    this.roleByTemplate = new Map(
      this.messages.flatMap(({ shapes, role }) =>
        getDistinctiveTemplates(shapes).map((template) => [template, role]),
      ),
    );
    for (const { role, evidence } of chain) this.addFindings(evidence, role);
    for (const { role, first } of this.messages)
      if (FAILURE_ROLES.includes(role)) this.addFindings([first], role);
    for (const { evidence } of [verdict, ...verdict.remarks, ...alternatives])
      this.addFindings(evidence, 'plain');
    this.findings = [...this.findingByLocation.values()].sort(compareLocations);
    const firstOccurrences = this.messages.flatMap(({ first }) => this.toLineLocation(first) ?? []);
    this.text = new JobText(engine.pool, logs, files, [...this.findings, ...firstOccurrences]);
  }

  private addFindings(locations: SourceLocation[], role: MessageRole): void {
    for (const location of locations.flatMap((location) => this.toLineLocation(location) ?? [])) {
      const key = `${location.file} ${location.line}`;
      if (!this.findingByLocation.has(key)) this.findingByLocation.set(key, { ...location, role });
    }
  }

  getFileIndex(name?: string): number | undefined {
    return name === undefined ? undefined : this.fileIndexByName.get(name);
  }

  toLineLocation({ file: name, line }: SourceLocation): LineLocation | undefined {
    const file = this.getFileIndex(name);
    return file === undefined ? undefined : { file, line };
  }

  toSourceLocation({ file, line }: LineLocation): SourceLocation {
    return { file: this.text.files[file]?.name ?? '', line };
  }

  /**
   * A template can be the origin on one line and a knock-on on others, so a finding's role takes precedence.
   */
  getRole({ file, line, templateIds }: Row): MessageRole {
    const findingRole = this.findingByLocation.get(`${file} ${line}`)?.role ?? 'plain';
    const roles = templateIds.map((template) => this.roleByTemplate.get(template));
    return findingRole === 'plain'
      ? (MESSAGE_ROLES.find((role) => roles.includes(role)) ?? findingRole)
      : findingRole;
  }

  /** Returns undefined if all lines match. The file filter is applied separately. */
  buildQuery({ ranks, host, role, message, texts = [] }: Filters, search?: SearchTerm): Query | undefined {
    const hostTerm: SearchTerm | undefined = host ? { text: host, kind: 'hosts' } : undefined;
    const textTerms = texts.map(({ text, isPattern }) => createSearchTerm(text, isPattern));
    const terms = [hostTerm, ...textTerms, search].filter((term) => term !== undefined);
    const roleTemplates = [...this.roleByTemplate].flatMap(([template, templateRole]) =>
      templateRole === role ? [template] : [],
    );
    const messageTemplates =
      message &&
      (message.exceptions ? message.shapes : getDistinctiveTemplates(message.shapes)).filter(
        (template) => !role || roleTemplates.includes(template),
      );
    const templateIds = messageTemplates ?? (role && roleTemplates);
    if (!ranks && !templateIds && terms.length === 0) return undefined;
    return {
      terms,
      templateIds,
      exceptions: message?.exceptions,
      ranks: ranks ? parseRanges(ranks) : undefined,
    };
  }
}
