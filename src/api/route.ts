import type { IncomingHttpHeaders } from 'node:http';
import type { z } from 'zod';
import type { ApiKey, Role } from '../core/roles.ts';
import type { Download } from './download.ts';
import type { Services } from './services.ts';

/** `any` is every key. `public` needs none: the route is open, or checks a signature itself. */
export type Access = readonly Role[] | 'any' | 'public';

export interface Reply {
  status: number;
  /** Sent as JSON. */
  body: unknown;
}

export type Result = Reply | Response | Download;

/** A request that has passed its route's checks. */
export interface Call<Params = unknown, Query = unknown, Body = unknown> {
  services: Services;
  caller: Pick<ApiKey, 'name' | 'roles'>;
  params: Params;
  query: Query;
  body: Body;
  /** As it arrived, for checking a signature. */
  raw: { body: Uint8Array; headers: IncomingHttpHeaders };
}

/** One operation. The server and openapi.yaml are both made from these, so they cannot differ. */
export interface Route<
  Params extends z.ZodObject = z.ZodObject,
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodType = z.ZodType,
> {
  method: 'get' | 'post' | 'put' | 'delete';
  /** With parameters in braces. */
  path: string;
  operationId: string;
  tag: string;
  summary: string;
  description?: string;
  access: Access;
  params?: Params;
  query?: Query;
  /** A request with no body is read as `{}`. */
  body?: Body;
  /** Stands for `body` in the document, where the handler checks the parts itself. */
  documentedBody?: z.ZodType;
  /** The body is not parsed. */
  opaque?: boolean;
  maxBytes?: number;
  /** By status. A bare description is a problem. Those that any route can give are implied. */
  replies: Record<number, string | Success>;
  handle(call: Call<z.output<Params>, z.output<Query>, z.output<Body>>): Promise<Result>;
}

export interface Success {
  description: string;
  schema: z.ZodType;
  /** By default, JSON. */
  mediaTypes?: string[];
}

/** Infers the handler's types from the route's schemas. */
export function route<
  Params extends z.ZodObject,
  Query extends z.ZodObject,
  Body extends z.ZodType,
>(definition: Route<Params, Query, Body>): Route {
  return definition;
}

export function ok(body: unknown): Reply {
  return { status: 200, body };
}
