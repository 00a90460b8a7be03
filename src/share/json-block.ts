// Data is embedded in the page as JSON script blocks. They are never executed, so the Content-Security-Policy allows them.

/** Returns `html` with `value` in a JSON block at the end of the body, or replacing the existing block with this `id`. */
export function embedJsonBlock(html: string, id: string, value: unknown): string {
  const openingTag = `<script type="application/json" id="${id}">`;
  // With "<" escaped, the JSON cannot close the script element or open a comment.
  const block = `${openingTag}${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
  // Search only the body: the bundle in the head may contain these tags as string literals.
  const existingIndex = html.indexOf(openingTag, html.lastIndexOf('<body'));
  const start = existingIndex < 0 ? html.lastIndexOf('</body>') : existingIndex;
  const end = existingIndex < 0 ? start : html.indexOf('</script>', existingIndex) + '</script>'.length;
  return html.slice(0, start) + block + html.slice(end);
}
