import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';

/** Below the range that the kernel hands out, so nothing takes it while its server is stopped. */
export async function freePort(): Promise<number> {
  for (let tries = 0; tries < 100; tries++) {
    const probe = createServer().listen(20_000 + Math.floor(Math.random() * 12_000), '127.0.0.1');
    if (!(await once(probe, 'listening').catch(() => false))) continue;
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), 'close');
    return port;
  }
  throw new Error('No free port');
}
