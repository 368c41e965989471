// A change is a numbered list of batches.
CREATE CONSTRAINT graphwsd_staged IF NOT EXISTS FOR (n:Staged) REQUIRE (n.generation, n.step) IS UNIQUE
