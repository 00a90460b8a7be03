/** Crashes that the backtrace or the failed check tells more about than the signal does. */
import { CHECK_LINKED_MPI, TRY_MINIMAL_PROGRAM } from '../../advice/debugging.ts';
import { COMPARE_INSTALLATIONS } from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

const FAULT = 'Signal: (?:Segmentation fault|Aborted|Bus error|Floating point exception) \\(\\d+\\)';

export default {
  stack: 'Open MPI',
  emitter: 'library',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.launcher-crash',
      role: 'origin',
      cause: 'runtime.bug',
      match: [`${FAULT}`],
      near: '(?:orte_daemon\\+0x|\\(orterun\\+0x|\\b(?:orted|prted|mpirun|mpiexec|orterun|prterun) ?(?:\\(\\+0x|\\(main\\+|\\(\\))|\\b(?:orted|prted|mpirun|mpiexec|orterun|prterun) ?\\[0x)',
      tier: 'crash',
      priority: 5,
      fatal: true,
      blame: 'host',
      explains: ['open-mpi.signal'],
      title: "Open MPI's own launcher crashed[[ on {host}]]",
      explanation:
        'The backtrace is that of mpirun or one of its daemons, not of your program. Mixed versions of Open MPI, PMIx, hwloc or libevent are the usual reason.',
      advice: [
        COMPARE_INSTALLATIONS,
        {
          text: 'Launch hostname in the same way. If that crashes too, move to the latest release of Open MPI, installed into an empty directory.',
        },
      ],
      examples: [
        '[cn002:901] Signal: Segmentation fault (11)\n[cn002:901] [ 0] /lib64/libopen-rte.so.40(orte_daemon+0x14f0)[0x7f10c2a1]',
      ],
      counterExamples: [
        '[cn002:901] Signal: Segmentation fault (11)\n[cn002:901] [ 0] ./solver(main+0x40)[0x401200]',
      ],
    },
    {
      id: 'open-mpi.gpu-buffer',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'Signal code: Invalid permissions \\(2\\)',
        'Caught signal 11 \\(Segmentation fault: invalid permissions',
      ],
      near: '(?:opal_convertor_(?:un)?pack|ucp_dt_(?:contig_)?pack|ucp_memcpy_pack|uct_\\w+_am_(?:short|bcopy)|mca_btl_(?:vader|sm|self)[_.]\\w+|non_overlap_copy_content)',
      tier: 'crash',
      priority: 2,
      fatal: true,
      title: '{who} crashed while MPI copied one of its buffers',
      explanation:
        'The memory exists, but the processor may not touch it. That is what happens when GPU memory is given to an MPI built without GPU support.',
      unproved: 'That the buffer is on a GPU. A count that is too large can end the same way.',
      advice: [
        {
          text: 'If the program passes GPU memory to MPI, check that Open MPI and UCX were both built with CUDA or ROCm, and set UCX_MEMTYPE_CACHE=n.',
          command:
            "ompi_info --parsable --all | grep with_cuda_support:value; ucx_info -d | grep -iE 'cuda|rocm'",
        },
        { text: "Or turn off the program's GPU-aware option, so that it copies through host memory." },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cn002:71] Signal code: Invalid permissions (2)\n[cn002:71] [ 2] /opt/lib/libopen-pal.so.40(opal_convertor_pack+0x170)[0x7f10]',
        '[cn002:71:0:71] Caught signal 11 (Segmentation fault: invalid permissions for mapped object at address 0x7f00)\n 2 0x000000000004f0a1 ucp_dt_pack()',
      ],
    },
    {
      id: 'open-mpi.crash-in-init',
      role: 'origin',
      cause: 'runtime.bug',
      match: ['Signal: Segmentation fault(?:: 11)? \\(11\\)', 'Caught signal 11 \\(Segmentation fault'],
      near: '\\b(?:ompi_mpi_init|ompi_mpi_instance_init|orte_init|opal_init|opal_pmix_base_fetch|PMIx_Init)(?:\\+0x|\\(\\)| \\+ )',
      tier: 'crash',
      priority: 3,
      fatal: true,
      title: "{who} crashed inside Open MPI's start-up code",
      explanation:
        'The crash came while Open MPI was setting itself up. That points to the installation, or to libraries of two builds in one process.',
      advice: [
        TRY_MINIMAL_PROGRAM,
        CHECK_LINKED_MPI,
        {
          text: 'Find the component nearest the top of the backtrace, and leave it out, as with --mca btl ^openib or --mca pml ob1.',
        },
      ],
      examples: [
        '[cn002:77] Signal: Segmentation fault (11)\n[cn002:77] [ 3] /opt/lib/libmpi.so.40(ompi_mpi_init+0x6a1)[0x7f3c11]',
        '[cn002:77:0:77] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x8)\n 4 /opt/lib/libmpi.so.40(ompi_mpi_init+0x6a1) [0x7f3c11]',
      ],
    },
    {
      id: 'open-mpi.internal-check',
      role: 'origin',
      cause: 'runtime.bug',
      match: [
        '\\b(?:opal|ompi|orte|prte|pmix|mca|btl|pml|osc|coll)_\\w+\\.[ch]:\\d+: \\w+: Assertion .',
        'Assertion .{1,60}(?:OPAL_OBJ_MAGIC_ID|PMIX_OBJ_MAGIC_ID|obj_magic_id)',
        'Assertion .{1,10}0xdeafbeedULL',
        'A library call unexpectedly failed\\. This is a terminal error',
        'An internal error has occurred (?:during the startup of|when creating a new communicator)',
        'PRRTE has hit an internal problem',
        '\\[err\\] .{0,80}(?:(?:not|already) on queue|Assertion .{1,120} failed in)',
        'indicates an ORTE internal problem|should be reported to the (?:OMPI|PRRTE) developers\\.',
        '\\b(?:mpirun|orterun|prterun|orted|prted): \\S+:\\d+: \\w+: Assertion .',
        '\\.c:\\d+: hwloc_\\w+: Assertion .',
      ],
      tier: 'program-error',
      priority: 2,
      fatal: true,
      title: 'An internal check failed in Open MPI',
      explanation:
        'Open MPI found its own data in a state that it does not expect: a bug in it, mixed versions, or memory that the program overwrote.',
      advice: [TRY_MINIMAL_PROGRAM],
      examples: [
        "solver: pml_ob1_recvfrag.c:402: match_one: Assertion `proc != NULL' failed.",
        "solver: ../class/list.h:88: remove: Assertion `OPAL_OBJ_MAGIC_ID == item->obj_magic_id' failed.",
        "orted: list.c:70: destruct: Assertion `((0xdeafbeedULL << 32) + 0xdeafbeedULL) == item->magic' failed.",
        'A library call unexpectedly failed. This is a terminal error',
        'An internal error has occurred when creating a new communicator',
        'PRRTE has hit an internal problem',
        '[err] event_queue_remove: 0x1f4a320(fd 21) not on queue 8',
        'An invalid local rank was obtained - this is probably something\nthat should be reported to the OMPI developers.',
        "prterun: base/launch.c:1422: daemon_callback: Assertion `NULL != t' failed.",
        "solver: topology.c:3442: hwloc_topology_check: Assertion `obj' failed.",
      ],
    },
  ],
} satisfies RulePack;
