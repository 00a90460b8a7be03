/** Extends the steps of the chain from the findings in the windows to the lines of the whole log. */
import type { AnalysisContext } from '../analysis/context.ts';
import { hasNumericStatus, type Finding } from '../analysis/findings.ts';
import type { SubjectIndex } from '../analysis/identity/subjects.ts';
import { ProcessSet } from '../analysis/process-set.ts';
import { addToGroup, groupBy } from '../model/collections.ts';
import type { ChainStep, LineSet } from '../model/diagnosis.ts';
import type { Line } from '../parse/line.ts';
import type { Template } from '../scan/scan-result.ts';
import { createLineSet, hasWholeText } from './line-sets.ts';

export interface StepCount extends Pick<ChainStep, 'count' | 'isLowerBound' | 'hasMoreProcesses'> {
  findings: Finding[];
  processes: ProcessSet;
  lineSet: LineSet;
}

/** What the windows show of a template that has a finding in some step. */
interface TemplateUsage {
  /** The step to which its unread lines belong. Absent if that cannot be told. */
  owner?: Finding[];
  /** Its lines in the windows that belong to another step, or to none. */
  otherLines: Line[];
  hasUnreadLines: boolean;
}

function assignTemplates(context: AnalysisContext, steps: Finding[][]): Map<Template, TemplateUsage> {
  const stepsByTemplate = new Map<Template, [step: Finding[], finding: Finding][]>();
  for (const step of steps)
    for (const finding of step) {
      const template = context.getTemplate(finding.line);
      if (template) addToGroup(stepsByTemplate, template, [step, finding]);
    }
  const usages = new Map<Template, TemplateUsage>();
  if (stepsByTemplate.size === 0) return usages;
  const linesById = groupBy(
    context.lines.filter(({ raw }) => raw !== undefined),
    (line) => context.getTemplateId(line),
  );
  for (const [template, members] of stepsByTemplate) {
    const lines = linesById.get(template.id) ?? [];
    const [owner, ownMembers = []] =
      [...groupBy(members, ([step]) => step)].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    const ownLines = new Set(ownMembers.map(([, { line }]) => line));
    const memberLines = new Set(members.map(([, { line }]) => line));
    const isNumeric = members.some(([, finding]) => hasNumericStatus(finding));
    // A rule that spans several lines may miss one of them only because the window ends.
    const otherLines = lines.filter((line) => !ownLines.has(line) && (isNumeric || memberLines.has(line)));
    // Where only a number tells the steps apart, an unread line may belong to any of them.
    const isAmbiguous = isNumeric && otherLines.length > 0;
    usages.set(template, {
      owner: isAmbiguous ? undefined : owner,
      otherLines,
      hasUnreadLines: lines.length < template.count,
    });
  }
  return usages;
}

/** A line counts for one step only, unless it contains the messages of several. */
export function countSteps(
  context: AnalysisContext,
  subjects: SubjectIndex,
  steps: Finding[][],
): StepCount[] {
  const usages = assignTemplates(context, steps);
  const isWhole = hasWholeText(context.scanResult);
  return steps.map((findings) => {
    const processes = new ProcessSet();
    const owned = new Map<Template, TemplateUsage>();
    const addedLines: Line[] = [];
    let isLowerBound = context.scanResult.droppedLineCount > 0 && !isWhole;
    let hasMoreProcesses = false;
    for (const finding of findings) {
      const { line } = finding;
      const { ranks, hosts } = subjects.getSubject(finding);
      for (const rank of ranks) processes.ranks.add(rank);
      for (const host of hosts) processes.hosts.add(context.getHostId(host));
      const template = context.getTemplate(line);
      const usage = template && usages.get(template);
      if (template && usage?.owner === findings) {
        owned.set(template, usage);
        // The scan collects ranks and hosts from prefixes only.
        const isNamedInText =
          (ranks.length > 0 && template.ranks.size === 0) ||
          (ranks.length === 0 && hosts.length > 0 && template.hosts.size === 0);
        hasMoreProcesses ||= usage.hasUnreadLines && isNamedInText;
      } else {
        addedLines.push(line);
        isLowerBound ||= usage ? !usage.owner && usage.hasUnreadLines : !isWhole && line.raw === undefined;
      }
    }
    for (const [template, { hasUnreadLines, otherLines }] of owned)
      if (hasUnreadLines || otherLines.length === 0) processes.add(template);
    const { lineSet, lineCount } = createLineSet(
      context,
      [...owned.keys()].map(({ id }) => id),
      addedLines,
      [...owned.values()].flatMap(({ otherLines }) => otherLines),
    );
    return {
      findings,
      processes,
      lineSet,
      count: lineCount,
      ...(isLowerBound && { isLowerBound }),
      ...(hasMoreProcesses && { hasMoreProcesses }),
    };
  });
}
