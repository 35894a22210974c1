# Asks for one match: kubectl create -f allocation.yaml -o yaml
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: fogline
  metadata:
    annotations:
      map: islands
      mode: dogfight
      fog: mist
