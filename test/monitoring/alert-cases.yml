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
