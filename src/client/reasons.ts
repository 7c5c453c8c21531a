// Why a withdrawal waits, and what to do. The command line, the console and the manual all show it.

export type Cause = readonly [codes: readonly string[], meaning: string, whatToDo: string];

const cause = (codes: string, meaning: string, whatToDo: string): Cause => [
  codes.split(' '),
  meaning,
  whatToDo,
];

/** Before it is signed. */
export const IN_QUEUE: readonly Cause[] = [
  cause(
    'queued',
    'No lane has room',
    "Nothing, unless it lasts. Then see whether its chain's lanes are paused.",
  ),
  cause('no_lane', 'Every lane of its chain has a problem', 'Mend what the message names.'),
  cause(
    'frozen',
    'A freeze covers it',
    'Lift the freeze that covers it, once the cause is dealt with.',
  ),
  cause(
    'config_mismatch',
    'This config lacks the network or asset that it was accepted for',
    'Run a worker that has them, or cancel it.',
  ),
  cause('lane_paused', 'The lane that must pay it is paused', 'Deal with the cause of that pause.'),
  cause(
    'fee_above_ceiling',
    'The going fee, or a boost, does not fit under the ceiling',
    'Wait for fees to fall, or raise maxNetworkFee. Once it is signed, a boost can name a ceiling of its own.',
  ),
  cause(
    'insufficient_gas',
    'The wallet cannot pay the network fee',
    "Send the chain's native coin to a wallet that lacks it. Sluice notices and goes on.",
  ),
  cause(
    'insufficient_liquidity',
    'No single wallet has the amount, net of what it has in flight',
    "Send the asset to one of the chain's wallets. Sluice notices and goes on.",
  ),
  cause(
    'endpoint_unavailable gas_estimate_failed fee_unknown',
    'No endpoint or provider answered',
    "Check the chain's endpoints. Sluice goes on once one answers.",
  ),
  cause(
    'token_paused token_unavailable',
    'The issuer has stopped the token, or denied the wallet',
    'Ask the issuer. Cancel the withdrawal if that will last.',
  ),
  cause(
    'wallet_frozen token_locked',
    'The issuer or the chain has frozen the wallet',
    'Give the wallet a weight of 0, so that the others pay.',
  ),
  cause(
    'asset_stopped',
    "The chain or the provider contradicts its token's config",
    'Cancel it, mend the token in the config, and reload.',
  ),
];

export const IN_POLICY_REVIEW: readonly Cause[] = [
  cause(
    'payout_pending',
    'It is a row of a payout',
    'Its payout is decided as a whole, by approvers if its total needs them.',
  ),
  cause(
    'travel_rule_required',
    'It has no Travel Rule data',
    'The service that created it supplies the Travel Rule data.',
  ),
  cause(
    'cancel_window',
    'Its user may still cancel it',
    'Nothing. It goes on when the window ends, unless it is cancelled.',
  ),
  cause(
    'screening',
    'Its destination is being checked',
    'Nothing, unless it lasts. Then check the screening service.',
  ),
  cause(
    'screening_unavailable',
    'A screener did not answer',
    'Check the screening service. Sluice keeps asking it.',
  ),
  cause(
    'approval_required',
    'The policy asks for approvers',
    'An approver who did not create it approves or rejects it.',
  ),
  cause(
    'compliance_review',
    'Screening or a block stopped it, and it cannot be cancelled',
    'An approver who did not create it reads the evidence, then approves or rejects it.',
  ),
];

/** The last try certainly did not pay. */
export const RETRIED: readonly Cause[] = [
  cause(
    'signer_unavailable signer_refused signer_timeout',
    'The signer did not sign',
    'Check the signer, its credentials and its policy.',
  ),
  cause(
    'bad_signature signature_mismatch',
    'What was signed is not what was asked for',
    'Pause the lane. Find out who changed the key or the signer.',
  ),
  cause(
    'expired',
    'Its validity ended before it reached a block',
    'Nothing, unless it repeats. Then check fees and endpoints.',
  ),
  cause(
    'out_of_gas failed_in_batch',
    'It failed for its gas limit, or within a batch',
    'Nothing. It is tried again with more gas, or alone.',
  ),
  cause(
    'nonce_taken displaced coin_spent',
    'Another transaction used its nonce or its coin',
    'Find out who else sent from the wallet.',
  ),
  cause(
    'provider_declined',
    'The provider refused it before it could pay',
    "Read the message, and the provider's console.",
  ),
  cause(
    'wallet_refused',
    'The provider lets that wallet pay nobody',
    "Mend what the lane's problem names.",
  ),
];

/** Stored, and not in a block. */
export const IN_SLOT: readonly Cause[] = [
  cause(
    'provider_approval',
    'A person at the provider must act',
    "Approve or reject it in the provider's own console.",
  ),
  cause(
    'provider_queued',
    'The provider has not broadcast it',
    "Nothing, unless it lasts. Then check the provider's co-signer.",
  ),
  cause(
    'provider_timeout provider_unavailable provider_rate_limited provider_unauthorized provider_refused signing_incomplete',
    'The provider may or may not have it',
    'Sluice looks it up and sends the same request again. If it lasts, check the provider.',
  ),
  cause(
    'underpriced replacement_underpriced',
    'The node wants a higher fee',
    'Boost it, or wait until Sluice does.',
  ),
  cause(
    'pool_full nonce_too_high delegated_limit',
    'The node will not take it yet',
    'Nothing. The same bytes are sent again.',
  ),
  cause(
    'nonce_too_low nonce_used proving_expiry',
    'Its nonce is used, or its validity has ended',
    'Nothing. Sluice finds out whether it landed.',
  ),
  cause('insufficient_funds', 'The node finds the wallet short', 'Fund the wallet.'),
  cause(
    'fee_above_node_cap invalid_transaction node_refused',
    'This node will never take it',
    "Mend the node's settings or add an endpoint. Otherwise drop it.",
  ),
  cause(
    'user_blocked address_blocked',
    'A block forbids sending or boosting it. What was sent can still land',
    'Lift the block, or drop it, since it holds up its lane.',
  ),
  cause(
    'in_recovery',
    'Recovery signs and releases nothing',
    'Check what is unexplained on each paused lane of the chain, then sync the lane.',
  ),
];

/** What can be done depends on the backend, so the advice is worked out for each withdrawal. */
export const STUCK: readonly Cause[] = [
  cause(
    'not_included',
    'Blocks have passed it by',
    'Wait, or boost or drop it where that is offered.',
  ),
  cause('boosting dropping', 'A replacement has the same nonce', 'Wait: whichever lands decides.'),
];

export const UNPROVEN: readonly Cause[] = [
  cause(
    'possibly_paid',
    'An unexplained payment resembles it',
    'It is paid if that payment was this withdrawal. If not, resolve it as pending, which rules that payment out.',
  ),
  cause(
    'possibly_paid_outside',
    'Another transaction took its place and involves the recipient',
    'It is paid, with that hash, if that transaction paid this withdrawal.',
  ),
  cause(
    'short_delivery delivery_mismatch',
    'The recipient got another amount',
    'It is paid. The user is charged in full, so credit the difference.',
  ),
  cause(
    'transfer_not_logged unexpected_jetton_behaviour',
    'The token did not report a transfer',
    "Go by the recipient's balance before and after the block.",
  ),
  cause(
    'consumer_unknown history_unavailable history_broken trace_lost',
    'No endpoint can show what happened',
    'Add an endpoint with full history first.',
  ),
  cause(
    'endpoints_disagree',
    'Endpoints give different accounts',
    'Remove the one that is wrong first.',
  ),
  cause(
    'provider_unproven provider_failed provider_mismatch provider_unconfirmed',
    "The provider's record is no proof, or is not what was asked",
    "Go by the chain, and by the provider's word that it will not send it. One that was broadcast can land until its nonce is used or it expires.",
  ),
  cause(
    'transfer_taken',
    'The backend cites a transfer that proves another withdrawal',
    'It is paid only if the recipient got a transfer for each.',
  ),
  cause(
    'paid_more_than_once',
    'The provider made the payment twice',
    'It is paid. Take the surplus up with the provider.',
  ),
];

const NEW_REQUEST = 'Ask again with a new requestId, once the cause is gone.';

export const UNPAID: readonly Cause[] = [
  cause(
    'insufficient_funds below_minimum fee_above_max withdrawals_off',
    'It was refused at once',
    NEW_REQUEST,
  ),
  cause(
    'user_blocked user_unverified address_blocked address_not_registered address_not_confirmed address_too_new contract_destination above_limit daily_limit_reached outflow_cap_reached',
    'A rule of the policy refused it',
    NEW_REQUEST,
  ),
  cause(
    'rejected_by_approver payout_rejected resolved_unpaid provider_rejected',
    'An approver or the provider decided so',
    'Read the note.',
  ),
  cause(
    'cancelled provider_cancelled dropped collection_outdated',
    'It was cancelled or dropped',
    'Nothing.',
  ),
  cause(
    'reverted failed_on_chain bounced',
    'It failed on chain, finally',
    'If many do, freeze the asset: each costs a fee.',
  ),
  cause('retries_exhausted', 'It had 20 slots that did not pay', NEW_REQUEST),
  cause(
    'invalid_destination destination_frozen destination_denied destination_is_object destination_is_source memo_required below_rent_minimum unsupported_token gas_limit_exceeded',
    'It can never be built',
    'Correct what the message names.',
  ),
];

export const MEND_SIGNER = 'Fix its signer, or remove the wallet. It tries again by itself.';

export const LANE_PROBLEMS: readonly Cause[] = [
  cause(
    'not_checked',
    'It signs nothing until it has been compared with its chain',
    'Nothing, unless it lasts. Then check its endpoints.',
  ),
  cause(
    'not_driven',
    'No live worker holds it',
    'Start a worker whose config has this wallet, under the same chain name, backend and assets.',
  ),
  cause(
    'signer_unavailable signer_refused signer_timeout',
    'Its signer cannot be opened, or did not sign',
    MEND_SIGNER,
  ),
  cause(
    'signer_mismatch',
    "The signer opened late, with a key that is not this lane's",
    'Mend the config, or reload to use the new key.',
  ),
  cause(
    'wallet_refused insufficient_gas',
    'A provider refuses the wallet',
    'Mend what the message names.',
  ),
  cause(
    'asset_stopped',
    'It pays all but one token, and is DEGRADED',
    "Cancel that token's waiting withdrawals, mend it in the config, and reload.",
  ),
  cause('internal_error', 'A bug in Sluice. The log says where', 'Report it.'),
];

export function remedyIn(causes: readonly Cause[], code: string): string | undefined {
  return causes.find(([codes]) => codes.includes(code))?.[2];
}
