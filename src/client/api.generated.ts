// Made from the routes by `npm run openapi`.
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
    "/v1/withdrawals/batch/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview many
         * @description Each item is judged as if it came alone. A `requestId` that is taken is 200 or 409.
         */
        post: operations["previewWithdrawals"];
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
    "/v1/withdrawals/{id}/network-fees": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Compare the fee that it offers with the market's and the ceiling */
        get: operations["getNetworkFees"];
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
         * @description The hold is released only once the drop is final, because the payment can win until then. The others in its batch go back to the queue.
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
    "/v1/payouts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List payouts, newest first */
        get: operations["listPayouts"];
        put?: never;
        /**
         * Open a payout
         * @description Create its withdrawals with its `payoutId`, and then submit it.
         */
        post: operations["openPayout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/payouts/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a payout */
        get: operations["getPayout"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/payouts/{id}/withdrawals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a payout's rows, in the order in which they came */
        get: operations["listPayoutWithdrawals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/payouts/{id}/submit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Close a payout to new rows, and have it judged by its total */
        post: operations["submitPayout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/payouts/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Approve a payout as a whole */
        post: operations["approvePayout"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/payouts/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reject a payout, and release the holds of the rows that wait for it
         * @description An approver may, and so may the key that made it.
         */
        post: operations["rejectPayout"];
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
    "/v1/movements": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List credits and debits, newest first */
        get: operations["listMovements"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/movements/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a credit or a debit */
        get: operations["getMovement"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/movements/{id}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve a credit or a debit
         * @description The key that made it can do neither.
         */
        post: operations["approveMovement"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/movements/{id}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reject a credit or a debit
         * @description The key that made it can do neither.
         */
        post: operations["rejectMovement"];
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
         * @description One that screening flagged stays `QUARANTINED` until the policy's `reviewQuorum` of approvers have asked. A report above a threshold takes the quorum of `policy.movements`.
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
         * Get a user's address, or say whose deposits one of your own receives
         * @description A user gets the same address and memo at every call. Where Sluice can scan the chain, it watches the address from now on.
         */
        post: operations["addDepositAddress"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposit-addresses/batch": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make or register many
         * @description Items are answered one by one, in order. The batch is not atomic.
         */
        post: operations["addDepositAddresses"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/holdings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what is uncollected, by address and asset */
        get: operations["listHoldings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/holdings/totals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Sum what is uncollected, by chain and asset */
        get: operations["getHoldingTotals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/holdings/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Close a deposit address's findings
         * @description It moves no money. A shortfall was written off when it was found.
         */
        post: operations["acceptHoldings"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/collections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Collect all that a deposit address holds, screened or not
         * @description It moves money into the collecting wallet, and changes no deposit: one in quarantine stays there.
         */
        post: operations["orderCollection"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/collections/recover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Move a token that is not configured from a deposit address to the collecting wallet
         * @description The collection's `asset` is the contract, and its amount is in base units.
         */
        post: operations["recoverToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/deposit-watchers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List what looks for deposits, and whether each works and keeps up */
        get: operations["listDepositWatchers"];
        put?: never;
        post?: never;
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
    "/v1/reports/solvency": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Compare what users are owed with what the house holds */
        get: operations["getSolvency"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/trial-balance": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List every account's balance */
        get: operations["getTrialBalance"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/statement": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List one user's movements, between opening and closing balances */
        get: operations["getStatement"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/fees": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Sum fees by period, chain and asset */
        get: operations["getFees"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reports/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List who did what, oldest first
         * @description The whole period in one reply. `GET /v1/events` takes the same filters, and has pages.
         */
        get: operations["getAudit"];
        put?: never;
        post?: never;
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
    "/v1/exports/deposits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export deposits, newest first
         * @description If it fails midway the connection is cut, so a reply that ends cleanly is whole.
         */
        get: operations["exportDeposits"];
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
    "/v1/transfers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Move an amount from a hot wallet to another, or to its cold address
         * @description It is a withdrawal of kind `rebalance` or `skim`. Pauses and freezes hold it back.
         */
        post: operations["createTransfer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/lanes/{id}/accept-removal": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Accept that a wallet left the config with money in it */
        post: operations["acceptRemoval"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/processes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the running processes, and the config that each runs */
        get: operations["listProcesses"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/reloads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Have every process read its config file again
         * @description Waits up to 25 s for their results. A process that refuses keeps its config.
         */
        post: operations["reload"];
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
    "/v1/lanes/{id}/unexplained": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** See what a sync would accept and write off */
        get: operations["getUnexplained"];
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
    "/v1/decisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List approvers' decisions on withdrawals and deposits, newest first */
        get: operations["listDecisions"];
        put?: never;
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
    "/v1/users/{userId}/limits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a user's limits, and how much of each is used */
        get: operations["getLimits"];
        put?: never;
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
    "/v1/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the API keys, without their secrets */
        get: operations["listKeys"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/keys/{name}/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Revoke a key, for good
         * @description Once it returns, no process takes a new request with that key. An operator can revoke any key, and any key itself.
         */
        post: operations["revokeKey"];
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
         * Does the database answer, and take writes?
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
export interface webhooks {
    "withdrawal.updated": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A withdrawal passed a status, or someone acted on it */
        post: operations["onWithdrawalUpdated"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "review.opened": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A withdrawal needs approvers */
        post: operations["onReviewOpened"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.updated": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A lane's health changed, or it paused or resumed by itself */
        post: operations["onLaneUpdated"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.added": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A wallet joined the config, or came back */
        post: operations["onLaneAdded"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.retired": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** No running process has a wallet in its config any more */
        post: operations["onLaneRetired"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.removal_accepted": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator accepted that a wallet left the config with money in it */
        post: operations["onLaneRemovalAccepted"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.paused": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator paused a lane */
        post: operations["onLanePaused"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.resumed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator resumed a lane */
        post: operations["onLaneResumed"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.synced": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator accepted what was unexplained */
        post: operations["onLaneSynced"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "freeze.created": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A freeze began */
        post: operations["onFreezeCreated"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "freeze.lifted": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A freeze ended */
        post: operations["onFreezeLifted"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "reconciliation.finding": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Something could not be explained */
        post: operations["onReconciliationFinding"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "reconciliation.completed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator's reconciliation ended */
        post: operations["onReconciliationCompleted"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "recovery.started": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A forgotten payment was found at start-up */
        post: operations["onRecoveryStarted"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "policy.decided": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Policy ruled on a withdrawal */
        post: operations["onPolicyDecided"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "policy.changed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Other rules came into force */
        post: operations["onPolicyChanged"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "travel_rule.supplied": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Travel Rule data was given */
        post: operations["onTravelRuleSupplied"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "travel_rule.read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Travel Rule data was read */
        post: operations["onTravelRuleRead"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "user.updated": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A user's standing or tier was set */
        post: operations["onUserUpdated"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "address.registered": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An address was added to an address book */
        post: operations["onAddressRegistered"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "address.confirmed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An address in an address book was confirmed */
        post: operations["onAddressConfirmed"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "address.removed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An address was removed from an address book */
        post: operations["onAddressRemoved"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "payout.submitted": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A payout was closed to new rows, and judged */
        post: operations["onPayoutSubmitted"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "payout.approved": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An approver approved a payout */
        post: operations["onPayoutApproved"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "payout.rejected": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A payout was rejected */
        post: operations["onPayoutRejected"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "key.revoked": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An API key was revoked */
        post: operations["onKeyRevoked"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "credit.applied": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A user's balance was credited */
        post: operations["onCreditApplied"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "debit.applied": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A user's balance was debited */
        post: operations["onDebitApplied"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "movement.awaiting_approval": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A credit or a debit needs approvers */
        post: operations["onMovementAwaitingApproval"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "movement.approved": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An approver approved a credit or a debit */
        post: operations["onMovementApproved"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "movement.rejected": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An approver rejected a credit or a debit */
        post: operations["onMovementRejected"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "deposit.updated": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A deposit or its refund changed */
        post: operations["onDepositUpdated"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "deposit.disputed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A reported deposit was not booked */
        post: operations["onDepositDisputed"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "deposit_address.added": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An address is watched for a user */
        post: operations["onDepositAddressAdded"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "deposit_address.prefunded": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An address already held money that no deposit explains */
        post: operations["onDepositAddressPrefunded"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "deposit_address.accepted": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator closed an address's findings */
        post: operations["onDepositAddressAccepted"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "lane.swept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator started a sweep */
        post: operations["onLaneSwept"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "cold.changed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A cold address's balance changed by other means than Sluice's transfers */
        post: operations["onColdChanged"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "balance.low": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A wallet fell under its low mark */
        post: operations["onBalanceLow"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "balance.restored": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A wallet is above its low mark again */
        post: operations["onBalanceRestored"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "top_up.blocked": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A top-up is needed and cannot start */
        post: operations["onTopUpBlocked"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "history.archived": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Old events or signed bytes were moved to a file */
        post: operations["onHistoryArchived"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "webhook.resent": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator sent deliveries again */
        post: operations["onWebhookResent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "config.changed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A process took a config that differs from the one before it */
        post: operations["onConfigChanged"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "config.refused": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** A process could not reload, and kept its config */
        post: operations["onConfigRefused"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "config.reload_requested": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** An operator asked every process to reload */
        post: operations["onConfigReloadRequested"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface components {
    schemas: {
        /** @description A withdrawal passed a status, or someone acted on it. */
        WithdrawalUpdatedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "withdrawal.updated";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                userId: string;
                /** @enum {string} */
                status: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
                /** @enum {string} */
                outcome: "pending" | "paid" | "not_paid";
                reason: components["schemas"]["Reason"] | null;
                txHash: string | null;
                /** @description Ignore one that is not above the last that you saw. */
                version: number;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description `code` is stable. `message` is for people. */
        Reason: {
            code: string;
            message: string;
        };
        /** @description A withdrawal needs approvers. */
        ReviewOpenedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "review.opened";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                withdrawalId: string;
                reviewId: string;
                /** @enum {string} */
                status: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
                reason: components["schemas"]["Reason"] | null;
                required: number;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A lane's health changed, or it paused or resumed by itself. */
        LaneUpdatedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.updated";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                /** @enum {string} */
                status: "ACTIVE" | "PAUSED";
                /** @enum {string} */
                health: "NORMAL" | "STUCK" | "BOOSTING" | "DROPPING" | "RECOVERED" | "UNAVAILABLE" | "DEGRADED";
                pausedBy: ("stuck" | "gap" | "operator" | "reconciliation" | "issuer")[];
                problem: components["schemas"]["Reason"] | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A wallet joined the config, or came back. */
        LaneAddedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.added";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                address: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description No running process has a wallet in its config any more. */
        LaneRetiredEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.retired";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                address: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator accepted that a wallet left the config with money in it. */
        LaneRemovalAcceptedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.removal_accepted";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                address: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator paused a lane. */
        LanePausedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.paused";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator resumed a lane. */
        LaneResumedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.resumed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator accepted what was unexplained. */
        LaneSyncedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.synced";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                expectedNonce: number | null;
                writtenOff: {
                    asset: string;
                    /**
                     * @description A decimal in whole units. Never rounded.
                     * @example 12.5
                     */
                    amount: string;
                }[];
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A freeze began. */
        FreezeCreatedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "freeze.created";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                chain: string | null;
                asset: string | null;
                userId: string | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A freeze ended. */
        FreezeLiftedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "freeze.lifted";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description Something could not be explained. */
        ReconciliationFindingEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "reconciliation.finding";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                /** @enum {string} */
                code: "balance_mismatch" | "hold_mismatch" | "wallet_shortfall" | "unexplained_transaction" | "nonce_behind" | "lane_unreachable" | "cold_unreachable" | "low_cover" | "wallet_removed" | "deposit_shortfall" | "deposit_surplus";
                message: string;
                lane?: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator's reconciliation ended. */
        ReconciliationCompletedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "reconciliation.completed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                findings: number;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A forgotten payment was found at start-up. */
        RecoveryStartedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "recovery.started";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                chain: string;
                lane: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description Policy ruled on a withdrawal. */
        PolicyDecidedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "policy.decided";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                withdrawalId: string;
                /** @enum {string} */
                ruling: "allow" | "wait" | "review" | "refuse" | "approve" | "reject";
                rules: string[];
                policyVersion: string | null;
                blockedListVersion: string | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description Other rules came into force. */
        PolicyChangedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "policy.changed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                version: string | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description Travel Rule data was given. */
        TravelRuleSuppliedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "travel_rule.supplied";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                withdrawalId: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description Travel Rule data was read. */
        TravelRuleReadEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "travel_rule.read";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                withdrawalId: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A user's standing or tier was set. */
        UserUpdatedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "user.updated";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                userId: string;
                /** @enum {string} */
                standing: "verified" | "unverified" | "blocked";
                tier: string | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An address was added to an address book. */
        AddressRegisteredEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "address.registered";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                userId: string;
                chain: string;
                address: string;
                memo: string | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An address in an address book was confirmed. */
        AddressConfirmedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "address.confirmed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                userId: string;
                chain: string;
                address: string;
                memo: string | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An address was removed from an address book. */
        AddressRemovedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "address.removed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                userId: string;
                chain: string;
                address: string;
                memo: string | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A payout was closed to new rows, and judged. */
        PayoutSubmittedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payout.submitted";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                /** @enum {string} */
                status: "OPEN" | "AWAITING_APPROVAL" | "APPROVED" | "REJECTED";
                totals: {
                    asset: string;
                    rows: number;
                    amount: string;
                }[] | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An approver approved a payout. */
        PayoutApprovedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payout.approved";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                /** @enum {string} */
                status: "OPEN" | "AWAITING_APPROVAL" | "APPROVED" | "REJECTED";
                totals: {
                    asset: string;
                    rows: number;
                    amount: string;
                }[] | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A payout was rejected. */
        PayoutRejectedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "payout.rejected";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                /** @enum {string} */
                status: "OPEN" | "AWAITING_APPROVAL" | "APPROVED" | "REJECTED";
                totals: {
                    asset: string;
                    rows: number;
                    amount: string;
                }[] | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An API key was revoked. */
        KeyRevokedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "key.revoked";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                name: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A user's balance was credited. */
        CreditAppliedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "credit.applied";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                userId: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                /** @enum {string} */
                kind?: "credit" | "debit";
                metadata?: {
                    [key: string]: string;
                };
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A user's balance was debited. */
        DebitAppliedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "debit.applied";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                userId: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                /** @enum {string} */
                kind?: "credit" | "debit";
                metadata?: {
                    [key: string]: string;
                };
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A credit or a debit needs approvers. */
        MovementAwaitingApprovalEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "movement.awaiting_approval";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                userId: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                /** @enum {string} */
                kind?: "credit" | "debit";
                metadata?: {
                    [key: string]: string;
                };
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An approver approved a credit or a debit. */
        MovementApprovedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "movement.approved";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                userId: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                /** @enum {string} */
                kind?: "credit" | "debit";
                metadata?: {
                    [key: string]: string;
                };
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An approver rejected a credit or a debit. */
        MovementRejectedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "movement.rejected";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                requestId: string;
                userId: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                /** @enum {string} */
                kind?: "credit" | "debit";
                metadata?: {
                    [key: string]: string;
                };
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A deposit or its refund changed. */
        DepositUpdatedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "deposit.updated";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                userId: string | null;
                chain: string;
                txHash: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                /** @enum {string} */
                status: "CONFIRMING" | "SCREENING" | "CREDITED" | "QUARANTINED" | "REFUNDING" | "REFUNDED" | "VOID" | "BELOW_MINIMUM";
                reason: components["schemas"]["Reason"] | null;
                refund?: {
                    id: string;
                    /** @enum {string} */
                    status: "ORDERED" | "SCREENING" | "FUNDED" | "SENT" | "COMPLETED" | "FAILED";
                    reason: components["schemas"]["Reason"] | null;
                } | null;
                version: number;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A reported deposit was not booked. */
        DepositDisputedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "deposit.disputed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                seenBy: string;
                chain: string;
                txHash: string;
                code: string;
                to: string;
                memo: string | null;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An address is watched for a user. */
        DepositAddressAddedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "deposit_address.added";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                chain: string;
                address: string;
                memo: string | null;
                userId: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An address already held money that no deposit explains. */
        DepositAddressPrefundedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "deposit_address.prefunded";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                chain: string;
                address: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                height: number;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator closed an address's findings. */
        DepositAddressAcceptedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "deposit_address.accepted";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                chain: string;
                address: string;
                findings: string[];
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator started a sweep. */
        LaneSweptEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "lane.swept";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                id: string;
                to: string;
                amounts: {
                    asset: string;
                    /**
                     * @description A decimal in whole units. Never rounded.
                     * @example 12.5
                     */
                    amount: string;
                }[];
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A cold address's balance changed by other means than Sluice's transfers. */
        ColdChangedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "cold.changed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                chain: string;
                address: string;
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                before: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                balance: string;
                height: number | null;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A wallet fell under its low mark. */
        BalanceLowEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "balance.low";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                lane: string;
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
                low: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A wallet is above its low mark again. */
        BalanceRestoredEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "balance.restored";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                lane: string;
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
                low: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A top-up is needed and cannot start. */
        TopUpBlockedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "top_up.blocked";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                lane: string;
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
                low: string;
                /** @enum {string} */
                cause: "daily_cap" | "source_empty" | "source_paused";
            } & {
                [key: string]: unknown;
            };
        };
        /** @description Old events or signed bytes were moved to a file. */
        HistoryArchivedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "history.archived";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                /** @enum {string} */
                kind: "events" | "attempts";
                before: string;
                file: string;
                records: number;
                sha256: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator sent deliveries again. */
        WebhookResentEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "webhook.resent";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                receiver: string;
                eventId: string | null;
                deliveries: number;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A process took a config that differs from the one before it. */
        ConfigChangedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "config.changed";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                digest: string;
                previousDigest: string;
                process: string;
                /** @enum {string} */
                cause: "start" | "reload";
                added: string[];
                removed: string[];
                changed: string[];
            } & {
                [key: string]: unknown;
            };
        };
        /** @description A process could not reload, and kept its config. */
        ConfigRefusedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "config.refused";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                process: string;
                digest: string;
                message: string;
            } & {
                [key: string]: unknown;
            };
        };
        /** @description An operator asked every process to reload. */
        ConfigReloadRequestedEvent: {
            id: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            type: "config.reload_requested";
            /** Format: date-time */
            timestamp: string;
            /** @description The key's name. Null for Sluice itself. */
            actor: string | null;
            note: string | null;
            data: {
                [key: string]: unknown;
            };
        };
        Withdrawal: {
            id: string;
            /** @enum {string} */
            kind: "user" | "refund" | "top_up" | "sweep" | "collection" | "rebalance" | "skim";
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
            /** @description The deposit address that a collection empties. */
            source: string | null;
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
            /** @description Where it shares its transaction: its place, from 0, among so many payments. */
            batchPosition: {
                index: number;
                size: number;
            } | null;
            attempts: components["schemas"]["Attempt"][];
            /** @description What its backend could do to it now, whoever asked. */
            replacements: ("boost" | "drop")[];
            /** @description Its share of what the house paid. */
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
            /** @description What your key can do to it now. */
            actions: ("cancel" | "boost" | "drop" | "approve" | "reject" | "resolve")[];
            /** @description The key's name. */
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            updatedAt: string;
            /** Format: date-time */
            completedAt: string | null;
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
            /** @description It is the one in a block, and that is final. */
            landed: boolean;
            /** Format: date-time */
            storedAt: string;
        };
        /** @description An error, as in RFC 9457. */
        Problem: {
            type: string;
            title: string;
            status: number;
            code: components["schemas"]["ErrorCode"];
            detail: string;
            withdrawalId?: string;
            /** @description The stored record that the reply is about. */
            id?: string;
        };
        /**
         * @description Stable. Branch on this, and not on `detail`. A 409 or a 503 may also carry the code of a failure at an endpoint, a signer or a provider.
         *
         *     - `above_limit`: The amount is above the limit for one withdrawal.
         *     - `address_blocked`: The address is on the blocked list.
         *     - `address_not_confirmed`: The address has not been confirmed.
         *     - `address_not_registered`: The address is not in the user's address book.
         *     - `address_too_new`: The address is still in its waiting period.
         *     - `already_decided`: It no longer waits for approvers.
         *     - `ambiguous_transfer`: The transaction has several such transfers. Say which with `index`.
         *     - `amount_conflict`: That transfer was seen before, with less in it.
         *     - `backend_unavailable`: An endpoint or a provider did not answer.
         *     - `backlog_full`: Too many withdrawals are open. Repeat it later.
         *     - `below_minimum`: The amount is below the asset's minimum.
         *     - `body_too_large`: The body is larger than the route allows.
         *     - `books_behind`: The books cannot be closed yet, or old postings are still being summed. Repeat it later.
         *     - `busy`: The record keeps changing. Repeat it.
         *     - `cannot_collect`: Sluice cannot make an address, or collect from one, as things are.
         *     - `collection_in_progress`: A collection from the address has not ended yet.
         *     - `config_mismatch`: This process's config lacks the withdrawal's network or asset.
         *     - `console_not_built`: The console's files are missing.
         *     - `contradicts_chain`: The chain shows that the withdrawal was paid.
         *     - `daily_limit_reached`: It would pass the user's limit for a day.
         *     - `database_unavailable`: The database failed, so the result is unknown. Repeat the same request.
         *     - `deposits_disabled`: The config does not turn deposits on.
         *     - `fee_above_max`: The fee is above `maxFee`.
         *     - `forbidden`: The key may not do this.
         *     - `frozen`: A freeze covers it.
         *     - `headers_too_large`: The URL and the headers are too large.
         *     - `history_unread`: The wallet's history is still being read.
         *     - `house_gas`: The transfer is gas that the house sent, and no deposit.
         *     - `house_transfer`: The transfer is between Sluice's own addresses, and no deposit.
         *     - `in_recovery`: The chain is in recovery until its lanes are synced.
         *     - `insufficient_funds`: The user's available balance does not cover it.
         *     - `insufficient_liquidity`: The wallet cannot send that much.
         *     - `internal_error`: Sluice failed. Its log says where.
         *     - `invalid_address`: The address is not one of the chain's, or may not be used for this.
         *     - `invalid_amount`: An amount is no positive decimal string, or has too many decimals.
         *     - `invalid_memo`: The memo is malformed, or missing where the chain needs one.
         *     - `invalid_request`: A field or a parameter is missing, unknown or malformed.
         *     - `invalid_signature`: A provider's notification is not signed for this account.
         *     - `key_expired`: The key has expired.
         *     - `key_revoked`: The key has been revoked.
         *     - `lane_paused`: Its lane, or the wallet that it would pay, is paused.
         *     - `lane_unavailable`: The process that drives the lane did not answer.
         *     - `lanes_unchecked`: The chain's lanes have not all been checked yet.
         *     - `no_answer`: The backend gave no answer.
         *     - `no_cold_address`: The wallet has no `cold` address in the config.
         *     - `nonce_mismatch`: `expectedNonce` is not the chain's next nonce.
         *     - `not_cancellable`: It has a live slot, is under compliance review, or has ended.
         *     - `not_found`: There is no such route or record.
         *     - `not_maker`: Only the key that made a payout can submit it.
         *     - `not_quarantined`: The deposit is not in quarantine.
         *     - `not_replaceable`: It is not in a slot, is in a block, or its backend cannot do that.
         *     - `not_settled`: What was unexplained is not final yet.
         *     - `note_required`: The policy requires a note on credits and debits.
         *     - `nothing_to_collect`: The address is not known to hold any of that.
         *     - `out_of_scope`: The key is limited to other chains or assets.
         *     - `outflow_cap_reached`: It would pass the limit for all users together.
         *     - `overloaded`: Too much is in progress. Repeat it later.
         *     - `own_request`: The key that made a request cannot decide it.
         *     - `payout_closed`: The payout takes no more rows.
         *     - `payout_open`: The payout has not been submitted.
         *     - `payout_required`: The key may make withdrawals only as rows of a payout.
         *     - `possible_duplicate`: It may be a deposit that is booked already.
         *     - `possibly_paid`: A transaction that Sluice has no record of may have paid it.
         *     - `proof_required`: A transaction that was signed for it can still land.
         *     - `rate_limited`: The key has made too many requests this second.
         *     - `refund_in_progress`: A refund of the deposit has not ended yet.
         *     - `registration_disabled`: The config allows only addresses that Sluice makes.
         *     - `rejected_by_approver`: An approver rejected it.
         *     - `request_id_conflict`: The `requestId` was used before, with other content.
         *     - `request_timeout`: The request took too long to arrive.
         *     - `review_changed`: That review is not the open one.
         *     - `sagas_unavailable`: The engine that runs sagas cannot be started.
         *     - `stale_balance`: The wallet's balance was out of date. Repeat it.
         *     - `starting`: Sluice is starting. Repeat it later.
         *     - `subaccount_conflict`: The address book has another muxed address of that account.
         *     - `transaction_not_found`: The chain does not show the transaction.
         *     - `transfer_not_found`: The transaction has no such transfer.
         *     - `transfer_taken`: That transfer has paid another withdrawal.
         *     - `transfer_unverified`: Only a report says that the money is Sluice's.
         *     - `travel_rule_final`: Other Travel Rule data was given before.
         *     - `travel_rule_unreadable`: No configured key opens the Travel Rule data.
         *     - `unauthorized`: The key is missing or wrong.
         *     - `unknown_asset`: No such asset is configured.
         *     - `unknown_chain`: No chain of that name is configured.
         *     - `unknown_payout`: The key has made no payout with that id.
         *     - `unknown_tier`: The policy has no such tier.
         *     - `unknown_user`: The deposit has no user yet.
         *     - `user_blocked`: The user may not withdraw.
         *     - `user_conflict`: The address or the deposit belongs to another user.
         *     - `user_unverified`: The user has not been verified.
         *     - `wallet_busy`: A new wallet has pending transactions, which must land first.
         *     - `withdrawals_off`: Withdrawals of that asset on that chain are turned off.
         *     - `write_off_changed`: A sync would write off something other than `expectedWriteOff`.
         */
        ErrorCode: string;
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
            /** @description The fee is taken out of `amount`, so a whole balance can be withdrawn. */
            feeIncluded?: boolean;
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
            /** @description False gives it a transaction of its own. */
            batch?: boolean;
            travelRule?: components["schemas"]["TravelRule"];
            metadata?: {
                [key: string]: string;
            };
            /** @description The open payout that it is a row of. */
            payoutId?: string;
        };
        /** @description IVMS101 `originator` and `beneficiary`, or `{ "selfHosted": true }`. It is encrypted, and only an approver can read it back. A provider that takes a part of it is given that part. */
        TravelRule: {
            [key: string]: unknown;
        };
        /** @description For the whole transaction, in the native coin. */
        NetworkFees: {
            asset: string;
            /**
             * @description The most that its newest attempt can cost. Null if a provider does not say.
             * @example 12.5
             */
            offered: string | null;
            /**
             * @description The same at today's prices. Null where they cannot be read, or do not matter.
             * @example 12.5
             */
            market: string | null;
            /**
             * @description The chain's `maxNetworkFee`.
             * @example 12.5
             */
            ceiling: string | null;
            /** Format: date-time */
            readAt: string;
        };
        /** @description Withdrawals that are approved together, by their total. */
        Payout: {
            id: string;
            requestId: string;
            note: string | null;
            /** @enum {string} */
            status: "OPEN" | "AWAITING_APPROVAL" | "APPROVED" | "REJECTED";
            /** @description Summed by Sluice when it is submitted. */
            totals: {
                asset: string;
                rows: number;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
            }[] | null;
            /** @description Null if it needs nobody. */
            review: components["schemas"]["Approvals"] | null;
            /** @description What your key can do to it now. */
            actions: ("approve" | "reject")[];
            createdBy: string;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            submittedAt: string | null;
        };
        Approvals: {
            required: number;
            approvals: {
                actor: string;
                /** Format: date-time */
                at: string;
            }[];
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
            note: string | null;
            metadata: {
                [key: string]: string;
            };
            /** @enum {string} */
            status: "AWAITING_APPROVAL" | "APPLIED" | "REJECTED";
            reason: components["schemas"]["Reason"] | null;
            review: components["schemas"]["Approvals"] | null;
            /** @description What your key can do to it now. */
            actions: ("approve" | "reject")[];
            createdBy: string;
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
            /** @description Where only a balance showed it: the blocks in which it arrived. Its `txHash` then names no transaction. */
            foundByBalance: {
                fromHeight: number;
                toHeight: number;
            } | null;
            from: string | null;
            to: string;
            memo: string | null;
            /** @description `api`, `chain`, `balance`, or a provider's name. */
            seenBy: string[];
            /** @enum {string} */
            status: "CONFIRMING" | "SCREENING" | "CREDITED" | "QUARANTINED" | "REFUNDING" | "REFUNDED" | "VOID" | "BELOW_MINIMUM";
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
            /** @description Under `policy.movements`: the key on whose word alone the money is Sluice's. */
            reportedBy: string | null;
            /** @description That report needs a quorum of approvers, and its key cannot decide it. */
            aboveThreshold: boolean;
            releasedBy: string | null;
            /** @description Oldest first. */
            refunds: components["schemas"]["Refund"][];
            saga: components["schemas"]["Saga"];
            /** @description What your key can do to it now. */
            actions: ("release" | "refund")[];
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
            /** @description Sluice made it. It collects from no other. */
            made: boolean;
            /** Format: date-time */
            createdAt: string;
        };
        DepositAddressRequest: {
            chain: string;
            userId: string;
            /** @description One of your own. Without it, Sluice makes one. */
            address?: string;
            /** @description A memo, comment or destination tag. */
            memo?: string | null;
        };
        /** @description One asset at one deposit address. */
        Holding: {
            /** @description Its network's name, if the config no longer has it. */
            chain: string;
            address: string;
            asset: string;
            /**
             * @description By the books, whatever its screening.
             * @example 12.5
             */
            amount: string;
            /**
             * @description The part that Sluice may collect by itself. Null until it has worked that out.
             * @example 12.5
             */
            clean: string | null;
            /**
             * @description What the chain last showed beyond the books.
             * @example 12.5
             */
            surplus: string;
            /** @description The withdrawal that collects it. */
            collectionId: string | null;
            /** @description Why it is not being collected. */
            obstacle: components["schemas"]["Reason"] | null;
            /** Format: date-time */
            retryAt: string | null;
            finding: components["schemas"]["Reason"] | null;
        };
        HoldingTotal: {
            chain: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            amount: string;
            /** @description Addresses that cannot be collected from. */
            obstacles: number;
            /** @description Addresses that differed from their books. */
            findings: number;
        };
        DepositWatcher: {
            id: string;
            chain: string;
            /** @enum {string} */
            kind: "blocks" | "balances" | "listing" | "incoming";
            provider: string | null;
            /** @enum {string} */
            status: "OK" | "BEHIND" | "FAILING";
            /** @description Why its last step failed. */
            problem: components["schemas"]["Reason"] | null;
            /** @description How long ago it should last have caught up. */
            lagSeconds: number;
            /** @description A scan has read every block up to this one. */
            height: number | null;
            /** @description Final blocks that it has still to read. */
            lagBlocks: number | null;
        };
        /** @description `type` says what `data` holds. Ignore a type or a field that you do not know. */
        Event: components["schemas"]["WithdrawalUpdatedEvent"] | components["schemas"]["ReviewOpenedEvent"] | components["schemas"]["LaneUpdatedEvent"] | components["schemas"]["LaneAddedEvent"] | components["schemas"]["LaneRetiredEvent"] | components["schemas"]["LaneRemovalAcceptedEvent"] | components["schemas"]["LanePausedEvent"] | components["schemas"]["LaneResumedEvent"] | components["schemas"]["LaneSyncedEvent"] | components["schemas"]["FreezeCreatedEvent"] | components["schemas"]["FreezeLiftedEvent"] | components["schemas"]["ReconciliationFindingEvent"] | components["schemas"]["ReconciliationCompletedEvent"] | components["schemas"]["RecoveryStartedEvent"] | components["schemas"]["PolicyDecidedEvent"] | components["schemas"]["PolicyChangedEvent"] | components["schemas"]["TravelRuleSuppliedEvent"] | components["schemas"]["TravelRuleReadEvent"] | components["schemas"]["UserUpdatedEvent"] | components["schemas"]["AddressRegisteredEvent"] | components["schemas"]["AddressConfirmedEvent"] | components["schemas"]["AddressRemovedEvent"] | components["schemas"]["PayoutSubmittedEvent"] | components["schemas"]["PayoutApprovedEvent"] | components["schemas"]["PayoutRejectedEvent"] | components["schemas"]["KeyRevokedEvent"] | components["schemas"]["CreditAppliedEvent"] | components["schemas"]["DebitAppliedEvent"] | components["schemas"]["MovementAwaitingApprovalEvent"] | components["schemas"]["MovementApprovedEvent"] | components["schemas"]["MovementRejectedEvent"] | components["schemas"]["DepositUpdatedEvent"] | components["schemas"]["DepositDisputedEvent"] | components["schemas"]["DepositAddressAddedEvent"] | components["schemas"]["DepositAddressPrefundedEvent"] | components["schemas"]["DepositAddressAcceptedEvent"] | components["schemas"]["LaneSweptEvent"] | components["schemas"]["ColdChangedEvent"] | components["schemas"]["BalanceLowEvent"] | components["schemas"]["BalanceRestoredEvent"] | components["schemas"]["TopUpBlockedEvent"] | components["schemas"]["HistoryArchivedEvent"] | components["schemas"]["WebhookResentEvent"] | components["schemas"]["ConfigChangedEvent"] | components["schemas"]["ConfigRefusedEvent"] | components["schemas"]["ConfigReloadRequestedEvent"];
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
            /** @description Events for it that have not been tried yet. */
            untried: number;
            /** @description False if there are too many to count. */
            untriedIsExact: boolean;
            retrying: number;
            /** @description Deliveries that Sluice has given up on. */
            failed: number;
            /** @description What your key can do to it now. */
            actions: "resend"[];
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
        Solvency: {
            asset: string;
            owed: {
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
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                quarantined: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                total: string;
            };
            reserves: {
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                hot: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                provider: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                inTransit: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                uncollected: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                cold: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                total: string;
            };
            /** @description Reserves over what is owed, rounded down to four places. Null if nothing is owed. */
            cover: string | null;
            /**
             * @description What is owed beyond the reserves, or zero.
             * @example 12.5
             */
            shortfall: string;
            accounts: {
                /** @enum {string} */
                kind: "hot" | "provider" | "inTransit" | "uncollected" | "cold";
                account: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
                chain: string | null;
                /** @description What the books were compared with: `chain`, a provider's name, `deposits`, or else `ledger`. */
                source: string;
                /** @description Of that comparison, or the last that was scanned for deposits. Later postings are counted too. */
                block: number | null;
                /** Format: date-time */
                readAt: string | null;
            }[];
        };
        /** @description An account's balance, on the side where it lies. */
        TrialBalanceLine: {
            account: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            debit: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            credit: string;
        };
        StatementLine: {
            /** Format: date-time */
            time: string | null;
            /** @description A posting's kind, or `opening` or `closing`. */
            kind: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            moneyIn: string | null;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            moneyOut: string | null;
            /**
             * @description Also of a hold or a release, which is neither in nor out.
             * @example 12.5
             */
            amount: string | null;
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
            /**
             * @description Available and held together, after this line.
             * @example 12.5
             */
            balance: string;
            entryId: string | null;
            /** @description The id of the withdrawal, deposit, credit or debit. */
            subject: string | null;
            requestId: string | null;
            chain: string | null;
            /** @description A deposit's, or a withdrawal's on the lines that end it. */
            txHash: string | null;
        };
        /** @description What users were charged, and what networks were paid. */
        FeesLine: {
            /** Format: date-time */
            from: string | null;
            /** Format: date-time */
            to: string;
            chain: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            charged: string;
            paid: {
                /**
                 * @description For users' withdrawals and refunds that were paid.
                 * @example 12.5
                 */
                withdrawals: string;
                /**
                 * @description For transactions that failed or were dropped.
                 * @example 12.5
                 */
                failures: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                collection: string;
                /**
                 * @description For transfers between the house's own addresses.
                 * @example 12.5
                 */
                treasury: string;
                /**
                 * @description For what carried no payment, and rent.
                 * @example 12.5
                 */
                upkeep: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                total: string;
            };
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
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                minimumDeposit: string;
                /** @description False where new ones are refused. */
                withdrawals: boolean;
                /** @description A freeze covers it, so withdrawals wait. */
                frozen: boolean;
            }[];
            /** @description A link with `{txHash}` in it. */
            explorer: string | null;
            /** @description Withdrawals that are waiting for a lane. */
            queueDepth: number;
            /** @description False where every asset refuses new ones. */
            withdrawals: boolean;
            /** @description A freeze covers it, so withdrawals wait. */
            frozen: boolean;
            inRecovery: boolean;
        };
        Lane: {
            /** @example ethereum:hot-1 */
            id: string;
            chain: string;
            chainId: number | null;
            /** @description Empty if its signer has never been opened. */
            sourceAddress: string;
            backend: string;
            /** @enum {string} */
            status: "ACTIVE" | "PAUSED";
            /**
             * @description `UNAVAILABLE` and `DEGRADED`: see `problem`.
             * @enum {string}
             */
            health: "NORMAL" | "STUCK" | "BOOSTING" | "DROPPING" | "RECOVERED" | "UNAVAILABLE" | "DEGRADED";
            pausedBy: ("stuck" | "gap" | "operator" | "reconciliation" | "issuer")[];
            /** @description While an operator has it paused: who, why and when. */
            pause: {
                actor: string;
                note: string | null;
                /** Format: date-time */
                at: string;
            } | null;
            /** @description Freezes cover every asset of its chain. */
            frozen: boolean;
            /** @description Its chain is, so it signs nothing. */
            inRecovery: boolean;
            /**
             * Format: date-time
             * @description All that it has sent since then has expired. It is `STUCK` until something lands.
             */
            stalledSince: string | null;
            /** @description Why it cannot work: it is not driven or checked, or cannot read or sign. It clears by itself. */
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
            /** @description What your key can do to it now. */
            actions: ("pause" | "resume" | "sync" | "sweep")[];
        };
        /** @description Something that reconciliation could not explain. */
        Finding: {
            code: string;
            message: string;
            lane?: string;
        };
        Process: {
            /** @description Its host, its process id and a random part. */
            id: string;
            /** @enum {string} */
            role: "all" | "api" | "worker";
            /** @description The same for processes that run the same config. */
            digest: string;
            /** Format: date-time */
            loadedAt: string;
            /** Format: date-time */
            seenAt: string;
            /** @description Why its latest reload failed. */
            refusal: string | null;
            endpoints: components["schemas"]["Endpoint"][];
        };
        /** @description As one process has found it under its config. */
        Endpoint: {
            chain: string;
            /** @description Its place in the config, and its host. */
            name: string;
            /**
             * @description `denied`: the key or the plan.
             * @enum {string}
             */
            status: "unused" | "healthy" | "failing" | "denied";
            calls: number;
            rateLimited: number;
            /** @description Configured, or learnt from refusals. */
            callsPerSecond: number | null;
            /** @description Learnt from refusals. */
            sizeLimits: {
                [key: string]: number;
            };
        };
        Reload: {
            /** @description Every process reloaded, and all run the same config. */
            ok: boolean;
            processes: {
                /** @description Its host, its process id and a random part. */
                id: string;
                /** @enum {string} */
                role: "all" | "api" | "worker";
                /** @description The same for processes that run the same config. */
                digest: string;
                /** Format: date-time */
                loadedAt: string;
                /** Format: date-time */
                seenAt: string;
                /** @description Why its latest reload failed. */
                refusal: string | null;
                endpoints: components["schemas"]["Endpoint"][];
                /** @enum {string} */
                result: "reloaded" | "refused" | "unanswered";
            }[];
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
            /**
             * Format: date-time
             * @description When its lane was next synced, or a reconciliation next found nothing.
             */
            resolvedAt: string | null;
        };
        Unexplained: {
            /** @description What the wallet lacks. Null until a final balance can be compared. */
            writeOff: {
                asset: string;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string;
            }[] | null;
            /** Format: date-time */
            comparedAt: string | null;
            /** @description The first 1000. What could not be read is null. */
            transfers: {
                /** @description A hash, a provider's id, or `nonce:N`. */
                txId: string;
                recipient: string | null;
                asset: string | null;
                /**
                 * @description A decimal in whole units. Never rounded.
                 * @example 12.5
                 */
                amount: string | null;
                /** Format: date-time */
                foundAt: string;
            }[];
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
            /** @description The ids of other freezes in force that cover some of its scope. */
            overlapping: string[];
            /** @description What your key can do to it now. */
            actions: "lift"[];
        };
        /** @description One approver's ruling, which may not have been the last. */
        Decision: {
            id: string;
            /** @enum {string} */
            ruling: "approve" | "reject" | "resolve" | "release" | "refund";
            /** @enum {string} */
            type: "withdrawal" | "deposit";
            /** @description The id of that withdrawal or deposit. */
            subject: string;
            userId: string | null;
            chain: string;
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            amount: string;
            /** @description The outcome, user or address that was asked for. */
            proposal: {
                [key: string]: unknown;
            } | null;
            actor: string;
            note: string | null;
            /** @description Null for a key that is no approver. */
            confidentialNote: string | null;
            /** @description Null for a key that is no approver. */
            evidence: {
                [key: string]: unknown;
            } | null;
            /** Format: date-time */
            decidedAt: string;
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
                /** @description Such as an address that is commented out, or an empty list. */
                warnings: string[];
            } | null;
        };
        User: {
            userId: string;
            /** @enum {string} */
            standing: "verified" | "unverified" | "blocked";
            tier: string | null;
            /** @description False if Sluice has never seen this id, so it may be misspelt. */
            known: boolean;
        };
        UserLimit: {
            asset: string;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            perWithdrawal: string | null;
            /**
             * @description A decimal in whole units. Never rounded.
             * @example 12.5
             */
            perDay: string | null;
            /**
             * @description Paid or pending, of what was requested in the last 24 hours.
             * @example 12.5
             */
            used: string;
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
        Key: {
            name: string;
            roles: ("service" | "ledger" | "operator" | "approver" | "viewer")[];
            /** @description Null is no limit. */
            chains: string[] | null;
            /** @description Null is no limit. */
            assets: string[] | null;
            payoutsOnly: boolean;
            /** Format: date-time */
            expiresAt: string | null;
            /** Format: date-time */
            revokedAt: string | null;
            revokedBy: string | null;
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
                kind?: "user" | "refund" | "top_up" | "sweep" | "collection" | "rebalance" | "skim";
                chain?: string;
                lane?: string;
                status?: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
                outcome?: "pending" | "paid" | "not_paid";
                /** @description Those that wait for an approver. */
                review?: "open";
                /** @description The hash of any of its attempts. */
                txHash?: string;
                /** @description The destination, in any spelling. */
                address?: string;
                /** @description A whole id, request id, user, destination or hash, whichever it is. */
                q?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description The fee is taken out of `amount`, so a whole balance can be withdrawn. */
                    feeIncluded?: boolean;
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
                    /** @description False gives it a transaction of its own. */
                    batch?: boolean;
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
                        /** @description It would be held, and wait for a freeze to end. */
                        frozen: boolean;
                        /**
                         * @description The first thing that the policy would have it wait for.
                         * @enum {string}
                         */
                        waitsFor?: "travelRule" | "cancelWindow" | "screening" | "approval";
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    previewWithdrawals: {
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
            /** @description An answer for each item, in order */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: {
                            status: number;
                            body: {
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
                                /** @description It would be held, and wait for a freeze to end. */
                                frozen: boolean;
                                /**
                                 * @description The first thing that the policy would have it wait for.
                                 * @enum {string}
                                 */
                                waitsFor?: "travelRule" | "cancelWindow" | "screening" | "approval";
                                /**
                                 * @description The user's balance, which the items may exceed together. Null if it was not checked.
                                 * @example 12.5
                                 */
                                available: string | null;
                                /** @description It was sent before with the same content, and this is what it became. */
                                withdrawalId?: string;
                            } | components["schemas"]["Problem"];
                        }[];
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getNetworkFees: {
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
            /** @description The three fees */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NetworkFees"];
                };
            };
            /** @description Unknown, or in no live slot */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                    /** @description Kept with the decision, for approvers only. It is in no event or webhook. */
                    confidentialNote?: string;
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
            /** @description `proof_required`, `review_changed`, `contradicts_chain` or `transfer_taken` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listPayouts: {
        parameters: {
            query?: {
                status?: "OPEN" | "AWAITING_APPROVAL" | "APPROVED" | "REJECTED";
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
                        data: components["schemas"]["Payout"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    openPayout: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                    /** @description Your id for this request. Repeating it never acts twice, and it never expires. */
                    requestId: string;
                };
            };
        };
        responses: {
            /** @description The payout */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Payout"];
                };
            };
            /** @description The payout */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Payout"];
                };
            };
            /** @description `request_id_conflict`: another key opened it */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getPayout: {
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
            /** @description The payout */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Payout"];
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listPayoutWithdrawals: {
        parameters: {
            query?: {
                /** @description An earlier `nextCursor`. */
                cursor?: string;
                /** @description By default, 100. */
                limit?: number;
            };
            header?: never;
            path: {
                id: string;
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
                        data: components["schemas"]["Withdrawal"][];
                        nextCursor: string | null;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    submitPayout: {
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description The payout */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Payout"];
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
            /** @description `not_maker` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    approvePayout: {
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description The payout */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Payout"];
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
            /** @description `payout_open` or `already_decided` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    rejectPayout: {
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description The payout */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Payout"];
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
            /** @description `already_decided` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                    metadata?: {
                        [key: string]: string;
                    };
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
            /** @description It waits for approvers. A debit holds its amount */
            202: {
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                    metadata?: {
                        [key: string]: string;
                    };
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
            /** @description It waits for approvers. A debit holds its amount */
            202: {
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listMovements: {
        parameters: {
            query?: {
                status?: "AWAITING_APPROVAL" | "APPLIED" | "REJECTED";
                kind?: "credit" | "debit";
                /** @description Those that went to approvers. */
                review?: "any";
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
                        data: components["schemas"]["Movement"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getMovement: {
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
            /** @description As it is now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Movement"];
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    approveMovement: {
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
                    "application/json": components["schemas"]["Movement"];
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
            /** @description `already_decided` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    rejectMovement: {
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
                    "application/json": components["schemas"]["Movement"];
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
            /** @description `already_decided` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                /** @description One of user:ID:available, user:ID:held, wallet:LANE, cold:NETWORK:ADDRESS, in_transit:NETWORK:ADDRESS, uncollected, external, quarantine, refunding, house:fees, house:network_fees, house:treasury, house:unexplained. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                status?: "CONFIRMING" | "SCREENING" | "CREDITED" | "QUARANTINED" | "REFUNDING" | "REFUNDED" | "VOID" | "BELOW_MINIMUM";
                txHash?: string;
                /** @description A whole id, user, deposit address or hash, whichever it is. */
                q?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description `transfer_not_found`, `ambiguous_transfer`, `house_gas` or `house_transfer`. Nothing is stored */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                    /** @description Kept with the decision, for approvers only. It is in no event or webhook. */
                    confidentialNote?: string;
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
            /** @description `own_request`: this key reported it */
            403: {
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
            /** @description `not_quarantined`, `refund_in_progress`, `possibly_refunded`, `unknown_user` or `user_conflict` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                    /** @description Kept with the decision, for approvers only. It is in no event or webhook. */
                    confidentialNote?: string;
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
            /** @description `own_request`: this key reported it */
            403: {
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
            /** @description `not_quarantined`, `refund_in_progress`, `possibly_refunded` or `request_id_conflict` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                "application/json": components["schemas"]["DepositAddressRequest"];
            };
        };
        responses: {
            /** @description Made or registered before, for the same user */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DepositAddress"];
                };
            };
            /** @description Made or registered */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DepositAddress"];
                };
            };
            /** @description `cannot_collect`, `registration_disabled`, `user_conflict` or `deposits_disabled` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    addDepositAddresses: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    items: components["schemas"]["DepositAddressRequest"][];
                };
            };
        };
        responses: {
            /** @description What each item alone would have been answered */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: {
                            status: number;
                            body: components["schemas"]["DepositAddress"] | components["schemas"]["Problem"];
                        }[];
                    };
                };
            };
            /** @description `deposits_disabled` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listHoldings: {
        parameters: {
            query?: {
                chain?: string;
                /** @description Needs `chain`. */
                address?: string;
                asset?: string;
                /** @description Only those with an obstacle or a finding. */
                needs?: "attention";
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
                        data: components["schemas"]["Holding"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getHoldingTotals: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description By the books */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["HoldingTotal"][];
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    acceptHoldings: {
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description The address's holdings */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Holding"][];
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    orderCollection: {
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
                    /** @description By default, all. */
                    asset?: string;
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description The collections that it began */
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
            /** @description `cannot_collect`, `nothing_to_collect`, `collection_in_progress` or `in_recovery` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    recoverToken: {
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
                    contract: string;
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description The collections that it began */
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
            /** @description `cannot_collect`, `nothing_to_collect`, `collection_in_progress` or `in_recovery` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listDepositWatchers: {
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
                        data: components["schemas"]["DepositWatcher"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                actor?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getSolvency: {
        parameters: {
            query?: {
                /** @description Count what came before this time. By default, and at most, now. */
                at?: string;
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The report */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: date-time */
                        at: string;
                        data: components["schemas"]["Solvency"][];
                    };
                    "text/csv": string;
                };
            };
            /** @description `books_behind`. Repeat it later */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getTrialBalance: {
        parameters: {
            query?: {
                /** @description Count what came before this time. By default, and at most, now. */
                at?: string;
                /** @description `each` lists every user's accounts, in place of `users:available` and `users:held`. */
                users?: "together" | "each";
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The report */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: date-time */
                        at: string;
                        totals: {
                            asset: string;
                            /**
                             * @description A decimal in whole units. Never rounded.
                             * @example 12.5
                             */
                            debit: string;
                            /**
                             * @description A decimal in whole units. Never rounded.
                             * @example 12.5
                             */
                            credit: string;
                        }[];
                        data: components["schemas"]["TrialBalanceLine"][];
                    };
                    "text/csv": string;
                };
            };
            /** @description `books_behind`. Repeat it later */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getStatement: {
        parameters: {
            query: {
                userId: string;
                asset?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The report */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        userId: string;
                        /** Format: date-time */
                        from: string | null;
                        /** Format: date-time */
                        to: string;
                        data: components["schemas"]["StatementLine"][];
                    };
                    "text/csv": string;
                };
            };
            /** @description `books_behind`. Repeat it later */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getFees: {
        parameters: {
            query?: {
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                /** @description In UTC. It needs `from`. */
                by?: "day" | "month";
                chain?: string;
                asset?: string;
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The report */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: date-time */
                        from: string | null;
                        /** Format: date-time */
                        to: string;
                        data: components["schemas"]["FeesLine"][];
                    };
                    "text/csv": string;
                };
            };
            /** @description `books_behind`. Repeat it later */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getAudit: {
        parameters: {
            query?: {
                withdrawalId?: string;
                type?: string;
                actor?: string;
                /** @description At or after this time. */
                from?: string;
                /** @description Before this time. */
                to?: string;
                format?: "json" | "csv";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The report */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: date-time */
                        from: string | null;
                        /** Format: date-time */
                        to: string;
                        data: components["schemas"]["Event"][];
                    };
                    "text/csv": string;
                };
            };
            /** @description `books_behind`. Repeat it later */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                actor?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                kind?: "user" | "refund" | "top_up" | "sweep" | "collection" | "rebalance" | "skim";
                chain?: string;
                lane?: string;
                status?: "REQUESTED" | "POLICY_REVIEW" | "HELD" | "WAITING_FOR_GAS" | "WAITING_FOR_LIQUIDITY" | "FAILED_RETRYABLE" | "ROUTED" | "SUBMITTED" | "PROVIDER_TIMEOUT" | "BROADCASTED" | "STUCK" | "REPLACED" | "CONFIRMING" | "NEEDS_REVIEW" | "CONFIRMED" | "FINALIZED" | "REJECTED" | "CANCELLED" | "PROVIDER_REJECTED" | "DROPPED" | "FAILED_FINAL";
                outcome?: "pending" | "paid" | "not_paid";
                /** @description Those that wait for an approver. */
                review?: "open";
                /** @description The hash of any of its attempts. */
                txHash?: string;
                /** @description The destination, in any spelling. */
                address?: string;
                /** @description A whole id, request id, user, destination or hash, whichever it is. */
                q?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                /** @description One of user:ID:available, user:ID:held, wallet:LANE, cold:NETWORK:ADDRESS, in_transit:NETWORK:ADDRESS, uncollected, external, quarantine, refunding, house:fees, house:network_fees, house:treasury, house:unexplained. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    exportDeposits: {
        parameters: {
            query?: {
                userId?: string;
                chain?: string;
                status?: "CONFIRMING" | "SCREENING" | "CREDITED" | "QUARANTINED" | "REFUNDING" | "REFUNDED" | "VOID" | "BELOW_MINIMUM";
                txHash?: string;
                /** @description A whole id, user, deposit address or hash, whichever it is. */
                q?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                    /** @description On an ordered lane: the chain's next nonce, as you see it. */
                    expectedNonce?: number;
                    /** @description The `writeOff` that you read. Any other is refused. */
                    expectedWriteOff?: {
                        asset: string;
                        /**
                         * @description A decimal in whole units. Never rounded.
                         * @example 12.5
                         */
                        amount: string;
                    }[];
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
            /** @description `nonce_mismatch`, `not_settled` or `write_off_changed` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    createTransfer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                    /** @description Your id for this request. Repeating it never acts twice, and it never expires. */
                    requestId: string;
                    /**
                     * @description A lane.
                     * @example ethereum:hot-1
                     */
                    from: string;
                    /** @description Another lane of that chain, or `cold` for the first's cold address. */
                    to: string;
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
            /** @description Accepted before, and shown as it is now */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description New */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Withdrawal"];
                };
            };
            /** @description An unknown lane */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `request_id_conflict`, or with nothing stored `insufficient_liquidity`, `no_cold_address` or `lane_paused` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    acceptRemoval: {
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description The findings that this ended */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        accepted: components["schemas"]["Finding"][];
                    };
                };
            };
            /** @description No such removal is waiting */
            404: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listProcesses: {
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
            /** @description A page, in a fixed order */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["Process"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    reload: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note?: string;
                };
            };
        };
        responses: {
            /** @description Each process's result */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reload"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getUnexplained: {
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
            /** @description As of the lane's last reconciliation */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Unexplained"];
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                    /** @description Kept with the decision, for approvers only. It is in no event or webhook. */
                    confidentialNote?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                    /** @description Kept with the decision, for approvers only. It is in no event or webhook. */
                    confidentialNote?: string;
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description `travel_rule_final` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listDecisions: {
        parameters: {
            query?: {
                subject?: string;
                actor?: string;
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
                        data: components["schemas"]["Decision"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    getLimits: {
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
            /** @description One for each asset that the policy limits */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        data: components["schemas"]["UserLimit"][];
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description `subaccount_conflict` */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    listKeys: {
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
                        data: components["schemas"]["Key"][];
                        nextCursor: string | null;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description Why, for the audit trail. Every key and webhook can read it. */
                    note: string;
                };
            };
        };
        responses: {
            /** @description Revoked */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Key"];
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
                        /** @description It may act only on some chains or assets. */
                        limited: boolean;
                    };
                };
            };
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
            /** @description A bad request, a missing key or role, or a limit */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description An outage */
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
    onWithdrawalUpdated: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WithdrawalUpdatedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onReviewOpened: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewOpenedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLaneUpdated: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LaneUpdatedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLaneAdded: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LaneAddedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLaneRetired: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LaneRetiredEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLaneRemovalAccepted: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LaneRemovalAcceptedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLanePaused: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LanePausedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLaneResumed: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LaneResumedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLaneSynced: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LaneSyncedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onFreezeCreated: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FreezeCreatedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onFreezeLifted: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["FreezeLiftedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onReconciliationFinding: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReconciliationFindingEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onReconciliationCompleted: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReconciliationCompletedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onRecoveryStarted: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RecoveryStartedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onPolicyDecided: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PolicyDecidedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onPolicyChanged: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PolicyChangedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onTravelRuleSupplied: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TravelRuleSuppliedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onTravelRuleRead: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TravelRuleReadEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onUserUpdated: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UserUpdatedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onAddressRegistered: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddressRegisteredEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onAddressConfirmed: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddressConfirmedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onAddressRemoved: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AddressRemovedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onPayoutSubmitted: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PayoutSubmittedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onPayoutApproved: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PayoutApprovedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onPayoutRejected: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PayoutRejectedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onKeyRevoked: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KeyRevokedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onCreditApplied: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreditAppliedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onDebitApplied: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DebitAppliedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onMovementAwaitingApproval: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MovementAwaitingApprovalEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onMovementApproved: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MovementApprovedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onMovementRejected: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MovementRejectedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onDepositUpdated: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DepositUpdatedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onDepositDisputed: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DepositDisputedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onDepositAddressAdded: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DepositAddressAddedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onDepositAddressPrefunded: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DepositAddressPrefundedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onDepositAddressAccepted: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DepositAddressAcceptedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onLaneSwept: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LaneSweptEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onColdChanged: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ColdChangedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onBalanceLow: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BalanceLowEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onBalanceRestored: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BalanceRestoredEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onTopUpBlocked: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TopUpBlockedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onHistoryArchived: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HistoryArchivedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onWebhookResent: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WebhookResentEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onConfigChanged: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfigChangedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onConfigRefused: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfigRefusedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    onConfigReloadRequested: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`, the same at every try. */
                "webhook-id": string;
                /** @description When this try was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description As in Standard Webhooks: one for each secret, between spaces. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ConfigReloadRequestedEvent"];
            };
        };
        responses: {
            /** @description Taken. It may still come again, and in any order */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Not taken. As after any other answer, it is retried for three days */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
