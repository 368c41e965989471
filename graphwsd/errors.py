"""The errors that graphwsd raises. Each message gives a cause and a remedy in a line or two."""


class GraphwsdError(Exception):
    """Anything that the user can mend."""


class InputError(GraphwsdError):
    """A file, text or argument that cannot be used as it is."""


class SetupError(GraphwsdError):
    """A download, a parser or a model that is missing, damaged or of another format."""


class DatabaseError(GraphwsdError):
    """Neo4j cannot be reached, or the graph refuses a change."""
