/** Redacts site domains: `cn042.hpc.site.org` becomes `cn042.<domain>`. */
import publicSuffixes from 'tlds' with { type: 'json' };
import { createLiteralReplacer, type BoundaryTest } from './literals.ts';
import type { Mask, Placeholders } from './placeholders.ts';
import { CODE_FILE_SUFFIX, FILE_SUFFIX, isKnownName, SOFTWARE_WORDS } from './vocabulary.ts';

const PRIVATE_SUFFIXES = ['local', 'localdomain', 'internal', 'lan', 'cluster', 'corp', 'intra', 'example'];
const SUFFIXES = new Set([...publicSuffixes, ...PRIVATE_SUFFIXES]);
const SECOND_LEVEL = /\.(?:ac|co|com|edu|gov|go|org|res|net)\.[a-z]{2}$/;
/** Suffixes that are neither file extensions nor likely attribute names. */
const UNAMBIGUOUS_SUFFIX =
  /\.(?:edu|gov|mil|org|localdomain|lan|corp|intra|(?!id|to|is|as|io|ai|ml|ms|ps|mk|am|ac|sc|st|la|mo|tf|gz|re|im|by|do|pw|ph)[a-z]{2})$/;
/** Ambiguous suffixes that are much more common in domains than in code. */
const COMMON_SUFFIX = /\.(?:com|net|io|ai|dev|app|cloud|tech|int|local|internal|cluster|example)$/;

const DOCUMENTATION_DOMAIN =
  /^(?:(?:www|docs?|software|developer|slurm|manual|wiki)\.)?(?:(?:open-mpi|mpich|openucx|openpmix|pmix|pytorch|python|numpy|petsc|gromacs|lammps|openfoam|valgrind|gnu|kernel|hdfgroup|quantum-espresso|cp2k)\.org|(?:intel|nvidia|schedmd|openfoam)\.com)$/i;
/** The domain is public, but its paths name users. */
const HOSTING_DOMAIN = /^(?:www\.|api\.)?(?:(?:github|gitlab)\.com|huggingface\.co|wandb\.ai|pypi\.org)$/;
export const isDocumentationDomain = (host: string): boolean => DOCUMENTATION_DOMAIN.test(host);

const DOTTED_NAME = /(?<![\w-]|[\w-]\.)[\w-]{1,63}(?:\.[\w-]{1,63}){1,12}/g;
/** PBS names its output `4711.server.site.edu.OU`. */
const OUTPUT_SUFFIX = /\.(?:ou|er|out|err|log|txt|[oe]?\d+\w*)$/i;
const CODE_ROOT = /^(?:self|cls|np|tf|pd|nn|os|sys|args|cfg|config|opts?)$/;
const CONTEXT_LENGTH = 60;

const HOST_BEFORE =
  /(?::\/\/|@|\b(?:host(?:name)?|node|server|domain|proxy|registry|gateway|endpoint|url|addr(?:ess)?|realm|resolve|reach|ssh|ping|(?:connect(?:ing|ed|ion)?|login|route|welcome) to|(?:running|executed) on)[:=]? *["'<]?)$/i;
/** What precedes a host name even if it has the form of a script's name. */
const CONNECTION_BEFORE =
  /(?::\/\/|\b(?:resolve(?: host(?:name)?:?)?|ssh|ping|(?:connect(?:ing|ed|ion)?|route) to) )$/i;
const CONTACT_WORD =
  /\b(?:support|contact|help ?desk|visit|web ?site|portal|status of|cluster|cent(?:re|er))\b/i;
/** What surrounds a Perl script that is run or that fails. */
const COMMAND_BEFORE = /(?:[+$] |\b(?:at|running|executing|exec|srun|mpirun|mpiexec|command|cmd)\b.*)$/i;
const COMMAND_AFTER = /^(?::| line \d| -| failed| exited| died)/;
const FILE_BEFORE =
  /(?:(?<!\/)\/|< ?|\b(?:file|open(?:ing)?|find|read(?:ing)?|load(?:ing)?|input|module(?: named)?|import|stat|access|directory|script|g09|g16|perl)[:=]? *["'`‘]?)$/i;
const FILE_WORD = /file|director|module|import|input|open|found|exist|attribute/i;
const NETWORK_WORD =
  /connect|resolv|host|server|dns|ssl|certificate|download|licen[cs]e|unreachable|timed out|lookup/i;

/** A qualified host name in an Open MPI or Hydra prefix or in a URL. Its suffix need not be public. */
const QUALIFIED_HOST_NAME =
  /(?:\[|@|\b(?:host|node|hostname)[:=]? +<?|\b(?:connect(?:ing|ed|ion)?|route) to (?=[a-z-]{1,40}\d))[\w-]{1,63}\.([a-z][\w-]*(?:\.[\w-]+){0,8})(?=:\d+[\]:]|[\]>\s]|$)|:\/\/[\w-]{1,63}\.([a-z][\w-]*(?:\.[\w-]+){1,8})/gi;

/** Distinguishes `ares.site.pl` from the file `model.pt` and the module `ase.io`, by form and by context. */
function isHostName(name: string, before: string, after: string): boolean {
  const lowerCase = name.toLowerCase();
  const labels = lowerCase.split('.');
  if (/^\(/.test(after)) return false;
  if (SECOND_LEVEL.test(lowerCase)) return true;
  const isSourceFile = CODE_FILE_SUFFIX.test(name) || /\.(?:sh|md|zip)$/.test(name);
  if (isSourceFile && (labels.length === 2 || /\.(?:py|so|zip)$/.test(name) || /^:\d/.test(after)))
    return CONNECTION_BEFORE.test(before);
  if (HOST_BEFORE.test(before) || /^:\d{2,5}\b(?!:)/.test(after)) return true;

  const [root = ''] = labels;
  const organization = labels.at(-2) ?? '';
  if (/\.(?:edu|gov|mil|git(?:hub|lab)\.io)$/.test(lowerCase)) return true;
  if (
    CODE_ROOT.test(root) ||
    /_|^\d+$/.test(organization) ||
    (/[a-z][A-Z]\w*\.\w+$/.test(name) && labels.length > 2)
  )
    return false;
  const isNodeName = labels.length > 2 && /\d$/.test(root);
  if (isKnownName(organization) && !isNodeName) return false;
  if (UNAMBIGUOUS_SUFFIX.test(lowerCase) && !FILE_SUFFIX.test(name))
    return !SOFTWARE_WORDS.has(root) || NETWORK_WORD.test(before + after);
  if (FILE_BEFORE.test(before) || (SOFTWARE_WORDS.has(root) && labels.length === 2)) return false;
  if (NETWORK_WORD.test(before + after)) return true;
  if (!FILE_WORD.test(before + after) && before + after !== '') {
    if (/\.(?:in|pl)$/.test(lowerCase) && CONTACT_WORD.test(before + after)) return true;
    if (lowerCase.endsWith('.pl')) return !COMMAND_BEFORE.test(before) && !COMMAND_AFTER.test(after);
  }
  // A captured value has no context, but the line from which it was captured has.
  if (before + after === '' && FILE_SUFFIX.test(name))
    return labels.length > 2 && COMMON_SUFFIX.test(lowerCase);
  if (labels.length > 2) return organization.length > 2 && !SOFTWARE_WORDS.has(root) && !name.includes('_');
  return COMMON_SUFFIX.test(lowerCase) && !FILE_WORD.test(before + after) && before + after !== '';
}

/** Returns the registered domain of `host`, and the part of `host` to replace. A node's own name stays. */
function splitDomains(host: string, isNode: (name: string) => boolean): string[] {
  const labels = host.split('.');
  const isPrivateSuffix = PRIVATE_SUFFIXES.includes(labels.at(-1) ?? '');
  const registeredLength = SECOND_LEVEL.test(host) ? 3 : isPrivateSuffix ? 1 : 2;
  const [first = ''] = labels;
  const isSubdomainOfUser = /\.(?:git(?:hub|lab)\.io$|s3[.-]|blob\.|storage\.)/.test(host);
  const keepsFirst =
    labels.length > registeredLength &&
    !isSubdomainOfUser &&
    (/^[a-z]{0,12}-?\d[a-z\d-]{0,20}$|^ip-/.test(first) || isKnownName(first) || isNode(first));
  return [
    labels.slice(keepsFirst ? 1 : 0).join('.'),
    ...(isPrivateSuffix ? [] : [labels.slice(-registeredLength).join('.')]),
  ];
}

function findDomains(text: string, isNode: (name: string) => boolean): string[] {
  const domains: string[] = [];
  for (const { 0: match, index } of text.matchAll(DOTTED_NAME)) {
    const name = match.replace(OUTPUT_SUFFIX, '');
    const host = name.toLowerCase();
    if (!host.includes('.') || !SUFFIXES.has(host.slice(host.lastIndexOf('.') + 1))) continue;
    if (isDocumentationDomain(host) || HOSTING_DOMAIN.test(host)) continue;
    const end = index + match.length;
    const before = text.slice(Math.max(0, index - CONTEXT_LENGTH), index);
    if (isHostName(name, before, text.slice(end, end + CONTEXT_LENGTH)))
      domains.push(...splitDomains(host, isNode));
  }
  for (const [, hostDomain, urlDomain] of text.matchAll(QUALIFIED_HOST_NAME)) {
    const domain = (hostDomain ?? urlDomain ?? '').toLowerCase();
    const isSuffix = SUFFIXES.has(domain) || SECOND_LEVEL.exec(`.${domain}`)?.index === 0;
    if (
      !isSuffix &&
      !/\.\d+$/.test(domain) &&
      (domain.includes('.') ? !CODE_FILE_SUFFIX.test(domain) : !FILE_SUFFIX.test(`.${domain}`))
    )
      domains.push(domain);
  }
  return domains;
}

/** A single-label domain matches only as the suffix of a host name, since it may be an ordinary word. */
const isWholeDomain: BoundaryTest = (domain, before, after) =>
  domain.includes('.')
    ? !/[a-z\d]$/i.test(before) && !/^[a-z]/i.test(after)
    : /(?:^|[\w\]])\.$/.test(before) && !/^(?:[\w-]|\.[a-z])/i.test(after);

export function createDomainMask(
  placeholders: Placeholders,
  texts: Iterable<string>,
  nodes: ReadonlySet<string>,
  isNode: (name: string) => boolean,
): Mask {
  const domains = new Set<string>();
  for (const text of texts) for (const domain of findDomains(text, isNode)) domains.add(domain);
  for (const node of nodes) domains.add(/\.([a-z].*)/.exec(node)?.[1] ?? '');
  return createLiteralReplacer(
    [...domains].filter((domain) => domain && !isDocumentationDomain(domain) && !HOSTING_DOMAIN.test(domain)),
    (domain) => placeholders.getOrCreate('domain', domain),
    isWholeDomain,
  );
}
