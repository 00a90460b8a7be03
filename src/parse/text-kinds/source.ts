/** Finds listings of C, C++, Fortran and Python source code. */
import { findClosingLine, type RegionMarker } from './line-ranges.ts';

const LISTING_START =
  /^\s*(?:#\s*include ?[<"]|#! ?\/\S*(?:env +)?(?:python|perl|julia|Rscript)|(?:static )?(?:int|void|double) \*?\w+ ?\(.*[){]$|(?:program|PROGRAM|subroutine|SUBROUTINE) \w+(?:\(.*\))?$|implicit none|IMPLICIT NONE|import [\w.]+(?: as \w+|(?:, \w+)*)$|from [\w.]+ import [\w*(]|def \w+\(.*:$|(?:if|for|while) ?\(.*\) ?\{$)/;
const STATEMENT =
  /^\s*(?:[{}]|\/[/*]|#\s*(?:include|define|if|ifn?def|else|endif|pragma)\b|(?:if|elif|else|for|while|with|try|except|finally|def|class)\b.*:$|(?:raise|throw|return|assert|import|from) [\w("]|(?:if|else if|do while) ?\(|(?:call \w+|use \w+$|end ?(?:if|do|program|subroutine|function|module)\b|else$|(?:error )?stop ['"]|print ?\*|write ?\(|(?:integer|real|logical|character|type)\b.*::)|[\w.[\]]+ [-+*]?= \S|[\w.]+\((?:f?["'].*|[\w., ]*)\)$)|^[^:"]*(?:::[^:"]*)*(?:".*)?[;{](?: *\/[/*].*)?$/i;
const COMMENT = /^\s*(?:[#!] |\* )/;
/** A traceback or a debugger quotes one line of source under each frame. */
const FRAME = /^\s*File ".*", line \d/;
const MAX_GAP_LINES = 2;

export const isSourceCode = (text: string): boolean => LISTING_START.test(text) || STATEMENT.test(text);

export const markSources: RegionMarker = (texts, kinds) => {
  let lastIndex = -Infinity;
  let isAfterComments = false;
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] ?? '';
    const isInListing = index - lastIndex - 1 <= MAX_GAP_LINES;
    if (kinds[index] !== 'output') continue;
    if (isInListing && COMMENT.test(text)) {
      // A comment is source only between statements, since programs print such banners too.
      if (index === lastIndex + 1) [lastIndex, isAfterComments] = [index, true];
      continue;
    }
    if (
      !(isInListing ? isSourceCode(text) : LISTING_START.test(text)) ||
      FRAME.test(texts[index - 1] ?? '')
    ) {
      isAfterComments = false;
      continue;
    }
    let start = index;
    while (isAfterComments && kinds[start - 1] === 'output' && COMMENT.test(texts[start - 1] ?? '')) start--;
    const isOpenComment = /^\s*\/\*/.test(text) && !text.includes('*/');
    if (isOpenComment) index = findClosingLine(texts, index, (other) => other.includes('*/'));
    kinds.fill('source', start, index + 1);
    [lastIndex, isAfterComments] = [index, false];
  }
};
