import { createHmac } from 'node:crypto';
import * as http from 'node:http';
import * as https from 'node:https';
import type { Receiver } from '../rules/webhook.ts';

/** Shorter than most servers keep an idle connection, so that a send rarely meets one closing. */
const IDLE_MS = 4000;

export interface Message {
  eventId: string;
  body: string;
}

/** Resolves with null if the receiver took it, or else with why not. Never rejects. */
export type Post = (message: Message, now: number) => Promise<string | null>;

/** Signed as in Standard Webhooks. Each receiver has its own connections, and no redirect is followed. */
export function createPoster(receiver: Receiver, stopping: AbortSignal): Post {
  const url = new URL(receiver.url);
  const { Agent, request } = url.protocol === 'https:' ? https : http;
  const agent = new Agent({ keepAlive: true, timeout: IDLE_MS });
  stopping.addEventListener('abort', () => agent.destroy());

  return (message, now) =>
    new Promise((resolve) => {
      if (stopping.aborted) return resolve('Sluice was stopping');
      let failure: string | null | undefined;
      const call = request(url, {
        method: 'POST',
        agent,
        headers: headersOf(receiver, message, now),
      });
      const deadline = setTimeout(() => {
        if (failure === undefined) failure = `No answer within ${receiver.timeoutMs} ms`;
        call.destroy();
      }, receiver.timeoutMs);

      call.on('response', (response) => {
        const { statusCode = 0 } = response;
        failure = statusCode >= 200 && statusCode < 300 ? null : `HTTP ${statusCode}`;
        response.on('error', () => {}).resume();
      });
      // The code alone, because a message can quote the URL.
      call.on('error', ({ code }: NodeJS.ErrnoException) => {
        if (failure === undefined) failure = code;
      });
      call.on('close', () => {
        clearTimeout(deadline);
        resolve(failure === undefined ? 'The connection closed' : failure);
      });
      call.end(message.body);
    });
}

function headersOf(
  { secrets }: Receiver,
  { eventId, body }: Message,
  now: number,
): http.OutgoingHttpHeaders {
  const seconds = Math.floor(now / 1000);
  const signed = `${eventId}.${seconds}.${body}`;
  const signatures = secrets.map(
    (secret) => `v1,${createHmac('sha256', secret).update(signed).digest('base64')}`,
  );
  return {
    'content-type': 'application/json',
    'user-agent': 'Sluice',
    'webhook-id': eventId,
    'webhook-timestamp': seconds,
    'webhook-signature': signatures.join(' '),
  };
}
