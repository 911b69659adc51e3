"""What all requests share."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

Frame: TypeAlias = dict[str, Any]

# Whole numbers stay within what a browser and MessagePack both hold exactly.
Number: TypeAlias = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Key: TypeAlias = Annotated[str, Meta(max_length=64)]
RequestId: TypeAlias = Number | float | Annotated[str, Meta(max_length=256)]
SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
Level: TypeAlias = Literal["random", "beginner", "basic", "expert"]


class Request(Struct, frozen=True, kw_only=True, tag_field="type", gc=False):
    id: RequestId | None = None
