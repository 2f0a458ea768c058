// Stands in for the MCP SDK's Node shims. Its small JSON Schema validator starts faster than Ajv, and mxpert uses neither.
export { default as process } from 'node:process';
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from '@modelcontextprotocol/server/validators/cf-worker';
