"""What a map shows, whether it ends up as a picture or as text."""

from dataclasses import dataclass

from umpire.board.grid import Board, Square


@dataclass(frozen=True)
class SideStyle:
    """How a side is shown. The emoji has the shape and colour of its tokens."""

    emoji: str
    colour: int
    hue: str
    shape: str
    glyph: str
    """The shape in one column of monospace text."""


SIDE_STYLES = (
    SideStyle("🔴", 0xD62F3A, "red", "circle", "●"),
    SideStyle("🟦", 0x2272D0, "blue", "square", "■"),
    SideStyle("🔶", 0xFA9420, "orange", "diamond", "◆"),
    SideStyle("💚", 0x27853A, "green", "heart", "♥"),
    SideStyle("⭐", 0xFFD83D, "yellow", "star", "★"),
    SideStyle("☁️", 0xF1F5FA, "white", "cloud", "☁"),
)


@dataclass(frozen=True)
class Token:
    square: Square
    side: int
    tag: str
    """Up to three characters, shown on the token."""
    name: str
    health: float = 1.0
    spent: bool = False
    active: bool = False
    fixture: bool = False
    trail: tuple[Square, ...] = ()
    """Its last move, start first."""

    @property
    def label(self) -> str:
        """Return the tag, made safe for one line of a picture or a code block."""
        return "".join(letter for letter in self.tag if letter.isprintable() and letter != "`")[:3]


@dataclass(frozen=True)
class Scene:
    board: Board
    tokens: tuple[Token, ...]
    reach: tuple[Square, ...] = ()
    objective: tuple[Square, ...] = ()
    zones: tuple[tuple[int, tuple[Square, ...]], ...] = ()
    """Each side and its squares, during deployment."""
    open_doors: tuple[Square, ...] = ()
    whole: bool = False
    """Whether to show all of the board, and not just where the models are."""
