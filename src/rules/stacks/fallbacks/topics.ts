/** What a fallback's message means, once `fallback-topics.ts` has classified its words. */
import type { Cause } from '../../../model/vocabulary.ts';
import type { Rule, RulePack } from '../../rule.ts';

const defineTopicRule = (name: string, cause: Cause, summary: string): Rule => ({
  id: `fallback.${name}`,
  role: 'origin',
  cause,
  match: [],
  tier: 'weak',
  confidence: 'possible',
  title: `{component} reported ${summary}[[: {message}]]`,
  explanation: `The message comes from {component}, and its words point to ${summary}.`,
  unproved: 'The cause: it is inferred only from the words of the message.',
  defaults: { component: 'MPI' },
  examples: [],
});

export default {
  stack: 'Messages without a rule',
  emitter: 'library',
  rules: [
    defineTopicRule('descriptors', 'limit.files', 'a lack of file descriptors'),
    defineTopicRule('disk-full', 'storage.full', 'a full file system or quota'),
    defineTopicRule('processes', 'limit.processes', 'a failure to start a process or thread'),
    defineTopicRule('locked-memory', 'limit.memlock', 'a failure to register memory'),
    defineTopicRule('gpu-memory', 'memory.gpu', 'a lack of GPU memory'),
    defineTopicRule('shared-memory', 'limit.shm', 'a shared-memory error'),
    defineTopicRule('exhausted', 'limit.mpi', 'an exhausted internal resource'),
    defineTopicRule('memory', 'memory.host', 'a failed memory allocation'),
    defineTopicRule('setting', 'launch.usage', 'an invalid option or setting'),
    defineTopicRule('placement', 'launch.resources', 'a request that does not fit the allocation'),
    defineTopicRule('installation', 'env.library', 'a missing or mismatched library'),
    defineTopicRule('executable', 'env.executable', 'a program that cannot be run'),
    defineTopicRule('gpu', 'gpu.setup', 'a GPU error'),
    defineTopicRule('connection', 'network.tcp', 'a socket error'),
    defineTopicRule('device', 'network.setup', 'a network device or transport error'),
    defineTopicRule('transfer', 'network.fabric', 'a failed transfer'),
    defineTopicRule('file', 'storage.io', 'a file error'),
    defineTopicRule('argument', 'app.mpi-usage', 'an invalid call'),
    defineTopicRule('internal', 'runtime.bug', 'an internal error'),
    defineTopicRule('start-up', 'launch.pmi', 'a failed PMI exchange'),
    defineTopicRule('remote-start', 'launch.remote', 'a failure to start or reach a remote process'),
    defineTopicRule('node-lost', 'node.failure', 'a failed node'),
    defineTopicRule('daemon-lost', 'launch.daemon-lost', 'a lost connection to a node'),
    defineTopicRule('revoked', 'cancelled', 'a revoked allocation'),
    {
      id: 'fallback.peer-gone',
      role: 'knock-on',
      match: [],
      title: '{component} lost its connection to another process',
      explanation: 'The process at the other end has usually ended already.',
      defaults: { component: 'MPI' },
      examples: [],
    },
  ],
} satisfies RulePack;
