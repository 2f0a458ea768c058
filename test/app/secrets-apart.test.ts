// Secrets whose name or telling form stands apart from them: in another member, another argument, or a template.
import { expect, test } from 'vitest';
import { maskSlots } from '../../src/app/decode/filled-template.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { reviewApp } from '../../src/app/rules/review/review.ts';
import { idOf, object } from './build-app.ts';
import { create, decide, flow, page, retrieve, step, writeShop } from './review/kit.ts';

const members = (values: Record<string, string>) =>
  create('Made', {
    Items: Object.entries(values).map(([name, Value]) =>
      object('Microflows$ChangeActionItem', { Attribute: `Shop.Order.${name}`, Value }),
    ),
  });
const java = (JavaAction: string, values: Record<string, string>) =>
  step('JavaActionCallAction', {
    JavaAction,
    ParameterMappings: Object.entries(values).map(([name, Argument]) =>
      object('Microflows$JavaActionParameterMapping', {
        Parameter: `${JavaAction}.${name}`,
        Value: object('Microflows$BasicCodeActionParameterValue', { Argument }),
      }),
    ),
  });
const template = (Text: string, ...slots: string[]) =>
  object('Microflows$StringTemplate', {
    Text,
    Parameters: slots.map((Expression) => object('Microflows$TemplateParameter', { Expression })),
  });
const log = (text: string, ...slots: string[]) =>
  step('LogMessageAction', { MessageTemplate: template(text, ...slots) });

function read(node: ReturnType<typeof step>): { text: string; findings: string[] } {
  const app = new AppLibrary().open(writeShop({ documents: [flow('Run', [node])] }));
  const findings = reviewApp(app).findings.filter(({ rule }) => rule === 'hard-coded-secret');
  return { text: app.describe('Shop.Run').text, findings: findings.map(({ message }) => message) };
}

const BY_FORM = 'looks like a key or password';

test.each([
  ["Key = 'X-API-Key', Value = '***'", 'has X-API-Key', members({ Key: "'X-API-Key'", Value: "'k10vTqm8Rw2zLp'" })],
  [
    "Value = '***', Name = 'SmtpPassword'",
    'has SmtpPassword',
    members({ Value: "'welkom11'", Name: "'SmtpPassword'" }),
  ],
  ["Value = '***'", 'has ApiKey', members({ Setting: 'Shop.Settings.ApiKey', StringValue: "'welkom11'" })],
  ["Value = '***'", BY_FORM, members({ Key: "'x-maps-key'", Value: "'k10vTqm8Rw2zLp'" })],
  [
    "value1 = 'json5', key2 = 'api-key', value2 = '***'",
    'has api-key',
    java('Shop.AddHeaders', { key1: "'Accept'", value1: "'json5'", key2: "'api-key'", value2: "'welkom11'" }),
  ],
  ["'svc_user:***'", BY_FORM, java('Commons.Base64Encode', { value: "'svc_user:k13vTqm8Rw2zLp'" })],
  ["$User + ':***'", BY_FORM, java('Commons.Base64Encode', { value: "$User + ':welkom11'" })],
  ["$H/Value = '***'", BY_FORM, decide("$H/Key = 'x-api-key' and $H/Value = 'welkom11'")],
  ["Value = '***'", BY_FORM, retrieve('Found', { xpath: "[Name = 'SmtpPassword'][Value = 'welkom11']" })],
  ["{1} = '***'", BY_FORM, log('<wsse:Password Type="PasswordText">{1}</wsse:Password>', "'welkom27'")],
  ["{1} = '***'", 'has password', log("{{'password': '{1}'}", "'welkom28'")],
  ["{1} = 'bob', {2} = '***'", BY_FORM, log('https://{1}:{2}@api.example.com/x', "'bob'", "'welkom31'")],
  ['***', BY_FORM, step('NewAction', { Body: template('https://bob:{1}@example.com', "'welkom31'") })],
])('reads as %s, and the review says: %s', (shown, reported, node) => {
  const { text, findings } = read(node);
  expect(text).toContain(shown);
  expect(text).not.toMatch(/welkom|vTqm/);
  expect(findings).toEqual([expect.stringContaining(reported)]);
});

test.each([
  ['an ordinary header', members({ Key: "'Content-Type'", Value: "'application/json'" })],
  ['a setting about passwords', members({ Name: "'PasswordMinLength'", Value: "'12'" })],
  ['a caption', members({ Key: "'ForgotPassword'", Value: "'Forgot your password?'" })],
  ['a scheme', members({ Key: "'Authorization'", Value: "'Bearer ' + $Token" })],
  ['another member', members({ Name: "'SmtpPassword'", Group: "'mail2'", Value: '$Given' })],
  ['another branch', decide("$S/Name = 'Password' or $S/Value = 'welkom11'")],
  ['another object', decide("$A/Name = 'Password' and $B/Value = 'welkom11'")],
  ['encoded text', java('Commons.Base64Encode', { value: "'Note: hello'" })],
  ['an encoded login of variables', java('Commons.Base64Encode', { value: "$User + ':' + $Password" })],
  ['a host and a port', log('https://{1}:{2}/x', "'example.com'", "'8443'")],
  ['a condition in a slot', log('https://bob:{1}@host', "if $Stage = 'test1' then $One else $Other")],
])('leaves %s as it is', (_, node) => {
  const { text, findings } = read(node);
  expect([text.includes('***'), findings]).toEqual([false, []]);
});

test.each([
  ["if $Live then 'welkom1' else 'welkom2'", "if $Live then '***' else '***'"],
  ["urlEncode('welkom1')", "urlEncode('***')"],
  ["'wel' + 'kom1'", "'***' + '***'"],
])('hides each literal of the slot %s', (slot, masked) => {
  expect(maskSlots(['https://{1}:{2}@host'], ['$User', slot])).toEqual(['$User', masked]);
});

test('a document in a slot keeps all but its secrets', () => {
  const json = (secret: string): string =>
    `'{"password": "${secret}", "note": "it''s", "apiKey": "${secret}", "a": 1}'`;
  expect(maskSlots(['data={1}'], [json('welkom1')])).toEqual([json('***')]);
});

test('a slot counts at each of its places, in each language, and may hold the name', () => {
  expect(maskSlots(['{1}', '{1} at ftp://bob:{1}@host'], ["'welkom1'"])).toEqual(["'***'"]);
  expect(maskSlots(['{{"{1}": "{2}"}'], ["'password'", "'wel''kom1'"])).toEqual(["'password'", "'***'"]);
});

test("a widget's property goes by the name in another", () => {
  const values = { headerName: 'X-API-Key', headerValue: 'welkom11' };
  const PropertyTypes = Object.keys(values).map((id) =>
    object('CustomWidgets$WidgetPropertyType', {
      id,
      PropertyKey: id,
      ValueType: object('CustomWidgets$WidgetValueType', { Type: 'String' }),
    }),
  );
  const Properties = Object.entries(values).map(([id, PrimitiveValue]) =>
    object('CustomWidgets$WidgetProperty', {
      TypePointer: idOf(id),
      Value: object('CustomWidgets$WidgetValue', { PrimitiveValue }),
    }),
  );
  const widget = object('CustomWidgets$CustomWidget', {
    Name: 'feed',
    Type: object('CustomWidgets$CustomWidgetType', {
      ObjectType: object('CustomWidgets$WidgetObjectType', { PropertyTypes }),
    }),
    Object: object('CustomWidgets$WidgetObject', { Properties }),
  });
  const app = new AppLibrary().open(writeShop({ documents: [page('Feed', [widget])] }));
  expect(app.describe('Shop.Feed').text).toMatch(/headerName: '?X-API-Key'?, headerValue: '?\*\*\*/);
});
