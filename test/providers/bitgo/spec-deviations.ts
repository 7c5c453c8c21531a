/** Where the adapter or the stand-in departs from BitGo's spec on purpose, and why. */
export const ACCEPTED: { deviation: RegExp; reason: string }[] = [
  {
    deviation: /tx\/build reply 200 \/\w+: not in the spec/,
    reason: "The spec lists no field of an EVM build. These are the ones that BitGo's SDK reads",
  },
  {
    deviation:
      /tx\/send request \/halfSigned\/(eip1559|gasLimit|gasPrice|isBatch): not in the spec/,
    reason: "BitGo's SDK makes this object",
  },
  {
    deviation: /tx\/initiate request \/recipients\/\*\/amount: must/,
    reason: 'The spec types it as a number and describes it as a string. A number would round wei',
  },
  {
    deviation: /\/valueString: must match pattern ""/,
    reason: "The spec's pattern includes quotation marks, so no amount matches it",
  },
  {
    deviation: /changeFee reply 200 \/txid: must match pattern/,
    reason: "The spec gives a transaction's hash the pattern of BitGo's own ids",
  },
  {
    deviation: / reply (401|403|429): not in the spec/,
    reason: 'Any route can refuse a token or its rate, and few list that',
  },
  {
    deviation: /^PUT \S+pendingapprovals\/\{approvalId\} reply 400: not in the spec/,
    reason: 'The spec lists no refusal at all, and a resolved approval cannot be resolved again',
  },
  {
    deviation: /transfer\/\{transferId\} reply 206 \/state: must be equal/,
    reason: 'Tests set states that this schema lacks, which must prove nothing',
  },
  {
    deviation:
      /\{approvalId\}\/transfer reply 200( \/\w+: not in the spec|: must have .*'transfer')/,
    reason: 'The quirk approvalTransfer: bare',
  },
  {
    deviation:
      /tx\/(send|initiate) reply 202( \/(error|pendingApprovals?): not in the spec|: must have)/,
    reason: "The quirk approvalReply, with the forms in BitGo Express's types",
  },
  {
    deviation: /\{walletId\} reply 200 \/(tokens|pendingApprovals): not in the spec/,
    reason: "The quirks listsTokens and walletListsApprovals, with fields that BitGo's SDK reads",
  },
  {
    deviation: /\/transfer\S* reply 20\d \S*\/pendingApproval: not in the spec/,
    reason: "The quirk transferNamesApproval, with a field of the spec's other transfer schema",
  },
  {
    deviation: /(sequenceId\} reply 404|tx\/build reply 409|tx\/send reply 500): not in the spec/,
    reason: 'The quirks notFoundStatus and duplicate',
  },
  {
    deviation:
      /txrequests request \/intent\/(recipients|memo|txid|feeOptions|receiveAddress|consolidateId): not in the spec/,
    reason: "The route lists only what all intents share. These are in each intent's own schema",
  },
  {
    deviation: /txrequests\/\{id\}\/\S+ path id: must match pattern/,
    reason: "A request's id is a UUID, and these routes give it the pattern of BitGo's other ids",
  },
];
