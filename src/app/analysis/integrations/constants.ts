import { MASK } from '../../../platform/secrets/index.ts';
import type { App } from '../../model/app.ts';
import type { Element } from '../../model/elements.ts';
import type { CallOut } from './calls-out.ts';

/** A constant whose value in the model will not do for a deployed app. */
export interface EnvironmentConstant {
  name: string;
  /** The first that holds. `configured` is a constant that a configuration gives a value of its own. */
  reason: 'secret' | 'no default' | 'local address' | 'address' | 'configured';
}

const LOCAL_ADDRESS = /\b(localhost|127\.0\.0\.1|host\.docker\.internal)\b|^[A-Z]:[\\/]/i;

/** Those of these constants that an environment must set. A damaged one is left out: the review names it. */
export function environmentConstantsOf(
  app: App,
  constants: Element<'constant'>[],
  calls: CallOut[],
): EnvironmentConstant[] {
  const addresses = new Set(calls.flatMap((call) => call.constants));
  const overrides = app.settings?.configurations.flatMap((configuration) => configuration.constants) ?? [];
  const reasonFor = (constant: Element): EnvironmentConstant['reason'] | undefined => {
    const { qualifiedName } = constant;
    const value = app.contentNamed(qualifiedName, 'constant')?.defaultValue;
    if (value === undefined) return undefined;
    if (value.includes(MASK)) return 'secret';
    if (!value.trim()) return 'no default';
    if (LOCAL_ADDRESS.test(value)) return 'local address';
    if (addresses.has(qualifiedName) && /^\w+:/.test(value)) return 'address';
    return overrides.some((each) => each.name === qualifiedName && each.value !== value) ? 'configured' : undefined;
  };
  return constants.flatMap((constant) => {
    const reason = !constant.excluded && reasonFor(constant);
    return reason ? { name: constant.qualifiedName, reason } : [];
  });
}
