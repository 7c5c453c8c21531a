import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';
import type { components } from '../../src/client/api.generated.ts';

export type Event = components['schemas']['Event'];

export const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

/** A status, or null if it has taken the response over. */
type Habit = (event: Event, response: ServerResponse) => number | null;

/** An integrator's endpoint. It takes only what the `standardwebhooks` package verifies. */
export async function startReceiver(habit: Habit = () => 204) {
  const receiver = {
    habit,
    secret: newSecret(),
    url: '',
    calls: [] as { headers: IncomingHttpHeaders; body: string }[],
    taken: [] as Event[],
    takenIds: () => new Set(receiver.taken.map(({ id }) => id)),
  };
  const server = createServer(async (request, response) => {
    const { headers } = request;
    const body = await text(request).catch(() => '');
    receiver.calls.push({ headers, body });
    let event: Event;
    try {
      event = new Webhook(receiver.secret).verify(body, headers as Record<string, string>) as Event;
    } catch {
      return void response.writeHead(401).end();
    }
    const status = receiver.habit(event, response);
    if (status === null) return;
    if (status < 300) receiver.taken.push(event);
    response.writeHead(status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  receiver.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hooks`;
  return receiver;
}
