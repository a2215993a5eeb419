# Workers for a Temporal server and an S3 store that exist already. Push the image of infra/Dockerfile, name it below, and:
#   kubectl create secret generic matryoshka --from-env-file=cluster.env
#   kubectl apply --filename infra/kubernetes.yaml
# cluster.env holds TEMPORAL_ADDRESS, MATRYOSHKA_STORE and the AWS settings.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: matryoshka-worker
spec:
  replicas: 2
  selector:
    matchLabels: { app: matryoshka-worker }
  template:
    metadata:
      labels: { app: matryoshka-worker }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "9464" }
    spec:
      # A worker drains for up to 30 s.
      terminationGracePeriodSeconds: 40
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: worker
          image: matryoshka:latest
          # Its jobs share 80% of the memory limit. The pod's own address serves the probe and Prometheus.
          args: [worker, --threads=4, "--metrics=0.0.0.0:9464"]
          envFrom:
            - secretRef: { name: matryoshka }
          ports:
            - { name: metrics, containerPort: 9464 }
          resources:
            requests: { cpu: "4", memory: 16Gi }
            limits: { memory: 16Gi }
          readinessProbe:
            httpGet: { path: /health, port: metrics }
            periodSeconds: 30
            timeoutSeconds: 10
          # Not /health: a restart does not bring back a store that is away.
          livenessProbe:
            tcpSocket: { port: metrics }
            initialDelaySeconds: 30
          securityContext:
            { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
      volumes:
        - { name: scratch, emptyDir: {} }
