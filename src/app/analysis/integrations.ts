// Where an app meets other systems: what it offers, what it calls, and what an environment must set for it.
export { type CallOut, callsOutOf } from './integrations/calls-out.ts';
export { type EnvironmentConstant, environmentConstantsOf } from './integrations/constants.ts';
export { type Endpoint, endpointsOf } from './integrations/endpoints.ts';
