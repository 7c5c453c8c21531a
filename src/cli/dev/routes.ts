import { z } from 'zod';
import type { Choice, SandboxMenu } from '../../client/sandbox.ts';
import { notFound } from '../../http/problem.ts';
import { ok } from '../../http/reply.ts';
import { type Route, route } from '../../http/route.ts';
import type { LocalChain } from '../../sandbox/local-chain.ts';
import { applyFaults, FAULTS, type FaultName } from './faults.ts';
import type { Sandbox } from './sandbox.ts';
import { SAMPLES } from './traffic.ts';

type Offered = Choice & { evmOnly?: boolean };

const common = { tag: 'Sandbox', replies: {} };
const params = z.object({ chain: z.string(), name: z.string() });

/** What the console's sandbox page calls. Only `sluice dev` serves them. */
export function sandboxRoutes(sandbox: Sandbox): Route[] {
  const injected = new Map<LocalChain, Set<FaultName>>();
  const faultsOn = (chain: LocalChain): Set<FaultName> => injected.get(chain) ?? new Set();
  const offeredOn = <One extends Offered>(chain: LocalChain, all: readonly One[]): One[] =>
    all.filter(({ evmOnly }) => !evmOnly || chain === sandbox.evm);

  function choose<One extends Offered>(
    all: readonly One[],
    path: z.output<typeof params>,
  ): [LocalChain, One] {
    const chain = sandbox.chains.get(path.chain);
    const chosen = chain && offeredOn(chain, all).find(({ name }) => name === path.name);
    if (!chain || !chosen) throw notFound('such chain, or no such choice on it');
    return [chain, chosen];
  }

  return [
    route({
      ...common,
      method: 'get',
      path: '/dev/sandbox',
      operationId: 'getSandbox',
      summary: 'List the samples and faults of each chain',
      access: 'any',
      async handle() {
        const chains = [...sandbox.chains].map(([id, chain]) => ({
          id,
          samples: offeredOn(chain, SAMPLES).map(describe),
          faults: offeredOn(chain, FAULTS).map((fault) => ({
            ...describe(fault),
            active: faultsOn(chain).has(fault.name),
          })),
        }));
        return ok({ chains } satisfies SandboxMenu);
      },
    }),

    route({
      ...common,
      method: 'post',
      path: '/dev/chains/{chain}/samples/{name}',
      operationId: 'sendSample',
      summary: 'Send sample traffic',
      access: ['operator'],
      params,
      async handle(call) {
        const [, sample] = choose(SAMPLES, call.params);
        return ok({ message: await sample.send(sandbox, call.params.chain) });
      },
    }),

    route({
      ...common,
      method: 'put',
      path: '/dev/chains/{chain}/faults/{name}',
      operationId: 'setFault',
      summary: 'Inject a fault, or heal it',
      access: ['operator'],
      params,
      body: z.strictObject({ active: z.boolean() }),
      async handle(call) {
        const [chain, { name }] = choose(FAULTS, call.params);
        const active = faultsOn(chain);
        if (call.body.active) active.add(name);
        else active.delete(name);
        injected.set(chain, active);
        applyFaults(sandbox, chain, active);
        return ok({ message: call.body.active ? 'Send traffic to see it' : 'Healed' });
      },
    }),
  ];
}

function describe({ name, title, description }: Choice): Choice {
  return { name, title, description };
}
