# A cluster on one machine. docs/cluster.md says how to make infra/.env, which holds its secrets.
name: matryoshka

x-database-password: &database-password "${POSTGRES_PASSWORD:?set it in infra/.env}"
x-s3-keys: &s3-keys
  AWS_ACCESS_KEY_ID: "${S3_ACCESS_KEY:?set it in infra/.env}"
  AWS_SECRET_ACCESS_KEY: "${S3_SECRET_KEY:?set it in infra/.env}"
x-admin-job: &admin-job
  image: temporalio/admin-tools:1.31.0
  entrypoint: [sh, -euc]
  restart: on-failure:10

services:
  postgres:
    image: postgres:16
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: *database-password
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [database]
    healthcheck:
      # Over TCP, which is closed while the image is still setting the database up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=temporal]
      interval: 2s
      retries: 60
    restart: unless-stopped

  # Each step is safe to repeat, and the last one migrates after an upgrade.
  schema:
    <<: *admin-job
    environment:
      SQL_PASSWORD: *database-password
    command:
      - |
        prepare() {
          tool="temporal-sql-tool --plugin postgres12 --ep postgres -p 5432 -u temporal --db $$1"
          $$tool create
          $$tool setup-schema -v 0.0
          $$tool update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        prepare temporal temporal
        prepare temporal_visibility visibility
    networks: [database]
    depends_on:
      postgres: { condition: service_healthy }

  temporal:
    image: temporalio/server:1.31.0
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *database-password
      BIND_ON_IP: 0.0.0.0
      # All of the server's roles are in this container.
      TEMPORAL_BROADCAST_ADDRESS: 127.0.0.1
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/settings.yaml
      LOG_LEVEL: warn
    configs:
      - { source: temporal-settings, target: /etc/temporal/settings.yaml }
    ports: ["127.0.0.1:7233:7233"]
    networks: [default, database]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
      interval: 2s
      retries: 60
    depends_on:
      schema: { condition: service_completed_successfully }
    restart: unless-stopped

  namespace:
    <<: *admin-job
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    command:
      - |
        temporal operator namespace describe --namespace default ||
          temporal operator namespace create --namespace default --retention 168h
    depends_on:
      temporal: { condition: service_healthy }

  ui:
    image: temporalio/ui:2.49.1
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    ports: ["127.0.0.1:8233:8080"]
    depends_on:
      temporal: { condition: service_healthy }
    restart: unless-stopped

  s3:
    image: chrislusf/seaweedfs:4.18
    # The master, volume and filer ask for no key, so only the S3 gateway listens beyond the container.
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
      - -volume.max=0
      - -master.volumeSizeLimitMB=1024
      - -master.volumePreallocate=false
      - -master.telemetry=false
    environment: *s3-keys
    volumes: [s3:/data]
    ports: ["127.0.0.1:8333:8333"]
    restart: unless-stopped

  # It waits for the server, the namespace and the store by itself.
  worker:
    build: { context: .., dockerfile: infra/Dockerfile }
    command: [worker, "--threads=${WORKER_THREADS:-2}", --metrics]
    # Its jobs share 80% of this.
    mem_limit: ${WORKER_MEMORY:-5G}
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 30s
      timeout: 15s
      start_period: 2m
    environment:
      <<: *s3-keys
      AWS_ENDPOINT_URL: http://s3:8333
      AWS_EC2_METADATA_DISABLED: "true"
      MATRYOSHKA_STORE: s3://matryoshka/store
      TEMPORAL_ADDRESS: temporal:7233
    deploy:
      replicas: ${WORKERS:-2}
    init: true
    # A worker drains for up to 30 s.
    stop_grace_period: 40s
    depends_on: [temporal, s3]
    restart: unless-stopped

configs:
  temporal-settings:
    content: |
      frontend.enableServerVersionCheck: [{ value: false }]
      history.transferProcessorMaxPollRPS: [{ value: 2000 }]

networks:
  database: { internal: true }

volumes:
  postgres:
  s3:
