import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { questionInLog, readErrors } from '../../../src/app/logs/errors.ts';
import { explainLog } from '../../../src/app/logs/explain.ts';

const HEADING = "An error has occurred while handling the request. [User 'anna' with roles 'Clerk']";
const STACK = [
  'com.mendix.modules.microflowengine.MicroflowException: com.mendix.core.CoreException: Not saved',
  "\tat Shop.SUB_Save (Change : 'Change 'Order' (Status, Code)')",
  "\tat Shop.ACT_Save (SubMicroflow : 'SUB_Save')",
  '',
  'Advanced stacktrace:',
  '\tat com.mendix.modules.microflowengine.MicroflowUtil.processException(MicroflowUtil.java:83)',
  'Caused by: com.mendix.core.CoreException: Not saved',
  '\tat shop.actions.Check.executeAction(Check.java:31)',
  '\t... 41 more',
  'Caused by: java.io.IOException: The disk is full',
  '\tat java.base/java.io.FileOutputStream.writeBytes(Native Method)',
];
const TRACE = STACK.join('\n');
const TIME = '2026-03-02 09:14:07.512';
const ISO = '2026-03-02T09:14:07.512345';
const lines = (prefix: (at: number) => string) => [HEADING, ...STACK].map((line, at) => prefix(at) + line).join('\n');
const runtime = `${TIME} ERROR - Connector: ${HEADING}\n${TRACE}`;
const record = { timestamp: ISO, level: 'ERROR', node: 'Connector', message: HEADING, cause: TRACE };

const prefixed = (prefix: (at: number) => string) =>
  runtime
    .split('\n')
    .map((line, at) => prefix(at) + line)
    .join('\n');

/** Each writes one error as a log of that format has it. */
const LINE_FORMATS: Record<string, string> = {
  'a bare trace': TRACE,
  "the runtime's log": runtime,
  'Windows line ends': runtime.replaceAll('\n', '\r\n'),
  'Mendix Cloud': `${ISO} [runtime-container/x7k2p]  ERROR - Connector: ${HEADING}\n${TRACE}`,
  'Cloud Foundry': lines((at) => `${ISO}+0000 [APP/PROC/WEB/0] OUT ${at === 0 ? 'ERROR - Connector: ' : ''}`),
  'numbered lines': lines((at) => `Mar  2 09:14:07.512 127.0.0.1 tr10000: ERROR - Connector: (${at + 1}/12) `),
  "the portal's live log": lines(() => '9:14:07 AM APP ERROR Connector: '),
  "Grafana's text": lines((at) => `1772442847512\t${ISO}Z\t${at === 0 ? 'ERROR - Connector: ' : ''}`),
  colours: runtime.replace('ERROR', '\u001B[31mERROR\u001B[0m'),
  'JSON lines': JSON.stringify(record),
  'JSON with a nested error': JSON.stringify({ level: 'error', msg: HEADING, error: { stack: STACK } }),
  "Docker's JSON": runtime
    .split('\n')
    .map((line) => JSON.stringify({ log: `${line}\n`, stream: 'stdout' }))
    .join('\n'),
  'spaces for line breaks': runtime.replace(/\s+/g, ' '),
  'nothing for line breaks': runtime.replace(/[\n\t]/g, ''),
  'escaped line breaks': runtime.replaceAll('\n', '\\n').replaceAll('\t', '\\t'),
  'a buildpack': `INFO: Core: Started\nERROR: Connector: ${HEADING}\n${TRACE}`,
  'Docker Compose': prefixed(() => '\u001B[36mmendix-app-1  |\u001B[0m '),
  'JSON lines from Docker Compose': `app_1 | ${JSON.stringify(record)}`,
  journald: prefixed(() => 'Mar 02 09:14:07 srv01 m2ee[1234]: '),
  'syslog without a process': prefixed(() => 'Mar  2 09:14:07 srv01 mendix: '),
  "a Kubernetes node's file": prefixed(() => `${ISO}678Z stdout F `),
  "a node's file in a JSON export": prefixed(() => `${ISO}Z stdout F `).replace(/.+/g, (line) =>
    JSON.stringify({ line }),
  ),
  'kubectl with a prefix and times': prefixed(() => `[pod/shop-7d9f-x2k/mendix] ${ISO}Z `),
  'grep with line numbers': prefixed((at) => `${at + 8}${at === 0 ? ':' : '-'}`),
  'grep in several files': prefixed((at) => (at === 0 ? 'logs/app.log:8:' : `logs/app.log-${at + 8}-`)),
  'a mail quoted twice': prefixed(() => '> > '),
  'a quote of Docker Compose': prefixed(() => '> app-1 | '),
  'the prefix of an unknown tool': prefixed((at) => `shop-${at} (mendix) => `),
  'a Markdown fence': `\`\`\`log\n${runtime}\n\`\`\``,
  'a web page': prefixed(() => '&gt; ')
    .replaceAll("'", '&#39;')
    .replaceAll('\t', '&nbsp; '),
  'a text that was escaped twice': runtime.replaceAll("'", '&amp;#x27;'),
  'lines wrapped before the caption': runtime.replaceAll(" : '", " :\n'"),
  'lines wrapped at each space of a frame': runtime.replace(/at [^'\n]+(?='|:31)/g, (start) =>
    start.replaceAll(' ', '\n'),
  ),
  syslog: runtime.replaceAll('\n', '#012').replaceAll('\t', '#011'),
  "a word processor's quotes": runtime.replaceAll(": '", ': ‘').replaceAll("')", '’)').replaceAll('\t', '\u00A0\u00A0'),
};
const row = ['Error', '03/02/2026 09:14:07', 'Connector', HEADING, TRACE];
const FORMATS: Record<string, (times: number) => string> = {
  ...Object.fromEntries(
    Object.entries(LINE_FORMATS).map(([name, text]) => [name, (times: number) => Array(times).fill(text).join('\n')]),
  ),
  "Studio Pro's CSV": (times) => `\uFEFFType,TimeStamp,LogNode,Message\r\n${stringify(Array(times).fill(row))}`,
  'CSV with semicolons': (times) =>
    stringify([['Type', 'TimeStamp', 'LogNode', 'Message', 'Cause'], ...Array(times).fill(row)], { delimiter: ';' }),
  ...Object.fromEntries(
    ['sep=,', 'The log of "Shop, Monday\n', '# Exported: 2026-03-02 09:20:00', '```csv'].map((above) => [
      `CSV below ${above.trim()}`,
      (times: number) => `${above}\nType,TimeStamp,LogNode,Message\n${stringify(Array(times).fill(row))}`,
    ]),
  ),
  'a JSON export': (times) => JSON.stringify({ events: Array(times).fill({ message: runtime }) }, null, 2),
};

describe.each(Object.keys(FORMATS))('%s', (name) => {
  test.each([1, 3])('gives one error that is counted %i times', (times) => {
    const { errors } = explainLog(FORMATS[name](times));
    expect(errors).toMatchObject([
      {
        count: times,
        rootCause: 'java.io.IOException: The disk is full',
        frames: [
          { element: 'Shop.SUB_Save', logged: "Change 'Change 'Order' (Status, Code)'" },
          { element: 'Shop.ACT_Save', logged: "SubMicroflow 'SUB_Save'" },
          { file: 'javasource/shop/actions/Check.java', line: 31 },
        ],
      },
    ]);
  });
});

const only = (text: string) => explainLog(text).errors[0];

test("reads a browser's console", () => {
  const error = [
    'mxui.js?638412:74 [Client] An error occurred while executing an action of Shop.Order_Edit.actionButton2: x is not defined',
    '',
    'Nanoflow stack:',
    ' "Call JavaScript Action" in nanoflow "Shop.ACT_Scan"',
    '    at Scan (http://localhost:8080/javascriptsource/shop/actions/Scan.js:21:9)',
  ].join('\n');
  expect(explainLog(`${error}\n${error}`).errors).toMatchObject([
    {
      count: 2,
      frames: [{ element: 'Shop.ACT_Scan' }, { file: 'javascriptsource/shop/actions/Scan.js', line: 21 }],
      elements: ['Shop.ACT_Scan', 'Shop.Order_Edit'],
    },
  ]);
});

test('reads the stack of a running request, with its fields in either order', () => {
  const current_activity = { caption: 'Say "hi" {1}', type: 'SubMicroflow' };
  const action_stack = [
    { current_activity, name: 'Shop.A', type: 'Microflow' },
    { name: 'Shop.B', type: 'Microflow', current_activity },
  ];
  for (const indent of [0, 2]) {
    expect(only(JSON.stringify({ action_stack }, null, indent)).frames).toMatchObject([
      { element: 'Shop.A', logged: `SubMicroflow 'Say "hi" {1}'` },
      { element: 'Shop.B' },
    ]);
  }
});

test.each([
  ['a.b.OuterException: c.d.InnerException: Gone', 'c.d.InnerException: Gone'],
  ['a.OuterException: x\nCaused by: java.lang.NullPointerException', 'java.lang.NullPointerException'],
  [
    'a.OuterException: x\nCaused by: a.RealException: y\n\tSuppressed: a.CloseException: z\n\tCaused by: a.PipeException',
    'a.RealException: y',
  ],
  [
    `${ISO} [APP/PROC/WEB/0] OUT Caused by: a.PSQLException: ERROR: duplicate key\n  Detail: Key (code)=(7) exists.`,
    'a.PSQLException: ERROR: duplicate key Detail: Key (code)=(7) exists.',
  ],
  [`${TIME} ERROR - Connector: 404 - file not found`, '404 - file not found'],
  [
    `401: Unauthorized\n\tat Shop.A (CallRest : 'Call')\n\nlatestHttpResponse:\nStatusCode - 401\nReasonPhrase - Unauthorized\nContent - {"error":"invalid_client"}`,
    '401: Unauthorized Content - {"error":"invalid_client"}',
  ],
  ['Uncaught TypeError: a is not a function', 'TypeError: a is not a function'],
])('finds the root cause of %j', (text, rootCause) => {
  expect(only(text).rootCause).toBe(rootCause);
});

test.each([
  ['a heading and its exception, a second apart', '', '09:14:08', 1],
  ['a heading and a later exception', '', '09:20:00', 2],
  ['a chain without frames and the next error', '\nCaused by: a.FormatException: No digit', '09:14:07', 2],
])('%s', (_, chain, time, count) => {
  const log = `${TIME} ERROR - Connector: ${HEADING}${chain}\n2026-03-02 ${time}.600 ERROR - Connector: ${TRACE}`;
  expect(explainLog(log).errors).toHaveLength(count);
});

test('groups what differs only in values, and puts the gravest and most frequent first', () => {
  const at = (second: number, rest: string) => `2026-03-02 09:00:0${second}.000 ${rest}`;
  const failing = (flow: string, value: string) =>
    `ERROR - Core: java.lang.NumberFormatException: For input string: "${value}"\n\tat ${flow} (End : '')`;
  const log = [
    at(0, 'INFO - Core: Started'),
    ...[1, 2, 3].map((n) => at(n, `WARNING - Queries: Query executed in ${n}1 seconds`)),
    at(4, failing('Shop.Step1', 'abc')),
    at(5, failing('Shop.Step2', 'abc')),
    at(6, failing('Shop.Step2', 'def')),
    at(7, "ERROR - Core: Read access denied for member 'Code'"),
    at(8, "ERROR - Core: Read access denied for member 'Note'"),
  ].join('\n');
  const { errors, entries } = explainLog(log);
  expect(entries).toBe(9);
  expect(errors.map(({ count, level }) => `${count} ${level}`)).toEqual([
    '2 error',
    '1 error',
    '1 error',
    '1 error',
    '3 warning',
  ]);
  expect(errors[0]).toMatchObject({ firstAt: '2026-03-02 09:00:05', lastAt: '2026-03-02 09:00:06' });
});

test("splits a buildpack's log, in which a database's message is no entry", () => {
  const log = [
    'INFO: Preflight check',
    `${TIME} ERROR - ConnectionBus: a.PSQLException: No table`,
    'ERROR: relation "x" does not exist',
    'ERROR: Starting application failed.',
    'ERROR: Download failed: timeout',
    'ERROR: no memory is left',
    'WARNING: Slow start',
    'CRITICAL: ActionManager: out of disk',
  ].join('\n');
  expect(explainLog(log).errors.map(({ level, rootCause }) => `${level} ${rootCause}`)).toEqual([
    'critical out of disk',
    'error a.PSQLException: No table',
    'error Starting application failed.',
    'error Download failed: timeout',
    'error no memory is left',
    'warning Slow start',
  ]);
});

test("takes a prefix's time only for an entry that has none", () => {
  const journald = 'Mar 02 10:00:00 srv01 m2ee[1234]:';
  const { errors } = explainLog(`${journald} ERROR - Core: One\n${journald} ${TIME} ERROR - Core: Two`);
  expect(errors.map(({ firstAt }) => firstAt)).toEqual(['Mar 02 10:00:00', '2026-03-02 09:14:07']);
});

test('keeps the entries above a CSV header, and takes no list in a message for one', () => {
  expect(explainLog(`${runtime}\nLevel,Message\nError,Other`).errors).toHaveLength(2);
  expect(explainLog(`Unknown columns:\nid, text\n${runtime}`).errors[0].frames).toHaveLength(3);
});

test.each([
  `${TIME} WARNING - Import: Missing columns: name, date, text`,
  `${TIME} WARNING - Core: Query failed: SELECT id, timestamp, message, level FROM log`,
])('takes no entry for a CSV header: %s', (line) => {
  for (const above of ['', `${TIME} INFO - Core: Started\n`])
    expect(explainLog(`${above}${line}\n${runtime}`).errors).toHaveLength(2);
});

test('keeps a node whose name ends in a number', () => {
  expect(explainLog(`${TIME} ERROR - Office365: Mail could not be sent`).errors[0].node).toBe('Office365');
});

describe.each(['', "\n\tat Shop.A (CallRest : 'Call')"])('two messages before %j', (frame) => {
  const errorsOf = (message: string, values: string[]) =>
    explainLog(values.map((value) => `${TIME} ERROR - Core: ${message.replace('#', value)}${frame}`).join('\n')).errors;

  test.each([
    ['ORA-#: failed', '00942', '01017'],
    ['a.SQLException: ORA-#', '00942', '01017'],
    ['Request failed with status #', '401', '503'],
    ['Error calling REST service: #', '401', '503'],
    ['#: Refused', '401', '403'],
    ['The remote server said (#) Refused', '401', '403'],
    ['Failed, SQLSTATE #', '23505', '40001'],
    ['Failed (SQL State: #, Error Code: 0)', '42P01', '42P07'],
    ['SQLCODE=#', '-803', '-911'],
    ['Refused: {"status":"#"}', '401', '503'],
    ['Refused: {"error":"#"}', 'invalid_client', 'invalid_grant'],
  ])('differ by their code: %s', (message, ...values) => {
    expect(errorsOf(message, values)).toHaveLength(2);
  });

  test.each([
    ['Order # is gone', '401', '503'],
    ['Order # Failed to sync', '451', '452'],
    ['Unknown barcode #', '871234001', '871234002'],
    ['No address for postal code #', '1011AB', '1012AB'],
    ['Slow batch with # objects', '410', '420'],
    ['Invoice INV-# is gone', '1042', '1043'],
    ['Status 500 after # ms', '401', '503'],
    ['Key (code)=(#) exists', '7', '8'],
    ['Session #-XXXX-XXXX-XXXX-XXXXXXXX90be ended', '7f3c1a52', 'af3c1a53'],
  ])('are repeats: %s', (message, ...values) => {
    expect(errorsOf(message, values)).toMatchObject([{ count: 2 }]);
  });
});

test.each(['Session #', 'session id: #', 'session with id "#"', 'XASSESSIONID=#'])('masks %s', (text) => {
  const log = `${TIME} ERROR - Core: ${text.replace('#', '7f3c1a52-91aa-4c1e-8d2b-5e6f7a8b90be')} has expired`;
  expect(JSON.stringify(explainLog(log))).not.toContain('7f3c1a52');
});

test('says how many errors and frames it leaves out', () => {
  const many = (line: (n: number) => string) => Array.from({ length: 250 }, (_, n) => line(n)).join('\n');
  expect(explainLog(many((n) => `${TIME} ERROR - Core: Order_${n}`))).toMatchObject({ totalErrors: 250 });
  expect(only(many((n) => `at Shop.Flow${n} (End : '')`))).toMatchObject({ framesLeftOut: 150 });
});

test('masks secrets in messages and captions, and leaves alone the names that only sound like one', () => {
  const session = '7f3c1a52-91aa-4c1e-8d2b-5e6f7a8b90be';
  const explained = explainLog(
    [
      `${TIME} ERROR - Core: [User 'a' with session id '${session}'] jdbc:postgresql://app:Zx9fQ2mL7p@db/shop`,
      "\tat Shop.ChangePassword (Change : 'Change 'Account' (Password)')",
      "\tat Shop.ACT_Call (CallRest : 'Call with password=Hq7!vB29xk')",
      'Caused by: java.io.IOException: Authorization: Bearer 9aF3kLq0Zr7TyU2wXe5VbN8m was refused',
    ].join('\n'),
  );
  expect(JSON.stringify(explained)).not.toMatch(/7f3c1a52|Zx9fQ2mL7p|Hq7!vB29xk|9aF3kLq0Zr7/);
  expect(explained.errors[0].frames[0].logged).toBe("Change 'Change 'Account' (Password)'");
});

test('tells a trace from a question', () => {
  expect(questionInLog(`Why does this fail?\n${TRACE}`)).toBe('IOException The disk is full');
  expect(questionInLog('Why does my event at 10:00:00 not run? I looked at docs.mendix.com (twice).')).toBeUndefined();
});

describe('any text', () => {
  const name = fc.stringMatching(/^[A-Z][A-Za-z0-9_]{0,12}$/);
  const frame = fc.record({
    flow: fc.tuple(name, name).map((parts) => parts.join('.')),
    type: name,
    caption: fc.stringMatching(/^[A-Z][A-Za-z0-9 '(),$/?=<]{0,30}[A-Za-z?)']$/),
  });

  test('frames come back as they were written, with or without line breaks', () => {
    const frames = fc.uniqueArray(frame, { minLength: 1, selector: ({ flow }) => flow });
    fc.assert(
      fc.property(frames, fc.constantFrom('\n\t', '\r\n    ', ' ', '\\n\\t'), (written, gap) => {
        const text = written.map(({ flow, type, caption }) => `${gap}at ${flow} (${type} : '${caption}')`).join('');
        expect(readErrors(`Failed${text}`).errors[0].frames).toMatchObject(written);
      }),
      { seed: 14 },
    );
  });

  test('pieces of logs in any order never throw', () => {
    const pieces = Object.values(FORMATS).flatMap((format) => format(1).match(/.{1,23}/gs) ?? []);
    const text = fc.array(fc.oneof(fc.constantFrom(...pieces, '\n'), fc.string({ unit: 'binary' })), { maxLength: 40 });
    fc.assert(
      fc.property(text, (parts) => {
        const { errors, entries } = explainLog(parts.join(''));
        expect(errors.reduce((sum, { count }) => sum + count, 0)).toBeLessThanOrEqual(entries);
      }),
      { seed: 14, numRuns: 300 },
    );
  });
});
