import { lastPart } from '../../../../platform/text.ts';
import type { Body, HttpRequest, IntegrationAction, Response, SoapPart } from '../../../model/flows/integration.ts';
import { after, bracketed, commas, typeName, type Wording, words } from '../phrases.ts';
import { fieldsText, unknownText } from '../unknown.ts';
import { argumentText, callText, expressionText, optionsText, templateText, variableText } from '../values.ts';
import { boundsOf, COMMITS, keyedValuesText, keyedValueText } from './parts.ts';

/** Sending or deleting an external object reads like a commit or a delete, and is worded with those. */
export function integrationText(action: Exclude<IntegrationAction, { refresh: boolean }>, wording: Wording): string {
  switch (action.kind) {
    case 'call REST':
      return commas(
        words('call REST', action.method, templateText(action.http.url, wording)),
        after('body', bodyText(action.body, wording)),
        after('response as', responseText(action.response)),
        httpText(action.http),
        optionsText(action.options),
      );
    case 'call web service':
      return commas(
        words('call web service', action.service, action.operation),
        action.serviceName !== lastPart(action.service) && after('service', action.serviceName),
        after('at', templateText(action.http.url, wording)),
        after('header', bodyText(action.header, wording)),
        after('body', bodyText(action.body, wording)),
        after('response as', responseText(action.response)),
        httpText(action.http),
        optionsText(action.options),
      );
    case 'send REST request': {
      const { call, query } = action;
      const optional = query.filter(({ included }) => included !== 'yes');
      return commas(
        `send REST request ${callText({ ...call, arguments: [...call.arguments, ...query] }, wording)}`,
        ...optional.map(
          ({ parameter, included }) => `${parameter} ${included === 'no' ? 'not sent' : `sent ${included}`}`,
        ),
        after('base URL', expressionText(action.baseUrl)),
        after('body', variableText(action.variable)),
      );
    }
    case 'call external action':
      return commas(
        `call external action ${callText(action.call, wording)}`,
        after('response as', typeName(action.resultType)),
        after('including', bracketed(commas(...action.included))),
        after('also sending', keyedValuesText(action.additionalAttributes)),
      );
    case 'query database':
      return commas(
        `query database ${callText(action.call, wording)}`,
        after('with SQL', expressionText(action.sql)),
        after('connection', bracketed(commas(...action.connection.map((each) => argumentText(each, wording))))),
      );
    case 'import':
      return commas(
        `import ${variableText(action.variable)} with ${responseText(action.response)}`,
        optionsText(action.options),
      );
    case 'export':
      return commas(
        words('export with', bodyText(action.body, wording), after('into', variableText(action.variable))),
        optionsText(action.options),
      );
    case 'import Excel':
      return `import Excel file ${variableText(action.variable)} with ${action.template}`;
    case 'transform':
      return `transform ${variableText(action.variable)} with ${action.transformer}`;
    case 'call ML model':
      return `call ML model (${commas(callText(action.call, wording).replace(/\(\)$/, ''), variableText(action.variable))})`;
    case 'send email':
      return words('send email', bracketed(fieldsText(action.settings, wording)));
  }
}

export function httpText({ headers, login, timeout, proxy, clientCertificate }: HttpRequest): string {
  return commas(
    after('headers', keyedValuesText(headers)),
    login &&
      words('basic authentication', bracketed(commas(expressionText(login.user), expressionText(login.password)))),
    after('client certificate', expressionText(clientCertificate)),
    timeout === undefined ? 'no timeout' : `timeout ${expressionText(timeout)} s`,
    proxy === 'none' && 'no proxy',
    Array.isArray(proxy) && words('proxy', keyedValuesText(proxy)),
  );
}

function bodyText(body: Body | undefined, wording: Wording): string {
  if (!body) return '';
  switch (body.kind) {
    case 'template':
      return templateText(body.template, wording);
    case 'mapping':
      return `${body.mapping}(${commas(variableText(body.variable), optionsText(body.options))})`;
    case 'binary':
      return `binary ${expressionText(body.value)}`;
    case 'form': {
      const parts = body.parts.map((part) =>
        words(keyedValueText(part), after('with headers', keyedValuesText(part.headers))),
      );
      return `form ${bracketed(commas(...parts))}`;
    }
    case 'soap':
      return bracketed(commas(...body.parts.map(soapPartText), optionsText(body.options)));
    case 'unknown':
      return unknownText(body, wording);
  }
}

function soapPartText({ key, value, mapping, variable }: SoapPart): string {
  const argument = commas(expressionText(value), variableText(variable));
  return `${key} = ${mapping ? `${mapping}(${argument})` : argument || 'empty'}`;
}

function responseText({ type, mapping }: Response): string {
  if (!mapping) return typeName(type);
  const settings = commas(
    variableText(mapping.variable),
    mapping.range.first && 'one object',
    ...boundsOf(mapping.range),
    COMMITS[mapping.commit],
    mapping.ifNotFound !== 'create' && `if not found: ${mapping.ifNotFound}`,
    optionsText(mapping.options),
  );
  return words(mapping.target, bracketed(settings));
}
