"""Reading a SimCord message as a person would."""

from dataclasses import dataclass

from simcord.components import walk_components

BUTTON, SELECT, TEXT, GALLERY = 2, 3, 10, 12


@dataclass(frozen=True)
class Control:
    label: str
    custom_id: str
    value: str | None = None  # set for an option of a menu
    description: str = ""
    enabled: bool = True

    @property
    def action(self):
        return self.value or self.custom_id.split(":", 3)[3]


def parts(message, *kinds):
    found = walk_components(message.components)
    return [part for part in found if not kinds or part["type"] in kinds]


def text(message):
    return message.content or "\n".join(part["content"] for part in parts(message, TEXT))


def alts(message):
    """The alt text of its pictures."""
    items = [item for gallery in parts(message, GALLERY) for item in gallery["items"]]
    return " ".join(item.get("description") or "" for item in items or message.attachments)


def notification(message):
    """What a phone shows."""
    return message.content.partition("\n")[0]


def controls(message):
    found = []
    for part in parts(message, BUTTON, SELECT):
        if "options" in part:
            found += [
                Control(o["label"], part["custom_id"], o["value"], o.get("description") or "")
                for o in part["options"]
            ]
        elif "custom_id" in part:
            found.append(
                Control(part["label"], part["custom_id"], enabled=not part.get("disabled"))
            )
    return found


def labels(message):
    return [control.label for control in controls(message)]


def control(message, label):
    """The control with this label, or else the first whose label begins so."""
    found = [c for c in controls(message) if c.label == label]
    found += [c for c in controls(message) if c.label.startswith(label)]
    assert found, f"no {label!r} among {labels(message)}"
    return found[0]


def check_limits(message):
    """Discord's limits, and the promise that every picture has alt text."""
    assert len(parts(message)) <= 40
    if message.content:
        assert len(message.content.encode("utf-16-le")) // 2 <= 2000
        assert (len(message.components) <= 5, len(message.attachments) <= 1) == (True, True)
        assert all(0 < len(file["description"]) <= 1024 for file in message.attachments)
    assert (
        sum(len(part["content"].encode("utf-16-le")) // 2 for part in parts(message, TEXT)) <= 4000
    )
    ids = [part["custom_id"] for part in parts(message) if "custom_id" in part]
    assert len(ids) == len(set(ids))
    assert all(len(custom_id) <= 100 for custom_id in ids)
    for menu in parts(message, SELECT):
        values = [option["value"] for option in menu["options"]]
        assert len(values) == len(set(values)) <= 25
        assert all(len(value) <= 100 for value in values)
    assert all(len(button["label"]) <= 80 for button in parts(message, BUTTON))
    for gallery in parts(message, GALLERY):
        assert all(0 < len(item["description"]) <= 1024 for item in gallery["items"])


def onward(hand):
    """The controls that make a move, or take a turn nearer to one."""
    return [] if "### Your hand" in text(hand) else _leading_on(hand, "move:", "draft:")


def ahead(hand):
    """The same for a hand that is waiting for its turn."""
    return (
        _leading_on(hand, "choose:", "commit:", "draft:") if "### Your hand" in text(hand) else []
    )


def _leading_on(hand, *verbs):
    return [
        c for c in controls(hand) if c.enabled and c.action.startswith(verbs) and c.label != "Back"
    ]


def chosen(message):
    """The labels of the options that its menus show as selected."""
    return [
        o["label"] for menu in parts(message, SELECT) for o in menu["options"] if o.get("default")
    ]
