/** Matches the text that redaction substitutes for a private value: `<user>`, `<ip-2>`, `<node-b>`. */
export const REDACTION_PLACEHOLDER =
  /<(?:secret|user|email|ip|domain|home|project|node|name|value|hidden)(?:-[a-z\d]+)?>/g;
