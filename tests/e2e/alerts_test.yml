# For 'promtool test rules': one healthy server, and three that between them set off every alert.
rule_files: [../../configs/prometheus/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="fogline",instance="healthy"}', values: 1x30}
      - {series: 'fogline_tick_seconds_count{instance="healthy"}', values: 0+1800x30}
      - {series: 'fogline_late_ticks_total{instance="healthy"}', values: 0+1x30}
      - {series: 'fogline_range_limit_meters{instance="healthy"}', values: Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf Inf}
      - {series: 'fogline_players{instance="healthy"}', values: 40x30}
      - {series: 'fogline_drops_total{reason="timeout",instance="healthy"}', values: 0+2x30}
      - {series: 'fogline_drops_total{reason="full",instance="healthy"}', values: 0x30}
      - {series: 'up{job="fogline",instance="down"}', values: 0x30}
      - {series: 'fogline_tick_seconds_count{instance="hung"}', values: 900x30}
      - {series: 'fogline_tick_seconds_count{instance="busy"}', values: 0+1800x30}
      - {series: 'fogline_late_ticks_total{instance="busy"}', values: 0+90x30}
      - {series: 'fogline_range_limit_meters{instance="busy"}', values: 700x30}
      - {series: 'fogline_players{instance="busy"}', values: 8x30}
      - {series: 'fogline_drops_total{reason="timeout",instance="busy"}', values: 0+2x30}
      - {series: 'fogline_drops_total{reason="full",instance="busy"}', values: 0+1x30}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="FoglineDown",instance="down"}', value: 1}
          - {labels: '{alertname="FoglineNotTicking",instance="hung"}', value: 1}
          - {labels: '{alertname="FoglineLateTicks",instance="busy"}', value: 1}
          - {labels: '{alertname="FoglineRangeLimited",instance="busy"}', value: 1}
          - {labels: '{alertname="FoglineTurningPlayersAway",instance="busy"}', value: 1}
          - {labels: '{alertname="FoglineLosingPlayers",instance="busy"}', value: 1}
