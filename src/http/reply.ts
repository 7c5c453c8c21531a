export interface Reply {
  status: number;
  /** Sent as JSON. */
  body: unknown;
}

export function ok(body: unknown): Reply {
  return { status: 200, body };
}
