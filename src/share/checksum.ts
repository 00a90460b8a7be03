/** 32-bit FNV-1a: detects corruption, not tampering. `crypto.subtle` is unavailable over plain `http://`. */
export function computeChecksum(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < bytes.length; index++) hash = Math.imul(hash ^ (bytes[index] ?? 0), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, '0');
}
