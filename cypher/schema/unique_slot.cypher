// All corpora share one node for a slot.
CREATE CONSTRAINT graphwsd_slot IF NOT EXISTS FOR (n:Slot) REQUIRE n.id IS UNIQUE
