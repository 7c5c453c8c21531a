# Prometheus alert rules for Sluice. docs/monitoring.md explains them.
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
          runbook: docs/runbook.md#the-database-is-down

      - alert: SluiceProcessDown
        expr: up{job="sluice"} == 0
        for: 5m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.instance }} does not answer"
          runbook: docs/runbook.md#a-process-died-or-froze

      - alert: SluiceLaneNotDriven
        expr: max by (lane) (sluice_lane_driven) == 0
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "No process drives {{ $labels.lane }}"
          runbook: docs/runbook.md#a-process-died-or-froze

      - alert: SluiceChainUnreachable
        expr: max by (chain) (sluice_endpoint_healthy) == 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "No endpoint of {{ $labels.chain }} answers"
          runbook: docs/runbook.md#an-endpoint-is-down

      - alert: SluiceEndpointDown
        expr: min by (chain, endpoint) (sluice_endpoint_healthy) == 0
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: "Endpoint {{ $labels.endpoint }} of {{ $labels.chain }} is failing"
          runbook: docs/runbook.md#an-endpoint-is-down

      - alert: SluiceProviderDown
        expr: avg by (provider) (avg_over_time(sluice_provider_available[5m])) < 0.5
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.provider }} is failing"
          runbook: docs/runbook.md#a-provider-is-down

      - alert: SluiceInRecovery
        expr: max by (chain) (sluice_chain_recovering) == 1
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.chain }} takes and pays nothing until its lanes are synced"
          runbook: docs/runbook.md#restoring-from-backup

  - name: sluice-money
    rules:
      - alert: SluiceUnexplainedOutflow
        expr: max by (lane) (sluice_lane_paused{cause="reconciliation"}) == 1
        labels: { severity: page }
        annotations:
          summary: "Money or a nonce left {{ $labels.lane }} without explanation"
          runbook: docs/runbook.md#reconciliation

      - alert: SluiceFinding
        expr: max by (code) (increase(sluice_findings_total[30m])) > 0
        labels: { severity: page }
        annotations:
          summary: "Reconciliation found {{ $labels.code }}"
          runbook: docs/runbook.md#findings

      - alert: SluiceNotReconciled
        expr: time() - max by (lane) (sluice_lane_reconciled_timestamp_seconds) > 1800
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.lane }} has not been compared with its chain for over half an hour"
          runbook: docs/runbook.md#lane_unreachable

      - alert: SluiceNeedsReview
        expr: max by (chain) (sluice_withdrawals_open{status="NEEDS_REVIEW"}) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "Sluice cannot prove the outcome of {{ $value }} withdrawals on {{ $labels.chain }}"
          runbook: docs/runbook.md#needs_review

  - name: sluice-flow
    rules:
      - alert: SluiceLaneStuck
        expr: max by (lane) (sluice_lane_paused{cause="stuck"}) == 1
        for: 15m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.lane }} is stuck, and has not cleared by itself"
          runbook: docs/runbook.md#stuck-1

      - alert: SluiceLaneGap
        expr: max by (lane) (sluice_lane_paused{cause="gap"}) == 1
        for: 10m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.lane }} cannot get a stored transaction onto the network"
          runbook: docs/runbook.md#gap

      - alert: SluiceQueueSlow
        expr: >-
          max by (chain) (sluice_withdrawals_oldest_seconds{status=~"HELD|FAILED_RETRYABLE"}) > 900
          unless on () max(sluice_freezes) > 0
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "A withdrawal on {{ $labels.chain }} has waited {{ $value | humanizeDuration }} for a lane"
          runbook: docs/runbook.md#held

      - alert: SluiceStillFrozen
        expr: max(sluice_freezes) > 0 and on () max(sluice_withdrawals_oldest_seconds{status="HELD"}) > 3600
        labels: { severity: ticket }
        annotations:
          summary: A freeze stands, and a withdrawal has waited for over an hour
          runbook: docs/runbook.md#held

      - alert: SluiceReviewSlow
        expr: max by (chain) (sluice_withdrawals_oldest_seconds{status="POLICY_REVIEW"}) > 14400
        labels: { severity: ticket }
        annotations:
          summary: "A withdrawal on {{ $labels.chain }} has waited {{ $value | humanizeDuration }} for screening or approval"
          runbook: docs/runbook.md#policy_review

  - name: sluice-funds
    rules:
      - alert: SluiceOutOfGas
        expr: max by (chain) (sluice_withdrawals_oldest_seconds{status="WAITING_FOR_GAS"}) > 600
        labels: { severity: page }
        annotations:
          summary: "No wallet on {{ $labels.chain }} can cover the network fee"
          runbook: docs/runbook.md#waiting_for_gas

      - alert: SluiceOutOfLiquidity
        expr: max by (chain) (sluice_withdrawals_oldest_seconds{status="WAITING_FOR_LIQUIDITY"}) > 1800
        labels: { severity: page }
        annotations:
          summary: "No wallet on {{ $labels.chain }} can cover a withdrawal"
          runbook: docs/runbook.md#waiting_for_liquidity

      - alert: SluiceGasRunwayShort
        expr: >-
          min by (lane) (sluice_lane_gas_runway_payments) < 100
          unless on (lane) sluice_lane_paused{cause="operator"} == 1
        for: 15m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.lane }} has gas for {{ $value }} payments"
          runbook: docs/runbook.md#a-wallet-is-low

      - alert: SluiceBalanceLow
        expr: >-
          max by (lane, asset) (sluice_lane_balance_low)
          unless on (lane) sluice_lane_paused{cause="operator"} == 1
        for: 30m
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.lane }} is under its low mark for {{ $labels.asset }}"
          runbook: docs/runbook.md#a-wallet-is-low

      - alert: SluiceTopUpBlocked
        expr: max by (lane, asset, cause) (sluice_top_up_blocked)
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.lane }} needs {{ $labels.asset }} and can get none: {{ $labels.cause }}"
          runbook: docs/runbook.md#a-top-up-is-blocked

  - name: sluice-webhooks
    rules:
      - alert: SluiceWebhooksLate
        expr: >-
          max by (receiver) (sluice_webhook_lag_seconds) > 600
          or max by (receiver) (sluice_webhook_failing_seconds) > 600
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.receiver }} is {{ $value | humanizeDuration }} behind"
          runbook: docs/runbook.md#webhooks-are-late

      - alert: SluiceWebhooksFailed
        expr: max by (receiver) (sluice_webhook_failed) > 0
        labels: { severity: ticket }
        annotations:
          summary: "Sluice gave up on {{ $value }} events for {{ $labels.receiver }}"
          runbook: docs/runbook.md#webhooks-failed
