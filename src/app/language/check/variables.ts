import { nearestNames } from '../../../platform/nearest.ts';
import type { Word } from '../syntax/tree.ts';
import { objectOf, STRING, type Type, UNKNOWN } from '../types.ts';
import type { Checker } from './checker.ts';

const ON_THE_SERVER = new Map<string, Type>([
  ['currentUser', objectOf('System.User')],
  ['currentSession', objectOf('System.Session')],
  ['currentDeviceType', { kind: 'enumeration', name: 'System.DeviceType' }],
  ['latestError', objectOf('System.Error')],
  ['latestSoapFault', objectOf('System.SoapFault')],
  ['latestHttpResponse', objectOf('System.HttpResponse')],
]);

export const isBuiltIn = (name: string): boolean => ON_THE_SERVER.has(name);

export function variableType({ environment, findings, language }: Checker, variable: Word): Type {
  const { variables, side } = environment;
  const name = variable.text;
  const declared = variables.get(name);
  if (declared?.kind === 'unknown') return findings.cannotKnow(`The type of $${name} is not known.`);
  if (declared) return declared;

  const builtIn = language === 'oql' ? undefined : ON_THE_SERVER.get(name);
  // A nanoflow gets the error as its text alone.
  if (builtIn && name === 'latestError' && side !== 'server') return side === 'client' ? STRING : UNKNOWN;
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
    nearestNames(name, [...variables.names(), ...ON_THE_SERVER.keys()]).map((each) => `$${each}`),
  );
}
