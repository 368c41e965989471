// Undoes text/write_slots.
UNWIND $returned AS made
MATCH (slot:Slot {id: made.id})
DETACH DELETE slot
