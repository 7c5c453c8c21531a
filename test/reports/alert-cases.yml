# For `promtool test rules`: the rules whose logic is more than a threshold.
rule_files: [../../monitoring/alerts.yml]
tests:
  - name: two processes raise one alert, and only once the lane has had time to clear
    interval: 1m
    input_series:
      - { series: 'sluice_lane_paused{instance="a",lane="eth:hot",cause="stuck"}', values: 1x30 }
      - { series: 'sluice_lane_paused{instance="b",lane="eth:hot",cause="stuck"}', values: 1x30 }
    promql_expr_test:
      - {
          expr: 'count(ALERTS{alertname="SluiceLaneStuck",alertstate="firing"})',
          eval_time: 10m,
          exp_samples: [],
        }
      - {
          expr: 'count(ALERTS{alertname="SluiceLaneStuck",alertstate="firing"})',
          eval_time: 20m,
          exp_samples: [{ value: 1 }],
        }

  - name: a lane whose slots keep expiring pages, though it is paused only now and then
    interval: 1m
    input_series:
      - { series: 'sluice_lane_paused{lane="sol:hot",cause="stuck"}', values: 1x8 0 1x8 0 1x8 }
      - { series: 'sluice_lane_stalled{lane="sol:hot"}', values: 0x4 1x25 }
    promql_expr_test:
      - {
          expr: 'count(ALERTS{alertname="SluiceLaneStuck",alertstate="firing"})',
          eval_time: 20m,
          exp_samples: [{ value: 1 }],
        }

  - name: a lane's problem pages whatever its code becomes, unless the lane has no driver
    interval: 1m
    input_series:
      - { series: 'sluice_lane_problem{lane="eth:a",code="not_checked"}', values: 1x2 stale }
      - { series: 'sluice_lane_problem{lane="eth:a",code="signer_unavailable"}', values: _x3 1x10 }
      - { series: 'sluice_lane_problem{lane="eth:b",code="not_driven"}', values: 1x13 }
      - { series: 'sluice_lane_driven{lane="eth:a"}', values: 1x13 }
      - { series: 'sluice_lane_driven{lane="eth:b"}', values: 0x13 }
    promql_expr_test:
      - {
          expr: 'count by (lane) (ALERTS{alertname="SluiceLaneProblem",alertstate="firing"})',
          eval_time: 6m,
          exp_samples: [{ labels: '{lane="eth:a"}', value: 1 }],
        }

  - name: a slow queue pages only once the freeze is lifted
    interval: 1m
    input_series:
      - {
          series: 'sluice_withdrawals_oldest_seconds{chain="eth",status="HELD"}',
          values: 1000+60x40,
        }
      - { series: sluice_freezes, values: 1x20 0x20 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertname="SluiceQueueSlow"})', eval_time: 15m, exp_samples: [] }
      - {
          expr: 'count(ALERTS{alertname="SluiceQueueSlow",alertstate="firing"})',
          eval_time: 30m,
          exp_samples: [{ value: 1 }],
        }

  - name: a swept wallet is not short of gas
    interval: 1m
    input_series:
      - { series: 'sluice_lane_gas_runway_payments{lane="eth:swept"}', values: 1x30 }
      - { series: 'sluice_lane_gas_runway_payments{lane="eth:hot"}', values: 1x30 }
      - { series: 'sluice_lane_paused{lane="eth:swept",cause="operator"}', values: 1x30 }
      - { series: 'sluice_lane_paused{lane="eth:hot",cause="operator"}', values: 0x30 }
    promql_expr_test:
      - expr: count by (lane) (ALERTS{alertname="SluiceGasRunwayShort"})
        eval_time: 20m
        exp_samples: [{ labels: '{lane="eth:hot"}', value: 1 }]

  - name: the first finding ever pages, and the alert ends by itself
    interval: 1m
    input_series:
      - { series: 'sluice_findings_total{code="hold_mismatch"}', values: 0x5 1x60 }
    promql_expr_test:
      - {
          expr: 'count(ALERTS{alertname="SluiceFinding"})',
          eval_time: 8m,
          exp_samples: [{ value: 1 }],
        }
      - { expr: 'count(ALERTS{alertname="SluiceFinding"})', eval_time: 50m, exp_samples: [] }

  - name: an endpoint that is out of credit pages even if it answers now and then
    interval: 1m
    input_series:
      - { series: 'sluice_endpoint_denied{chain="eth",endpoint="1:a"}', values: 1 1 0 1 1 1 }
    promql_expr_test:
      - {
          expr: 'count(ALERTS{alertname="SluiceEndpointDenied",alertstate="firing"})',
          eval_time: 5m,
          exp_samples: [{ value: 1 }],
        }

  - name: a request that waits at a provider never turns stuck, and is noticed all the same
    interval: 1h
    input_series:
      - {
          series: 'sluice_withdrawals_oldest_seconds{chain="eth",status="SUBMITTED"}',
          values: 0+3600x5,
        }
    promql_expr_test:
      - {
          expr: 'count(ALERTS{alertname="SluiceProviderApprovalSlow",alertstate="firing"})',
          eval_time: 5h,
          exp_samples: [{ value: 1 }],
        }
