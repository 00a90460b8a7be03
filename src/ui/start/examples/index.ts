import { generateHealthyLog } from './healthy-job.ts';
import { generateGarbledPmiLog, generateProxyCascadeLog } from './launch-failures.ts';
import {
  generateFailedLinkLog,
  generateOutlierBacktraceLog,
  generateOutOfMemoryLog,
} from './run-failures.ts';
import { generateDivergenceLog, generateHangLog } from './silent-failures.ts';

export interface Example {
  title: string;
  summary: string;
  fileName: string;
  generateLog: () => string;
}

export const EXAMPLES: Example[] = [
  {
    title: 'One rank in 4,096',
    summary: 'Thousands of connection resets, and the network is fine.',
    fileName: 'slurm-7741902.out',
    generateLog: generateOutOfMemoryLog,
  },
  {
    title: 'A cascade of proxies',
    summary: '2,047 Hydra proxies complain. One other line says why.',
    fileName: 'ocean.e60318',
    generateLog: generateProxyCascadeLog,
  },
  {
    title: 'Garbled PMI output',
    summary: "Ranks tear each other's lines apart during start-up.",
    fileName: 'qcd.e58213',
    generateLog: generateGarbledPmiLog,
  },
  {
    title: 'A failed InfiniBand path',
    summary: 'Four hosts report errors, and a fifth is the suspect.',
    fileName: 'wing.out',
    generateLog: generateFailedLinkLog,
  },
  {
    title: 'The odd backtrace',
    summary: '64 Fortran ranks print a traceback. One of them differs.',
    fileName: 'slurm-90417.out',
    generateLog: generateOutlierBacktraceLog,
  },
  {
    title: 'A solver that diverged',
    summary: 'It reports success. Its numbers show where it went wrong.',
    fileName: 'nozzle.out',
    generateLog: generateDivergenceLog,
  },
  {
    title: 'A hang until the time limit',
    summary: '31 ranks wait for hours. One is a step behind.',
    fileName: 'slurm-881204.out',
    generateLog: generateHangLog,
  },
  {
    title: 'Alarming but healthy',
    summary: 'Errors and warnings from a job that finished well.',
    fileName: 'relax.out',
    generateLog: generateHealthyLog,
  },
];
