"""Umpire beside its peers. A benchmark is a module here with `async def measure([scope]) -> list[Row]`."""
