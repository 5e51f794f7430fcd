from decimal import Decimal


class SnapshotError(ValueError):
    """A refusal. The message names the entry and the cause; `code` lets a caller word its own."""

    def __init__(self, message: str, code: str = "invalid") -> None:
        super().__init__(message)
        self.code = code


class DoesNotFit(SnapshotError):
    """Fixed amounts and floors need `shortfall` more RGU-years than `pools` have between them."""

    def __init__(self, pools: list[str], shortfall: Decimal) -> None:
        super().__init__(
            f"Fixed amounts and floors do not fit in {', '.join(map(repr, pools))}: "
            f"the shortfall is {shortfall} RGU-years.",
            "does_not_fit",
        )
        self.pools = pools
        self.shortfall = shortfall

    def __reduce__(self) -> tuple[type, tuple[list[str], Decimal]]:
        return type(self), (self.pools, self.shortfall)
