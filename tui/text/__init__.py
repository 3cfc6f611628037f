"""Text mode: a second front end, which reads and writes whole lines. The rules and the advice are the table's."""

from tui.text.loop import run

__all__ = ["run"]
