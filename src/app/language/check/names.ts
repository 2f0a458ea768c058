// The types of variables, constants and values of enumerations.
import { meantNames } from '../spelling.ts';
import { type Literal, spanOf, type Word } from '../syntax/tree.ts';
import { objectOf, STRING, type Type, UNKNOWN } from '../types.ts';
import { type PathContext, reportMissing } from './members.ts';
import { nearestQualified } from './path-repairs.ts';

const ON_THE_SERVER = new Map<string, Type>([
  ['currentUser', objectOf('System.User')],
  ['currentSession', objectOf('System.Session')],
  ['currentDeviceType', { kind: 'enumeration', name: 'System.DeviceType' }],
  ['latestError', objectOf('System.Error')],
  ['latestSoapFault', objectOf('System.SoapFault')],
  ['latestHttpResponse', objectOf('System.HttpResponse')],
]);

export const isBuiltIn = (name: string): boolean => ON_THE_SERVER.has(name);

export function variableType(
  { environment, findings, language }: PathContext,
  variable: Word,
  hasMember: boolean = false,
): Type {
  const { variables, side } = environment;
  const name = variable.text;
  const declared = variables.get(name);
  if (declared?.kind === 'unknown') return findings.cannotKnow(`The type of $${name} is not known.`);
  if (declared) return declared;

  const builtIn = language === 'oql' ? undefined : ON_THE_SERVER.get(name);
  // A nanoflow gets the error as its text alone, so one with a member is a microflow's.
  if (builtIn && name === 'latestError' && side === 'client') return STRING;
  if (builtIn && name === 'latestError' && !side && !hasMember) return UNKNOWN;
  if (builtIn && (side !== 'client' || language === 'xpath')) return builtIn;
  if (builtIn) {
    const repairs = (): string[] => (name === 'currentUser' ? ['[%CurrentUser%]'] : []);
    return findings.report(variable, `$${name} exists only on the server: in microflows and rules.`, repairs);
  }

  const sameButForCase = [...ON_THE_SERVER.keys()].filter((each) => each.toLowerCase() === name.toLowerCase());
  if (!variables.complete) {
    const hint = sameButForCase.map((each) => ` The built-in variable is written $${each}.`).join('');
    return findings.cannotKnow(`The type of $${name} is not known.${hint}`);
  }
  return findings.report(variable, `There is no variable $${name} here.`, () =>
    meantNames(name, [...variables.names(), ...ON_THE_SERVER.keys()]).map((each) => `$${each}`),
  );
}

/** `Module.Enumeration.Value`. */
export function enumerationValueType(context: PathContext, word: Word): Type {
  const { enumerations } = context.schema;
  const name = word.text.slice(0, word.text.lastIndexOf('.'));
  const value = word.text.slice(name.length + 1);
  const values = enumerations.get(name);
  const repairs = (): string[] =>
    values
      ? meantNames(value, values).map((each) => `${name}.${each}`)
      : nearestQualified(name, enumerations.keys()).map((each) => `${each}.${value}`);
  if (values?.includes(value)) context.findings.use(word, 'enumeration value', word.text);
  else reportMissing(context, word, 'enumeration value', repairs);
  return values ? { kind: 'enumeration', name } : UNKNOWN;
}

export function constantType(context: PathContext, node: Literal): Type {
  const { schema, findings } = context;
  const type = schema.constants.get(node.value);
  const repairs = (): string[] => nearestQualified(node.value, schema.constants.keys()).map((name) => `@${name}`);
  if (!node.value.includes('.')) return findings.report(node, 'A constant is written as @Module.Name.', repairs);
  if (!type) return reportMissing(context, { ...spanOf(node), text: node.value }, 'constant', repairs);
  findings.use(node, 'constant', node.value);
  return type;
}
