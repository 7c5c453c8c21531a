/** What a lane's driver is told from outside its loop. */
interface Orders {
  pausedByOperator: boolean;
  /** Some lane of its chain has been checked. */
  peerChecked: boolean;
  /** Every reachable lane of its chain has been checked. */
  chainChecked: boolean;
  commanded: boolean;
  /** A withdrawal is waiting that only this lane may pay. */
  tied: boolean;
  /** `hand-over` frees the lease first; `lost` means that another process already has it. */
  leave: 'hand-over' | 'lost' | null;
}

export function noOrders(): Orders {
  return {
    pausedByOperator: false,
    peerChecked: false,
    chainChecked: false,
    commanded: false,
    tied: false,
    leave: null,
  };
}
