import { BackendError } from '../../core/errors.ts';
import { fillInAddress } from '../queries/lanes.ts';
import { isUnknownAddress } from '../rules/wallet.ts';
import type { LeasedLane } from './leased-lane.ts';

/** Opens the wallet's signer if it is not open yet, and asks it whether it would sign. */
export async function checkSigner(lane: LeasedLane): Promise<void> {
  const { wallet } = lane;
  if (wallet.unopened) {
    const opened = await wallet.unopened.open();
    await requireAddress(lane, opened.sender.address);
    await opened.sender.check();
    Object.assign(wallet, { ...opened, unopened: undefined });
    lane.log.info({}, 'signer opened');
  }
  await wallet.checkSigner?.();
}

/** Only start-up or a reload may move a wallet to another lane, since it checks what that would leave behind. */
async function requireAddress(lane: LeasedLane, address: string): Promise<void> {
  if (isUnknownAddress(lane.state.address)) {
    let filled = false;
    await lane.commit(false, async (tx) => {
      filled = await fillInAddress(tx, lane.state.id, address);
      return {};
    });
    if (filled) lane.state = { ...lane.state, address };
  }
  if (lane.state.address === address) return;
  const message = `Its signer has the key of ${address}, which is not this lane's. Mend the config, or reload to use that address`;
  throw new BackendError('signer_mismatch', message);
}
