from neo4j_fixture import neo4j_address  # noqa: F401
