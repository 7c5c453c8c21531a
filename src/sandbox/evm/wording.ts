export type Client = 'geth' | 'reth' | 'nethermind' | 'erigon' | 'besu';

const GETH = {
  known: 'already known',
  nonceLow: 'nonce too low',
  nonceHigh: 'nonce too high',
  rival: 'replacement transaction underpriced',
  cheap: 'transaction underpriced',
  funds: 'insufficient funds for gas * price + value',
  full: 'txpool is full',
  delegated: 'in-flight transaction limit reached for delegated accounts',
  gas: 'intrinsic gas too low',
  tip: 'max priority fee per gas higher than max fee per gas',
  type: 'transaction type not supported',
  chain: 'invalid sender: invalid chain id for signer',
};

export type Objection = keyof typeof GETH;

/** How each client turns a transaction down. Where one's own words are not listed, geth's serve. */
export const WORDING: Record<Client, Record<Objection, string>> = {
  geth: GETH,
  reth: GETH,
  nethermind: {
    ...GETH,
    known: 'AlreadyKnown',
    nonceLow: 'OldNonce',
    nonceHigh: 'NonceGap',
    rival: 'ReplacementNotAllowed',
    cheap: 'FeeTooLow',
    funds: 'InsufficientFunds',
    full: 'nonce too far in future',
  },
  erigon: {
    ...GETH,
    known: 'existing txn with same hash',
    rival: 'could not replace existing tx',
    cheap: 'fee too low',
    funds: 'insufficient funds',
    full: 'pending sub-pool is full',
  },
  besu: {
    ...GETH,
    known: 'Known transaction',
    nonceLow: 'Nonce too low',
    nonceHigh: 'Nonce too high',
    rival: 'Replacement transaction underpriced',
    cheap: 'Gas price below configured minimum gas price',
    funds: 'Upfront cost exceeds account balance',
  },
};
