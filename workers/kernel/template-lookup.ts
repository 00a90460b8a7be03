/** Writes the template record of each line of a batch to LINE_TEMPLATES. */
import { foldText, listCandidates } from './grams';
import * as L from './layout';
import { getLineEnd, getLineStart } from './line-ends';
import { hasSpans, isPiece, getMessageStart } from './lines';
import { isPlainTemplateLimitReached, registerTemplate, templateCount } from './template-table';
import { findSlot } from './table';

/** Below this count, one literal search per line is faster than a prefilter pass over the batch. */
const MIN_PREFILTER_LINES: i32 = 8;

/** Lists the lines with an unknown template in WORK_LIST and returns the end address of the list. */
function lookUpTemplates(linesEnd: i32): i32 {
  let listEnd: i32 = L.WORK_LIST;
  for (let line = 0; line < linesEnd; line += 4) {
    const slot = inline.always(findSlot(L.TEMPLATE_INDEX, L.TEMPLATE_INDEX_BITS, load<u32>(line, L.HASHES)));
    const template = load<i32>(slot);
    store<i32>(line, template, L.LINE_TEMPLATES);
    if (template) continue;
    store<i32>(listEnd, line);
    listEnd += 4;
  }
  return listEnd;
}

/** Assigns the overflow record (record 0) to the lines in WORK_LIST that contain no literal candidate. */
function prefilterLines(listEnd: i32): void {
  const start = getLineStart(load<i32>(L.WORK_LIST));
  const length = getLineEnd(load<i32>(listEnd - 4)) - start;
  const shift = L.FOLDED - start;
  foldText(start, length);
  // Force a word boundary before the message, which may follow the `m` of an ANSI colour code.
  for (let entry: i32 = L.WORK_LIST; hasSpans && entry < listEnd; entry += 4)
    store<u8>(getMessageStart(load<i32>(entry)) - 1 + shift, 0);
  store<i32>(listCandidates(length), i32.MAX_VALUE);
  let candidate: i32 = L.CANDIDATES;
  for (let entry: i32 = L.WORK_LIST; entry < listEnd; entry += 4) {
    const line = load<i32>(entry);
    // A gram may begin with the separator before its line.
    while (load<i32>(candidate) < getLineStart(line) - 1 + shift) candidate += 4;
    store<i32>(
      line,
      select(0, L.TEMPLATES, load<i32>(candidate) < getLineEnd(line) + shift),
      L.LINE_TEMPLATES,
    );
  }
}

export function findTemplates(linesEnd: i32, firstLineNumber: u32): void {
  const listEnd = lookUpTemplates(linesEnd);
  const previousTemplateCount = templateCount;
  if (listEnd >= L.WORK_LIST + 4 * MIN_PREFILTER_LINES && isPlainTemplateLimitReached())
    prefilterLines(listEnd);
  for (let entry: i32 = L.WORK_LIST; entry < listEnd; entry += 4) {
    const line = load<i32>(entry);
    // Repeat the lookup if an earlier line of the batch added a template.
    if (load<i32>(line, L.LINE_TEMPLATES) && templateCount == previousTemplateCount) continue;
    const hash = load<u32>(line, L.HASHES);
    const slot = findSlot(L.TEMPLATE_INDEX, L.TEMPLATE_INDEX_BITS, hash);
    const template =
      load<i32>(slot) ||
      registerTemplate(
        slot,
        hash,
        getLineStart(line),
        getMessageStart(line),
        getLineEnd(line),
        firstLineNumber + (line >> 2),
        u32(isPiece),
      );
    store<i32>(line, template, L.LINE_TEMPLATES);
  }
}
