import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { parse } from 'yaml';

// The API as openapi.yaml describes it. Nothing here comes from the server's own schemas.

export const document = parse(readFileSync(new URL('../../openapi.yaml', import.meta.url), 'utf8'));

export const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([verb, operation]) => {
    const method = verb.toUpperCase();
    const body = operation.requestBody?.content['application/json'].schema;
    return { parameters: [], ...operation, method, path, body, line: `${method} ${path}` };
  }),
);

export type Operation = (typeof operations)[number];

export interface Reply {
  status: number;
  headers: Record<string, string>;
  text: string;
}

export function resolved(schema) {
  return schema.$ref ? document.components.schemas[schema.$ref.split('/').at(-1)] : schema;
}

const formats = { 'date-time': /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/ };
const ajv = new Ajv2020({ strict: false, formats });
const validators = new Map();

/** How the reply departs from the document, if it does. */
export function departureOf({ responses }: Pick<Operation, 'responses'>, reply: Reply) {
  const { status, headers, text } = reply;
  const response =
    responses[status] ?? (status >= 400 ? responses[status < 500 ? '4XX' : 'default'] : undefined);
  const mediaType = headers['content-type']?.split(';')[0];
  const schema = response?.content[mediaType]?.schema;
  if (!schema) return `${status} with ${mediaType} is not in the document`;
  if (!validators.has(schema)) {
    validators.set(schema, ajv.compile({ ...schema, components: document.components }));
  }
  const validate = validators.get(schema);
  const body = /[/+]json$/.test(mediaType) ? JSON.parse(text) : text;
  return validate(body) ? undefined : ajv.errorsText(validate.errors);
}
