import { CHECK_ADDRESS_LIMIT } from '../advice/debugging.ts';
import { CXI_MATCH_MODE } from '../advice/fabric.ts';
import { AVOID_FRAGMENTATION, ONE_GPU_PER_RANK, REDUCE_GPU_MEMORY, WATCH_GPU_MEMORY } from '../advice/gpu.ts';
import { COMPARE_STACKS } from '../advice/launch.ts';
import {
  FREE_SHARED_MEMORY,
  LIMIT_THREADS,
  RAISE_FILE_LIMIT,
  RAISE_MEMLOCK,
  RAISE_PROCESS_LIMIT,
  REQUEST_MEMORY,
  REQUEST_TIME,
} from '../advice/limits.ts';
import { markAsFallback } from '../advice/remedy.ts';
import { FEWER_RANKS_PER_NODE } from '../advice/scheduler.ts';
import type { CauseGuide } from '../rule.ts';

export const RESOURCE_GUIDES = {
  'memory.host': {
    label: 'Out of memory',
    summary: 'The job needed more memory than a node has, or than the job was allowed to use there.',
    advice: [
      ...REQUEST_MEMORY,
      ...FEWER_RANKS_PER_NODE,
      {
        text: 'Size the request from what the job used. MaxRSS is the peak of one task, ReqMem is for the whole job, and TRESUsageInTot sums all tasks. Use is sampled, so a sudden peak may not show.',
        command: 'sacct -j {jobId} -o JobID,State%24,ReqMem,MaxRSS,MaxRSSNode,TRESUsageInTot%80',
        when: { scheduler: 'slurm', memUsed: '?' },
      },
      {
        ...CHECK_ADDRESS_LIMIT,
        when: { scheduler: '?' },
        text: "Compare the node's free memory with what one rank needs times the ranks on it. Check too that no ulimit -v or container limit is lower.",
        command: 'free -h; ulimit -v',
      },
      ...markAsFallback({
        remedy: 'find-leak',
        text: 'Does it fail later when given more memory? Then use grows with every step: look for a leak, or for a rank that gathers data from all.',
      }),
    ],
  },
  'memory.gpu': {
    label: 'Out of GPU memory',
    summary: 'A process asked a GPU for more memory than was free on it.',
    advice: [
      ...REDUCE_GPU_MEMORY,
      AVOID_FRAGMENTATION,
      ...ONE_GPU_PER_RANK,
      ...markAsFallback(WATCH_GPU_MEMORY),
    ],
  },
  'limit.time': {
    label: 'Time limit',
    summary: 'The job was still running when its time was up. It may have been slow, or stuck long before.',
    advice: [
      ...COMPARE_STACKS.map((step) => ({ ...step, when: { ...step.when, activity: 'idle' } })),
      ...REQUEST_TIME,
      {
        text: 'Was it still working? Compare the time of its last output with the time of the kill. If it had long been silent, it hung, and more time will not help.',
        command: 'ls -lt --time-style=full-iso | head',
        when: { activity: '?' },
      },
      {
        remedy: 'checkpoint',
        text: 'If it needs more than the queue allows, write checkpoints and continue in a second job, or use more nodes.',
        unless: { activity: 'idle' },
      },
    ],
  },
  'limit.files': {
    label: 'Too many open files',
    summary:
      'A process reached its limit of open files. Sockets and pipes count too, so large jobs reach it without opening many files.',
    advice: [
      RAISE_FILE_LIMIT,
      ...markAsFallback({
        text: 'If it only fails later with a higher limit, the program opens files without closing them. Watch the count while it runs.',
        command: 'ls /proc/{pid}/fd | wc -l',
      }),
      {
        who: 'admin',
        text: "If the hard limit is too low, raise nofile in limits.conf, and LimitNOFILE in the unit of the scheduler's node daemon.",
      },
    ],
  },
  'limit.processes': {
    label: 'Too many processes',
    summary: 'The system refused a new process or thread, because the user or the job had reached its limit.',
    advice: [
      LIMIT_THREADS,
      RAISE_PROCESS_LIMIT,
      {
        who: 'admin',
        text: "If the hard limit is too low, raise nproc in limits.conf, or pids.max of the job's or container's cgroup.",
      },
    ],
  },
  'limit.memlock': {
    label: 'Locked memory limit',
    summary: 'Fast networks need memory that is pinned in place, and the system would not pin any more.',
    advice: [
      ...RAISE_MEMLOCK,
      {
        text: 'If the limit is unlimited already, the node itself is short of memory to lock: put fewer ranks on it.',
        remedy: 'memlock-unlimited',
      },
      {
        who: 'admin',
        text: "If the job may not raise it, set memlock to unlimited in limits.conf, and LimitMEMLOCK=infinity for sshd and the scheduler's node daemon. Then restart them.",
      },
    ],
  },
  'limit.shm': {
    label: 'Shared memory',
    summary: 'Ranks on one node talk through shared memory, and it was full, too small or not permitted.',
    advice: [
      ...FREE_SHARED_MEMORY,
      ...markAsFallback({
        who: 'admin',
        text: 'Clear or enlarge /dev/shm[[ on {hosts}]], and check kernel.shmmax and kernel.shmmni.',
      }),
    ],
  },
  'limit.mpi': {
    label: 'MPI resource limit',
    summary:
      'The MPI library or the network adapter ran out of something that it has a fixed number of, such as communicators, requests or queues.',
    advice: [
      { ...CXI_MATCH_MODE, when: { interconnect: 'slingshot' }, isFallback: true },
      ...markAsFallback(
        {
          text: 'If it fails after many steps, the program leaks handles: call MPI_Comm_free for each split or duplicate, MPI_Type_free, MPI_Win_free, and wait for each request.',
          unless: { transport: 'nccl' },
        },
        ...FEWER_RANKS_PER_NODE,
      ),
    ],
  },
} satisfies Record<string, CauseGuide>;
