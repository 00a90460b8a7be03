/** Simulates the corruption of logs by mail clients, pasting and terminals. */

const mapLines = (change) => (text) => `${text.trimEnd().split('\n').map(change).join('\n')}\n`;

function wrapLine(line, width) {
  const rows = [''];
  for (const word of line.split(' ')) {
    const row = rows[rows.length - 1];
    if (row.trim() && row.length + word.length > width) rows.push(`${word} `);
    else rows[rows.length - 1] = `${row}${word} `;
  }
  return rows.map((row) => row.trimEnd()).join('\n');
}

/** These preserve line numbers. */
export const LINE_DAMAGES = {
  quoted: mapLines((line) => `>> ${line}`),
  coloured: mapLines((line) => `\x1b[1;31m${line}\x1b[m`),
  stamped: mapLines((line, index) => `[2026-05-04 10:${String(index % 60).padStart(2, '0')}:00] ${line}`),
  crlf: mapLines((line) => `${line}\r`),
  cr: (text) => text.replaceAll('\n', '\r'),
  unterminated: (text) => text.trimEnd(),
  nuls: (text) => '\0'.repeat(20_000) + text,
  markdown: (text) => text.replaceAll('***', '').replaceAll('_', '\\_'),
};

export const DAMAGES = {
  ...LINE_DAMAGES,
  wrapped: mapLines((line) => wrapLine(line, 72)),
  flattened: (text) => text.split(/\s*\n\s*/).join(' '),
};
