import * as fc from 'fast-check';

// Every run tries the same cases, unless FIRSTFAULT_SEED asks for others.
fc.configureGlobal({ seed: Number(process.env.FIRSTFAULT_SEED ?? 1) });
