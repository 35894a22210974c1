# A fleet of Fogline servers, one match each. Put your own image's name in it, and: kubectl apply -f fleet.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: fogline
data:
  # What is played where an allocation does not say.
  server.cfg: |
    set hostname "Fogline"
    set max_clients 16
    set votes 0
    set idle_kick 5
    set metrics_bind 0.0.0.0
    set metrics_port 9470
    mode dogfight
---
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: fogline
spec:
  replicas: 2
  template:
    spec:
      container: fogline
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27700
          protocol: UDP
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      counters:
        players:
          count: 0
          capacity: 16
      template:
        spec:
          containers:
            - name: fogline
              image: registry.example.com/fogline-server:latest
              args: [--agones, --config, /etc/fogline/server.cfg]
              ports:
                - name: metrics
                  containerPort: 9470
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: config
                  mountPath: /etc/fogline
                - name: state
                  mountPath: /var/lib/fogline
          volumes:
            - name: config
              configMap:
                name: fogline
            - name: state
              emptyDir: {}
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: fogline
spec:
  fleetName: fogline
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
