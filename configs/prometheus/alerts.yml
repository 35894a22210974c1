# Alerts for Fogline's servers. Name this file under rule_files in prometheus.yml, and call their job fogline.
groups:
  - name: fogline
    rules:
      - alert: FoglineDown
        expr: up{job="fogline"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      # Metrics are served by other threads, so a server whose tick hangs still answers.
      - alert: FoglineNotTicking
        expr: rate(fogline_tick_seconds_count[2m]) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} has stopped ticking."

      - alert: FoglineLateTicks
        expr: rate(fogline_late_ticks_total[5m]) / rate(fogline_tick_seconds_count[5m]) > 0.01
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Over 1% of the ticks of {{ $labels.instance }} run late."

      - alert: FoglineRangeLimited
        expr: fogline_range_limit_meters < +Inf
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} is overloaded, and limits the range of view to {{ $value }} m."

      - alert: FoglineTurningPlayersAway
        expr: increase(fogline_drops_total{reason="full"}[30m]) > 10
        labels:
          severity: info
        annotations:
          summary: "{{ $labels.instance }} is full, and turns players away."

      - alert: FoglineLosingPlayers
        expr: increase(fogline_drops_total{reason="timeout"}[5m]) > ignoring(reason) (5 + fogline_players / 4)
        labels:
          severity: warning
        annotations:
          summary: "Many players of {{ $labels.instance }} have timed out; check its network."
