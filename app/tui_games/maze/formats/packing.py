"""An adaptive range coder: it spends few bits on a symbol that has been common so far.

General compressors spend too much on their own tables to suit a map of a few hundred cells. Here
the message is one long fraction, and each symbol narrows its range by that symbol's share.
"""

from collections.abc import Iterable, Sequence

_WINDOW_BYTES = 6
"""How much of the fraction is worked on at a time."""
_WINDOW = 1 << 8 * _WINDOW_BYTES
_NARROWEST = _WINDOW >> 8
"""The width below which the window's first byte is written out, and the window moves on."""


class Model:
    """How likely each symbol is. Writer and reader start alike and learn alike."""

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights, self.total = list(weights), sum(weights)

    def learn(self, symbol: int) -> None:
        self.weights[symbol] += 2
        self.total += 2


class Packer:
    def __init__(self) -> None:
        self._bytes = bytearray()
        self._low, self._width = 0, _WINDOW

    def write(self, symbols: Iterable[int], model: Model) -> None:
        for symbol in symbols:
            unit = self._width // model.total
            self._low += unit * sum(model.weights[:symbol])
            self._width = unit * model.weights[symbol]
            model.learn(symbol)
            while self._width < _NARROWEST:
                self._shift()

    def finish(self) -> bytes:
        # The reader pads with zeros, so one more byte can name a point within the range.
        self._low += _NARROWEST - 1
        self._shift()
        return bytes(self._bytes)

    def _shift(self) -> None:
        first, rest = divmod(self._low, _NARROWEST)
        carry, byte = divmod(first, 256)
        index = len(self._bytes)
        while carry:
            index -= 1
            carry, self._bytes[index] = divmod(self._bytes[index] + 1, 256)
        self._bytes.append(byte)
        self._low, self._width = rest << 8, self._width << 8


class Unpacker:
    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data[_WINDOW_BYTES:])
        self._offset = int.from_bytes(data[:_WINDOW_BYTES].ljust(_WINDOW_BYTES, b"\0"))
        self._width = _WINDOW

    def read(self, count: int, model: Model) -> bytes:
        """Return the next symbols. Data that no `Packer` wrote gives nonsense, never an error."""
        symbols, weights = bytearray(), model.weights
        for _ in range(count):
            unit = self._width // model.total
            self._offset = min(self._offset, unit * model.total - 1)
            symbol = 0
            while self._offset >= (width := unit * weights[symbol]):
                self._offset -= width
                symbol += 1
            self._width = width
            model.learn(symbol)
            symbols.append(symbol)
            while self._width < _NARROWEST:
                self._offset = self._offset << 8 | next(self._bytes, 0)
                self._width <<= 8
        return bytes(symbols)
