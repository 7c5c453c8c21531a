import { createHash, createHmac } from 'node:crypto';
import { jsonReply, type LocalReply, type LocalRequest } from '../faults.ts';

const MAX_SKEW_MS = 5 * 60_000;

export function isAuthentic(request: LocalRequest, token: string): boolean {
  const { method, path, headers, body } = request;
  const timestamp = String(headers['auth-timestamp']);
  const parts = isVersion3(request) ? [method, timestamp, '3.0'] : [timestamp];
  return (
    headers.authorization === `Bearer ${createHash('sha256').update(token).digest('hex')}` &&
    headers.hmac === hmac(token, [...parts, path, body].join('|')) &&
    Math.abs(Date.now() - Number(timestamp)) < MAX_SKEW_MS
  );
}

export function signedReply(
  request: LocalRequest,
  token: string,
  status: number,
  body: unknown,
): LocalReply {
  const reply = jsonReply(body, status);
  const timestamp = String(Date.now());
  const parts = isVersion3(request) ? [request.method, timestamp] : [timestamp];
  const signature = hmac(token, [...parts, request.path, status, reply.body].join('|'));
  return { ...reply, headers: { ...reply.headers, timestamp, hmac: signature } };
}

export function hmac(secret: string, text: string): string {
  return createHmac('sha256', secret).update(text).digest('hex');
}

function isVersion3(request: LocalRequest): boolean {
  return request.headers['bitgo-auth-version'] === '3.0';
}
