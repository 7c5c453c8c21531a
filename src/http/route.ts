import type { IncomingHttpHeaders } from 'node:http';
import type { z } from 'zod';
import type { Context } from '../db/context.ts';
import type { Download } from './download.ts';
import type { Reply } from './reply.ts';
import type { ApiKey, Role, Scope } from './roles.ts';

/** `any` is every key. `public` needs none: the route is open, or checks a signature itself. */
export type Access = readonly Role[] | 'any' | 'public';

export type Result = Reply | Response | Download;

/** What every route can use. A feature whose routes need more extends it in its `services.ts`. */
export interface BaseServices {
  context: Context;
}

/** A request that has passed its route's checks. */
export interface Call<Services = BaseServices, Params = unknown, Query = unknown, Body = unknown> {
  services: Services;
  caller: Omit<ApiKey, 'sha256'>;
  params: Params;
  query: Query;
  body: Body;
  /** As it arrived, for checking a signature. */
  raw: { body: Uint8Array; headers: IncomingHttpHeaders };
}

/** One operation. The server and openapi.yaml are both made from these, so they cannot differ. */
export interface Route<
  Services = BaseServices,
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
  rawBody?: boolean;
  maxBytes?: number;
  /** By status. A bare description is a problem. Those that any route can give are implied. */
  replies: Record<number, string | Success>;
  /**
   * Asked only for a key that is limited. Without it, a read concerns the `chain` and `asset` of its
   * query, and a change every one. With none, the handler keeps to the key's limits itself.
   */
  scopes?(
    call: Call<Services, z.output<Params>, z.output<Query>, z.output<Body>>,
  ): Scope[] | Promise<Scope[]>;
  handle(call: Call<Services, z.output<Params>, z.output<Query>, z.output<Body>>): Promise<Result>;
}

export interface Success {
  description: string;
  schema: z.ZodType;
  /** By default, JSON. */
  mediaTypes?: string[];
  /** Others that it may have, which are text and not of that schema. */
  textTypes?: string[];
}

/** Makes a `route` function, which infers each handler's types from its route's schemas. */
export function routeWith<Services>() {
  return <Params extends z.ZodObject, Query extends z.ZodObject, Body extends z.ZodType>(
    definition: Route<Services, Params, Query, Body>,
  ): Route<Services> => definition;
}

export const route = routeWith<BaseServices>();
