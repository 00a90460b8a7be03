/** Compiles the prefix forms into the trie of steps that `workers/kernel/prefix.ts` walks. */
import * as L from '../../workers/kernel/layout.ts';
import { PREFIX_FORMS, PROCESS_KINDS } from './prefixes.ts';

const DIGITS = /\d/;
const NAME = /[\w.-]/;
const SPACES = / /;
const MAX_LITERAL_LENGTH = 8;
const MAX_LINEAR_CHOICES = 6;

type Field = [characters: RegExp, field: number, flags: number];

const FIELDS: Record<string, Field> = {
  rank: [DIGITS, L.FIELD_RANK, 0],
  label: [DIGITS, L.FIELD_RANK, L.IS_LABEL],
  daemon: [DIGITS, L.FIELD_DAEMON, 0],
  pid: [DIGITS, L.FIELD_PID, 0],
  n: [DIGITS, L.FIELD_NONE, 0],
  host: [NAME, L.FIELD_HOST, L.NEEDS_HOST],
  node: [NAME, L.FIELD_HOST, L.NEEDS_HOST | L.NEEDS_DISTINCTIVE_HOST],
  name: [NAME, L.FIELD_NONE, 0],
  clock: [/[\d:.,+Z-]/, L.FIELD_NONE, 0],
  alpha: [/[A-Za-z]/, L.FIELD_NONE, 0],
  text: [/[ -\\^-~]/, L.FIELD_NONE, 0],
  _: [SPACES, L.FIELD_NONE, 0],
};

interface Step {
  run?: RegExp;
  field: number;
  flags: number;
  /** A line terminator in it is matched but not consumed. */
  literal: string;
  accept?: { kind: number; flags: number };
  next: Step[];
}

/** Most forms start with a bracket, so it is a step of its own and the next byte selects among them. */
const isFull = ({ run, literal }: Step): boolean =>
  literal.length === MAX_LITERAL_LENGTH || (!run && literal === '[');

function compileSteps(form: string): Step[] {
  const steps: Step[] = [];
  let pendingFlags = 0;
  const addStep = (run?: RegExp, field = L.FIELD_NONE, flags = 0): Step => {
    const step = { run, field, flags: flags | pendingFlags, literal: '', next: [] };
    pendingFlags = 0;
    steps.push(step);
    return step;
  };
  for (const [token, name] of form.matchAll(/\{(.+?)\}|[^]/g)) {
    const last = steps.at(-1);
    if (name === '(') pendingFlags = L.OPENS_TIME;
    else if (name === ')' && last) last.flags |= L.CLOSES_TIME;
    else if (name) addStep(...(FIELDS[name] as Field));
    else (last && !pendingFlags && !isFull(last) ? last : addStep()).literal += token;
  }
  return steps;
}

function buildTrie(): Step {
  const root: Step = { field: 0, flags: 0, literal: '', next: [] };
  for (const { form, kind, embedded } of PREFIX_FORMS) {
    for (const variant of new Set([form, form.replace('\n', '\r')])) {
      let node = root;
      for (const step of compileSteps(variant)) {
        const existing = node.next.find((other) =>
          (['run', 'field', 'flags', 'literal'] as const).every((part) => other[part] === step[part]),
        );
        if (!existing) node.next.push(step);
        node = existing ?? step;
      }
      node.accept ??= { kind: PROCESS_KINDS.indexOf(kind), flags: L.ACCEPTS | (embedded ? L.EMBEDDED : 0) };
    }
  }
  return root;
}

function mayStartWith(step: Step, char: string): boolean {
  if (step.run?.test(char)) return true;
  if (step.run && step.run !== SPACES) return false;
  if (!step.literal) return step.next.some((next) => mayStartWith(next, char));
  // All digits must select the same steps, since the kernel records guard bytes only at a step, not at a jump
  // table.
  return DIGITS.test(step.literal.charAt(0)) ? DIGITS.test(char) : step.literal[0] === char;
}

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));

export function writePrefixTrie(memory: DataView): void {
  for (let high = 0; high < 8; high++) memory.setUint8(L.CLASSES + high, 1 << high);
  const classes = [...new Set([SPACES, DIGITS, ...Object.values(FIELDS).map(([characters]) => characters)])];
  const getClassTable = (run: RegExp): number => L.CLASSES + 16 * (classes.indexOf(run) + 1);
  for (const run of classes) {
    for (const [code, char] of ASCII.entries()) {
      const row = getClassTable(run) + (code & 15);
      if (run.test(char)) memory.setUint8(row, memory.getUint8(row) | (1 << (code >> 4)));
    }
  }

  let nextAddress = L.STEPS;
  const allocate = (size: number): number => (nextAddress += size) - size;

  /** An entry left at 0 reads as the empty list, since address 0 holds 0. */
  function writeChoices(steps: Step[]): number {
    // Steps of one character class are adjacent, so that the kernel measures their run once.
    const getClassOrder = ({ run }: Step): number => (run ? classes.indexOf(run) : -1);
    const written = steps
      .toSorted((a, b) => getClassOrder(a) - getClassOrder(b))
      .map((step) => ({ step, address: writeStep(step) }));
    const writeList = (members: typeof written): number => {
      const list = allocate(8 * Math.ceil((members.length + 1) / 2));
      members.forEach(({ address }, index) => memory.setUint32(list + 4 * index, address, true));
      return list;
    };
    if (steps.length <= MAX_LINEAR_CHOICES) return writeList(written);
    const table = allocate(4 * 256);
    for (const [code, char] of ASCII.entries()) {
      const candidates = written.filter(({ step }) => mayStartWith(step, char));
      if (candidates.length > 0) memory.setUint32(table + 4 * code, writeList(candidates), true);
    }
    return table;
  }

  function writeStep({ run, field, flags, literal, accept, next }: Step): number {
    const address = allocate(L.STEP_SIZE);
    for (let index = 0; index < literal.length; index++) {
      memory.setUint8(address + L.STEP_LITERAL + index, literal.charCodeAt(index));
      memory.setUint8(address + L.STEP_LITERAL_MASK + index, 255);
      if (DIGITS.test(literal.charAt(index))) memory.setUint8(address + L.STEP_DIGITS + index, 15);
    }
    if (run) memory.setUint32(address + L.STEP_CLASS, getClassTable(run), true);
    memory.setUint8(address + L.STEP_ADVANCE, literal.replace(/[\r\n]/, '').length);
    memory.setUint8(address + L.STEP_FIELD, field);
    memory.setUint8(address + L.STEP_FLAGS, flags | (accept?.flags ?? 0));
    memory.setUint8(address + L.STEP_KIND, accept?.kind ?? 0);
    memory.setUint8(address + L.STEP_HAS_JUMP_TABLE, Number(next.length > MAX_LINEAR_CHOICES));
    if (next.length > 0) memory.setUint32(address + L.STEP_CHOICES, writeChoices(next), true);
    return address;
  }

  writeStep(buildTrie());
}
