// Everything loaded has its own name.
CREATE CONSTRAINT graphwsd_source IF NOT EXISTS FOR (n:Source) REQUIRE n.name IS UNIQUE
