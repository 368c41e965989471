// There is one state node and one lock node.
CREATE CONSTRAINT graphwsd_graph IF NOT EXISTS FOR (n:Graphwsd) REQUIRE n.part IS UNIQUE
