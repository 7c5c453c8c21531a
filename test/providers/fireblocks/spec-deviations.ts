/** Where the adapter or the stand-in departs from Fireblocks' spec on purpose, and why. */
export const ACCEPTED: { deviation: RegExp; reason: string }[] = [
  {
    deviation: /^GET \/\.well-known\/jwks\.json: no such route/,
    reason: "Fireblocks serves its webhooks' keys from another host, which the spec does not cover",
  },
  {
    deviation: /^GET \/transactions query next: not in the spec/,
    reason: "The spec's next-page header holds a URL with this parameter, and the SDK declares it",
  },
  {
    deviation: /^POST \/transactions request \/(maxTotalFee|travelRuleMessageId): not in the spec/,
    reason: 'The SDK, which is newer than the spec, declares them',
  },
  {
    deviation: /^GET \/transactions\S* reply 200 \S*\/replacedTxHash: not in the spec/,
    reason: "The SDK's name for the spec's replacedTxByHash. The adapter reads both",
  },
  {
    deviation: /^GET \/transactions\S* reply 200 \S*\/status: must be equal to one of the allowed/,
    reason: 'One test shows a status that does not exist, as Fireblocks has done before',
  },
  {
    deviation: /^GET \/management\/\w+ reply 403: not in the spec/,
    reason: 'The spec keeps these routes for admins, and names no status for other roles',
  },
];
