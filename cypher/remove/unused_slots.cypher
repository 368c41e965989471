// The slots that nothing refers to any more.
// Parameters: $rows (ids to look among, or null for all), $most
CALL () {
  WITH $rows AS ids WHERE ids IS NULL MATCH (slot:Slot) RETURN slot
  UNION ALL UNWIND $rows AS id MATCH (slot:Slot {id: id}) RETURN slot
}
WITH slot WHERE COUNT { (slot)--() } <= 1
MATCH (slot)-[anchored:OF]->()
RETURN slot, anchored LIMIT $most
