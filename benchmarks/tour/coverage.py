"""Names for all that the bot can be asked, and for what one interaction asked of it."""

from collections.abc import Iterator

from cogs.support.base import every_cog
from cogs.ui import ids
from tests.support.loopback.player import AUTOCOMPLETE, COMMAND, GROUP, SUBCOMMAND

every_cog()  # Some controls are declared beside their cogs.


def commands(payload, above=()) -> Iterator[tuple[str, list[dict]]]:
    """Yield each command in a synced list, by its full name, with its options."""
    for command in payload:
        name, options = (*above, command["name"]), command.get("options", [])
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in options):
            yield from commands(options, name)
        else:
            yield " ".join(name), options


def named(struct: ids.Control) -> str:
    """Return a control's tag, and the word that tells it from others of its kind: `command undo`."""
    if isinstance(struct, ids.Move | ids.CorrectGuess):
        return struct.__struct_config__.tag
    fields = ("name", "what", "whom", "action", "answer", "purpose", "how", "book", "subject")
    words = (getattr(struct, field, None) for field in fields)
    refusal = "refused" if isinstance(struct, ids.Consent) and not struct.agrees else None
    return " ".join(filter(None, [struct.__struct_config__.tag, *words, refusal]))


def typed_name(data: dict) -> str:
    """Name a command, as `/battle join`, or an autocomplete, as `suggest /battle join side`."""
    words, options = [data["name"]], data.get("options", [])
    while options and "value" not in options[0]:
        words, options = [*words, options[0]["name"]], options[0].get("options", [])
    focused = [option["name"] for option in options if option.get("focused")]
    return f"{'suggest ' if focused else ''}/{' '.join(words + focused)}"


def everything(payload) -> set[str]:
    """Name every command and autocomplete in a synced list, and every kind of control."""
    names = {kind.__name__ for kind in ids.kinds()}
    for command, options in commands(payload):
        names.add(f"/{command}")
        names.update(f"suggest /{command} {it['name']}" for it in options if it.get("autocomplete"))
    return names


def used(interaction: dict) -> set[str]:
    """Return those names of `everything` that an interaction used."""
    data = interaction["data"]
    if interaction["type"] in (COMMAND, AUTOCOMPLETE):
        return {typed_name(data)}
    return {type(ids.decode(id)).__name__ for id in (data["custom_id"], *data.get("values", ()))}


def gives_plans(interaction: dict) -> bool:
    """Tell whether an interaction is an order that may take several actions."""
    data = interaction["data"]
    match ids.decode(next(iter(data.get("values", ())), data.get("custom_id", ""))):
        case ids.GivePlan() | ids.CarryOn() | ids.SimpleCommand(name="as suggested"):
            return True
    return False
