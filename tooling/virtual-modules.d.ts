declare module 'virtual:kernel' {
  /** The compiled scanner, in base64. Served by `tooling/kernel-plugin.ts`. */
  const kernelBase64: string;
  export default kernelBase64;
}

declare module 'virtual:literals' {
  /** The literals of the built-in rules by id, as JSON. Served by `tooling/literals-plugin.ts`. */
  const literalsJson: string;
  export default literalsJson;
}
