import { expect, onTestFinished, test, vi } from 'vitest';
import { ZSTDDecoder } from 'zstddec/stream';

test('zstd-wasm.ts contains the binary of the installed zstddec', async () => {
  const instantiate = vi.spyOn(WebAssembly, 'instantiate');
  onTestFinished(() => instantiate.mockRestore());
  await new ZSTDDecoder().init();
  const base64 = new Uint8Array(instantiate.mock.calls[0][0] as ArrayBuffer).toBase64();
  await expect(`// The reference Zstandard decoder (BSD-3-Clause), as compiled by the zstddec package (MIT), which does not export it.
// Generated. After upgrading zstddec, run: npx vitest run test/unit/input/zstd-wasm.test.ts --update
export const ZSTD_WASM_BASE64 =
  '${base64}';
`).toMatchFileSnapshot('../../../src/input/codecs/zstd-wasm.ts');
});
