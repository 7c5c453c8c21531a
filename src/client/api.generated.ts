// Made from src/api/routes by `npm run openapi`.
export interface paths {
    "/v1/withdrawals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List, newest first */
        get: operations["listWithdrawals"];
        put?: never;
        /** Hold the funds and pay */
        post: operations["createWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/batch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create many
         * @description Items are taken in order and answered one by one. The batch is not atomic.
         */
        post: operations["createWithdrawals"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** See the fee, or the error, without storing anything */
        post: operations["previewWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one */
        get: operations["getWithdrawal"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel before it is signed
         * @description Only an operator can cancel a refund, a top-up or a sweep.
         */
        post: operations["cancelWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/boost": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replace with a higher fee
         * @description The nonce, recipient and amount stay the same.
         */
        post: operations["boostWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/drop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replace with a transaction that pays nobody
         * @description The hold is released only once the drop is final, because the payment can win until then.
         */
        post: operations["dropWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Decide one that is in NEEDS_REVIEW
         * @description Sluice looks again first. What it cannot verify takes two approvers. The outcome `pending` returns an unsigned withdrawal to the queue.
         */
        post: operations["resolveWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/credits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Add to a user's available balance */
        post: operations["createCredit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/debits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Take from a user's available balance */
        post: operations["createDebit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}/balances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a user's balances */
        get: operations["getBalances"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/ledger/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List postings, newest first */
        get: operations["listLedgerEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List, newest first */
        get: operations["listDeposits"];
        put?: never;
        /**
         * Report a transfer that your indexer saw
         * @description It is checked on chain where Sluice can read the chain. The transfer itself is the key, so a report is safe to repeat.
         */
        post: operations["reportDeposit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposits/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one, with the step that its saga is at */
        get: operations["getDeposit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposits/{id}/release": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give a quarantined deposit to its user
         * @description One that screening flagged stays `QUARANTINED` until the policy's `reviewQuorum` of approvers have asked.
         */
        post: operations["releaseDeposit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposits/{id}/refund": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a quarantined deposit to a stated address
         * @description The address is validated now and screened before anything moves. Another refund can be ordered only after this one has failed.
         */
        post: operations["refundDeposit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposits/{id}/wake": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make its saga look again now
         * @description For a screener that calls back when it has decided. It decides nothing itself.
         */
        post: operations["wakeDeposit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposit-addresses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List addresses, newest first */
        get: operations["listDepositAddresses"];
        put?: never;
        /**
         * Say whose deposits an address, or one memo at it, receives
         * @description Where Sluice can scan the chain, it watches the address from now on.
         */
        post: operations["addDepositAddress"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read everything that happened, oldest first
         * @description A reader that continues from `nextCursor` never misses a commit. The cursor `now` starts after the newest event.
         */
        get: operations["listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List webhook receivers, and how far behind each is */
        get: operations["listWebhookReceivers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List events that a receiver has not taken, newest first */
        get: operations["listWebhookDeliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{name}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send again what a receiver has not taken
         * @description Each is tried at once, and then retried for three more days.
         */
        post: operations["resendWebhooks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/exports/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export events, oldest first
         * @description If it fails midway the connection is cut, so a reply that ends cleanly is whole.
         */
        get: operations["exportEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/exports/withdrawals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export withdrawals, newest first
         * @description If it fails midway the connection is cut, so a reply that ends cleanly is whole.
         */
        get: operations["exportWithdrawals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/exports/entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export ledger entries, newest first
         * @description If it fails midway the connection is cut, so a reply that ends cleanly is whole.
         */
        get: operations["exportLedgerEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/chains": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List chains, with their assets and fees */
        get: operations["listChains"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List lanes */
        get: operations["listLanes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one */
        get: operations["getLane"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes/{id}/pause": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Stop all automatic signing, and keep watching */
        post: operations["pauseLane"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes/{id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lift an operator's pause, and no other */
        post: operations["resumeLane"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes/{id}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept what was unexplained, and go on from where the chain is */
        post: operations["syncLane"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reconciliations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Compare the ledger with itself, and every lane with its chain */
        post: operations["reconcile"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes/{id}/sweep": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pause a lane, and send what its wallet holds to its cold address
         * @description It works while the lane is paused or frozen. Repeating it sweeps only what is left.
         */
        post: operations["sweepLane"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes/{id}/slots": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a lane's recent slots
         * @description Its last 32 slots, and up to 32 from the oldest that is not in a block yet.
         */
        get: operations["listRecentSlots"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/findings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what reconciliation has ever found, newest first */
        get: operations["listFindings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/statistics/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read throughput and time to finality
         * @description A withdrawal counts in the bucket in which it was accepted, by its outcome now. Busy buckets are sampled, so this is for charts and not for accounts.
         */
        get: operations["getActivity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/statistics/backlog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count pending withdrawals by chain and status */
        get: operations["getBacklog"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/freezes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List, newest first */
        get: operations["listFreezes"];
        put?: never;
        /**
         * Stop signing for a chain, an asset, a user, or everything
         * @description Once this returns, no process stores a new attempt in the scope. Withdrawals are still accepted and held, and watching goes on.
         */
        post: operations["createFreeze"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/freezes/{id}/lift": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Lift one */
        post: operations["liftFreeze"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve one that is in POLICY_REVIEW
         * @description It takes `review.required` distinct approvers to approve, and one to reject. The key that created the withdrawal can do neither.
         */
        post: operations["approveWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reject it, and release its hold
         * @description It takes `review.required` distinct approvers to approve, and one to reject. The key that created the withdrawal can do neither.
         */
        post: operations["rejectWithdrawal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/screening": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what each screener said, also after the decision */
        get: operations["getScreening"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/withdrawals/{id}/travel-rule": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read Travel Rule data back
         * @description Each read is an event.
         */
        get: operations["getTravelRule"];
        /**
         * Supply Travel Rule data after creating
         * @description It is written once. Giving the same data again changes nothing.
         */
        put: operations["supplyTravelRule"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/policy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See the rules that this process applies */
        get: operations["getPolicy"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a user's standing and tier
         * @description A user who was never set is unverified, with no tier.
         */
        get: operations["getUser"];
        /**
         * Set a user's standing or tier
         * @description A field that is left out stays as it is. Once a block returns, no process stores an attempt that pays for the user. Only an approver can lift one.
         */
        put: operations["updateUser"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}/addresses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a user's book, newest first */
        get: operations["listAddresses"];
        put?: never;
        /**
         * Add an address to a user's book
         * @description Every spelling of an address is one entry. Another memo makes another entry.
         */
        post: operations["registerAddress"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}/addresses/{id}/confirm": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Confirm it, which starts its waiting period */
        post: operations["confirmAddress"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{userId}/addresses/{id}/remove": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Remove it */
        post: operations["removeAddress"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/providers/{name}/webhook": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take a provider's notification
         * @description The provider's signature stands in for a key. A notification makes Sluice look sooner, and never moves money by itself.
         */
        post: operations["receiveProviderWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Is the process alive? */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Does the database answer?
         * @description A chain's outage does not change the answer.
         */
        get: operations["getReadiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Prometheus metrics
         * @description It needs a key, because it shows the wallets' balances.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read your key's name and roles */
        get: operations["getCaller"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read this API in OpenAPI 3.1 */
        get: operations["getOpenApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/docs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read this API as a web page */
        get: operations["getReference"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Withdrawal: {
            id: string;
            /** @enum {string} */
            kind: "user" | "refund" | "top_up" | "sweep";
            requestId: string;
            userId: string;
            chain: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            amount: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            fee: string;
            destination: {
                address: string;
                memo: string | null;
            };
            /** @enum {string} */
            status: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
            /**
             * @description Branch on this. It never reverses.
             * @enum {string}
             */
            outcome: "pending" | "paid" | "not_paid";
            /** @description Why it waits or failed. */
            reason: components["schemas"]["Reason"] | null;
            review: components["schemas"]["Review"] | null;
            lane: string | null;
            backend: string | null;
            /** @description It can change while pending. Never a drop's. */
            txHash: string | null;
            attempts: components["schemas"]["Attempt"][];
            networkFee: {
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
            } | null;
            /** @description What the user was finally charged. */
            debited: string | null;
            /** @description What the recipient got. */
            delivered: string | null;
            /** @description Rises with every change. */
            version: number;
            metadata: {
                [key: string]: string;
            };
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
            /** Format: date-time */
            completedAt: string | null;
        };
        /** @description `code` is stable. `message` is for people. */
        Reason: {
            code: string;
            message: string;
        };
        Review: {
            id: string;
            required: number;
            approvals: {
                actor: string;
                /** Format: date-time */
                at: string;
            }[];
            /** @description What the approvals so far are for. */
            proposal?: {
                [key: string]: unknown;
            };
            /** @description Shown to approvers only. */
            evidence?: {
                [key: string]: unknown;
            };
        };
        /** @description One signed transaction or provider request. */
        Attempt: {
            /** @enum {string} */
            kind: "original" | "boost" | "drop";
            nonce: number | null;
            txHash: string | null;
            providerId: string | null;
            /** @description The earlier attempt's hash or provider id. */
            replaces: string | null;
            /** Format: date-time */
            storedAt: string;
        };
        /** @description An error, as in RFC 9457. */
        Problem: {
            type: string;
            title: string;
            status: number;
            /** @description Stable. Branch on this, and not on `detail`. */
            code: string;
            detail: string;
            withdrawalId?: string;
            /** @description The stored record that the reply is about. */
            id?: string;
        };
        WithdrawalRequest: {
            /** @description Your id for this request. Repeating it never acts twice, and it never expires. */
            requestId: string;
            userId: string;
            chain: string;
            asset: string;
            /**
             * @description What the recipient gets. The fee is extra.
             * @example 12.5
             */
            amount: string;
            destination: {
                address: string;
                /** @description A memo, comment or destination tag. */
                memo?: string | null;
            };
            /**
             * @description Refuse it if the fee is above this.
             * @example 12.5
             */
            maxFee?: string;
            travelRule?: components["schemas"]["TravelRule"];
            metadata?: {
                [key: string]: string;
            };
        };
        /** @description IVMS101 `originator` and `beneficiary`, or `{ "selfHosted": true }`. It is encrypted, and only an approver can read it back. Without `policy.travelRule` it is not kept. */
        TravelRule: {
            [key: string]: unknown;
        };
        Movement: {
            id: string;
            /** @enum {string} */
            kind: "credit" | "debit";
            /** @description Your id for this request. Repeating it never acts twice, and it never expires. */
            requestId: string;
            userId: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            amount: string;
            /** Format: date-time */
            createdAt: string;
        };
        /** @description One amount, on both sides of the books. */
        LedgerEntry: {
            id: string;
            /** @example hold */
            kind: string;
            /** @description The id of what caused it. */
            subject: string | null;
            /** @example user:alice:available */
            debit: string;
            /** @example user:alice:held */
            credit: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            amount: string;
            /** Format: date-time */
            createdAt: string;
        };
        Deposit: {
            id: string;
            userId: string | null;
            chain: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            amount: string;
            txHash: string;
            /** @description Its place in the transaction. */
            index: number | null;
            from: string | null;
            to: string;
            memo: string | null;
            /** @description `api`, `chain`, or a provider's name. */
            seenBy: string[];
            /** @enum {string} */
            status: "CONFIRMING" | "SCREENING" | "CREDITED" | "QUARANTINED" | "REFUNDING" | "REFUNDED" | "VOID";
            reason: components["schemas"]["Reason"] | null;
            /** @description What screening found. Null for a key that is no approver. */
            hits: {
                screener: string;
                details: {
                    [key: string]: unknown;
                };
            }[] | null;
            /** @description Who has asked for its release, and for which user. */
            approvals: {
                actor: string;
                userId: string;
            }[];
            releasedBy: string | null;
            /** @description Oldest first. */
            refunds: components["schemas"]["Refund"][];
            saga: components["schemas"]["Saga"];
            version: number;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
        };
        Refund: {
            id: string;
            requestId: string;
            destination: {
                address: string;
                memo: string | null;
            };
            /** @enum {string} */
            status: "ORDERED" | "SCREENING" | "FUNDED" | "SENT" | "COMPLETED" | "FAILED";
            reason: components["schemas"]["Reason"] | null;
            /** @description What screening found. Null for a key that is no approver. */
            hits: {
                screener: string;
                details: {
                    [key: string]: unknown;
                };
            }[] | null;
            withdrawalId: string | null;
            orderedBy: string;
            /** Format: date-time */
            createdAt: string;
        };
        /** @description The deposit's latest saga. */
        Saga: {
            /** @enum {string} */
            kind: "screening" | "refund";
            /** @description Null until an engine has started it. */
            step: string | null;
            /** @description Tries of that step in a row. Polling adds none. */
            attempts: number;
            /** @description Null again once a try succeeds. */
            lastError: components["schemas"]["Reason"] | null;
            /** Format: date-time */
            updatedAt: string;
            /** Format: date-time */
            endedAt: string | null;
        };
        DepositReport: {
            chain: string;
            txHash: string;
            /** @description Tells apart transfers of one transaction, on a chain that Sluice cannot read. */
            index?: number;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            amount: string;
            from?: string;
            to: string;
            /** @description A memo, comment or destination tag. */
            memo?: string | null;
            /** @description By default, the user of the address. */
            userId?: string;
        };
        DepositAddress: {
            id: string;
            chain: string;
            address: string;
            memo: string | null;
            userId: string;
            /** Format: date-time */
            createdAt: string;
        };
        Event: {
            id: string;
            /** @example withdrawal.updated */
            type: string;
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                [key: string]: unknown;
            };
        };
        WebhookReceiver: {
            name: string;
            /**
             * Format: date-time
             * @description The oldest event that is yet to be tried.
             */
            behindSince: string | null;
            /**
             * Format: date-time
             * @description Since when it has taken nothing.
             */
            failingSince: string | null;
            lastError: string | null;
            retrying: number;
            /** @description Deliveries that Sluice has given up on. */
            failed: number;
        };
        /** @description An event that a receiver has not taken. */
        WebhookDelivery: {
            receiver: string;
            eventId: string;
            type: string;
            /** @enum {string} */
            status: "retrying" | "failed";
            tries: number;
            /** @example HTTP 500 */
            lastError: string;
            /** Format: date-time */
            firstTriedAt: string;
            /** Format: date-time */
            lastTriedAt: string;
            /** Format: date-time */
            nextTryAt: string | null;
        };
        Chain: {
            id: string;
            family: string;
            chainId: number | null;
            /** @description Who takes new withdrawals. */
            backend: string[];
            /** @enum {string} */
            memo: "none" | "optional" | "required";
            assets: {
                asset: string;
                decimals: number;
                contract: string | null;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                fee: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                minimum: string;
            }[];
            /** @description A link with `{txHash}` in it. */
            explorer: string | null;
            /** @description Withdrawals that are waiting for a lane. */
            queueDepth: number;
            inRecovery: boolean;
        };
        Lane: {
            /** @example ethereum:hot-1 */
            id: string;
            chain: string;
            chainId: number | null;
            sourceAddress: string;
            backend: string;
            /** @enum {string} */
            status: "ACTIVE" | "PAUSED";
            /** @enum {string} */
            health: "NORMAL" | "STUCK" | "BOOSTING" | "DROPPING" | "RECOVERED";
            pausedBy: ("stuck" | "gap" | "operator" | "reconciliation")[];
            /** @description Why it could not be checked, or its wallet read. It clears by itself. */
            problem: components["schemas"]["Reason"] | null;
            /** @description The highest nonce that is in a block. */
            confirmedNonce: number | null;
            /** @description The nonce that the next slot will take. */
            nextReservedNonce: number | null;
            oldestPendingNonce: number | null;
            oldestPendingAgeSeconds: number | null;
            replacementAttempts: number;
            /** @description Slots that are sent and not yet in a block. */
            inFlight: number;
            balances: {
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                balance: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                spendable: string;
            }[];
            /** Format: date-time */
            lastReconciledAt: string | null;
        };
        /** @description Something that reconciliation could not explain. */
        Finding: {
            code: string;
            message: string;
            lane?: string;
        };
        /** @description One chance to pay, which can land at most once. */
        Slot: {
            id: string;
            nonce: number | null;
            /**
             * @description `unpaid` is as final as `final`, and paid none of its withdrawals.
             * @enum {string}
             */
            state: "pending" | "stuck" | "replaced" | "included" | "review" | "final" | "unpaid";
            /** @description Empty for the lane's own upkeep. */
            withdrawalIds: string[];
            attempts: components["schemas"]["Attempt"][];
            /** Format: date-time */
            storedAt: string;
        };
        RecordedFinding: {
            id: string;
            code: string;
            message: string;
            lane?: string;
            /** Format: date-time */
            foundAt: string;
        };
        ActivityBucket: {
            /** Format: date-time */
            from: string;
            paid: number;
            notPaid: number;
            pending: number;
            /** @description From acceptance to finality, of those that were paid. */
            medianMs: number | null;
            p95Ms: number | null;
            /** @description It is busy, so its figures are estimates. */
            sampled: boolean;
        };
        Backlog: {
            chain: string;
            /** @enum {string} */
            status: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
            count: number;
            /** @description Those with a review that is open. */
            undecided: number;
            /** Format: date-time */
            oldestAt: string;
            /** @description The longest that one with no open review has gone without a change. */
            stillSeconds: number | null;
        };
        Freeze: {
            id: string;
            chain: string | null;
            asset: string | null;
            userId: string | null;
            note: string;
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            liftedBy: string | null;
            /** Format: date-time */
            liftedAt: string | null;
        };
        Policy: {
            /** @description Null where no policy is set. */
            version: string | null;
            rules: {
                [key: string]: unknown;
            } | null;
            blockedList: {
                version: string;
                size: number;
                /** @description Why the file cannot be read. */
                problem: string | null;
            } | null;
        };
        User: {
            userId: string;
            /** @enum {string} */
            standing: "verified" | "unverified" | "blocked";
            tier: string | null;
        };
        SavedAddress: {
            id: string;
            userId: string;
            chain: string;
            address: string;
            memo: string | null;
            label: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            confirmedAt: string | null;
            /**
             * Format: date-time
             * @description When its waiting period ends.
             */
            usableAt: string | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listWithdrawals: {
        parameters: {
            query?: {
                requestId?: string;
                userId?: string;
                kind?: "user" | "refund" | "top_up" | "sweep";
                chain?: string;
                lane?: string;
                status?: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
                outcome?: "pending" | "paid" | "not_paid";
                /** @description Those that wait for an approver. */
                review?: "open";
                /** @description The hash of any of its attempts. */
                txHash?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Withdrawal"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithdrawalRequest"];
            };
        };
        responses: {
            /** @description Accepted before with the same content, and shown as it is now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description New, and committed */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description Malformed. Nothing is stored */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `request_id_conflict`: seen before with other content */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Refused. That is stored, so a late duplicate gets the same answer */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Overloaded. Repeat it with the same `requestId` */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description In recovery, or the result is unknown. Repeat it with the same `requestId` */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createWithdrawals: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    items: components["schemas"]["WithdrawalRequest"][];
                };
            };
        };
        responses: {
            /** @description What creating each item alone would have answered */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: {
                            status: number;
                            body: components["schemas"]["Withdrawal"] | components["schemas"]["Problem"];
                        }[];
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    previewWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    userId: string;
                    chain: string;
                    asset: string;
                    /**
                     * @description What the recipient gets. The fee is extra.
                     * @example 12.5
                     */
                    amount: string;
                    destination: {
                        address: string;
                        /** @description A memo, comment or destination tag. */
                        memo?: string | null;
                    };
                    /**
                     * @description Refuse it if the fee is above this.
                     * @example 12.5
                     */
                    maxFee?: string;
                    travelRule?: components["schemas"]["TravelRule"];
                    metadata?: {
                        [key: string]: string;
                    };
                };
            };
        };
        responses: {
            /** @description It would be accepted now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description A decimal in whole units. Never rounded.
                         * @example 12.5
                         */
                        amount: string;
                        /**
                         * @description A decimal in whole units. Never rounded.
                         * @example 12.5
                         */
                        fee: string;
                        /**
                         * @description A decimal in whole units. Never rounded.
                         * @example 12.5
                         */
                        total: string;
                        destination: {
                            address: string;
                            memo: string | null;
                        };
                        /**
                         * @description The first thing that the policy would have it wait for.
                         * @enum {string}
                         */
                        waitsFor?: "travelRule" | "screening" | "approval";
                    };
                };
            };
            /** @description Malformed */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description It would be refused */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The withdrawal */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancelWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description Cancelled, and the hold released */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description `not_cancellable`: it is signed, has ended, or is under review */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    boostWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                    /**
                     * @description In place of the chain's ceiling.
                     * @example 12.5
                     */
                    maxNetworkFee?: string;
                };
            };
        };
        responses: {
            /** @description The replacement is stored */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description It is not in a slot, is already in a block, or cannot be replaced under the ceiling */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    dropWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                    /**
                     * @description In place of the chain's ceiling.
                     * @example 12.5
                     */
                    maxNetworkFee?: string;
                };
            };
        };
        responses: {
            /** @description The replacement is stored */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description It is not in a slot, is already in a block, or cannot be replaced under the ceiling */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resolveWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reviewId: string;
                    /** @enum {string} */
                    outcome: "pending" | "paid" | "not_paid";
                    txHash?: string;
                    /** @description Why, for the audit trail. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description Decided, or waiting for another approver */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description `proof_required`, `review_changed` or `contradicts_chain` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createCredit: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Your id for this request. Repeating it never acts twice, and it never expires. */
                    requestId: string;
                    userId: string;
                    asset: string;
                    /**
                     * @description A decimal in whole units. Never rounded.
                     * @example 12.5
                     */
                    amount: string;
                };
            };
        };
        responses: {
            /** @description Accepted before with the same content, and shown as it is now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Movement"];
                };
            };
            /** @description New, and committed */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Movement"];
                };
            };
            /** @description Malformed. Nothing is stored */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `request_id_conflict`: seen before with other content */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Refused. That is stored, so a late duplicate gets the same answer */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Overloaded. Repeat it with the same `requestId` */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description In recovery, or the result is unknown. Repeat it with the same `requestId` */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createDebit: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Your id for this request. Repeating it never acts twice, and it never expires. */
                    requestId: string;
                    userId: string;
                    asset: string;
                    /**
                     * @description A decimal in whole units. Never rounded.
                     * @example 12.5
                     */
                    amount: string;
                };
            };
        };
        responses: {
            /** @description Accepted before with the same content, and shown as it is now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Movement"];
                };
            };
            /** @description New, and committed */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Movement"];
                };
            };
            /** @description Malformed. Nothing is stored */
            400: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `request_id_conflict`: seen before with other content */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Refused. That is stored, so a late duplicate gets the same answer */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Overloaded. Repeat it with the same `requestId` */
            429: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description In recovery, or the result is unknown. Repeat it with the same `requestId` */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getBalances: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One for each asset that the user has ever had */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            asset: string;
                            /**
                             * @description A decimal in whole units. Never rounded.
                             * @example 12.5
                             */
                            available: string;
                            /**
                             * @description A decimal in whole units. Never rounded.
                             * @example 12.5
                             */
                            held: string;
                        }[];
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listLedgerEntries: {
        parameters: {
            query?: {
                /** @description One of user:ID:available, user:ID:held, wallet:LANE, external, quarantine, refunding, house:fees, house:network_fees, house:treasury, house:unexplained. */
                account?: string;
                asset?: string;
                /** @description The id of what caused them. */
                subject?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["LedgerEntry"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listDeposits: {
        parameters: {
            query?: {
                userId?: string;
                chain?: string;
                status?: "CONFIRMING" | "SCREENING" | "CREDITED" | "QUARANTINED" | "REFUNDING" | "REFUNDED" | "VOID";
                txHash?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Deposit"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reportDeposit: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DepositReport"];
            };
        };
        responses: {
            /** @description Seen before, and shown as it is now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deposit"];
                };
            };
            /** @description New. Nothing is credited before its verdict */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deposit"];
                };
            };
            /** @description `transaction_not_found` (repeat it later), `user_conflict`, `amount_conflict`, `possible_duplicate` or `deposits_disabled` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `transfer_not_found` or `ambiguous_transfer`. Nothing is stored */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getDeposit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The deposit */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deposit"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    releaseDeposit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note: string;
                    /** @description Needed if the deposit has no user. */
                    userId?: string;
                    /** @description After `possibly_refunded`: the transactions that you found not to be its refund. */
                    ruledOut?: string[];
                };
            };
        };
        responses: {
            /** @description Credited, or waiting for more approvers */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deposit"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_quarantined`, `refund_in_progress`, `possibly_refunded`, `unknown_user` or `user_conflict` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    refundDeposit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Your id for this request. Repeating it never acts twice, and it never expires. */
                    requestId: string;
                    destination: {
                        address: string;
                        /** @description A memo, comment or destination tag. */
                        memo?: string | null;
                    };
                    /** @description Why, for the audit trail. */
                    note: string;
                    /** @description After `possibly_refunded`: the transactions that you found not to be its refund. */
                    ruledOut?: string[];
                };
            };
        };
        responses: {
            /** @description Ordered before, and shown as it is now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deposit"];
                };
            };
            /** @description Ordered */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deposit"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `not_quarantined`, `refund_in_progress`, `possibly_refunded` or `request_id_conflict` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    wakeDeposit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The signal is on its way */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deposit"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listDepositAddresses: {
        parameters: {
            query?: {
                chain?: string;
                userId?: string;
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["DepositAddress"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    addDepositAddress: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    chain: string;
                    address: string;
                    /** @description A memo, comment or destination tag. */
                    memo?: string | null;
                    userId: string;
                };
            };
        };
        responses: {
            /** @description Registered before, to the same user */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DepositAddress"];
                };
            };
            /** @description Registered */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DepositAddress"];
                };
            };
            /** @description `user_conflict` or `deposits_disabled` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listEvents: {
        parameters: {
            query?: {
                withdrawalId?: string;
                type?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, which is empty once the reader has caught up */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Event"][];
                        nextCursor: string;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listWebhookReceivers: {
        parameters: {
            query?: {
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, by name */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["WebhookReceiver"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listWebhookDeliveries: {
        parameters: {
            query?: {
                receiver?: string;
                status?: "retrying" | "failed";
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["WebhookDelivery"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resendWebhooks: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                    /** @description Only this event. By default, all. */
                    eventId?: string;
                };
            };
        };
        responses: {
            /** @description How many will be sent */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        deliveries: number;
                    };
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    exportEvents: {
        parameters: {
            query?: {
                withdrawalId?: string;
                type?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                format?: "csv" | "jsonl";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A streamed file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/x-ndjson": string;
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    exportWithdrawals: {
        parameters: {
            query?: {
                requestId?: string;
                userId?: string;
                kind?: "user" | "refund" | "top_up" | "sweep";
                chain?: string;
                lane?: string;
                status?: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
                outcome?: "pending" | "paid" | "not_paid";
                /** @description Those that wait for an approver. */
                review?: "open";
                /** @description The hash of any of its attempts. */
                txHash?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                format?: "csv" | "jsonl";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A streamed file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/x-ndjson": string;
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    exportLedgerEntries: {
        parameters: {
            query?: {
                /** @description One of user:ID:available, user:ID:held, wallet:LANE, external, quarantine, refunding, house:fees, house:network_fees, house:treasury, house:unexplained. */
                account?: string;
                asset?: string;
                /** @description The id of what caused them. */
                subject?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                format?: "csv" | "jsonl";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A streamed file */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                    "application/x-ndjson": string;
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listChains: {
        parameters: {
            query?: {
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, in the config's order */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Chain"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listLanes: {
        parameters: {
            query?: {
                chain?: string;
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, in a fixed order */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Lane"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getLane: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The lane */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Lane"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pauseLane: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description The lane */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Lane"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resumeLane: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description The lane */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Lane"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    syncLane: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                    /** @description On an ordered lane: the chain's next nonce, as you see it. */
                    expectedNonce?: number;
                };
            };
        };
        responses: {
            /** @description The lane */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Lane"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `nonce_mismatch` or `not_settled` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reconcile: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description What was found */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ok: boolean;
                        findings: components["schemas"]["Finding"][];
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sweepLane: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                    /** @description By default, all. */
                    assets?: string[];
                };
            };
        };
        responses: {
            /** @description The lane's open sweeps, one for each asset. None if it is empty */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Withdrawal"][];
                    };
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `no_cold_address` or `in_recovery` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listRecentSlots: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Slot"][];
                    };
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listFindings: {
        parameters: {
            query?: {
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["RecordedFinding"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getActivity: {
        parameters: {
            query?: {
                /** @description By default, `1h`. */
                last?: "5m" | "1h" | "24h" | "7d";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description 60 buckets, oldest first. The last is still filling */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        bucketSeconds: number;
                        data: components["schemas"]["ActivityBucket"][];
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getBacklog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Exact counts */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Backlog"][];
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listFreezes: {
        parameters: {
            query?: {
                active?: "true" | "false";
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Freeze"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    createFreeze: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    chain?: string;
                    asset?: string;
                    userId?: string;
                    /** @description Why, for the audit trail. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description In force */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Freeze"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    liftFreeze: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description Lifted */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Freeze"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    approveWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reviewId: string;
                    /** @description Why, for the audit trail. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description Counted */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description `review_changed`, `user_blocked` or `address_blocked` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rejectWithdrawal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    reviewId: string;
                    /** @description Why, for the audit trail. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description Counted */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description `review_changed`, `in_recovery` or `possibly_paid` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getScreening: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One for each screener that has taken it */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: {
                            screener: string;
                            /** @description The screener's own id for it. */
                            ticket: string;
                            /** @enum {string} */
                            verdict: "pending" | "clear" | "hit";
                            details?: {
                                [key: string]: unknown;
                            };
                        }[];
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getTravelRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description As it was given */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TravelRule"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    supplyTravelRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TravelRule"];
            };
        };
        responses: {
            /** @description Stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description `travel_rule_final` or `travel_rule_not_configured` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getPolicy: {
        parameters: {
            query?: {
                /** @description Gives the rules of that version instead, with no blocked list. */
                version?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The rules */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Policy"];
                };
            };
            /** @description Unknown version */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    updateUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    standing?: "verified" | "unverified" | "blocked";
                    tier?: string | null;
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description In force */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    listAddresses: {
        parameters: {
            query?: {
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path: {
                userId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["SavedAddress"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    registerAddress: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                userId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    address: string;
                    /** @description A memo, comment or destination tag. */
                    memo?: string | null;
                    chain: string;
                    label?: string;
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description It was there already, and is unchanged */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedAddress"];
                };
            };
            /** @description Added, and yet to be confirmed */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedAddress"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    confirmAddress: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                userId: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedAddress"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    removeAddress: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                userId: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description Done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SavedAddress"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    receiveProviderWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Stored */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        repeated: boolean;
                    };
                };
            };
            /** @description `invalid_signature` */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description Unknown */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Yes */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ok: boolean;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getReadiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Yes */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ok: boolean;
                    };
                };
            };
            /** @description No */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The text format */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getCaller: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The key */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        roles: ("service" | "ledger" | "operator" | "approver" | "viewer")[];
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getOpenApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The document */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    getReference: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            /** @description A bad request, a missing key or role, a limit, or an outage */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
