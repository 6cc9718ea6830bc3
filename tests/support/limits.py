"""Discord's limits, which simcord lets through. Each function lists those that a payload breaks."""


def _size(text):
    return len((text or "").encode("utf-16-le")) // 2


def _over(what, size, most, least=0):
    return [] if least <= size <= most else [f"{what} is {size}, outside {least} to {most}"]


def broken_by_message(data, files=()):
    broken = _over("content", _size(data.get("content")), 2000) + _over("files", len(files), 10)
    for embed in data.get("embeds") or ():
        fields = embed.get("fields", ())
        texts = [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
        texts += [field[part] for field in fields for part in ("name", "value")]
        broken += _over("embed", sum(map(_size, texts)), 6000)
        broken += _over("description", _size(embed.get("description")), 4096)
        broken += [fault for field in fields for fault in _over("field", _size(field["value"]), 1024, 1)]
    for attachment in data.get("attachments") or ():
        broken += _over("alt text", len(attachment.get("description") or ""), 1024)
    rows = [row["components"] for row in data.get("components") or ()]
    broken += _over("rows", len(rows), 5)
    ids = [control["custom_id"] for row in rows for control in row]
    broken += ["two controls share an id"] * (len(ids) != len(set(ids)))
    for row in rows:
        broken += _over("row", len(row), 1 if row and row[0]["type"] != 2 else 5, 1)
        broken += [fault for control in row for fault in _broken_by_control(control)]
    return broken


def _broken_by_control(control):
    broken = _over("custom_id", len(control["custom_id"]), 100, 1)
    if control["type"] == 2:
        return broken + _over("label", len(control["label"]), 80, 1)
    options = control["options"]
    broken += ["a required menu takes no entry"] * (
        control.get("min_values") == 0 and control.get("required", True)
    )
    broken += _over("options", len(options), 25, 1) + _over("prompt", len(control["placeholder"]), 150)
    broken += ["two options share a value"] * (len({option["value"] for option in options}) != len(options))
    broken += _over(
        "ticked", sum(option.get("default", False) for option in options), control.get("max_values", 1)
    )
    for option in options:
        broken += _over("label", len(option["label"]), 100, 1) + _over("value", len(option["value"]), 100, 1)
        broken += _over("description", len(option.get("description", "")), 100)
    return broken


def broken_by_modal(data):
    broken = _over("title", _size(data["title"]), 45, 1) + _over("custom_id", len(data["custom_id"]), 100, 1)
    labels = data["components"]
    broken += _over("fields", len(labels), 5, 1)
    broken += ["two fields share an id"] * (
        len({it["component"]["custom_id"] for it in labels}) != len(labels)
    )
    for label in labels:
        field = label["component"]
        most = field.get("max_length", 4000)
        broken += _over("label", _size(label["label"]), 45, 1) + _over("longest", most, 4000, 1)
        broken += _over("description", _size(label.get("description")), 100)
        broken += _over("placeholder", _size(field.get("placeholder")), 100)
        broken += _over("value", _size(field.get("value")), most)
    return broken


def broken_by_choices(choices):
    sizes = [len(str(choice[part])) for choice in choices for part in ("name", "value")]
    return _over("choices", len(choices), 25) + [
        fault for size in sizes for fault in _over("choice", size, 100, 1)
    ]


def broken_by_command(command):
    def texts(node):
        yield from (node["name"], node["description"])
        yield from (str(choice[part]) for choice in node.get("choices", ()) for part in ("name", "value"))
        for option in node.get("options", ()):
            yield from texts(option)

    def check(node):
        name, options = node["name"], node.get("options", ())
        broken = _over(f"{name}'s description", len(node["description"]), 100, 2) + _over(
            name, len(name), 32, 1
        )
        broken += _over(f"{name}'s options", len(options), 25) + broken_by_choices(node.get("choices", ()))
        broken += [f"{name}'s description is cut short"] * node["description"].endswith("…")
        free_text = node["type"] == 3 and not node.get("choices")
        broken += [f"{name} has no longest length"] * (free_text and "max_length" not in node)
        return broken + [fault for option in options for fault in check(option)]

    return check(command) + _over(command["name"], sum(map(len, texts(command))), 8000)


def broken_by_request(method, path, body, files):
    if path.endswith("/commands") and method == "PUT":
        return [fault for command in body for fault in broken_by_command(command)]
    if not isinstance(body, dict):
        return []
    if not path.endswith("/callback"):
        return broken_by_message(body, files) + _over("name", len(body.get("name", "")), 100)
    if body["type"] == 8:
        return broken_by_choices(body["data"]["choices"])
    if body["type"] == 9:
        return broken_by_modal(body["data"])
    if body["type"] == 7 and "attachments" not in body["data"]:
        return ["an update does not say which files to keep"]
    return broken_by_message(body["data"], files) if body["type"] in (4, 7) else []
