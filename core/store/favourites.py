"""The games that the player has starred, by id."""

from core.store.shelf import Shelf


class Favourites(Shelf):
    def ids(self) -> list[str]:
        rows = self.read(lambda connection: connection.execute("SELECT id FROM favourites ORDER BY rowid").fetchall())
        return [str(game_id) for (game_id,) in rows]

    def choose(self, game_id: str, is_favourite: bool) -> None:
        change = (
            "INSERT OR IGNORE INTO favourites (id) VALUES (?)" if is_favourite else "DELETE FROM favourites WHERE id = ?"
        )
        self.write(lambda connection: connection.execute(change, (game_id,)))
