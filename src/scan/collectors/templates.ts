/** The message templates of the job, each with its line count, slices and first line. */
import * as L from '../../../workers/kernel/layout.ts';
import { IdSet } from '../id-set.ts';
import {
  NARROW_CONTEXT,
  WIDE_CONTEXT,
  WIDE_CONTEXT_QUOTA,
  type Anchor,
  type ContextSize,
} from '../windows.ts';
import { ByteList } from './byte-list.ts';
import type { Collector } from './collector.ts';
import { fileCollector } from './files.ts';

export interface Template {
  id: number;
  count: number;
  /** The position of its first line. */
  position: number;
  /** The number of its first line, from 0 within the file. */
  line: number;
  /** Its first line, up to MAX_SAMPLE_BYTES. */
  sample: Uint8Array;
  /** A bit for each slice in which it occurs. */
  slices: number[];
  ranks: IdSet;
  /** Indexes into `ScanResult.hosts`. */
  hosts: IdSet;
}

interface TemplatePartial {
  /** A copy of the kernel's template records. Record 0 counts the lines whose templates were not stored. */
  records: Uint32Array;
  slotLists: Uint16Array;
  /** FIRST_FIELD_COUNT numbers per record, which describe its first line. */
  firstLines: Float64Array;
  samples: Uint8Array;
}

interface TemplateStatistics {
  /** By id, in order of first occurrence. */
  templates: Map<number, Template>;
  /** The number of lines whose templates were not stored. */
  droppedLineCount: number;
}

interface TemplateOutput {
  statistics: TemplateStatistics;
  /** Per task: the merged template for each record, if there is one. */
  templatesByTask: (Template | undefined)[][];
  /** Per task: the first lines that are within a quota, and so need a window. */
  anchorsByTask: Anchor[][];
  /** The templates that contain a literal but are over its quota, each with the length of its first line. */
  overQuota: { template: Template; lineLength: number }[];
}

const MAX_SAMPLE_BYTES = 480;
const RECORD_WORDS = L.TEMPLATE_SIZE / 4;

const FIRST_POSITION = 0;
const FIRST_LENGTH = 1;
const FIRST_LINE = 2;
/** The end of the line's text in `samples`. It starts at the end of the previous record's. */
const FIRST_SAMPLE_END = 3;
const FIRST_FIELD_COUNT = 4;

const readFirstLineField = ({ firstLines }: TemplatePartial, index: number, field: number): number =>
  firstLines[index * FIRST_FIELD_COUNT + field] ?? 0;

/** Applies the kernel's quotas and limits across tasks, with the same result as a single scan of the job. */
class TemplateMerger {
  readonly statistics: TemplateStatistics = { templates: new Map(), droppedLineCount: 0 };
  readonly templatesByTask: TemplateOutput['templatesByTask'] = [];
  readonly anchorsByTask: Anchor[][] = [];
  readonly overQuota: TemplateOutput['overQuota'] = [];
  private plainTemplateCount = 0;
  private readonly templateCountsBySlot = new Uint8Array(2 * L.MAX_LITERALS);
  /** By id, for templates within a quota: the values of the last number seen so far. */
  private readonly variants = new Map<number, Set<number>>();
  private readonly toFileLine: (taskIndex: number, position: number, line: number) => number;

  constructor(toFileLine: TemplateMerger['toFileLine']) {
    this.toFileLine = toFileLine;
  }

  addTask(partial: TemplatePartial): void {
    this.anchorsByTask.push([]);
    const length = partial.records.length / RECORD_WORDS;
    this.templatesByTask.push(Array.from({ length }, (_, index) => this.addRecord(partial, index)));
  }

  private addRecord(partial: TemplatePartial, index: number): Template | undefined {
    const { records } = partial;
    const record = index * RECORD_WORDS;
    const id = records[record] ?? 0;
    const variant = records[record + 1] ?? 0;
    if (variant) {
      const seen = this.variants.get(id);
      if (seen && !seen.has(variant) && seen.add(variant).size <= L.VARIANT_QUOTA)
        this.addAnchor(partial, index, NARROW_CONTEXT);
      return undefined;
    }
    const countWord = record + L.TEMPLATE_LINE_COUNT / 4;
    const count = (records[countWord] ?? 0) + 2 ** 32 * (records[countWord + 1] ?? 0);
    const template = index
      ? (this.statistics.templates.get(id) ?? this.addTemplate(partial, index, id))
      : undefined;
    if (!template) {
      this.statistics.droppedLineCount += count;
      return undefined;
    }
    template.count += count;
    for (let word = 0; word < template.slices.length; word++)
      template.slices[word] =
        (template.slices[word] ?? 0) | (records[record + L.TEMPLATE_SLICES / 4 + word] ?? 0);
    return template;
  }

  /** Returns undefined if the template is over all quotas and MAX_PLAIN_TEMPLATES is reached. */
  private addTemplate(partial: TemplatePartial, index: number, id: number): Template | undefined {
    const { records, slotLists, samples } = partial;
    const record = index * RECORD_WORDS;
    const firstSlot = ((records[record + L.TEMPLATE_SLOTS / 4] ?? 0) - L.TEMPLATE_SLOT_LISTS) / 2;
    const slotCount = (records[record + L.TEMPLATE_SLOT_COUNT / 4] ?? 0) & 0xffff;
    const slots = slotLists.subarray(firstSlot, firstSlot + slotCount);
    const contextSize = this.claimQuotas(slots);
    if (contextSize) {
      this.addAnchor(partial, index, contextSize);
      this.variants.set(id, new Set());
    } else if (++this.plainTemplateCount > L.MAX_PLAIN_TEMPLATES) return undefined;
    const template: Template = {
      id,
      count: 0,
      position: readFirstLineField(partial, index, FIRST_POSITION),
      line: this.getFirstLineNumber(partial, index),
      sample: samples.subarray(
        readFirstLineField(partial, index - 1, FIRST_SAMPLE_END),
        readFirstLineField(partial, index, FIRST_SAMPLE_END),
      ),
      slices: [0, 0, 0, 0],
      ranks: new IdSet(),
      hosts: new IdSet(),
    };
    this.statistics.templates.set(id, template);
    if (!contextSize && slots.some((slot) => slot % 2 === 0))
      this.overQuota.push({ template, lineLength: readFirstLineField(partial, index, FIRST_LENGTH) });
    return template;
  }

  /** Counts a new template against the quota of each slot. Returns its context size, or undefined if over all quotas. */
  private claimQuotas(slots: Uint16Array): ContextSize | undefined {
    let contextSize: ContextSize | undefined;
    for (const slot of slots) {
      const previousCount = this.templateCountsBySlot[slot] ?? 0;
      const isPartialMatch = slot % 2 === 1;
      if (previousCount >= (isPartialMatch ? L.PARTIAL_MATCH_QUOTA : L.FULL_MATCH_QUOTA)) continue;
      this.templateCountsBySlot[slot] = previousCount + 1;
      contextSize =
        !isPartialMatch && previousCount < WIDE_CONTEXT_QUOTA
          ? WIDE_CONTEXT
          : (contextSize ?? NARROW_CONTEXT);
    }
    return contextSize;
  }

  private getFirstLineNumber(partial: TemplatePartial, index: number): number {
    const taskIndex = this.anchorsByTask.length - 1;
    const position = readFirstLineField(partial, index, FIRST_POSITION);
    return this.toFileLine(taskIndex, position, readFirstLineField(partial, index, FIRST_LINE));
  }

  private addAnchor(partial: TemplatePartial, index: number, contextSize: ContextSize): void {
    const start = readFirstLineField(partial, index, FIRST_POSITION);
    const end = start + readFirstLineField(partial, index, FIRST_LENGTH);
    this.anchorsByTask
      .at(-1)
      ?.push({ start, end, line: this.getFirstLineNumber(partial, index), contextSize });
  }
}

export const templateCollector: Collector<TemplatePartial, TemplateOutput> = {
  start(kernel) {
    const { bytes, exports } = kernel;
    // Record 0 has no first line.
    const firstLines = [0, 0, 0, 0];
    const samples = new ByteList();
    let recordIndex = 1;
    exports.resetTemplates(kernel.literalCount);
    return {
      endChunk({ origin, firstLine }) {
        for (const count = exports.templateCount.value; recordIndex < count; recordIndex++) {
          const record = L.TEMPLATES + recordIndex * L.TEMPLATE_SIZE;
          const start = kernel.readWord(record + L.TEMPLATE_FIRST);
          const end = kernel.readWord(record + L.TEMPLATE_FIRST_END);
          const line = firstLine + kernel.readWord(record + L.TEMPLATE_FIRST_LINE);
          samples.append(bytes, start, Math.min(end, start + MAX_SAMPLE_BYTES));
          firstLines.push(origin + start, end - start, line, samples.length);
        }
      },
      getPartial: () => ({
        records: new Uint32Array(
          kernel.copyMemory(L.TEMPLATES, exports.templateCount.value * L.TEMPLATE_SIZE),
        ),
        slotLists: new Uint16Array(
          kernel.copyMemory(L.TEMPLATE_SLOT_LISTS, exports.slotListEnd.value - L.TEMPLATE_SLOT_LISTS),
        ),
        firstLines: Float64Array.from(firstLines),
        samples: samples.toBytes(),
      }),
    };
  },

  merge(partials, context) {
    const merger = new TemplateMerger(context.getOutput(fileCollector).toFileLine);
    for (const partial of partials) merger.addTask(partial);
    return merger;
  },
};
