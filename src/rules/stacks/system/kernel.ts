/** The kernel's log, from dmesg, syslog or a console. It covers all that ran on a node, not just one job. */
import { RAISE_MEMLOCK } from '../../advice/limits.ts';
import { FEWER_RANKS_PER_NODE, AFTER_A_KILL, AVOID_FAILED_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

/** syslog names the host; dmesg does not. */
const KERNEL = '(?:%{host} kernel: ?(?:\\[[ \\d.]+\\] )?)?';
const PROCESS = '%{process:filename}\\[%{pid}\\]:?';
const SAME_JOB = 'The kernel log covers every job on the node. Check that its time matches the failure.';

export default {
  stack: 'Linux kernel',
  emitter: 'kernel',
  rules: [
    {
      id: 'kernel.oom-kill',
      role: 'origin',
      cause: 'memory.host',
      match: [
        `${KERNEL}(?:Memory cgroup out|Out) of memory(?: \\(oom_kill_allocating_task\\))?: Kill(?:ed)? process %{pid} \\((?<process>[^)]{1,16})\\)`,
        `${KERNEL}Killed process %{pid}(?:, UID \\d+,)? \\((?<process>[^)]{1,16})\\),? (?:UID \\d+, )?total-vm`,
      ],
      tier: 'root-cause',
      priority: 4,
      fatal: true,
      confidence: 'certain',
      explains: AFTER_A_KILL,
      title: 'The kernel killed {process}[[ on {host}]] for lack of memory',
      explanation:
        'When memory runs out, the kernel kills the process that holds most. "Memory cgroup" means the limit of a job or container; otherwise the whole node was full.',
      unproved: SAME_JOB,
      examples: [
        '[8812.443120] Out of memory: Killed process 30114 (solver) total-vm:70211840kB, anon-rss:61440212kB',
        'Mar  2 10:15:00 cn042 kernel: Killed process 30114 (solver) total-vm:70211840kB, anon-rss:61440212kB',
      ],
    },
    {
      id: 'kernel.oom-invoked',
      role: 'origin',
      cause: 'memory.host',
      match: [`${KERNEL}\\S+ invoked oom-killer`, 'oom-kill:constraint=', 'oom_reaper: reaped process'],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      blame: 'host',
      title: 'Memory ran out[[ on {host}]], and the kernel looked for a process to kill',
      explanation:
        'The process that "invoked" the killer merely asked for memory last. Another may have held it.',
      unproved: SAME_JOB,
      examples: [
        '[8812.440017] solver invoked oom-killer: gfp_mask=0x100cca, order=0, oom_score_adj=0',
        '[8812.443001] oom-kill:constraint=CONSTRAINT_MEMCG,nodemask=(null),task=solver,pid=30114,uid=1042',
        '[8812.601200] oom_reaper: reaped process 30114 (solver), now anon-rss:0kB',
      ],
    },
    {
      id: 'kernel.segfault',
      role: 'origin',
      cause: 'app.crash',
      match: [
        `${KERNEL}${PROCESS} segfault at %{hex} (?:ip|rip)`,
        `${KERNEL}(?:traps: )?${PROCESS} (?:general protection|trap divide error)`,
      ],
      tier: 'crash',
      priority: -2,
      fatal: true,
      title: '{process} crashed[[ on {host}]]',
      explanation:
        'The kernel stopped the process for a bad memory access or a division by zero. The name after "in" is the program or library where it happened.',
      unproved: SAME_JOB,
      examples: [
        '[8812.443120] solver[30114]: segfault at 10 ip 000055d0c2a1 sp 00007ffd41e0 error 4 in solver[55d0c000+2000]',
        '[8812.443120] traps: solver[30114] general protection fault ip:7f31a2 sp:7ffd41 error:0 in libc.so.6',
      ],
    },
    {
      id: 'kernel.invalid-opcode',
      role: 'origin',
      cause: 'env.cpu',
      match: [`${KERNEL}(?:traps: )?${PROCESS} trap invalid opcode`],
      tier: 'specific-fault',
      fatal: true,
      blame: 'host',
      title: '{process} used an instruction that the processor lacks',
      explanation: 'The name after "in" is the program or library that holds the instruction.',
      unproved: SAME_JOB,
      examples: [
        '[8812.443120] traps: solver[30114] trap invalid opcode ip:4021a0 sp:7ffd41 error:0 in solver[400000+9000]',
      ],
    },
    {
      id: 'kernel.hardware-error',
      role: 'origin',
      cause: 'node.failure',
      match: [
        `${KERNEL}(?:MCE|Memory failure): .{0,60}due to hardware memory corruption`,
        `${KERNEL}mce: (?:Uncorrected hardware memory error|.{0,40}Machine Check Exception)`,
        `${KERNEL}EDAC MC\\d+: \\d+ UE `,
        `${KERNEL}Kernel panic - not syncing`,
      ],
      tier: 'root-cause',
      priority: 1,
      fatal: true,
      blame: 'host',
      title: 'The hardware or kernel of a node[[ ({host})]] failed',
      explanation:
        'The node met a memory or processor error that it could not correct, or its kernel gave up. A program sees that as a bus error or a lost node.',
      unproved: SAME_JOB,
      advice: [...AVOID_FAILED_NODE],
      examples: [
        '[8812.443120] MCE: Killing solver:30114 due to hardware memory corruption fault at 7f31a2000',
        '[8812.443120] mce: Uncorrected hardware memory error in user-access at 3f1a2c0',
        '[8812.443120] EDAC MC1: 1 UE memory read error on CPU_SrcID#0_MC#1_Chan#0_DIMM#0',
        'Mar  2 10:15:00 cn042 kernel: Kernel panic - not syncing: Fatal exception',
      ],
    },
    {
      id: 'kernel.lockup',
      role: 'origin',
      cause: 'hang',
      match: [
        `${KERNEL}INFO: task \\S+ blocked for more than \\d+ seconds`,
        `${KERNEL}(?:(?:NMI )?watchdog: )?BUG: soft lockup`,
      ],
      tier: 'crash',
      priority: 5,
      blame: 'host',
      title: 'A process was stuck inside the kernel[[ on {host}]]',
      explanation:
        'It waited a long time for a file system or a driver. The call trace that follows names which.',
      unproved: SAME_JOB,
      advice: [...AVOID_FAILED_NODE],
      replacesCauseAdvice: true,
      examples: [
        '[8812.443120] INFO: task solver:30114 blocked for more than 120 seconds.',
        'Mar  2 10:15:00 cn042 kernel: watchdog: BUG: soft lockup - CPU#12 stuck for 23s! [solver:30114]',
      ],
    },
    {
      id: 'system.shutting-down',
      emitter: 'application',
      role: 'origin',
      cause: 'node.failure',
      match: ['[Ss]ystem (?:is going down for|will) (?:reboot|halt|power.?off|system halt) (?:NOW|now)'],
      tier: 'specific-fault',
      priority: 5,
      blame: 'nobody',
      title: 'A node was shut down while the job ran',
      explanation: 'An administrator or a cloud provider turned it off.',
      advice: [{ text: 'Submit again, from a checkpoint if there is one.' }],
      examples: ['The system is going down for reboot NOW!'],
    },
    {
      id: 'ray.node-died',
      emitter: 'library',
      role: 'origin',
      cause: 'node.failure',
      match: [
        'exceptions\\.NodeDiedError|has been marked dead because the detector has missed too many heartbeats',
      ],
      tier: 'program-error',
      priority: 2,
      blame: 'nobody',
      title: 'Ray lost one of its nodes',
      explanation: 'The node stopped sending heartbeats: it went down, was preempted or ran out of memory.',
      advice: [{ text: "Read raylet.out on that node, and the scheduler's record of the job." }],
      examples: ['ray.exceptions.NodeDiedError: Task failed due to the node dying.'],
    },
    {
      id: 'kernel.file-system',
      role: 'origin',
      cause: 'storage.io',
      match: [
        `${KERNEL}Lustre(?:Error)?: .{0,140}(?:client was evicted by|Connection to .{1,80} was lost)`,
        `${KERNEL}nfs: server \\S+ not responding`,
        `${KERNEL}(?:mmfs: |GPFS: ).{0,100}(?:expelled|unmounted by the system|MMFS_SYSTEM_UNMOUNT)`,
        `${KERNEL}(?:blk_update_request: I/O error|Buffer I/O error on dev|EXT4-fs error|Remounting filesystem read-only)`,
      ],
      tier: 'specific-fault',
      priority: -1,
      blame: 'host',
      title: 'A node[[ ({host})]] lost a file system',
      explanation:
        'Its server or disk stopped answering, or shut the node out. Reads and writes then stall or fail, and data not yet written can be lost.',
      unproved: SAME_JOB,
      advice: [
        {
          text: 'Check the files that the job wrote last, and run again once the file system is well.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[8812.443120] LustreError: 167-0: scratch-OST0004-osc-ffff9a: This client was evicted by scratch-OST0004; in progress operations using this service will fail.',
        'Mar  2 10:15:00 cn042 kernel: nfs: server store1 not responding, still trying',
        'mmfs: Error=MMFS_SYSTEM_UNMOUNT, ID=0xC954F85D, Tag=7720412: Unrecoverable file system operation error.',
        '[8812.443120] blk_update_request: I/O error, dev sda, sector 20480',
      ],
    },
    {
      id: 'kernel.link-down',
      role: 'origin',
      cause: 'network.fabric',
      match: [
        `${KERNEL}mlx[45]_core .{0,80}(?:Link [Dd]own|health compromised|Internal error detected|Cable unplugged)`,
      ],
      tier: 'specific-fault',
      priority: -10,
      blame: 'host',
      title: 'The network adapter of a node[[ ({host})]] failed or lost its link',
      explanation: 'Its driver reported the fault. Ranks on other nodes see only time-outs.',
      unproved: `${SAME_JOB} A port that is not in use reports a lost link too.`,
      advice: [...AVOID_FAILED_NODE],
      examples: [
        "[8812.443120] mlx5_core 0000:3b:00.0: poll_health:792:(pid 0): device's health compromised - reached miss count",
      ],
    },
    {
      id: 'kernel.registration-failed',
      role: 'origin',
      cause: 'limit.memlock',
      match: [
        `${KERNEL}infiniband \\S+ \\S+ \\d+\\): async reg mr failed`,
        `${KERNEL}mlx5_core .{0,80}CREATE_MKEY\\(0x200\\) .{0,30}failed, status (?:limits exceeded|no resources)`,
        `${KERNEL}(?:infiniband|efa) .{0,40}Failed to (?:register mr|process command REG_MR)`,
      ],
      tier: 'crash',
      priority: -6,
      confidence: 'possible',
      blame: 'host',
      title: 'The network adapter of a node[[ ({host})]] could not register memory',
      explanation:
        'RDMA needs each buffer to be pinned and registered with the adapter, which holds a limited number of regions and pages.',
      unproved: `${SAME_JOB} The limit may be the adapter's own, not ulimit -l.`,
      advice: [...FEWER_RANKS_PER_NODE, ...RAISE_MEMLOCK],
      examples: [
        '[8812.443120] infiniband mlx5_1: reg_mr_callback:104:(pid 0): async reg mr failed. status -12',
        '[8812.443120] mlx5_core 0000:3b:00.0: mlx5_cmd_check:772:(pid 30114): CREATE_MKEY(0x200) op_mod(0x0) failed, status no resources(0xf), syndrome (0x1)',
        '[8812.443120] infiniband efa_1: Failed to register mr [-12]',
      ],
    },
    {
      id: 'kernel.corrected',
      role: 'harmless',
      match: [
        'Machine check events logged',
        'EDAC MC\\d+: \\d+ CE ',
        'It has been corrected by h/w',
        'temperature above threshold, cpu clock throttled',
      ],
      title: 'The hardware corrected a fault',
      explanation: 'No data was harmed. Many such lines from one node are worth a word to the help desk.',
      examples: [
        '[8812.443120] mce: [Hardware Error]: Machine check events logged',
        '[8812.443120] EDAC MC0: 1 CE memory read error on CPU_SrcID#0_MC#0_Chan#1_DIMM#0',
        '[8812.443120] {1}[Hardware Error]: It has been corrected by h/w and requires no further action',
        '[8812.443120] CPU12: Core temperature above threshold, cpu clock throttled (total events = 1)',
      ],
    },
  ],
} satisfies RulePack;
