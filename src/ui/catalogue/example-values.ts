import { parsePattern } from '../../rules/pattern.ts';
import type { KnownRule } from '../../rules/registry.ts';
import { compileTrustedSearch } from '../../rules/search.ts';
import type { Values } from '../../model/vocabulary.ts';

/** Captures left unset, so that templates render the generic "a process" or "a host". */
const IDENTITY_CAPTURES = /^(?:ranks?|hosts?|peer|peerRank|pid)$/;

/** Returns the values that `rule` captures from its first example, for rendering its templates. */
export function getExampleValues({ rule, pack }: KnownRule): Values {
  // Site patterns are untrusted and run only in workers.
  if (pack.site !== undefined) return {};
  const captured = [rule.near ?? [], rule.match]
    .flat()
    .flatMap((source) =>
      Object.entries(compileTrustedSearch(parsePattern(source))(rule.examples[0] ?? '', 0)?.values ?? {}),
    );
  return Object.fromEntries(captured.filter(([name]) => !IDENTITY_CAPTURES.test(name)));
}
