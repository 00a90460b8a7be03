import type { JobText } from '../../viewer/job-text.ts';
import type { MatchRanges, SearchTerm } from '../../viewer/query.ts';

type HighlightsByText = Map<string, MatchRanges>;

/**
 * Tracks the matches of `term` in `texts`. Matching runs in a worker, so a slow pattern cannot block the UI.
 */
export function trackHighlights(getInputs: () => { text: JobText; term?: SearchTerm; texts: string[] }): {
  readonly current: HighlightsByText;
} {
  const indexByText = (texts: string[], highlights: MatchRanges[]): HighlightsByText =>
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced, never changed
    new Map(highlights.map((each, index) => [texts[index] ?? '', each]));
  let current = $state.raw(indexByText([], []));

  $effect(() => {
    const { text, term, texts } = getInputs();
    const controller = new AbortController();
    const setHighlights = (highlights: MatchRanges[]): void => {
      if (!controller.signal.aborted) current = indexByText(texts, highlights);
    };
    // Errors are ignored here because the search reports an invalid pattern.
    if (term)
      text
        .runTask(({ api }) => api.viewer.findMatchRanges(texts, term), controller.signal)
        .then(setHighlights, () => setHighlights([]));
    else setHighlights([]);
    return () => controller.abort();
  });

  return {
    get current() {
      return current;
    },
  };
}
