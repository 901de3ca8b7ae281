"""The two columns that were read. The browser keeps them, and sends them in place of the file."""

import zlib
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from core.files import MOST_ROWS, DataError

Numbers = Annotated[list[float], Field(max_length=MOST_ROWS)]
MOST_UNPACKED = 2 * 26 * MOST_ROWS + 10_000  # the longest numbers, and the words


class Dataset(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    x: Numbers
    y: Numbers
    x_name: str = Field(max_length=60)
    y_name: str = Field(max_length=60)
    is_dated: bool
    account: str = Field(max_length=500)  # of the rows used and left out

    def packed(self) -> bytes:
        """As text, because measured values have few digits, and so pack smaller than floats do."""
        return zlib.compress(self.model_dump_json().encode(), level=3)

    @classmethod
    def unpacked(cls, packed: bytes) -> "Dataset":
        try:
            return cls.model_validate_json(zlib.decompressobj().decompress(packed, MOST_UNPACKED))
        except (zlib.error, ValueError):
            raise DataError("The data kept in this tab are damaged. Open the file again.") from None
