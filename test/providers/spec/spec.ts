import { Ajv, type ErrorObject } from 'ajv';
import type { Exchange } from '../../../src/sandbox/traffic.ts';

/** A vendor's OpenAPI 3.0 document, which exchanges are compared with. */
export class Spec {
  readonly #document;
  readonly #routes;
  readonly #validators = new Map();
  readonly #bodies: Ajv;
  readonly #parameters: Ajv;

  constructor(document) {
    this.#document = asJsonSchema(document);
    const base = new URL(document.servers[0].url, 'http://spec').pathname.replace(/\/$/, '');
    this.#routes = Object.entries(this.#document.paths)
      .map(([template, item]) => ({ template, item, segments: `${base}${template}`.split('/') }))
      .sort((a, b) => variablesIn(a.segments) - variablesIn(b.segments));
    const options = {
      strict: false,
      allErrors: true,
      validateSchema: false,
      validateFormats: false,
      unicodeRegExp: false,
      inlineRefs: false,
    };
    this.#bodies = new Ajv(options);
    this.#parameters = new Ajv({ ...options, coerceTypes: 'array' });
    for (const ajv of [this.#bodies, this.#parameters]) {
      ajv.addSchema({ components: this.#document.components }, 'spec');
    }
  }

  /** Each way in which the exchange departs from the document, in words that hold no ids. */
  deviationsOf({ method, path, request, status, reply }: Exchange): string[] {
    const url = new URL(path, 'http://stand-in');
    const parts = url.pathname.split('/');
    const route = this.#routes.find(
      ({ item, segments }) =>
        item[method.toLowerCase()] &&
        segments.length === parts.length &&
        segments.every((segment, at) => isVariable(segment) || segment === parts[at]),
    );
    if (!route) return [`${method} ${url.pathname.replace(ID, '*')}: no such route`];

    const operation = route.item[method.toLowerCase()];
    const declared = [...(route.item.parameters ?? []), ...(operation.parameters ?? [])].map(
      (one) => this.#resolve(one),
    );
    const inPath = route.segments.flatMap((segment, at) =>
      isVariable(segment) ? [[segment.slice(1, -1), decodeURIComponent(parts[at])]] : [],
    );
    const { responses } = operation;
    const response = responses[status] ?? responses[`${status}`[0].concat('XX')];
    const documented = response ?? (status >= 400 ? responses.default : undefined);
    return [
      ...this.#inParameters('path', declared, new URLSearchParams(inPath)),
      ...this.#inParameters('query', declared, url.searchParams),
      ...this.#inBody('request', operation.requestBody, request),
      ...(documented
        ? this.#inBody(`reply ${status}`, documented, reply)
        : [`reply ${status}: not in the spec`]),
    ].map((deviation) => `${method} ${route.template} ${deviation}`);
  }

  #inParameters(place: string, all, given: URLSearchParams): string[] {
    const declared = all.filter((one) => one.in === place);
    const missing = declared.filter(({ name, required }) => required && !given.has(name));
    return [
      ...missing.map(({ name }) => `${place} ${name}: is required`),
      ...[...new Set(given.keys())].flatMap((key) => {
        const schema = declared.find(({ name }) => name === key)?.schema;
        if (!schema) return [`${place} ${key}: not in the spec`];
        const errors = this.#errors(this.#parameters, schema, given.getAll(key));
        return errors.map(({ message }) => `${place} ${key}: ${message}`);
      }),
    ];
  }

  #inBody(place: string, declared, text: string): string[] {
    const { content, required } = this.#resolve(declared ?? {});
    const schema = (content?.['application/json'] ?? content?.['*/*'])?.schema;
    if (text === '') return required ? [`${place}: needs a body`] : [];
    if (!schema) return text === '{}' ? [] : [`${place}: the spec has no body`];
    const body = JSON.parse(text);
    const invalid = this.#errors(this.#bodies, schema, body).map(
      ({ instancePath, message }) => `${instancePath.replace(/\/\d+(?=\/|$)/g, '/*')}: ${message}`,
    );
    const unlisted = this.#unlisted([schema], body, '').map((at) => `${at}: not in the spec`);
    return [...new Set([...invalid, ...unlisted])].map((one) =>
      one.startsWith(':') ? place + one : `${place} ${one}`,
    );
  }

  #errors(ajv: Ajv, schema, value): ErrorObject[] {
    if (!this.#validators.has(schema)) this.#validators.set(schema, ajv.compile(schema));
    const validate = this.#validators.get(schema);
    return validate(value) ? [] : validate.errors;
  }

  /** A schema allows fields that it does not list, and nobody should rely on those. */
  #unlisted(schemas, value, at: string): string[] {
    if (value === null || typeof value !== 'object') return [];
    const parts = schemas.flatMap((schema) => this.#partsOf(schema));
    if (Array.isArray(value)) {
      const items = parts.flatMap((part) => part.items ?? []);
      return value.flatMap((item) => this.#unlisted(items, item, `${at}/*`));
    }
    const open =
      parts.some(({ additionalProperties }) => additionalProperties) ||
      !parts.some(({ properties }) => Object.keys(properties ?? {}).length > 0);
    return Object.entries(value).flatMap(([key, inner]) => {
      const listed = parts.flatMap(({ properties }) => properties?.[key] ?? []);
      if (listed.length > 0) return this.#unlisted(listed, inner, `${at}/${key}`);
      return open ? [] : [`${at}/${key}`];
    });
  }

  #partsOf(reference) {
    const schema = this.#resolve(reference);
    const inner = [...(schema.allOf ?? []), ...(schema.anyOf ?? [])];
    return [schema, ...inner.flatMap((one) => this.#partsOf(one))];
  }

  #resolve(node) {
    if (!node.$ref) return node;
    const keys = node.$ref.split('/').slice(1);
    return this.#resolve(keys.reduce((parent, key) => parent[key], this.#document));
  }
}

const ID = /(?<=\/)[^/]{20,}/g;
const isVariable = (segment: string) => segment.startsWith('{');
const variablesIn = (segments: string[]) => segments.filter(isVariable).length;

/** OpenAPI 3.0 has keywords of its own, and vendors write `oneOf` for choices that overlap. */
function asJsonSchema(document) {
  return JSON.parse(JSON.stringify(document), (key, node) => {
    if (key === '$ref' && typeof node === 'string') return `spec${node}`;
    if (node === null || typeof node !== 'object' || Array.isArray(node)) return node;
    if (key === 'properties') return node;
    const { oneOf, nullable, id: _, ...schema } = node;
    if (oneOf) schema.anyOf = oneOf;
    for (const bound of ['exclusiveMinimum', 'exclusiveMaximum']) {
      if (typeof schema[bound] === 'boolean') delete schema[bound];
    }
    return nullable === true ? { anyOf: [schema, { type: 'null' }] } : schema;
  });
}
