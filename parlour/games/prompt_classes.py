"""What `HeartsPrompt` and its like are at run time, where `isinstance` refuses a generic alias."""

from typing import Any

from parlour_protocol.pushes import Prompt


class _PromptClass(type):
    view_class: type

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Prompt) and isinstance(instance.view, cls.view_class)

    def __call__(cls, *arguments: Any, **keywords: Any) -> Prompt[Any]:
        return Prompt(*arguments, **keywords)


def prompt_class(view: type, module: str) -> type:
    """A class whose instances are all the prompts with such a view."""
    name = view.__name__.removesuffix("View") + "Prompt"
    return _PromptClass(name, (Prompt,), {"view_class": view, "__module__": module})
