// Parameters: $name, $most
MATCH (source:Source {name: $name})
RETURN source LIMIT $most
