// Finds the senses whose words inflect irregularly.
CREATE INDEX graphwsd_sense_irregular IF NOT EXISTS FOR (n:Sense) ON (n.irregular)
