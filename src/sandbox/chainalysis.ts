import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  jsonReply,
  type LocalEndpoint,
  type LocalReply,
  type LocalRequest,
  serveWithFaults,
} from './faults.ts';

interface Alert {
  alertLevel: string;
  category: string;
  service: string | null;
  exposureType: 'DIRECT' | 'INDIRECT';
}

interface Registration {
  externalId: string;
  collection: string;
  userId: string;
  /** As it was sent. */
  body: string;
  /** The withdrawal's address, or the deposit's transaction hash, in lower case. */
  about: string;
  polls: number;
}

export interface LocalChainalysis extends LocalEndpoint {
  /** A screener's section of a config, less `networks`. */
  readonly config: { type: 'chainalysis'; url: string; apiKey: string };
  readonly registrations: ReadonlyMap<string, Registration>;
  /** The assets that it knows, by network. It refuses any other. */
  networks: Record<string, string[]>;
  /** How many polls find a registration still unprocessed. */
  pollsToProcess: number;
  /** Raises an alert on withdrawals to an address, or on the deposit in a transaction. */
  flag(addressOrTxHash: string, alert?: Partial<Alert>): void;
}

const text = z.string().min(1);

const BODIES = {
  'withdrawal-attempts': z
    .object({
      network: text,
      asset: text,
      address: text,
      attemptIdentifier: text,
      assetAmount: z.number().nonnegative(),
      attemptTimestamp: z.iso.datetime({ local: true }),
    })
    .transform((body) => ({ identity: body.attemptIdentifier, about: body.address })),
  transfers: z
    .object({
      network: text,
      asset: text,
      transferReference: z.string().regex(/^[^:]+:.+$/),
      direction: z.enum(['sent', 'received']),
    })
    .transform(({ transferReference: identity }) => ({
      identity,
      about: identity.slice(0, identity.indexOf(':')),
    })),
};

const REGISTER = /^POST \/api\/kyt\/v2\/users\/([^/]+)\/(withdrawal-attempts|transfers)$/;
const READ = /^GET \/api\/kyt\/v2\/(withdrawal-attempts|transfers)\/([^/]+)(\/alerts)?$/;

const SANCTIONS: Alert = {
  alertLevel: 'SEVERE',
  category: 'sanctioned entity',
  service: 'Sandbox Mixer',
  exposureType: 'DIRECT',
};

/** KYT v2's registrations. As there, one has no alerts until it has been processed. */
export async function startChainalysis(): Promise<LocalChainalysis> {
  const apiKey = randomUUID();
  const registrations = new Map<string, Registration>();
  const byIdentity = new Map<string, Registration>();
  const flagged = new Map<string, Alert[]>();
  const refuse = (status: number, message: string): LocalReply =>
    jsonReply({ status, message }, status);
  const isProcessed = ({ polls }: Registration): boolean => polls > local.pollsToProcess;

  function register(userId: string, collection: keyof typeof BODIES, body: string): LocalReply {
    const parsed = BODIES[collection].safeParse(JSON.parse(body));
    if (!parsed.success) return refuse(400, z.prettifyError(parsed.error));
    const { network, asset } = JSON.parse(body);
    if (!local.networks[network]?.includes(asset)) return refuse(400, 'Unsupported asset');
    const identity = JSON.stringify([userId, collection, parsed.data.identity]);
    const about = parsed.data.about.toLowerCase();
    const fresh = { externalId: randomUUID(), collection, userId, body, about, polls: 0 };
    const registration = byIdentity.get(identity) ?? fresh;
    byIdentity.set(identity, registration);
    registrations.set(registration.externalId, registration);
    return jsonReply({ externalId: registration.externalId, updatedAt: null }, 202);
  }

  async function answer({ method, path, headers, body }: LocalRequest): Promise<LocalReply> {
    if (headers.token !== apiKey) return refuse(403, 'Invalid token');
    const [, userId, into] = REGISTER.exec(`${method} ${path}`) ?? [];
    if (userId) return register(decodeURIComponent(userId), into as 'transfers', body.toString());

    const [, collection, externalId = '', alerts] = READ.exec(`${method} ${path}`) ?? [];
    const found = registrations.get(externalId);
    if (!found || found.collection !== collection) return refuse(404, 'Not found');
    if (alerts)
      return jsonReply({ alerts: (isProcessed(found) && flagged.get(found.about)) || [] });
    found.polls++;
    return jsonReply({ externalId, updatedAt: isProcessed(found) ? new Date() : null });
  }

  const endpoint = await serveWithFaults({
    kindOf: ({ method }) => (method === 'POST' ? 'send' : 'read'),
    answer,
  });
  const local: LocalChainalysis = {
    ...endpoint,
    config: { type: 'chainalysis', url: `${endpoint.url}/api/kyt`, apiKey },
    registrations,
    networks: { Ethereum: ['ETH', 'USDC', 'USDT'], Solana: ['SOL', 'USDC'], XRP: ['XRP'] },
    pollsToProcess: 1,
    flag(addressOrTxHash, alert) {
      const key = addressOrTxHash.toLowerCase();
      flagged.set(key, [...(flagged.get(key) ?? []), { ...SANCTIONS, ...alert }]);
    },
  };
  return local;
}
