// Finds a load's seeds.
CREATE INDEX graphwsd_seed_source IF NOT EXISTS FOR (n:Seed) ON (n.source)
