import { createHash, createHmac, createPrivateKey, randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import { getAddress } from 'viem';
import { eventually } from '../support/eventually.ts';
import type { World } from './world.ts';

/** Everything that changed the world during a recording, in order. */
export type Entry = { blocks: number } | { ruling: 'allow' | 'ask' } | Send;

/** A call that handed a transaction to a chain, or a request to a provider. */
export interface Send {
  to: string;
  path: string;
  type: string;
  /** Base64, unless the type is JSON. */
  body: string;
}

export const encodingOf = (type: string) => (type.includes('json') ? 'utf8' : 'base64');

export async function play(world: World, entry: Entry) {
  if ('blocks' in entry) {
    for (let made = 0; made < entry.blocks; made++) await world.block();
  } else if ('ruling' in entry) {
    const ask = entry.ruling === 'ask';
    await providersAtRest(world);
    world.fireblocks.workspace.policy = () => (ask ? 'approve' : 'allow');
    world.bitgo.enterprise.policy = () => (ask ? 'approval' : 'allow');
  } else {
    const body = Buffer.from(entry.body, encodingOf(entry.type));
    const headers = { 'content-type': entry.type, ...(await credentials(world, entry)) };
    const url = new URL(entry.path, world.urls[entry.to]);
    const reply = await fetch(url, { method: 'POST', headers, body });
    const answer = await reply.text();
    if (!reply.ok) throw new Error(`${entry.to} refused a recorded call: ${answer}`);
  }
}

/** Waits until each request is on the network or before an approver. */
export function providersAtRest({ fireblocks, bitgo }: World) {
  return eventually(
    () => [
      ...fireblocks.workspace.transactions.map(({ status }) => status),
      ...bitgo.enterprise.transfers.map(({ state }) => state),
    ],
    (states) =>
      !states.some((one) => /^(SUBMITTED|QUEUED|PENDING_SIGNATURE|initialized)$/.test(one)),
  );
}

/** What the providers' stand-ins name at random. A replay puts its own in place of the recorded. */
export function providerNames({ fireblocks, vault, bitgo, custodial, chains }: World) {
  const names: Record<string, string | null | undefined> = {
    workspace: fireblocks.config.workspaceId,
    vault: vault.address,
    'vault in lower case': vault.address.toLowerCase(),
    custodial: custodial.ref,
  };
  for (const [n, { id, broadcast }] of fireblocks.workspace.transactions.entries()) {
    Object.assign(names, { [`request ${n}`]: id, [`request ${n} hash`]: broadcast?.hash });
  }
  for (const [n, { id, txid, approval }] of bitgo.enterprise.transfers.entries()) {
    Object.assign(names, { [`transfer ${n}`]: id, [`transfer ${n} hash`]: txid });
    names[`transfer ${n} approval`] = approval?.id;
  }
  names['custodial address'] = getAddress(custodial.address);
  names['custodial address in lower case'] = custodial.address.toLowerCase();
  for (const [symbol, { refs }] of Object.entries(fireblocks.chainConfig(chains.ethereum).assets)) {
    names[`vault's ${symbol}`] = refs.fireblocks;
  }
  return Object.fromEntries(Object.entries(names).filter(([, name]) => name)) as Record<
    string,
    string
  >;
}

/** The recorded ones were for other keys and another time. */
async function credentials({ fireblocks, bitgo }: World, { to, path, body }: Send) {
  const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
  if (to === 'fireblocks') {
    const { apiKey, secretKey } = fireblocks.config;
    const token = await new SignJWT({ uri: path, nonce: randomUUID(), bodyHash: sha256(body) })
      .setProtectedHeader({ alg: 'RS256' })
      .setSubject(apiKey)
      .setIssuedAt()
      .setExpirationTime('25s')
      .sign(createPrivateKey(secretKey));
    return { 'x-api-key': apiKey, authorization: `Bearer ${token}` };
  }
  if (to !== 'bitgo') return {};
  const { accessToken } = bitgo.config;
  const now = String(Date.now());
  return {
    authorization: `Bearer ${sha256(accessToken)}`,
    'bitgo-auth-version': '2.0',
    'auth-timestamp': now,
    hmac: createHmac('sha256', accessToken).update(`${now}|${path}|${body}`).digest('hex'),
  };
}
