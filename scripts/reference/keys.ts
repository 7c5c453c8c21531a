import { z } from 'zod';

export interface KeyRow {
  key: string;
  /** As it would be written, `required`, or empty. */
  fallback: string;
  meaning: string;
}

/** What a schema's wrappers say about it, and the schema inside them. */
interface Unwrapped {
  inner: z.ZodType;
  description?: string;
  optional: boolean;
  fallback?: unknown;
}

/** One row for each key, with those of nested mappings under dotted names. */
export function rowsOf(shape: z.ZodRawShape, prefix = '', mayBeLeftOut = false): KeyRow[] {
  return Object.entries(shape).flatMap(([name, schema]) => {
    const key = prefix + name;
    const { inner, description, optional, fallback } = unwrap(schema as z.ZodType);
    const value = inner instanceof z.ZodRecord ? unwrap(inner.valueType as z.ZodType).inner : inner;
    const nested =
      value instanceof z.ZodObject
        ? rowsOf(value.shape, value === inner ? `${key}.` : `${key}.NAME.`, optional)
        : [];
    if (description === undefined) {
      if (nested.length === 0) throw new Error(`The config key ${key} has no description`);
      return nested;
    }
    const choices = choicesOf(inner);
    const meaning = choices ? `${description}. One of ${choices}` : description;
    const required = mayBeLeftOut ? 'required here' : 'required';
    return [{ key, fallback: optional ? written(fallback) : required, meaning }, ...nested];
  });
}

function unwrap(schema: z.ZodType): Unwrapped {
  const { description } = schema;
  const around = (inner: z.core.$ZodType, own: Partial<Unwrapped> = {}): Unwrapped => ({
    ...unwrap(inner as z.ZodType),
    ...own,
    ...(description && { description }),
  });
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return around(schema.def.innerType, { optional: true, fallback: schema.def.defaultValue });
  }
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    return around(schema.def.innerType, { optional: true });
  }
  if (schema instanceof z.ZodPipe) {
    return around(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  }
  return { inner: schema, description, optional: false };
}

function choicesOf(schema: z.ZodType): string | undefined {
  const one = schema instanceof z.ZodArray ? schema.element : schema;
  if (one instanceof z.ZodEnum) return one.options.map((choice) => `\`${choice}\``).join(', ');
}

function written(fallback: unknown): string {
  return fallback === undefined || typeof fallback === 'object' ? '' : `\`${fallback}\``;
}
