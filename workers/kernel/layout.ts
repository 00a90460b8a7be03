/**
 * The kernel's memory map. It is plain TypeScript, so that the kernel and `src/scan` share one copy. Every
 * table has a fixed address and size: memory use is bounded, and untouched pages are never committed.
 */
const KB = 1024;
const MB = 1024 * KB;

/**
 * Long lines are scanned in pieces, cut at each multiple of PIECE with no terminator in the PIECE bytes before
 * it.
 */
export const PIECE = 4 * KB;

// Prefix forms, compiled to a trie of steps. A step is a run of one character class, then a literal.
export const CLASSES = 64 * KB;
export const DIGIT_CLASS = CLASSES + 32; // only the class before it, of spaces, may have an empty run
export const STEPS = CLASSES + KB;
export const STEP_LITERAL = 0;
export const STEP_LITERAL_MASK = 8;
export const STEP_CLASS = 16; // the address of a nibble table, or 0 for no run
export const STEP_ADVANCE = 20; // bytes of the literal to consume
export const STEP_FIELD = 21;
export const STEP_FLAGS = 22;
export const STEP_KIND = 23; // of the form that ends here
export const STEP_CHOICES = 24; // the address of a 0-terminated step list, or of a jump table of lists
export const STEP_HAS_JUMP_TABLE = 28;
export const STEP_DIGITS = 32; // the low nibbles of the digits in its literal
export const STEP_SIZE = 40;
export const STEPS_END = STEPS + MB;
export const ACCEPTS = 1;
export const EMBEDDED = 2;
export const NEEDS_HOST = 4;
export const OPENS_TIME = 8;
export const CLOSES_TIME = 16;
export const IS_LABEL = 32;
export const NEEDS_DISTINCTIVE_HOST = 64;

// The process identity from the last prefix parse. Each field is a start and an end address, or 0.
export const IDENTITY = STEPS_END;
export const FIELD_NONE = 0;
export const FIELD_RANK = 8;
export const FIELD_HOST = 16;
export const FIELD_PID = 24;
export const FIELD_DAEMON = 32;
export const FIELD_TIME = 40;
export const IDENTITY_KIND = 48;
export const IDENTITY_EMBEDDED = 52;
/** From this kind up, the process is not a rank, even if a rank label precedes its prefix. */
export const KIND_DAEMON = 3;
export const KIND_LAUNCHER = 4;

// The stack of the trie walk. An entry starts with the address of the next choice to try on backtracking.
export const PATH = IDENTITY + 64;
export const PATH_STEP = 4;
export const PATH_RUN = 8;
export const PATH_RUN_END = 12;
export const PATH_SIZE = 16;

// Wrapper patterns, padded with NULs: that of the current file, and the argument of a call. Any byte above these
// operators matches itself.
export const WRAPPER_BYTES = 128;
export const WRAPPER = IDENTITY + KB - 2 * WRAPPER_BYTES;
export const WRAPPER_INPUT = WRAPPER + WRAPPER_BYTES;
export const WRAPPER_BLANKS = 1; // any spaces, colours and quote marks
export const WRAPPER_WORD = 2;
export const WRAPPER_DIGITS = 3;
export const WRAPPER_GROUP = 4; // any text up to the pattern's next byte
export const WRAPPER_RANK = 5; // digits that give the rank

// Vector constants: 64 bytes of 255 followed by zeros, for masks of any length; and each byte value 16 times.
export const LEADING_ONES = IDENTITY + KB;
export const SPLATS = LEADING_ONES + 128;

// One batch of lines: the prefix sums of its hash terms, and columns with one 32-bit word per line.
export const SUMS = SPLATS + 16 * 256;
const COLUMN_SIZE = 4 * PIECE + 320; // padded so that columns start in different cache sets
export const LINE_ENDS = SUMS + 8 * PIECE; // the preceding word is the end of the line before the batch
export const HASHES = LINE_ENDS + COLUMN_SIZE;
export const KEY_LENGTHS = HASHES + COLUMN_SIZE;
export const LINE_TEMPLATES = KEY_LENGTHS + COLUMN_SIZE;
/** The lines that the next step processes; and for each, its rank or host id and the bit index of that id. */
export const WORK_LIST = LINE_TEMPLATES + COLUMN_SIZE;
export const PROCESS_IDS = WORK_LIST + COLUMN_SIZE;
export const PROCESS_BITS = PROCESS_IDS + COLUMN_SIZE;
export const SPANS = PROCESS_BITS + COLUMN_SIZE;
export const SPAN_HOST = 0; // a start and an end, which are equal if there is no host
export const SPAN_RANK = 8; // likewise
export const SPAN_MESSAGE = 16;
export const SPANS_SIZE = 32;

// The prefix cache. An entry starts with its key.
export const MAX_KEY_BYTES = 64;
export const HINT_BITS = 15;
export const KEY_LENGTH_HINTS = SPANS + PIECE * SPANS_SIZE;
export const HASHES_SEEN = KEY_LENGTH_HINTS + (1 << HINT_BITS);
export const CACHE_INDEX_BITS = 16;
export const CACHE_INDEX = HASHES_SEEN + (2 << HINT_BITS);
export const MAX_CACHE_ENTRIES = 8 * KB;
export const CACHE_ENTRIES = CACHE_INDEX + (2 << CACHE_INDEX_BITS);
export const ENTRY_SPANS = MAX_KEY_BYTES; // the fields of SPANS, relative to the line start
export const ENTRY_HASH_DELTA = 92; // message hash minus line hash
export const ENTRY_KEY_LENGTH = 96;
export const ENTRY_GUARD_OFFSET = 100; // the 8 bytes at this offset, masked, must equal the guard bytes
export const ENTRY_GUARD_MASK = 104;
export const ENTRY_GUARD_BYTES = 112;
export const ENTRY_SIZE = 128;

// Literals, found by the 4-symbol grams of one of their words.
export const MAX_LITERALS = 16 * KB;
export const GRAM_MULTIPLIER = 0x2545f491;
export const GRAM_FILTER_BITS = 20; // at least 19, for `grams.ts`
export const GRAM_BUCKET_BITS = 15;
export const GRAM_FILTER = CACHE_ENTRIES + MAX_CACHE_ENTRIES * ENTRY_SIZE;
export const GRAM_BUCKETS = GRAM_FILTER + (1 << GRAM_FILTER_BITS) / 8;
export const GRAMS = GRAM_BUCKETS + 4 * (1 << GRAM_BUCKET_BITS);
export const GRAM_SYMBOLS = 0;
export const GRAM_NEXT = 4;
export const GRAM_ADDRESS = 8; // the address of the gram in LITERAL_TEXT
export const GRAM_LITERAL = 12;
export const GRAM_SIZE = 16;
export const LITERAL_HAS_VARIANTS = GRAMS + 2 * MAX_LITERALS * GRAM_SIZE;
export const LITERAL_TEXT = LITERAL_HAS_VARIANTS + MAX_LITERALS;
export const LITERAL_SENTINEL = 255; // delimits each literal; letters are 1 to 26, separators 0

// Hits of one search, each a slot and an offset. Slot 2n is a full match of literal n, 2n + 1 a partial match.
export const MAX_HITS = 32 * KB;
export const HITS = LITERAL_TEXT + 80 * MAX_LITERALS;
export const TEXT_BYTES = 16 * KB;
export const FOLDED = HITS + 8 * MAX_HITS + 64;
export const CANDIDATES = FOLDED + TEXT_BYTES + KB;
export const TEXT = CANDIDATES + 2 * TEXT_BYTES + KB;

// Per slot: the number of templates that contain it, and its last line in this chunk.
export const SLOTS = TEXT + TEXT_BYTES + KB;
export const SLOT_TEMPLATE_COUNT = 0;
export const SLOT_LAST = 4;
export const SLOT_LAST_LINE = 8;
export const SLOT_SIZE = 12;
/** The first templates of each slot, up to these counts, are always stored and passed to the rules. */
export const FULL_MATCH_QUOTA = 32;
export const PARTIAL_MATCH_QUOTA = 2;
/** For a template whose last number is significant: the number of distinct values passed to the rules. */
export const VARIANT_QUOTA = 8;

// A table is an open-addressed index of record addresses, followed by the records in insertion order.
export const MAX_TEMPLATES = 32 * KB;
export const MAX_PLAIN_TEMPLATES = 8 * KB;
export const TEMPLATE_INDEX_BITS = 16;
/** The slots that have a line in this chunk, and the templates that contain a literal. */
export const DIRTY_SLOTS = SLOTS + 2 * MAX_LITERALS * SLOT_SIZE;
export const LITERAL_TEMPLATES = DIRTY_SLOTS + 8 * MAX_LITERALS;
export const TEMPLATE_INDEX = LITERAL_TEMPLATES + 4 * MAX_TEMPLATES;
export const TEMPLATES = TEMPLATE_INDEX + 4 * (1 << TEMPLATE_INDEX_BITS);
export const TEMPLATE_KEY = 0; // the hash, and above it the variant's number plus 1
export const TEMPLATE_LINE_COUNT = 8;
export const TEMPLATE_LAST = 16; // an address in this chunk, or 0
export const TEMPLATE_LAST_LINE = 20;
export const TEMPLATE_SLOTS = 24; // the address of its slots in SHAPE_SLOT_LISTS
export const TEMPLATE_SLOT_COUNT = 28;
export const TEMPLATE_ORDINAL = 30; // the lowest count of earlier templates over its slots, or OVER_QUOTA
export const TEMPLATE_VARIANTS = 31; // the remaining variant quota
export const TEMPLATE_SLICES = 32; // 128 bits
export const TEMPLATE_FIRST = 48;
export const TEMPLATE_FIRST_END = 52;
export const TEMPLATE_FIRST_LINE = 56;
export const TEMPLATE_SIZE = 64;
export const OVER_QUOTA = 255;
export const TEMPLATE_SLOT_LISTS = TEMPLATES + MAX_TEMPLATES * TEMPLATE_SIZE;
export const TEMPLATE_SLOT_LISTS_END = TEMPLATE_SLOT_LISTS + 2 * MB;

export const MAX_HOSTS = 128 * KB;
export const HOST_INDEX_BITS = 18;
export const HOST_INDEX = TEMPLATE_SLOT_LISTS_END;
export const HOSTS = HOST_INDEX + 4 * (1 << HOST_INDEX_BITS);
export const HOST_NAME = 8; // an address in the chunk of its first occurrence
export const HOST_NAME_END = 12;
export const HOST_SIZE = 16;

// The ranks and hosts of each template, as paged bitsets, so that sparse ids use little memory. A page
// directory lists 64 consecutive pages. Directories are few, so a page lookup rarely misses the CPU cache.
export const PAGE_ID_BITS = 11;
export const PAGE_SIZE = (1 << PAGE_ID_BITS) / 8;
export const MAX_PAGES = 48 * KB;
export const MAX_PLAIN_PAGES = 32 * KB;
export const DIRECTORY_PAGE_BITS = 6;
export const DIRECTORY_INDEX_BITS = 17;
export const DIRECTORY_INDEX = HOSTS + MAX_HOSTS * HOST_SIZE;
export const PAGE_DIRECTORIES = DIRECTORY_INDEX + 4 * (1 << DIRECTORY_INDEX_BITS);
export const DIRECTORY_NUMBER = 0;
export const DIRECTORY_OWNER = 4; // the template's address, plus 1 for hosts
export const DIRECTORY_PAGES = 8; // 16 bits each: the page's number in PAGES plus 1, or 0
export const DIRECTORY_SIZE = DIRECTORY_PAGES + (2 << DIRECTORY_PAGE_BITS);
/** Absorbs the writes for ids that exceed the page limit. */
export const OVERFLOW_PAGE = PAGE_DIRECTORIES + MAX_PAGES * DIRECTORY_SIZE;
export const PAGES = OVERFLOW_PAGE + PAGE_SIZE;

// The position of each rank's last line.
export const MAX_TRACKED_RANKS = MB;
export const RANK_LAST_POSITIONS = PAGES + MAX_PAGES * PAGE_SIZE;

// Per literal, used only by `src/scan`: the text around its last line.
export const LAST_LINES = RANK_LAST_POSITIONS + 8 * MAX_TRACKED_RANKS;
export const LAST_LINE_BYTES = KB;

// The log's bytes. An address and its offset in the file are equal modulo PIECE.
export const INPUT = (LAST_LINES + MAX_LITERALS * LAST_LINE_BYTES + 2 * PIECE) & ~(PIECE - 1);
/** Small enough to stay in the CPU cache, with the tables, between the copy and the scan. */
export const INPUT_BYTES = 80 * PIECE;
export const MEMORY_END = INPUT + INPUT_BYTES + 2 * PIECE;
