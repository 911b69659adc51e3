"""The types that all of the protocol is built from."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

Frame: TypeAlias = dict[str, Any]
"""A frame as a client sees it: a plain map, with whatever a newer hub has added."""

# Whole numbers stay within what a browser and MessagePack both hold exactly.
Number: TypeAlias = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Key: TypeAlias = Annotated[str, Meta(max_length=64)]
RequestId: TypeAlias = Number | float | Annotated[str, Meta(max_length=256)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
TeamNumber: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
CardName: TypeAlias = Annotated[str, Meta(pattern="^[789TJQKA][SHDC]$")]
Face: TypeAlias = Annotated[int, Meta(ge=0, le=255)]
Level: TypeAlias = Literal["random", "beginner", "basic", "expert"]
BoardKind: TypeAlias = Literal["daily", "week", "wins", "rating", "rating_coinche"]


class Request(Struct, frozen=True, kw_only=True, tag_field="type", gc=False):
    id: RequestId | None = None
    """Any value of the client's choice, which the reply repeats."""


class Answer(Struct, kw_only=True, tag_field="type", gc=False):
    """A reply, or a later frame with the result of a slow request."""

    id: RequestId | UnsetType = UNSET
    """The request's `id`, if it had one."""

    def with_id(self, request_id: RequestId | None) -> Self:
        """Sets the id in place, so an answer must not be shared between requests."""
        if request_id is not None:
            self.id = request_id
        return self


class Shape(Struct, frozen=True, gc=False):
    """A value that the hub sends. A field that is `UNSET` is left out, and `None` is null."""


class Somebody(Shape, frozen=True, kw_only=True):
    """The base of every shape that names a player."""

    program: bool | UnsetType = UNSET
    """Present, and true, for a guest who has said that it is a program."""
