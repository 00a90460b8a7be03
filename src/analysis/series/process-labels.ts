/** The rank and host that a program names in its own text, as in `[rank 3 on cn02]`. */

export interface ProcessLabel {
  rank?: number;
  host?: string;
  /** The message without the label. */
  text: string;
}

/** A long number after `process` is a pid. */
const RANK =
  /(?<![a-z\d])(?<!(?:local|(?<!hello |hi |world |greetings )from|to|lora)[ _])(?:(?:global_|world_|mpi_?|my_?)?rank(?:_?id)?|(?:proc(?:essor)?|task|worker)(?:_?id)?|process(?!\W{0,3}\d{4})|(?:my_?)?pe|myid)["' =:#_[(-]{0,8}(\d{1,6})(?:(?:\/| of )\d+)?(?![\d.]\d|\w)|(?:^|[[(<:|/])[rp](\d{1,6})(?:\/\d+)?(?=[\])>:|@]| [^=])/i;
const HOST =
  /(?:\b(?:host(?:name)?|node)(?:["']? ?[=:] ?["']?| )|(?:^| )on |@)([a-z][a-z_-]*\d[\w.-]*(?<![.-]))|\b((?:node|nid|cn|gpu|compute)-?\d{2,}[\w-]*)/i;
/** A host directly beside the rank, as in `[cn02 rank 3]` or `rank 3 (cn02)`. */
const ADJACENT_HOST =
  /(?:^|[[( ])([a-z][a-z-]*\d[\w.-]*)[\]:/ ]*\0|\0[\]:/ ]*[([/]([a-z][a-z-]*\d[\w.-]*)[)\]]/i;
/** As in `cn02:17`, where the number may be a rank or a pid. */
const LEADING_HOST = /^\[?(?!step|iter|epoch|cycle|rank)([a-z][a-z-]*\d{2,}[\w.-]*):\d+\]?:? /;
const ENVIRONMENT_VARIABLE = /^[A-Z_]+ ?= ?\S*$/;
const MAX_LABEL_OFFSET = 100;

export function extractProcessLabel(body: string): ProcessLabel {
  const rankMatch = ENVIRONMENT_VARIABLE.test(body) ? null : RANK.exec(body);
  const hasRank = rankMatch !== null && rankMatch.index < MAX_LABEL_OFFSET;
  const text = hasRank ? body.replace(rankMatch[0], '\0') : body;
  const hostMatch = HOST.exec(text) ?? (hasRank ? ADJACENT_HOST : LEADING_HOST).exec(text);
  const host = hostMatch?.[1] ?? hostMatch?.[2];
  return {
    rank: hasRank ? Number(rankMatch[1] ?? rankMatch[2]) : undefined,
    host,
    text: host || hasRank ? (host ? text.replace(host, '') : text).replace('\0', ';') : text,
  };
}
