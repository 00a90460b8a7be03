/** The host names of the job, and the sets of ranks and hosts that printed each template. */
import * as L from '../../../workers/kernel/layout.ts';
import { WORDS_PER_PAGE } from '../id-set.ts';
import type { Kernel } from '../kernel.ts';
import { LF } from '../line-index.ts';
import { ByteList } from './byte-list.ts';
import type { Collector } from './collector.ts';
import { templateCollector, type Template } from './templates.ts';

interface ProcessSetPartial {
  /** Three words per page: the template's record index, 1 for hosts or 0 for ranks, and the page number in its set. */
  pageOwners: Uint32Array;
  pages: Int32Array;
  /** Host names in the order of the task's host ids, each followed by LF. */
  hostNames: string;
  droppedCount: number;
}

interface ProcessSetStatistics {
  hosts: string[];
  /** The number of times that a rank or host was not recorded because a table was full. */
  droppedProcessCount: number;
}

const LINE_END = Uint8Array.of(LF);

function readPageOwners(kernel: Kernel): Uint32Array {
  const owners = new Uint32Array(3 * kernel.exports.pageCount.value);
  const halfWords = new Uint16Array(kernel.words.buffer);
  const end = L.PAGE_DIRECTORIES + kernel.exports.directoryCount.value * L.DIRECTORY_SIZE;
  for (let directory = L.PAGE_DIRECTORIES; directory < end; directory += L.DIRECTORY_SIZE) {
    const owner = kernel.readWord(directory + L.DIRECTORY_OWNER) - L.TEMPLATES;
    const firstPage = kernel.readWord(directory + L.DIRECTORY_NUMBER) << L.DIRECTORY_PAGE_BITS;
    for (let entry = 0; entry < 1 << L.DIRECTORY_PAGE_BITS; entry++) {
      const page = halfWords[(directory + L.DIRECTORY_PAGES) / 2 + entry];
      if (page) owners.set([owner / L.TEMPLATE_SIZE, owner % 2, firstPage + entry], 3 * (page - 1));
    }
  }
  return owners;
}

/** Returns the job-wide id of host `name`, or -1 if `hostIds` is full. */
function internHost(hostIds: Map<string, number>, name: string): number {
  let id = hostIds.get(name);
  if (id === undefined && hostIds.size < L.MAX_HOSTS) hostIds.set(name, (id = hostIds.size));
  return id ?? -1;
}

function addPages(
  { pageOwners, pages, hostNames }: ProcessSetPartial,
  templates: (Template | undefined)[],
  hostIds: Map<string, number>,
): void {
  // Each task numbers hosts in its own order.
  const hostIdMap = new Int32Array(
    hostNames
      .split('\n')
      .slice(0, -1)
      .map((name) => internHost(hostIds, name)),
  );
  for (let owner = 0, from = 0; from < pages.length; owner += 3, from += WORDS_PER_PAGE) {
    const template = templates[pageOwners[owner] ?? 0];
    const page = pageOwners[owner + 2] ?? 0;
    if (pageOwners[owner + 1]) template?.hosts.addRemappedPage(page, pages, from, hostIdMap);
    else template?.ranks.addPage(page, pages, from);
  }
}

export const processSetCollector: Collector<ProcessSetPartial, { statistics: ProcessSetStatistics }> = {
  start(kernel) {
    const { bytes, exports } = kernel;
    const hostNames = new ByteList();
    let hostId = 0;
    exports.resetProcessSets();
    return {
      endChunk() {
        for (const count = exports.hostCount.value; hostId < count; hostId++) {
          const host = L.HOSTS + hostId * L.HOST_SIZE;
          hostNames.append(
            bytes,
            kernel.readWord(host + L.HOST_NAME),
            kernel.readWord(host + L.HOST_NAME_END),
          );
          hostNames.append(LINE_END, 0, 1);
        }
      },
      getPartial: () => ({
        pageOwners: readPageOwners(kernel),
        pages: new Int32Array(kernel.copyMemory(L.PAGES, exports.pageCount.value * L.PAGE_SIZE)),
        hostNames: new TextDecoder().decode(hostNames.toBytes()),
        droppedCount: exports.droppedProcessCount.value,
      }),
    };
  },

  /** Fills `ranks` and `hosts` of the merged templates. */
  merge(partials, context) {
    const { templatesByTask } = context.getOutput(templateCollector);
    const hostIds = new Map<string, number>();
    let droppedProcessCount = 0;
    for (const [taskIndex, partial] of partials.entries()) {
      addPages(partial, templatesByTask[taskIndex] ?? [], hostIds);
      droppedProcessCount += partial.droppedCount;
    }
    return { statistics: { hosts: [...hostIds.keys()], droppedProcessCount } };
  },
};
