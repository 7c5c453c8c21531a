/**
 * What BitGo's spec leaves open, or where the live service may differ from it. Each default is
 * the spec's word, where it has one. A test may change any of it at any time.
 */
export class Quirks {
  /** How a repeated `sequenceId` is refused, and whether a build already does so. */
  duplicate = { status: 400, name: 'DuplicateSequenceIdError', atBuild: false };
  /** Whether a `sequenceId` is free again once its transfer has failed or been rejected. */
  reusesSequenceId = false;
  /** The status of "no such thing" on the routes for which the spec lists no 404. */
  notFoundStatus: 400 | 404 = 400;
  /** Whether each build takes a contract sequence id, or only a send does. */
  buildReserves = true;
  /** Which transfer has the `sequenceId` after a fee change. */
  sequenceIdFollows: 'original' | 'replacement' | 'both' = 'original';
  /** What `replaces` and `replacedBy` hold. */
  replacementIds: 'txid' | 'id' = 'txid';
  /** The body of a 202. */
  approvalReply: 'bare' | 'wrapped' | 'listed' = 'bare';
  /** The body that gives an approval's transfer. */
  approvalTransfer: 'wrapped' | 'bare' = 'wrapped';
  /** Whether a send that awaits approval already shows as a transfer. */
  transferBeforeApproval = true;
  /** Whether the transfer routes give a transfer's `pendingApproval`. */
  transferNamesApproval = false;
  /** Whether a wallet's reply lists its open approvals, as the SDK expects and the spec does not. */
  walletListsApprovals = false;
  /** Where a transfer shows its tag or memo. */
  memoIn: 'address' | 'entry' | 'coinSpecific' = 'address';
  /** Whether a wallet's reply lists its token balances, which the spec does not show. */
  listsTokens = false;
  /** How a send above the token's spending limit is refused. */
  spentLimit: 'needs-unlock' | 'limit-exceeded' = 'needs-unlock';
  /** Whether a 429 says when to come back. */
  retryAfter = true;
}
