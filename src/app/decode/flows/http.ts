// The request and the response of a REST call or a web service call.
import type { Body, HttpRequest, Response, SoapPart } from '../../model/flows/integration.ts';
import type { Template } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { choiceOf, dataTypeOf, decodeTemplate, firstString } from '../values.ts';
import { commitModeOf, decodeKeyedValue, decodeKeyedValues, decodeRange } from './parts.ts';

export function decodeHttpRequest(action: ModelNode, decoder: Decoder): HttpRequest {
  const http = action.child('HttpConfiguration');
  // Only a web service has an address of its own to fall back on.
  const hasUrl = action.shortType === 'RestCallAction' || http?.flag('OverrideLocation', true);
  const login = http?.flag('UseHttpAuthentication') && {
    user: decoder.expression(http, 'HttpAuthenticationUserName'),
    password: decoder.expression(http, 'HttpAuthenticationPassword', 'password'),
  };
  const timeout = decoder.expression(action, 'TimeOutExpression').trim() || String(action.number('TimeOut'));
  return {
    url: decodeUrl(hasUrl ? http : undefined, decoder),
    headers: decodeKeyedValues(http, 'HttpHeaderEntries', decoder),
    login: login || undefined,
    timeout: action.flag('UseRequestTimeOut', true) ? timeout : undefined,
    proxy: decodeProxy(action, decoder),
    clientCertificate: decoder.expression(http, 'ClientCertificate'),
  };
}

/** A template or, in older versions, an expression. */
export function decodeUrl(http: ModelNode | undefined, decoder: Decoder): Template {
  const template = decodeTemplate(http?.child('CustomLocationTemplate'), decoder);
  const expression = template.text[''] ? '' : decoder.expression(http, 'CustomLocation');
  if (!expression.trim()) return template;
  return { text: { '': '{1}' }, arguments: [{ expression, attribute: '', variable: '', format: {} }] };
}

const PROXY_FIELDS = {
  host: 'HostExpression',
  port: 'PortExpression',
  user: 'UsernameExpression',
  password: 'PasswordExpression',
  when: 'UseConfigurationExpression',
};

function decodeProxy(action: ModelNode, decoder: Decoder): HttpRequest['proxy'] {
  const choice = action.string('RequestProxyType');
  if (choice === 'NoProxy') return 'none';
  const proxy = action.child('ProxyConfiguration');
  if (choice === 'DefaultProxy' || (!choice && !proxy)) return 'default';
  return Object.entries(PROXY_FIELDS)
    .map(([key, field]) => ({ key, value: decoder.expression(proxy, field, key) }))
    .filter(({ value }) => value.trim());
}

export function decodeBody(handling: ModelNode | undefined, decoder: Decoder): Body | undefined {
  if (!handling) return undefined;
  switch (handling.shortType) {
    case 'CustomRequestHandling':
      return { kind: 'template', template: decodeTemplate(handling.child('Template'), decoder) };
    case 'MappingRequestHandling':
      return {
        kind: 'mapping',
        mapping: handling.string('MappingId'),
        variable: handling.string('MappingVariableName'),
        options: decoder.options(handling, { ContentType: 'Json' }),
      };
    case 'BinaryRequestHandling':
      return { kind: 'binary', value: decoder.expression(handling, 'Expression') };
    case 'FormDataRequestHandling': {
      const parts = handling.children('Parts').map((part) => ({
        ...decodeKeyedValue(part, decoder),
        headers: ['HeaderEntries', 'HttpHeaderEntries'].flatMap((field) => decodeKeyedValues(part, field, decoder)),
      }));
      return { kind: 'form', parts };
    }
    case 'SimpleRequestHandling':
    case 'AdvancedRequestHandling': {
      // A mapping that is not ticked is not sent.
      const sent = handling.children('ParameterMappings').filter((mapping) => mapping.flag('IsChecked', true));
      const options = decoder.options(handling, { NullValueOption: 'LeaveOutElement' });
      return { kind: 'soap', parts: sent.map((mapping) => decodeSoapPart(mapping, decoder)), options };
    }
    default:
      return decodeUnknown(handling, decoder);
  }
}

function decodeSoapPart(mapping: ModelNode, decoder: Decoder): SoapPart {
  const key = mapping.string('ParameterPath').split('|').at(-1) || mapping.string('ParameterName');
  return {
    key,
    value: decoder.expression(mapping, 'Argument', key),
    mapping: firstString(mapping, ['MappingId', 'Mapping']),
    variable: firstString(mapping, ['MappingArgumentVariableName', 'MappingVariableName']),
  };
}

export function decodeResponse(handling: ModelNode | undefined, decoder: Decoder): Response {
  const call = handling?.child('ImportMappingCall');
  return {
    type: handling && dataTypeOf(handling),
    mapping: call && {
      target: call.string('ReturnValueMapping'),
      variable: call.string('ParameterVariableName'),
      range: decodeRange(call.child('Range'), decoder),
      commit: commitModeOf(call),
      ifNotFound: choiceOf(call, 'ObjectHandlingBackup') || 'create',
      options: decoder.options(call, { ContentType: 'Json', ForceSingleOccurrence: false }),
    },
  };
}
