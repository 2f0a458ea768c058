import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../../src/app/library.ts';
import { explainLog } from '../../../src/app/logs/explain.ts';
import { hasSharedData } from '../../support/shared-data.ts';
import { entity, idOf, object } from '../build-app.ts';
import * as kit from '../review/kit.ts';
import { REAL_APPS, realApp } from '../support.ts';
import { traceBack } from './real-traces.ts';

const captioned = (Caption: string) => ({ Caption, AutoGenerateCaption: false });
const decision = (Caption: string, Expression: string) =>
  kit.step('Microflows$ExclusiveSplit', {
    Caption,
    SplitCondition: object('Microflows$ExpressionSplitCondition', { Expression }),
  });
const loops = [kit.loop([kit.commit('Each')]), kit.loop([kit.commit('Each')], 'Others')];
const LONG = 'ShipmentNotificationPreferenceOfTheCustomerContactPerson';
const button = (Name: string) => object('Forms$ActionButton', { Name });
const script = { Name: 'Scan', JavaScriptAction: 'Shop.Scan' };

const open = new AppLibrary().open(
  kit.writeShop({
    entities: [
      kit.order({ AccessRules: [kit.accessRule('Clerk', 'ReadWrite'), kit.accessRule('Guest', 'ReadOnly')] }),
      entity('Customer', ['Code']),
      entity(LONG, ['EmailAddress']),
    ],
    associations: [
      object('DomainModels$Association', {
        Name: 'Order_Customer',
        ParentPointer: idOf('Order'),
        ChildPointer: idOf('Customer'),
      }),
    ],
    documents: [
      kit.flow(
        'ACT_Run',
        [
          kit.retrieve('Orders'),
          kit.retrieve('Order', { first: true }),
          kit.create('New'),
          kit.change('Order'),
          kit.commit('Order', {}, captioned("Save\r\nit ('now')")),
          decision('Total > 0?', '$Total > 0'),
          decision('Total < 0?', '$Total < 0'),
          ...loops,
          kit.count('Orders'),
          kit.remove('New'),
          kit.remove('New'),
          kit.call('Shop.SUB_One', {}, captioned('Go on')),
          kit.call('Shop.SUB_Two', {}, captioned('Go on')),
          kit.rest(),
          kit.step('Microflows$EndEvent', { ReturnValue: '$Order/Code' }),
        ],
        { AllowedModuleRoles: ['Shop.Clerk'] },
      ),
      kit.flow('SUB_Two', [kit.declare('1 + 1'), kit.declare('1 div 0')]),
      kit.flow('SUB_Find', [
        kit.retrieve('ByCode', { xpath: '[Code = $Order/Code]' }),
        kit.retrieve('ByNote', { xpath: '[Note = $Code and Code != empty]' }),
      ]),
      kit.nanoflow('ACT_Scan', [kit.change('Order'), kit.step('JavaScriptActionCallAction', script)]),
      object('JavaActions$JavaAction', { Name: 'Check' }),
      object('JavaScriptActions$JavaScriptAction', { Name: 'Scan' }),
      kit.page('Order_Edit', [button('actionButton1'), kit.textBox('Shop.Order.Code'), button('actionButton2')]),
    ],
    files: {
      'javasource/shop/actions/Check.java':
        'class Check {\r\n  String password = "Hq7!vB29xk";\r\n  int n = 1 / 0;\r\n}',
      'javasource/com/acme/Helper.java': 'class Helper {}',
    },
  }),
);
const explain = (...lines: string[]) => explainLog(lines.join('\n'), open).errors[0];
const described = (name: string) => open.describe(name).text.split('\n');

describe('a frame of a flow', () => {
  test.each([
    ["RetrieveByXPath : 'Retrieve list of Order from database'", /^\$Orders = retrieve/],
    ["RetrieveByXPath : 'Retrieve Order from database'", /^\$Order = retrieve/],
    ["CreateAndChange : 'Create Order'", /^\$New = create/],
    ["CreateObjectAction : 'Create object Shop.Order'", /^\$New = create/],
    ["Change : 'Change 'Order' (Note)'", /^change \$Order/],
    ["Change : 'Change 'Order''", /^change \$Order/],
    ["Change : 'Change 'Order' (No...'", /^change \$Order/],
    ["SomethingNew : 'Change 'Order' (Note)'", /^change \$Order/],
    ["Commit : 'Save\nit ('now')'", /^commit \$Order/],
    ["Commit : 'Commit 'Order''", /^commit \$Order/],
    ["Gateway : 'Total < 0?'", /\$Total < 0/],
    ["Change :\n'Change\n'Order' (Note)'", /^change \$Order/],
    ['Gateway : &#39;Total &lt; 0?&#39;', /\$Total < 0/],
    ['CallRest : "Call REST (GET)"', /^call REST/],
    ["Aggregate : 'Count list Orders'", /count/],
    ["CallRest : 'Call REST (GET)'", /^call REST/],
  ])('(%s) is one activity, with its line as described', (frame, text) => {
    const { frames } = explain('Failed', `\tat Shop.ACT_Run (${frame})`);
    expect(frames).toMatchObject([{ element: 'Shop.ACT_Run', text: expect.stringMatching(text) }]);
    const [{ line = 0, neighbours = [] }] = frames;
    for (const each of [frames[0], ...neighbours])
      expect(described('ACT_Run')[(each.line ?? 0) - 1].trim()).toBe(each.text);
    expect(neighbours.map((each) => each.line)).toEqual(expect.arrayContaining([line - 1, line + 1]));
  });

  test.each(['(CallRest :', '(CallRest'])('that is cut off at %s is an activity of its type', (rest) => {
    expect(explain(`at Shop.ACT_Run ${rest}`).frames).toMatchObject([{ text: expect.stringMatching(/^call REST/) }]);
  });

  test('that is cut off inside its type is the flow', () => {
    expect(explain('at Shop.ACT_Run (Ca').frames).toMatchObject([
      { element: 'Shop.ACT_Run', note: expect.any(String) },
    ]);
  });

  test('that fits two shows both', () => {
    const { frames } = explain("at Shop.ACT_Run (Delete : 'Delete 'New'')");
    expect(frames).toMatchObject(Array(2).fill({ depth: 1, fits: 2, text: 'delete $New' }));
    expect(frames[1].line).toBe((frames[0].line ?? 0) + 1);
  });

  test.each([
    "at Shop.ACT_Run (Change : 'Change 'Order' (Status)')",
    "at Shop.ACT_Run (Change : 'Change 'Invoice' (Note)')",
    "at Shop.ACT_Run (Gateway : 'Total = 0?')",
    "at Shop.ACT_Run (JavaAction : 'Check')",
    "at Shop.ACT_Gone (End : '')",
  ])('that fits none says that the app may have changed: %s', (frame) => {
    const { frames } = explain(frame);
    expect(frames).toMatchObject([{ note: expect.stringContaining('may have changed') }]);
    expect(frames[0].line).toBeUndefined();
  });

  test('is told from its twin by the id of its loop', () => {
    const hex = idOf(kit.idOfStep(loops[1])).toString('hex');
    const guid = hex.replace(/^(..)(..)(..)(..)(..)(..)(..)(..)(.{4})/, '$4$3$2$1-$6$5-$8$7-$9-');
    const { frames } = explain(
      `at Shop.ACT_Run.nested.${guid} [2 of 9] (Commit : 'Commit 'Each'')`,
      "at Shop.ACT_Run (ListLoop : '')",
    );
    expect(frames.map(({ text }) => text)).toEqual(['commit $Each', 'for $Each in $Others']);
    expect(frames[0].line).toBe((frames[1].line ?? 0) + 1);
  });

  test('is told from its twin by the expression that failed, and by the flow that it calls', () => {
    const { frames, expression } = explain(
      'a.MicroflowException: Failed to evaluate expression, error occurred on line 1, character 1',
      '1 div 0',
      '^',
      "\tat Shop.SUB_Two (CreateOrChangeVariable : 'Create variable')",
      "\tat Shop.ACT_Run (SubMicroflow : 'Go on')",
    );
    expect(expression).toBe('1 div 0');
    expect(frames.map(({ text }) => text)).toEqual([
      expect.stringContaining('1 div 0'),
      expect.stringContaining('SUB_Two'),
    ]);
  });

  test.each([
    ["[Code = 'Note']", /^\$ByCode/],
    ["[Note = 'A 1' and Code != NULL]", /^\$ByNote/],
  ])('is told from its twin by the query %s', (xpath, text) => {
    const { frames } = explain(
      'a.ConnectionBusException: An exception has occurred for the following request(s):',
      `\tInternalXPathTextGetRequest (depth = 0): //Shop.Order${xpath}`,
      "\tat Shop.SUB_Find (RetrieveByXPath : 'Retrieve list of Order from database')",
    );
    expect(frames).toMatchObject([{ text: expect.stringMatching(text) }]);
  });

  test('that the log lacks is found by the expression that failed', () => {
    const failed = (line: string) =>
      explain(
        'a.MicroflowException: Failed to evaluate expression,',
        'error occurred on line 1, character 3',
        line,
        '  ^',
      ).frames;
    expect(failed('1 div 0')).toMatchObject([{ element: 'Shop.SUB_Two', text: expect.stringContaining('1 div 0') }]);
    expect(failed('2 div 0')).toEqual([]);
  });

  test('of an end event is its return', () => {
    const failed = 'Failed to evaluate expression, error occurred on line 1, character 1\n$Order/Code\n^';
    expect(explain(failed, "at Shop.ACT_Run (End : '')").frames).toMatchObject([{ text: 'return $Order/Code' }]);
  });
});

test("a browser's error leads to the nanoflow's activity, the action and the widget", () => {
  const { frames } = explain(
    '[Client] An error occurred while executing an action of p.Shop.Order_Edit.actionButton2: x is not defined',
    '    at Scan (http://localhost:8080/jsactions.js?6384:1:2041)',
    'Nanoflow stack: "Call JavaScript Action" in nanoflow "Shop.ACT_Scan"',
  );
  expect(frames).toMatchObject([
    { element: 'Shop.Scan', file: 'javascriptsource/shop/actions/Scan.js' },
    { element: 'Shop.ACT_Scan', line: 3 },
    { element: 'Shop.Order_Edit', line: described('Order_Edit').findLastIndex((line) => /button/.test(line)) + 1 },
  ]);
  expect(explain('Error in Shop.Order_Edit.grid9').frames[0].note).toContain('may have changed');
});

test("Java frames lead to the app's own source, masked, and those of libraries and proxies are left out", () => {
  const { frames } = explain(
    'java.lang.ArithmeticException: / by zero',
    '\tat org.apache.Lib.run(Lib.java:5)',
    '\tat com.acme.Helper$Inner.lambda$run$0(Helper.java:80)',
    '\tat shop.proxies.Order.getCode(Order.java:7)',
    '\tat app//shop.actions.Check.executeAction(Check.java:3)',
  );
  expect(frames).toMatchObject([
    { file: 'javasource/com/acme/Helper.java', line: 80, note: expect.stringContaining('may have changed') },
    { element: 'Shop.Check', file: 'javasource/shop/actions/Check.java', line: 3, text: 'int n = 1 / 0;' },
  ]);
  expect(JSON.stringify(frames)).not.toContain('Hq7!vB29xk');
});

const long = LONG.toLowerCase();
test.each([
  ['relation "shop$order" does not exist', ['Shop.Order']],
  ['null value in column "note" of relation "shop$order"', ['Shop.Order', 'Shop.Order.Note']],
  ["column 'code', table 'db.dbo.shop$customer'", ['Shop.Customer', 'Shop.Customer.Code']],
  ['SELECT "shop$order"."code" FROM "shop$order", "shop$customer"', ['Shop.Order', 'Shop.Order.Code', 'Shop.Customer']],
  ['violates unique constraint "uniq_shop$order_code"', ['Shop.Order', 'Shop.Order.Code']],
  ['unique constraint (APP.UNIQ_SHOP$ORDER_CODE) violated', ['Shop.Order', 'Shop.Order.Code']],
  ['constraint "shop$order_pkey"', ['Shop.Order']],
  ['constraint "uniq_shop$order_customer_shop$orderid"', ['Shop.Order_Customer']],
  ['constraint "frn_shop$order_customer_shop$customerid"', ['Shop.Order_Customer']],
  ['constraint "frn_shop$order_system$owner"', ['Shop.Order']],
  ['index "idx_shop$order_note_asc"', ['Shop.Order', 'Shop.Order.Note']],
  [`table "${`shop$${long}`.slice(0, 30)}"`, [`Shop.${LONG}`]],
  [`constraint "${`uniq_shop$${long}_emailaddress`.slice(0, 63)}"`, [`Shop.${LONG}`, `Shop.${LONG}.EmailAddress`]],
  ['constraint "uniq_shop$shipmentnotific_emailadd"', [`Shop.${LONG}`, `Shop.${LONG}.EmailAddress`]],
  ['relation "shop$orders" or "other$order" does not exist', []],
])('a database says: %s', (message, elements) => {
  expect(explain(message).elements).toEqual(elements);
});

test.each([
  [
    "SecurityRuntimeException: Write access denied for member 'Code' of object 'Shop.Order'",
    { element: 'Shop.Order.Code', right: 'write', userRoles: ['Clerk'] },
  ],
  [
    "Read access denied for member 'Code' of object 'Shop.Order'",
    { element: 'Shop.Order.Code', right: 'read', userRoles: ['Clerk', 'Guest'] },
  ],
  ['Deleting an object of type Shop.Order failed for security reasons', { right: 'delete', userRoles: [] }],
  [
    "User 'a' attempted to execute the microflow with action name 'ACT_Run', but does not have the required permissions.",
    { element: 'Shop.ACT_Run', right: 'run', moduleRoles: ['Shop.Clerk'] },
  ],
])('an access error names the roles: %s', (message, grant) => {
  const { access } = explain(`[User 'a' with session id 'x' and roles 'Guest']`, message);
  expect(access).toMatchObject({ roles: ['Guest'], grants: [grant] });
});

test.skipIf(!hasSharedData)('200 real activities are found from their traces, and alone unless one has a twin', () => {
  const results = traceBack(REAL_APPS.map(realApp), 20, true);
  expect(results).toHaveLength(200);
  expect(results.filter(({ isFound }) => !isFound)).toEqual([]);
  expect(results.filter(({ isAlone, hasTwin }) => !isAlone && !hasTwin).length).toBeLessThanOrEqual(2);
});
