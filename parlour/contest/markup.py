"""Builds HTML as a tree, so that text can never become markup."""

from collections.abc import Iterable
from typing import TypeAlias
from xml.etree.ElementTree import Element, tostring

Content: TypeAlias = "Element | str | Iterable[Content] | None"


def tag(name: str, /, *contents: Content, **attributes: object) -> Element:
    """`name` can have classes, as in `td.number`."""
    name, *classes = name.split(".")
    element = Element(name, {key.replace("_", "-"): str(each) for key, each in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    _append(element, contents)
    return element


def document(root: Element) -> str:
    return f"<!doctype html>\n{tostring(root, encoding='unicode', method='html')}\n"


def _append(element: Element, content: Content) -> None:
    if isinstance(content, Element):
        element.append(content)
    elif isinstance(content, str) and len(element):
        element[-1].tail = (element[-1].tail or "") + content
    elif isinstance(content, str):
        element.text = (element.text or "") + content
    else:
        for each in content or ():
            _append(element, each)
