/** Redacts e-mail addresses and IP addresses. */
import type { Mask, Placeholders } from './placeholders.ts';
import { SOFTWARE_WORDS } from './vocabulary.ts';

/** Excludes Hydra's line prefixes, `[mpiexec@cn1.site.org]` and `[proxy:0:1@cn1.site.org]`. */
const EMAIL =
  /(?<![\w.+%-])(?!(?:mpiexec|mpirun|-?\d+)@)[\w.+%-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}\b/gi;

/** `jdoe [at] site [dot] edu`, as in the help text of a site. */
const OBFUSCATED_EMAIL =
  /(?<![\w.+-])[\w.+-]{1,64} ?[[({]at[\])}] ?[a-z\d-]{1,63}(?:(?:\.| dot | ?[[({]dot[\])}] ?)[a-z\d-]{1,63}){1,8}/gi;

const OCTET = '(?:25[0-5]|2[0-4]\\d|[01]?\\d?\\d)';
const IPV4 = new RegExp(`(?<!\\d|\\d\\.|\\.so\\.|version:? |\\bv)(?:${OCTET}\\.){3}${OCTET}(?!\\d)`, 'gi');
const HEXTETS = '[a-f\\d]{1,4}(?::[a-f\\d]{1,4}){0,6}';
const IPV6 = new RegExp(
  `(?<!\\w)(?:(?:[a-f\\d]{1,4}:){7}[a-f\\d]{1,4}|(?=[23f][a-f\\d]{3}:)(?=[a-f:]{0,20}\\d)${HEXTETS}::(?:${HEXTETS})?)(?!\\w)`,
  'gi',
);
/** Loopback, wildcard and netmask addresses identify no site and are often the cause of the failure. */
const WELL_KNOWN_IP = /^(?:127\.|0\.0\.0\.0|255\.)/;
const PRIVATE_NETWORK = '(?:0?10|172|192|100)[._-]';

/** The network part of `ip-172-31-18-204`, and Azure's `ip-0A000004`. The last number stays, so host lists still fold. */
const ADDRESS_IN_HOST_NAME = new RegExp(
  `(?:(?<=\\b(?:ip|ec2|host|node|vm|dhcp|static|pod)[_-]?)(?!0)|(?<!\\d|\\d[_.:-])(?=${PRIVATE_NETWORK}|[1-9]\\d\\d-|(?:\\d{1,3}-){3}\\d{1,3}(?:\\.[a-z]+){2}))` +
    `${OCTET}([_-])${OCTET}\\1${OCTET}(?=\\1(?:${OCTET}(?!\\d)|\\d{0,2}\\[))|(?<=\\bip-)[\\da-f]{6}(?=[\\da-f]{2}\\b|[\\da-f]?\\[)`,
  'gi',
);
const MAX_PRODUCT_NAME_LENGTH = 40;

/** `Intel MPI 5.1.3.223`, `cudnn/8.9.2.26`, and any number with zero padding such as `4.0.3.008`. */
function isVersion(address: string, precedingText: string): boolean {
  if (new RegExp(`^(?:${PRIVATE_NETWORK}|\\d{3})`).test(address)) return false;
  const product = /([a-z]+)\d?(?:\(R\))?(?:[ /_@-]|==)$/i.exec(precedingText)?.[1]?.toLowerCase() ?? '';
  if (/^(?:ssh|scp|curl|wget|rsync|redis|mysql|postgres|ray)$/.test(product)) return false;
  return (
    /\.0\d/.test(address) ||
    SOFTWARE_WORDS.has(product) ||
    /^(?:library|release|build|driver|firmware)$/.test(product)
  );
}

export function createAddressMask(placeholders: Placeholders): Mask {
  const maskIp = (ip: string): string => (WELL_KNOWN_IP.test(ip) ? ip : placeholders.getOrCreate('ip', ip));
  const maskEmail = (email: string): string => placeholders.getOrCreate('email', email);
  const maskIpv4 = (ip: string, offset: number, text: string): string =>
    isVersion(ip, text.slice(Math.max(0, offset - MAX_PRODUCT_NAME_LENGTH), offset)) ? ip : maskIp(ip);
  return (text) =>
    text
      .replace(EMAIL, maskEmail)
      .replace(OBFUSCATED_EMAIL, maskEmail)
      .replace(IPV4, maskIpv4)
      .replace(IPV6, maskIp)
      .replace(ADDRESS_IN_HOST_NAME, maskIp);
}
