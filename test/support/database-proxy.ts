import { once } from 'node:events';
import { type AddressInfo, createConnection, createServer, type Socket } from 'node:net';

/** One connection's worth of what was sent without waiting for an answer. */
export type RoundTrip = { connection: number; text: string };

/** The network between a gateway and PostgreSQL. `delayMs` is added to each round trip. */
export async function startDatabaseProxy(target: string, delayMs = 0) {
  const sockets = new Set<Socket>();
  const trips: RoundTrip[] = [];
  /** Null while the network drops everything. A connection works only by the route that it began on. */
  let route: URL | null = new URL(target);
  let connections = 0;

  const keep = (socket: Socket) => {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  };
  const server = createServer({ noDelay: true, allowHalfOpen: true }, (near) => {
    keep(near);
    const own = route;
    if (!own) return;
    const far = keep(
      createConnection({ host: '127.0.0.1', port: Number(own.port), noDelay: true }),
    );
    const connection = connections++;
    let trip: RoundTrip | undefined;
    const carry = (deliver: () => void, ms = 0) => {
      if (route !== own) return;
      if (ms > 0) setTimeout(deliver, ms);
      else deliver();
    };
    near.on('data', (bytes) => {
      trip ??= { connection, text: '' };
      if (!trip.text) trips.push(trip);
      trip.text += bytes.toString('latin1');
      carry(() => far.write(bytes));
    });
    far.on('data', (bytes) =>
      carry(() => {
        trip = undefined;
        near.write(bytes);
      }, delayMs),
    );
    for (const end of ['end', 'close']) near.on(end, () => carry(() => far.destroy()));
    far.on('close', () => carry(() => near.destroySoon(), delayMs));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = new URL(target);
  url.port = String((server.address() as AddressInfo).port);

  return {
    url: url.href,
    trips,
    /** Every connection, old or new, stays open and hears nothing. */
    silence() {
      route = null;
    },
    /** New connections go there. The old ones stay silent for good. */
    leadTo(next: string) {
      route = new URL(next);
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
