/** Source-file names and library names that reveal what a program is built on. */
import type { Facts, FRAMEWORKS, LANGUAGES } from '../model/vocabulary.ts';

interface Signature {
  pattern: RegExp;
  facts: Facts & { language?: (typeof LANGUAGES)[number]; framework?: (typeof FRAMEWORKS)[number] };
}

/** For each fact the first match wins. Interpreters and Fortran precede C, because their backtraces hold C frames too. */
export const TOOLCHAIN_SIGNATURES: Signature[] = [
  {
    pattern: /\b(?:py)?torch[./]|libtorch|\bc10d?(?:::|\])|ProcessGroup|\bPyTorch|\btorchrun|\bdeepspeed/,
    facts: { framework: 'pytorch', language: 'python' },
  },
  { pattern: /\bjax(?:lib)?[./]|\bexternal\/xla\//, facts: { framework: 'jax', language: 'python' } },
  { pattern: /\btensorflow[./]/, facts: { framework: 'tensorflow', language: 'python' } },
  { pattern: /\bmpi4py\b/, facts: { framework: 'mpi4py', language: 'python' } },
  {
    pattern:
      /\.py", line \d|Traceback \(most recent|libpython|\b_?PyEval_|\bpython[\d.]*(?:\(|\[0x| -?\w)|Fatal Python/,
    facts: { language: 'python' },
  },
  { pattern: /\.jl:\d|libjulia/, facts: { language: 'julia' } },
  {
    pattern:
      /\bforrtl\b|gfortran|Fortran runtime|\.[fF](?:90|95|03|08)\b|\bMAIN__|_MOD_[a-z]|Backtrace for this error/,
    facts: { language: 'fortran' },
  },
  { pattern: /\bstd::|terminate called|\[\s*\d+\] \S{1,200}\(_ZN?\d/, facts: { language: 'c' } },
  {
    pattern:
      /\bcxi[lp]?(?:\b|_)|FI_CXI|Slingshot|\/opt\/cray\/libfabric|\bnid\d{6}\b|\bx\d{4}c\d+s\d+b\d+n\d|MPICH ERROR \[Rank/,
    facts: { interconnect: 'slingshot' },
  },
  { pattern: /\/mpid\/ch4\/\w+\/intel\//, facts: { mpi: 'intel-mpi' } },
];
