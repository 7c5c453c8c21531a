import { FULL, startMpc } from '../providers/bitgo/mpc/setup.ts';
import { conformance } from './suite.ts';

const [hot, hotV2, custodial] = [{}, { version: 'MPCv2' }, { type: 'custodial' }];

// Each ECDSA signature takes two seconds of processor time, and each key three.
const QUICK = [
  ['custodial on EVM', 'evm', custodial],
  ['hot on Solana', 'solana', hot],
  ['hot on TON', 'ton', hot],
  ['hot under MPCv2 on Sui', 'sui', hotV2],
];
const REST = [
  ['hot on EVM', 'evm', hot],
  ['custodial on Solana', 'solana', custodial],
  ['hot under MPCv2 on Solana', 'solana', hotV2],
  ['custodial on TON', 'ton', custodial],
  ['hot under MPCv2 on TON', 'ton', hotV2],
  ['custodial on Sui', 'sui', custodial],
  ['hot on Sui', 'sui', hot],
];

for (const [name, family, options] of FULL ? [...QUICK, ...REST] : QUICK) {
  conformance(`BitGo MPC, ${name}`, async () => {
    const { local, bitgo, units, newWallet, close } = await startMpc(family);
    bitgo.mpc.requests.transferNeedsCall = options === custodial;
    return {
      ...{ local, units, close, faults: bitgo.faults, keepsReference: true },
      async newWallet() {
        const wallet = await newWallet(options);
        return { ...wallet, payOutside: (payment) => bitgo.mpc.pay(wallet.ref, payment) };
      },
    };
  });
}
