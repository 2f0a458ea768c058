import { maskText } from '../../../platform/secrets/index.ts';
import { lastPart } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { FLOW_KINDS } from '../../model/flows/contents.ts';
import type { Activity, Flow } from '../../model/flows/flow.ts';
import type { RestOperationCall, WebServiceCall } from '../../model/flows/integration.ts';
import { FlowVariables } from '../flows/variables.ts';
import { AddressResolver } from './addresses.ts';

/** An activity that reaches another system. What Java, JavaScript and widgets call is not in the model. */
export interface CallOut {
  flow: string;
  stepId: string;
  kind: 'rest' | 'soap' | 'odata' | 'database' | 'app service' | 'email';
  /** The HTTP method in capitals; empty for a database or an e-mail. */
  method: string;
  /** With constants filled in, and in braces what is known only at run time. Empty if the model does not have it. */
  url: string;
  /** The consumed service or the database connection; empty for a plain REST call. */
  service: string;
  /** The name of the operation, action or query. */
  operation: string;
  /** The constants that the address is made from. */
  constants: string[];
}

type Target = Pick<CallOut, 'kind' | 'method' | 'url'> & Partial<CallOut>;

/** The calls of one document: none, unless it is a flow. What is excluded or disabled calls nothing. Throws `CorruptUnit`. */
export function callsOutOf(app: App, document: Element): CallOut[] {
  if (document.excluded || !isKind(document, ...FLOW_KINDS)) return [];
  if (!app.mayCallOut(document) && !hasExternalEntities(app)) return [];
  const flow = app.contentOf(document);
  return flow.steps.flatMap((step) => {
    if (step.kind !== 'activity' || step.disabled) return [];
    const addresses = new AddressResolver(app);
    const target = new CallTargets(app, flow, addresses).of(step);
    if (!target) return [];
    // Parts that are harmless alone can make a login or a key once they are joined.
    const url = maskText(target.url.trim());
    const constants = [...addresses.constants];
    return { flow: document.qualifiedName, stepId: step.id, service: '', operation: '', ...target, url, constants };
  });
}

/** In an app that has them, any retrieve may be a call. */
function hasExternalEntities({ modules }: App): boolean {
  return modules.some(({ entities }) => entities.some(({ source }) => source?.kind === 'external'));
}

/** `Module.Service` and `Name`, of `Module.Service.Name`. */
function splitTarget(target: string): { service: string; operation: string } {
  const [module, document, ...rest] = target.split('.');
  return { service: document ? `${module}.${document}` : '', operation: rest.join('.') };
}

const joinUrl = (base: string, path: string): string =>
  base && path ? `${base.replace(/\/$/, '')}/${path.replace(/^\//, '')}` : base || path;

class CallTargets {
  readonly #app: App;
  readonly #flow: Flow;
  readonly #addresses: AddressResolver;

  constructor(app: App, flow: Flow, addresses: AddressResolver) {
    this.#app = app;
    this.#flow = flow;
    this.#addresses = addresses;
  }

  of({ id, action }: Activity): Target | undefined {
    switch (action.kind) {
      case 'call REST':
        return { kind: 'rest', method: action.method, url: this.#addresses.template(action.http.url, this.#flow) };
      case 'send REST request':
        return this.#restOperation(action);
      case 'call web service':
        return this.#webService(action);
      case 'call app service':
        return this.#appService(action.call.target);
      case 'query database':
        return this.#database(action.call.target);
      case 'call external action': {
        const { service, operation } = splitTarget(action.call.target);
        return { ...this.#odata('POST', service, operation), operation };
      }
      case 'retrieve':
        return this.#externalEntity('GET', [action.entity]);
      case 'send external object':
      case 'delete external object': {
        const entities = new FlowVariables(this.#app, this.#flow).namesAt(action.variable, id);
        const method = action.kind === 'delete external object' ? 'DELETE' : 'POST or PATCH';
        return this.#externalEntity(method, entities) ?? { kind: 'odata', method, url: '' };
      }
      case 'send email':
        return { kind: 'email', method: '', url: '' };
      default:
        return undefined;
    }
  }

  #restOperation({ call, baseUrl }: RestOperationCall): Target {
    const names = splitTarget(call.target);
    const service = this.#app.contentNamed(names.service, 'consumed rest service');
    const operation = service?.operations.find(({ name }) => name === names.operation);
    const given = new Map(call.arguments.map(({ parameter, expression }) => [lastPart(parameter), expression]));
    if (service?.baseUrlParameter) given.set(service.baseUrlParameter.name, baseUrl);
    const url = joinUrl(service?.baseUrl ?? '', operation?.path ?? '').replace(
      /\{([^{}]+)\}/g,
      (slot, name: string) => {
        if (name.startsWith('@')) return this.#addresses.constant(name.slice(1));
        const expression = given.get(name);
        return expression ? this.#addresses.expression(expression, this.#flow) : slot;
      },
    );
    return { kind: 'rest', method: operation?.method ?? '', url, ...names };
  }

  #webService({ service, serviceName, operation, http }: WebServiceCall): Target {
    const ports = this.#app.contentNamed(service, 'consumed web service')?.services ?? [];
    const port = ports.find(({ name }) => name === serviceName) ?? ports[0];
    const ofContract = (): string =>
      port?.locationConstant ? this.#addresses.constant(port.locationConstant) : (port?.location ?? '');
    const url = this.#addresses.template(http.url, this.#flow) || ofContract();
    return { kind: 'soap', method: 'POST', url, service, operation };
  }

  #appService(target: string): Target {
    const names = splitTarget(target);
    const constant = this.#app.contentNamed(names.service, 'consumed app service')?.locationConstant;
    return { kind: 'app service', method: 'POST', url: constant ? this.#addresses.constant(constant) : '', ...names };
  }

  #database(target: string): Target {
    const names = splitTarget(target);
    const source = this.#app.contentNamed(names.service, 'database connection')?.connectionString;
    const url = source && ('constant' in source ? this.#addresses.constant(source.constant) : source.literal);
    return { kind: 'database', method: '', url: url ?? '', ...names };
  }

  #externalEntity(method: string, entities: string[]): Target | undefined {
    const sources = entities.map((name) => this.#app.domain.entities.get(name)?.source);
    const source = sources.find((each) => each?.kind === 'external');
    return source && this.#odata(method, source.service, source.remoteName);
  }

  #odata(method: string, service: string, path: string): Target {
    const address = this.#app.contentNamed(service, 'consumed odata service')?.http.url;
    const base = address ? this.#addresses.template(address) : '';
    return { kind: 'odata', method, url: base && joinUrl(base, path), service };
  }
}
