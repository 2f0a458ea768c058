// Stands in for the MCP SDK's Node shims. Its small JSON Schema validator starts faster than Ajv, and mxpert uses neither.
export { CfWorkerJsonSchemaValidator as DefaultJsonSchemaValidator } from '@modelcontextprotocol/server/validators/cf-worker';
// Not imported: that reads `process.title`, which can abort Node on Windows when a client has started it without a console title.
export const { process } = globalThis;
