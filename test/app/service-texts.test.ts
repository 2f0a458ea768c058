import { expect, test } from 'vitest';
import { AppLibrary } from '../../src/app/library.ts';
import { tempFolder } from '../support/folders.ts';
import { idOf, object, shop, writeApp } from './build-app.ts';

async function linesOf(document) {
  const folder = tempFolder({});
  writeApp(folder, shop([document]));
  return (await new AppLibrary().open(folder)).describe(document.Name).text.split('\n').slice(1);
}

test('an import says what its handler gets, and what happens when there is no object', async () => {
  const argument = (name: string, JsonValueElementPath: string, LevelOfParent: number) =>
    object('Mappings$MicroflowCallParameterMappingImpl', {
      Parameter: `Shop.Find.${name}`,
      JsonValueElementPath,
      LevelOfParent,
    });
  const ParameterMappings = [argument('Id', '(Object)|id', -1), argument('Shop', '(parent)', 2)];
  const element = object('ImportMappings$ObjectMappingElement', {
    JsonPath: '(Object)',
    Entity: 'Shop.Order',
    ObjectHandling: 'Custom',
    ObjectHandlingBackup: 'Ignore',
    ObjectHandlingBackupAllowOverride: true,
    CustomHandlerCall: object('Mappings$MappingMicroflowCallImpl', { Microflow: 'Shop.Find', ParameterMappings }),
  });
  expect(await linesOf(object('ImportMappings$ImportMapping', { Name: 'Read', Elements: [element] }))).toEqual([
    '  (Object) = Shop.Order, by Shop.Find(Id = id, Shop = (parent 2)), else ignore unless the caller says otherwise',
  ]);
});

test('a task for several users says how they decide, and what its timer does', async () => {
  const outcome = (Value: string) => object('Workflows$UserTaskOutcome', { id: Value, Value });
  const task = object('Workflows$MultiUserTaskActivity', {
    Name: 'vote',
    UserTargeting: object('Workflows$XPathGroupTargeting', { XPathConstraint: "[Name = 'Board']" }),
    TargetUserInput: object('Workflows$AbsoluteAmountUserInput', { Amount: 3 }),
    CompletionCriteria: object('Workflows$ThresholdCompletionCriteria', {
      CompletionType: 'Relative',
      Threshold: 60,
      FallbackOutcomePointer: idOf('Reject'),
    }),
    Outcomes: [outcome('Approve'), outcome('Reject')],
    BoundaryEvents: [
      object('Workflows$NonInterruptingTimerBoundaryEvent', {
        FirstExecutionTime: '$WorkflowContext/Due',
        Recurrence: object('Workflows$LinearRecurrence', { Interval: 2, IntervalType: 'Day', MaxExecutions: 5 }),
      }),
    ],
  });
  const Flow = object('Workflows$Flow', { Activities: [task] });
  expect(await linesOf(object('Workflows$Workflow', { Name: 'Approval', Flow }))).toEqual([
    '  vote: multi-user task',
    "    groups: [Name = 'Board']",
    '    participants: 3',
    '    decided by a threshold of 60%, else Reject',
    '    outcome Approve',
    '    outcome Reject',
    '    on timer at $WorkflowContext/Due, then every 2 day(s), at most 5 time(s)',
  ]);
});

const at = { HourOfDay: 6, MinuteOfHour: 5 };

test.each([
  ['Hour', { Multiplier: 2, MinuteOffset: 15 }, 'every 2 hours (minute offset: 15)'],
  ['Week', { Monday: true, Tuesday: false, Friday: true, ...at }, 'every week on Monday, Friday at 06:05'],
  ['MonthWeekday', { DaySelector: 'Last', Weekday: 'Friday', ...at }, 'every month on the last Friday at 06:05'],
  ['YearDate', { Month: 4, DayOfMonth: 1, ...at }, 'every year on day 1 of month 4 at 06:05'],
])('a schedule by %s', async (sort, fields, wanted) => {
  const Schedule = object(`ScheduledEvents$${sort}Schedule`, fields);
  const [line] = await linesOf(
    object('ScheduledEvents$ScheduledEvent', { Name: 'Job', Microflow: 'Shop.Run', Schedule }),
  );
  expect(line).toBe(`  calls Shop.Run ${wanted}`);
});

test("a consumed REST service hides a typed password and names a constant's", async () => {
  const service = (Password) =>
    object('Rest$ConsumedRestService', {
      Name: 'Api',
      AuthenticationScheme: object('Rest$BasicAuthenticationScheme', {
        Username: object('Rest$StringValue', { Value: 'me' }),
        Password,
      }),
    });
  expect(await linesOf(service(object('Rest$StringValue', { Value: 'Winter2026!x' })))).toContain(
    "  authentication: basic ('me', '***')",
  );
  expect(await linesOf(service(object('Rest$ConstantValue', { Value: 'Shop.Password' })))).toContain(
    "  authentication: basic ('me', @Shop.Password)",
  );
});
