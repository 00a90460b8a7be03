import { expose } from 'comlink';
import kernelBase64 from 'virtual:kernel';
import literalsJson from 'virtual:literals';
import { EngineWorker } from '../src/engine/worker.ts';
import type { RuleLiterals } from '../src/rules/literals.ts';

expose(new EngineWorker(kernelBase64, JSON.parse(literalsJson) as Record<string, RuleLiterals>));
