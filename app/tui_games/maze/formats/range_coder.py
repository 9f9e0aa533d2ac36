"""An adaptive range coder, which spends few bits on a symbol that has been common so far.

General compressors spend too much on their own tables to suit a map of a few hundred cells. Here,
the packed bytes are the digits, in base 256, of one long fraction. The coder keeps a range in which
the fraction must lie. The range is divided into a share for each possible symbol, in proportion to
the symbol's weight, and writing a symbol narrows the range to that symbol's share.

Only a "window" of six of the fraction's bytes is worked on at a time, as a whole number. When the
range becomes too narrow, the window moves on by a byte, which multiplies the range's numbers by
256.
"""

from collections.abc import Iterable, Sequence

_BYTE_VALUES = 256
_WINDOW_BYTES = 6
_WINDOW: int = _BYTE_VALUES**_WINDOW_BYTES
"""The width of the range at first."""
_NARROWEST = _WINDOW // _BYTE_VALUES
"""The width below which the window moves on."""
_WEIGHT_PER_USE = 2


class Model:
    """A weight for each symbol, which says how likely the symbol is.

    The writer and the reader start with the same weights and update them in the same way, so they
    always agree.
    """

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights = list(weights)
        self.total = sum(weights)

    def learn(self, symbol: int) -> None:
        """Make a symbol that has just been used more likely."""
        self.weights[symbol] += _WEIGHT_PER_USE
        self.total += _WEIGHT_PER_USE


class Packer:
    """Turns symbols into bytes."""

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._low = 0
        """Where the range starts, within the window."""
        self._width = _WINDOW

    def write(self, symbols: Iterable[int], model: Model) -> None:
        """Pack symbols, by narrowing the range to the share of each symbol in turn."""
        for symbol in symbols:
            width_per_weight = self._width // model.total
            weight_before = sum(model.weights[:symbol])
            self._low += width_per_weight * weight_before
            self._width = width_per_weight * model.weights[symbol]
            model.learn(symbol)
            while self._width < _NARROWEST:
                self._move_window()

    def finish(self) -> bytes:
        """Return all that has been written."""
        # Any number in the range will do, and the reader fills in missing bytes with zeros. So
        # round the range's start up to a number that is one byte and then zeros. Write that byte.
        self._low += _NARROWEST - 1
        self._move_window()
        return bytes(self._bytes)

    def _move_window(self) -> None:
        """Write out the window's first byte, and move the window on past it."""
        # Dividing by `_NARROWEST` splits off the first byte. If `_low` has grown past the window,
        # that byte overflows, and the overflow is carried into the bytes already written.
        leading, rest = divmod(self._low, _NARROWEST)
        carry, first_byte = divmod(leading, _BYTE_VALUES)
        if carry:
            self._carry()
        self._bytes.append(first_byte)
        self._low = rest * _BYTE_VALUES
        self._width *= _BYTE_VALUES

    def _carry(self) -> None:
        """Add one to the bytes already written, as one carries a digit in a sum."""
        index = len(self._bytes) - 1
        while self._bytes[index] == _BYTE_VALUES - 1:
            self._bytes[index] = 0
            index -= 1
        self._bytes[index] += 1


class Unpacker:
    """Turns a `Packer`'s bytes back into symbols."""

    def __init__(self, data: bytes) -> None:
        first_window = data[:_WINDOW_BYTES].ljust(_WINDOW_BYTES, b"\0")
        self._offset = int.from_bytes(first_window)
        """How far the message's fraction lies above the start of the range."""
        self._width = _WINDOW
        self._unread = iter(data[_WINDOW_BYTES:])

    def read(self, count: int, model: Model) -> bytes:
        """Unpack the next `count` symbols. Damaged data gives wrong symbols, never an error."""
        symbols = bytearray()
        weights = model.weights
        for _ in range(count):
            width_per_weight = self._width // model.total
            # Damaged data may point beyond the last symbol's share, so bring it within that.
            offset = min(self._offset, width_per_weight * model.total - 1)
            # Pass over one share after another, until the offset falls inside one.
            symbol = 0
            share = width_per_weight * weights[symbol]
            while offset >= share:
                offset -= share
                symbol += 1
                share = width_per_weight * weights[symbol]
            self._offset = offset
            self._width = share
            model.learn(symbol)
            symbols.append(symbol)
            while self._width < _NARROWEST:
                self._move_window()
        return bytes(symbols)

    def _move_window(self) -> None:
        """Take the next byte into the window. Past the end of the data, that is a zero."""
        next_byte = next(self._unread, 0)
        self._offset = self._offset * _BYTE_VALUES + next_byte
        self._width *= _BYTE_VALUES
