"""How the commands and the terminal table name a player."""


def with_program(name: str, program: object) -> str:
    """A name, followed by "(program)" if the hub's `program` field says that it is one."""
    return f"{name} (program)" if program else name
