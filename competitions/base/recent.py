"""Keeping what is costly to read, and may be a little out of date, in a process's memory."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar
from uuid import uuid4

from django.core.cache import caches

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


def kept_for(seconds: int, *, most: int) -> Callable[[Callable[[Key], Value]], Callable[[Key], Value]]:
    """Requests share the value, so none may change it, and it may not depend on the language."""

    def decorate(read: Callable[[Key], Value]) -> Callable[[Key], Value]:
        # Django's cache would unpickle the whole value each time, so it only says when to read again.
        kept = lru_cache(most)(lambda key, _reading: read(key))
        name = f"reading:{read.__module__}.{read.__name__}"
        return lambda key: kept(key, caches["local"].get_or_set(name, uuid4, seconds))

    return decorate
