import { hash } from 'node:crypto';
import { html, raw } from 'hono/html';
import type { OpenApi } from './openapi.ts';

// The API reference as one page with no script, so that it works offline.

type Html = ReturnType<typeof html>;
type Content = Record<string, { schema?: Schema }>;

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

interface Operation {
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  security: { apiKey: string[] }[];
  parameters?: { name: string; required: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content: Content }>;
}

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  body { max-width: 56rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
  details { border-top: 1px solid #8885; padding: .5rem 0 }
  summary { cursor: pointer }
  h4 { margin: .75rem 0 .25rem }
  ul { margin: 0; padding-left: 1.25rem }
  small { opacity: .75 }`;

export const REFERENCE_POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`;

export async function referencePage({ info, paths, components }: OpenApi): Promise<string> {
  const operations = Object.entries(paths ?? {}).flatMap(([path, methods]) =>
    Object.entries(methods as Record<string, Operation>).map(([method, operation]) => ({
      ...operation,
      line: `${method.toUpperCase()} ${path}`,
    })),
  );
  const groups = [...new Set(operations.flatMap(({ tags }) => tags))].map((tag) => {
    const members = operations.filter(({ tags }) => tags.includes(tag));
    return html`<h2>${tag}</h2>${members.map(operationHtml)}`;
  });
  const schemas = Object.entries((components?.schemas ?? {}) as Record<string, Schema>).map(
    ([name, schema]) => html`<h3 id="${name}">${name}</h3>${schemaHtml(schema)}`,
  );
  const page = await html`<!doctype html><html lang="en"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width"><title>Sluice API</title>
    <style>${raw(STYLE)}</style>
    <h1>Sluice API <small>${info.version}</small></h1>
    <p>${prose(info.description)} See also <a href="openapi.json">openapi.json</a>.</p>
    ${groups}<h2>Schemas</h2>${schemas}</html>`;
  return page.toString();
}

function operationHtml(operation: Operation & { line: string }): Html {
  const { operationId, line, summary, description, security, parameters, requestBody } = operation;
  const roles = security.map(({ apiKey: [role] }) => role ?? 'any').join(' or ') || 'none';
  const fields = parameters?.map(({ name, required, schema }) => fieldHtml(name, required, schema));
  const replies = Object.entries(operation.responses).map(
    ([status, reply]) =>
      html`<li><b>${status}</b> ${prose(reply.description)}. ${contentHtml(reply.content)}</li>`,
  );
  return html`<details id="${operationId}">
    <summary><code><b>${line}</b></code> ${summary} <small>(role: ${roles})</small></summary>
    <p>${prose(description)}</p>
    ${fields?.length ? html`<h4>Parameters</h4><ul>${fields}</ul>` : ''}
    ${requestBody && html`<h4>Body</h4>${contentHtml(requestBody.content)}`}
    <h4>Replies</h4><ul>${replies}</ul></details>`;
}

function contentHtml(content: Content): Html {
  return schemaHtml(Object.values(content)[0]?.schema ?? {});
}

function fieldHtml(name: string, required: boolean, schema: Schema): Html {
  return html`<li><code>${name}${required ? '' : '?'}</code> ${schemaHtml(schema)}</li>`;
}

function schemaHtml(schema: Schema): Html {
  const { $ref, type = [], description, items, properties = {}, required = [] } = schema;
  const named = $ref?.split('/').at(-1);
  if (named) return html`<a href="#${named}">${named}</a> ${prose(description)}`;
  if (items) return html`<small>list of</small> ${schemaHtml(items)}`;
  const parts = (schema.allOf ?? schema.anyOf ?? schema.oneOf)?.map(schemaHtml);
  const fields = Object.entries(properties).map(([name, inner]) =>
    fieldHtml(name, required.includes(name), inner),
  );
  const kind = (schema.enum ?? [type].flat()).map(String).join(' | ');
  return html`${parts} <small>${kind}</small> ${prose(description)}<ul>${fields}</ul>`;
}

function prose(markdown = ''): (Html | string)[] {
  return markdown.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}
