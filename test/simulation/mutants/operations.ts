import { hotWallets, type Plan, RICH } from '../plan.ts';
import { type Bug, has, quiet, restored } from './bug.ts';

/** Its hot wallets start low, so that the cap on top-ups is reached. */
const poor = ({ chains }: Plan) =>
  chains.every((chain) => {
    const wallets = hotWallets(chain);
    return wallets.length > 1 && wallets.every(({ token }) => token < RICH);
  });

export const OPERATION_BUGS: Bug[] = [
  {
    name: 'leave paid top-ups out of the daily cap',
    parts: ['treasury'],
    needs: [quiet, poor],
    edits: [['src/treasury/rules.ts', " - total('paid')", '']],
  },
  {
    name: 'top up a wallet that has a top-up on its way',
    parts: ['treasury'],
    needs: [quiet, poor],
    edits: [
      [
        'src/treasury/rules.ts',
        "if (outcome === 'pending') return true;",
        "if (outcome === 'pending') return false;",
      ],
    ],
  },
  {
    name: 'after a restore, leave forgotten top-ups out of the daily cap',
    parts: ['treasury'],
    needs: [quiet, poor, restored],
    edits: [['src/treasury/rules.ts', 'dailyCap - forgotten', 'dailyCap']],
  },
  {
    name: "let any wallet pay the house's transfer",
    parts: ['treasury'],
    needs: [quiet, poor],
    edits: [['src/treasury/rules.ts', 'sourceLaneId: source.id', 'sourceLaneId: null']],
  },
  {
    name: 'count a top-up in transit after it has arrived',
    parts: ['treasury'],
    needs: [quiet, poor],
    edits: [['src/payments/lane/reconcile.ts', '...books.transfersEnded', '']],
  },
  {
    name: 'move past webhooks that were not sent',
    parts: ['webhooks'],
    needs: [quiet, has('receiver outage')],
    edits: [
      ['src/events/jobs/webhook-sender.ts', 'firstUnsent ? events.slice', 'false ? events.slice'],
    ],
  },
  {
    name: 'drop a webhook that was refused',
    parts: ['webhooks'],
    needs: [quiet, has('webhook refused')],
    edits: [['src/events/queries/webhooks.ts', 'undelivered.length === 0', 'true']],
  },
  {
    name: "lose the rest of a commit's events",
    parts: ['webhooks'],
    needs: [quiet, has('receiver outage')],
    edits: [['src/events/queries/events.ts', 'expanded.slice(step)', '[]']],
  },
  {
    name: 'pay on whatever network the chain is named for now',
    parts: ['reloads'],
    needs: [(plan) => plan.testnet && !poor(plan)],
    edits: [
      ['src/payments/rules/terms.ts', ' || chain.network !== network', ''],
      ['src/payments/queries/terms.ts', "' ', withdrawals.network, ", "' ', "],
      ['src/payments/queries/terms.ts', '[network, symbol', '[symbol'],
    ],
  },
  {
    name: 'take a config that lacks a busy wallet',
    parts: ['reloads'],
    needs: [
      quiet,
      has('config change'),
      ({ chains }) => chains.every(({ wallets }) => wallets.length > 2),
    ],
    edits: [['src/payments/queries/orphans.ts', 'if (canFinish) continue;', 'continue;']],
  },
  {
    name: 'let one disabled key stop a process',
    parts: ['endpoints'],
    needs: [
      quiet,
      has('disabled key'),
      ({ chains }) => chains.every(({ wallets }) => wallets.length > 2),
    ],
    edits: [['src/app/wallets.ts', 'plugin.external &&', 'false &&']],
  },
];
