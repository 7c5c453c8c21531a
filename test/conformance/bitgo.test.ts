import { startBitgo } from '../../src/sandbox/bitgo/index.ts';
import { secretsOf, simulated, startOnEvm, UNITS } from '../providers/bitgo/setup.ts';
import { conformance } from './suite.ts';

function testWallet(bitgo, wallet) {
  const payOutside = (payment) => bitgo.pay(wallet.ref, payment);
  return { open: wallet.open, payOutside, secrets: secretsOf(bitgo, wallet) };
}

const skip = {
  'balances move by the amounts and the network fees, exactly':
    'the gas tank pays, so the quote is zero; test/providers/bitgo/evm.test.ts checks the balances',
};

for (const type of ['hot', 'custodial']) {
  conformance(
    `BitGo, ${type} on EVM`,
    async () => {
      const { local, bitgo, newWallet, close } = await startOnEvm();
      return {
        local,
        faults: bitgo.faults,
        units: UNITS,
        keepsReference: true,
        newWallet: async () => testWallet(bitgo, await newWallet(type)),
        close,
      };
    },
    { skip },
  );
}

conformance('BitGo, custodial on a provider-only chain', async () => {
  const bitgo = await startBitgo();
  const { network, newAddress, newWallet } = simulated(bitgo, 'eos');
  // The other way of each open question about approvals, from the runs above.
  Object.assign(bitgo.enterprise.quirks, {
    transferBeforeApproval: false,
    approvalReply: 'wrapped',
  });
  return {
    local: {
      coin: 'EOS',
      token: 'CHEX',
      newAddress,
      balanceOf: (address, symbol) => network.balance(address, network.refs[symbol]),
      hold: (held) => Object.assign(network, { held }),
    },
    faults: bitgo.faults,
    units: { coin: 10_001n, token: 20_001n },
    keepsReference: true,
    newWallet: async () => testWallet(bitgo, await newWallet()),
    close: () => bitgo.close(),
  };
});
