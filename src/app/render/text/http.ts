// The HTTP settings that REST calls, web service calls and consumed OData services share.
import type { ModelNode } from '../../mpr/node.ts';
import { after, bracketed, commas, expression, template, type Wording } from './phrases.ts';

export function serviceAddress(http: ModelNode | undefined, wording: Wording): string {
  return template(http?.child('CustomLocationTemplate'), wording) || expression(http?.string('CustomLocation'));
}

export function httpAccess(http: ModelNode | undefined): string {
  const login =
    http?.flag('UseHttpAuthentication') &&
    commas(
      expression(http.string('HttpAuthenticationUserName')),
      expression(http.string('HttpAuthenticationPassword'), 'password'),
    );
  return commas(
    after('headers', keyedValues(http?.children('HttpHeaderEntries') ?? [])),
    login && `basic authentication (${login})`,
  );
}

/** Headers, the parts of a form, or the tags of a metric. */
export function keyedValues(pairs: ModelNode[]): string {
  const phrases = pairs.map(
    (pair) => `${pair.string('Key')} = ${expression(pair.string('Value'), pair.string('Key'))}`,
  );
  return bracketed(commas(...phrases));
}
