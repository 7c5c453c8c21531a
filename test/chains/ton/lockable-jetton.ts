import { readFileSync } from 'node:fs';
import { Address, beginCell, Cell, contractAddress, TupleReader, toNano } from '@ton/core';
import { compileFunc } from '@ton-community/func-js';
import type { LocalTon } from '../../../src/sandbox/ton/index.ts';

export const STATUS = { unlocked: 0, cannotSend: 1, cannotReceive: 2, neither: 3 };

/** Deploys lockable-jetton.fc, and plays its issuer, whose orders reach a wallet from the master. */
export async function deployLockableJetton({ ledger, newAddress }: LocalTon) {
  const content = readFileSync(new URL('lockable-jetton.fc', import.meta.url), 'utf8');
  const compiled = await compileFunc({ sources: [{ filename: 'main.fc', content }] });
  if (compiled.status === 'error') throw new Error(compiled.message);
  const code = Cell.fromBase64(compiled.codeBoc);
  const master = Address.parse(newAddress());
  ledger.install(master, code, Cell.EMPTY, toNano(1));

  const initOf = (owner: string) => {
    const data = beginCell().storeUint(0, 4).storeCoins(0).storeAddress(Address.parse(owner));
    return { code, data: data.storeAddress(master).endCell() };
  };
  const order = (owner: string, op: number, write) => {
    const init = initOf(owner);
    const flags = { ihrDisabled: true, bounce: false, bounced: false };
    const stamps = { ihrFee: 0n, forwardFee: 0n, createdLt: 0n, createdAt: 0 };
    const parties = {
      src: master,
      dest: contractAddress(0, init),
      value: { coins: toNano('0.02') },
    };
    const body = beginCell().storeUint(op, 32).storeUint(0, 64).store(write).endCell();
    return ledger.inject({
      info: { type: 'internal', ...parties, ...flags, ...stamps },
      init,
      body,
    }).ended;
  };
  return {
    asset: { decimals: '6', contract: master.toString() },
    mint: (owner: string, units: bigint) =>
      order(owner, 0x178d4519, (body) =>
        body.storeCoins(units).storeAddress(null).storeAddress(null).storeCoins(0).storeBit(false),
      ),
    setStatus: (owner: string, status: number) =>
      order(owner, 0xeed236d3, (body) => body.storeUint(status, 4)),
    async balanceOf(owner: string) {
      const { exitCode, stack } = await ledger.get(
        contractAddress(0, initOf(owner)),
        'get_wallet_data',
      );
      return exitCode === 0 ? new TupleReader(stack).readBigNumber() : 0n;
    },
  };
}
