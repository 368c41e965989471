# Neo4j with its Browser, and graphwsd. Choose a password of 8 characters or more, without a slash:
#   export NEO4J_PASSWORD=...
#   docker compose -f docker/compose.yaml run --rm graphwsd setup
name: graphwsd

services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 characters or more}
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 3s
      retries: 60

  graphwsd:
    profiles: [command]  # `run` starts it, and `up` starts only Neo4j
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 characters or more}
    volumes:
      - state:/var/lib/graphwsd
      - ${GRAPHWSD_TEXTS:-..}:/texts:ro
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  graph:
  state:
