import { argumentSchema, argumentsFor } from '../../operations/arguments.ts';
import { VERSION } from '../../platform/version.ts';
import { ROUTES, type Route } from './routes.ts';

const json = (schema: object): object => ({ 'application/json': { schema } });
const ANY_OBJECT = { type: 'object', properties: {}, additionalProperties: true };

function schemaOf({ operation }: Route): ReturnType<typeof argumentSchema> {
  return argumentSchema(argumentsFor(operation, 'tool'), operation.required);
}

function operationObject(route: Route): object {
  const { operation, method, path, isAlias } = route;
  const { properties, required } = schemaOf(route);
  const parameters = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  return {
    operationId: (isAlias ? path.slice(1) : (operation.tool ?? operation.command)).replaceAll('-', '_'),
    description: operation.description,
    ...(method === 'GET'
      ? { parameters }
      : { requestBody: { required: required.length > 0, content: json({ type: 'object', properties, required }) } }),
    responses: {
      200: {
        description: 'The result',
        content: json(operation.returnsList ? { type: 'array', items: ANY_OBJECT } : ANY_OBJECT),
      },
      default: {
        description: 'The cause of the failure, and its fix',
        content: json({ $ref: '#/components/schemas/Failure' }),
      },
    },
  };
}

export function openApiDocument(origin: string, needsToken: boolean): object {
  return {
    openapi: '3.1.0',
    info: {
      title: 'mxpert',
      version: VERSION,
      description: 'Mendix documentation, team knowledge, app analysis and code search.',
      license: { name: 'MIT', identifier: 'MIT' },
    },
    servers: [{ url: origin }],
    security: needsToken ? [{ token: [] }] : [],
    paths: Object.fromEntries(
      ROUTES.map((route) => [route.path, { [route.method.toLowerCase()]: operationObject(route) }]),
    ),
    components: {
      schemas: { Failure: { type: 'object', properties: { error: { type: 'string' } }, required: ['error'] } },
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
  };
}

export function toolList(): object[] {
  return ROUTES.map((route) => {
    const { operation, method, path } = route;
    return {
      name: operation.tool ?? operation.command,
      method,
      path,
      description: operation.description,
      parameters: schemaOf(route).properties,
    };
  });
}
