# Prometheus alert rules for Sluice. docs/guides/monitoring.md explains them.
# Every process reports the same stored figures, hence `max`.
groups:
  - name: sluice-service
    rules:
      - alert: SluiceUnreachable
        expr: max(up{job="sluice"}) == 0 or absent(up{job="sluice"})
        for: 2m
        labels: { severity: page }
        annotations:
          summary: No Sluice process gives metrics. The processes or their database are down
          runbook: docs/guides/runbook.md#the-database-is-down

      - alert: SluiceProcessDown
        expr: up{job="sluice"} == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.instance }} does not answer"
          runbook: docs/guides/runbook.md#a-process-died-or-froze

      - alert: SluiceReloadRefused
        expr: max(sluice_config_refusals) > 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: A process refused its config file, and runs the old config
          runbook: docs/guides/runbook.md#a-config-is-refused-or-differs

      - alert: SluiceConfigsDiffer
        expr: max(sluice_config_digests) > 1
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: The processes run different configs
          runbook: docs/guides/runbook.md#a-config-is-refused-or-differs

      - alert: SluiceWalletRemoved
        expr: max by (lane) (sluice_lane_removed_with_funds) == 1
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.lane }} left the config with money in it"
          runbook: docs/guides/runbook.md#findings

      - alert: SluiceBlockedListFaulty
        expr: sluice_blocked_list_faulty == 1
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.instance }} cannot read its blocked list, so new entries may not be blocked"
          runbook: docs/guides/runbook.md#the-blocked-list-is-faulty

      - alert: SluiceLaneNotDriven
        expr: max by (lane) (sluice_lane_driven) == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "No process drives {{ $labels.lane }}"
          runbook: docs/guides/runbook.md#a-process-died-or-froze

      - alert: SluiceLaneProblem
        expr: max by (lane) (sluice_lane_problem) == 1 unless max by (lane) (sluice_lane_driven) == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.lane }} cannot pass its check, read its wallet, sign, or pay a token"
          runbook: docs/guides/runbook.md#a-lanes-problem

      - alert: SluiceChainUnreachable
        expr: max by (chain) (sluice_endpoint_healthy) == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "No endpoint of {{ $labels.chain }} answers"
          runbook: docs/guides/runbook.md#an-endpoint-is-down

      - alert: SluiceEndpointDown
        expr: min by (chain, endpoint) (sluice_endpoint_healthy) == 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: "Endpoint {{ $labels.endpoint }} of {{ $labels.chain }} is failing"
          runbook: docs/guides/runbook.md#an-endpoint-is-down

      - alert: SluiceEndpointDenied
        expr: max by (chain, endpoint) (max_over_time(sluice_endpoint_denied[2m])) == 1
        for: 3m
        labels: { severity: page }
        annotations:
          summary: "Endpoint {{ $labels.endpoint }} of {{ $labels.chain }} refuses the key or is out of credit"
          runbook: docs/guides/runbook.md#an-endpoint-is-down

      - alert: SluiceProviderDown
        expr: avg by (provider) (avg_over_time(sluice_provider_available[5m])) < 0.5
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.provider }} is failing"
          runbook: docs/guides/runbook.md#a-provider-is-down

      - alert: SluiceInRecovery
        expr: max by (chain) (sluice_chain_recovering) == 1
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.chain }} takes and pays nothing until its lanes are synced"
          runbook: docs/guides/runbook.md#restoring-from-backup

  - name: sluice-money
    rules:
      - alert: SluiceUnexplainedOutflow
        expr: max by (lane) (sluice_lane_paused{cause="reconciliation"}) == 1
        labels: { severity: page }
        annotations:
          summary: "Money or a nonce left {{ $labels.lane }} without explanation"
          runbook: docs/guides/runbook.md#findings

      - alert: SluiceFinding
        expr: max by (code) (increase(sluice_findings_total[30m])) > 0
        labels: { severity: page }
        annotations:
          summary: "Reconciliation found {{ $labels.code }}"
          runbook: docs/guides/runbook.md#findings

      - alert: SluiceLowCover
        expr: max by (asset) (sluice_cover_low) == 1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "The house holds too little {{ $labels.asset }} for what users are owed"
          runbook: docs/guides/runbook.md#findings

      - alert: SluiceNotReconciled
        expr: time() - max by (lane) (sluice_lane_reconciled_timestamp_seconds) > 1800
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.lane }} has not been compared with its chain for over half an hour"
          runbook: docs/guides/runbook.md#findings

      - alert: SluiceNeedsReview
        expr: max by (chain) (sluice_withdrawals_open{status="NEEDS_REVIEW"}) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "Sluice cannot prove the outcome of {{ $value }} withdrawals on {{ $labels.chain }}"
          runbook: docs/guides/runbook.md#needs_review

  - name: sluice-flow
    rules:
      - alert: SluiceLaneStuck
        expr: max by (lane) (sluice_lane_paused{cause="stuck"} or sluice_lane_stalled) == 1
        for: 15m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.lane }} is stuck, and has not cleared by itself"
          runbook: docs/guides/runbook.md#paused-lanes

      - alert: SluiceLaneGap
        expr: max by (lane) (sluice_lane_paused{cause="gap"}) == 1
        for: 10m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.lane }} cannot get a stored transaction onto the network"
          runbook: docs/guides/runbook.md#paused-lanes

      - alert: SluiceWalletLocked
        expr: max by (lane) (sluice_lane_paused{cause="issuer"}) == 1
        labels: { severity: page }
        annotations:
          summary: "A token's issuer has locked {{ $labels.lane }}"
          runbook: docs/guides/runbook.md#paused-lanes

      - alert: SluiceQueueSlow
        expr: >-
          max by (chain) (sluice_withdrawals_oldest_seconds{status=~"HELD|FAILED_RETRYABLE"}) > 900
          unless on () max(sluice_freezes) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "A withdrawal on {{ $labels.chain }} has waited {{ $value | humanizeDuration }} for a lane"
          runbook: docs/guides/runbook.md#withdrawals-wait

      - alert: SluiceStillFrozen
        expr: max(sluice_freezes) > 0 and on () max(sluice_withdrawals_oldest_seconds{status="HELD"}) > 3600
        labels: { severity: ticket }
        annotations:
          summary: A freeze stands, and a withdrawal has waited for over an hour
          runbook: docs/guides/runbook.md#withdrawals-wait

      - alert: SluiceReviewSlow
        expr: max by (chain) (sluice_withdrawals_oldest_seconds{status="POLICY_REVIEW"}) > 14400
        labels: { severity: ticket }
        annotations:
          summary: "A withdrawal on {{ $labels.chain }} has waited {{ $value | humanizeDuration }} for screening or approval"
          runbook: docs/guides/runbook.md#withdrawals-wait

      - alert: SluiceProviderApprovalSlow
        expr: max by (chain) (sluice_withdrawals_oldest_seconds{status="SUBMITTED"}) > 14400
        labels: { severity: ticket }
        annotations:
          summary: "A withdrawal on {{ $labels.chain }} has awaited approval at its provider, or been withheld, for {{ $value | humanizeDuration }}"
          runbook: docs/guides/runbook.md#withdrawals-wait

  - name: sluice-funds
    rules:
      - alert: SluiceOutOfGas
        expr: max by (chain) (sluice_withdrawals_oldest_seconds{status="WAITING_FOR_GAS"}) > 600
        labels: { severity: page }
        annotations:
          summary: "No wallet on {{ $labels.chain }} can cover the network fee"
          runbook: docs/guides/runbook.md#withdrawals-wait

      - alert: SluiceOutOfLiquidity
        expr: max by (chain) (sluice_withdrawals_oldest_seconds{status="WAITING_FOR_LIQUIDITY"}) > 1800
        labels: { severity: page }
        annotations:
          summary: "No wallet on {{ $labels.chain }} can cover a withdrawal"
          runbook: docs/guides/runbook.md#withdrawals-wait

      - alert: SluiceGasRunwayShort
        expr: >-
          min by (lane) (sluice_lane_gas_runway_payments) < 100
          unless on (lane) sluice_lane_paused{cause="operator"} == 1
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.lane }} has gas for {{ $value }} payments"
          runbook: docs/guides/runbook.md#a-wallet-is-low

      - alert: SluiceBalanceLow
        expr: >-
          max by (lane, asset) (sluice_lane_balance_low)
          unless on (lane) sluice_lane_paused{cause="operator"} == 1
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.lane }} is under its low mark for {{ $labels.asset }}"
          runbook: docs/guides/runbook.md#a-wallet-is-low

      - alert: SluiceTopUpBlocked
        expr: max by (lane, asset, cause) (sluice_top_up_blocked)
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.lane }} needs {{ $labels.asset }} and can get none: {{ $labels.cause }}"
          runbook: docs/guides/runbook.md#a-wallet-is-low

  - name: sluice-deposits
    rules:
      - alert: SluiceDepositWatcherFailing
        expr: max by (watcher) (sluice_deposit_watcher_failing) == 1
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.watcher }} cannot look for deposits"
          runbook: docs/guides/runbook.md#a-deposit-watcher-fails-or-is-behind

      - alert: SluiceDepositWatcherBehind
        expr: max by (watcher) (sluice_deposit_watcher_lag_seconds) > 1800
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.watcher }} has not caught up for {{ $value | humanizeDuration }}"
          runbook: docs/guides/runbook.md#a-deposit-watcher-fails-or-is-behind

      - alert: SluiceDepositAddressDiffers
        expr: max by (chain, asset) (sluice_deposit_findings) > 0
        labels: { severity: page }
        annotations:
          summary: "{{ $value }} deposit addresses on {{ $labels.chain }} differ from their books in {{ $labels.asset }}"
          runbook: docs/guides/runbook.md#findings

      - alert: SluiceCollectionBlocked
        expr: max by (chain, asset) (sluice_collections_blocked) > 0
        for: 1h
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.asset }} cannot be collected from {{ $value }} addresses on {{ $labels.chain }}"
          runbook: docs/guides/runbook.md#a-collection-is-blocked

  - name: sluice-webhooks
    rules:
      - alert: SluiceWebhooksLate
        expr: >-
          max by (receiver) (sluice_webhook_lag_seconds) > 600
          or max by (receiver) (sluice_webhook_failing_seconds) > 600
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.receiver }} is {{ $value | humanizeDuration }} behind"
          runbook: docs/guides/runbook.md#webhooks-are-late

      - alert: SluiceWebhooksFailed
        expr: max by (receiver) (sluice_webhook_failed) > 0
        labels: { severity: ticket }
        annotations:
          summary: "Sluice gave up on {{ $value }} events for {{ $labels.receiver }}"
          runbook: docs/guides/runbook.md#webhooks-are-late
