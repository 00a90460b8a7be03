import { ADDRESS_SANITIZER } from '../../advice/debugging.ts';
import { OWN_ERROR } from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Test harnesses',
  emitter: 'application',
  rules: [
    {
      id: 'tests.assertion-failed',
      ...OWN_ERROR,
      tier: 'crash',
      priority: -5,
      confidence: 'likely',
      blame: 'nobody',
      match: [
        '(?<message>\\S+:\\d+): Failure (?:Expected|Value of|Failed|The difference|Death test)',
        '(?<message>\\S+:\\d+): FAILED: (?:REQUIRE|CHECK)',
        '\\berror: in "(?<message>[^"]{1,120})": (?:check|critical check|difference)',
        '\\[ FAILED \\] (?<message>[\\w/]+\\.[\\w/]+)',
        'FAILED (?<message>\\S+\\.py::\\S+)',
        '^FAIL: (?<message>test\\w* \\([\\w.]+\\))',
      ],
      title: 'A test failed: {message}',
      explanation: 'The program ran, but a result was not what the test expects.',
      advice: [
        {
          text: 'Run that test alone, on one rank and then on several. A failure only in parallel points to the exchange of data, or to a tolerance too tight for sums taken in another order.',
        },
      ],
      examples: [
        'halo_test.cpp:58: Failure\nExpected equality of these values:',
        'FAILED tests/test_halo.py::test_corners - assert 3 == 4',
      ],
    },
    {
      id: 'tests.summary-failed',
      ...OWN_ERROR,
      tier: 'weak',
      priority: 2,
      confidence: 'likely',
      blame: 'nobody',
      match: [
        '% tests passed, [1-9]\\d* tests failed out of',
        'The following tests FAILED:',
        '== [1-9]\\d* failed(?:, \\d+ \\w+)* in [\\d.]+ ?s',
        'FAILED \\((?:failures|errors)=\\d',
        'End Result: TEST FAILED',
        '^Found [1-9]\\d* errors$',
        '\\d+ failures? (?:is |are )?detected in the test',
        '^# FAIL: [1-9]',
      ],
      title: 'Some tests failed',
      explanation: "This is the harness's summary. Each test's own output says why it failed.",
      advice: [
        {
          text: 'Run the failed tests again with their output shown. The command is for CTest.',
          command: 'ctest --rerun-failed --output-on-failure',
        },
      ],
      examples: ['92% tests passed, 1 tests failed out of 12', '===== 2 failed, 30 passed in 8.10s ====='],
      counterExamples: ['100% tests passed, 0 tests failed out of 12'],
    },
    {
      id: 'tests.crashed',
      role: 'origin',
      cause: 'app.crash',
      tier: 'crash',
      priority: -6,
      fatal: true,
      blame: 'nobody',
      match: [
        'Test #\\d+: (?<test>\\S+) \\W*Exception: ?(?:SegFault|Numerical|Bus error)',
        '\\d+ - (?<test>\\S+) \\((?:SEGFAULT|NUMERICAL)\\)',
        'fatal error: in "(?<test>[^"]+)": memory access violation',
      ],
      title: 'The test {test} crashed',
      explanation: 'The test program died of a signal before it could report a result.',
      advice: [ADDRESS_SANITIZER],
      examples: ['3/9 Test #3: halo_np4 .........***Exception: SegFault  0.41 sec'],
    },
    {
      id: 'tests.timed-out',
      role: 'origin',
      cause: 'limit.time',
      tier: 'crash',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      match: [
        'Test #\\d+: (?<test>\\S+) \\W*Timeout',
        '\\d+ - (?<test>\\S+) \\(Timeout\\)',
        'Failed: Timeout (?:\\(>|>)[\\d.]+s',
      ],
      title: 'A test[[, {test},]] was stopped at its time limit',
      explanation: "The limit is the harness's own, not the scheduler's.",
      unproved: 'A slow test and a deadlocked one look the same here.',
      advice: [
        {
          text: 'Run the test alone, on at least as many cores as it has ranks. If it then ends, raise the limit (ctest --timeout); if not, it hangs.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['4/9 Test #4: halo_np8 .........***Timeout 1500.02 sec'],
    },
  ],
} satisfies RulePack;
