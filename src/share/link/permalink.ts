/** Reduces a redacted diagnosis to a link short enough that mail and chat clients do not truncate it. */
import type { Diagnosis } from '../../model/diagnosis.ts';
import type { Omission } from '../../report/omissions.ts';
import type { SharePayload } from '../payload.ts';
import { encodeFragment } from './codec.ts';
import { REDUCTIONS, type Reduction } from './reductions.ts';

export const MAX_LINK_LENGTH = 2000;
/** A longer base URL is omitted, leaving a fragment that can be pasted into the page. */
const MAX_BASE_URL_LENGTH = 400;

export interface Permalink {
  url: string;
  leftOut: Omission[];
}

/** Independent of key order, so a reduction that only reorders keys is not reported as an omission. */
const getJsonLength = (diagnosis: Diagnosis): number => JSON.stringify(diagnosis).length;

function applyReductions(
  { diagnosis, leftOut = [] }: SharePayload,
  reductions: Reduction[],
): Required<Omit<SharePayload, 'details'>> {
  const omitted = new Set(leftOut);
  let size = getJsonLength(diagnosis);
  for (const { omits, apply } of reductions) {
    diagnosis = apply(diagnosis);
    const previousSize = size;
    size = getJsonLength(diagnosis);
    if (size !== previousSize) omitted.add(omits);
  }
  return { diagnosis, leftOut: [...omitted] };
}

export function createPermalink(redacted: SharePayload, fullBaseUrl: string): Permalink {
  const baseUrl = fullBaseUrl.length > MAX_BASE_URL_LENGTH ? '' : fullBaseUrl;
  const tryEncode = (reductions: Reduction[]): Permalink | undefined => {
    const payload = applyReductions(redacted, reductions);
    const fragment = encodeFragment(payload);
    const fits = fragment !== undefined && baseUrl.length + fragment.length <= MAX_LINK_LENGTH;
    return fits ? { url: baseUrl + fragment, leftOut: payload.leftOut } : undefined;
  };

  let reductions: Reduction[] = [];
  let link = tryEncode(reductions);
  for (const reduction of REDUCTIONS) {
    if (link) break;
    link = tryEncode((reductions = [...reductions, reduction]));
  }
  if (!link) throw new Error('This diagnosis does not fit in a link. Save a report instead.');

  // The last reduction may free more space than needed, so earlier ones are reverted where the link still fits.
  for (const reduction of reductions.slice(0, -1).reverse()) {
    const remainingReductions = reductions.filter((other) => other !== reduction);
    const lessReducedLink = tryEncode(remainingReductions);
    if (lessReducedLink) [reductions, link] = [remainingReductions, lessReducedLink];
  }
  return link;
}
