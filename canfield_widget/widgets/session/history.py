"""The Moves panel: the lines tried, going to any position, comments, and the game as a page."""

from ...engine import CanfieldError, Game
from ...engine.game import current_node, set_comment
from ...engine.tree import Node, read_comment
from ...view.board import Page, View
from ...view.intents import Message
from ...view.tree import NumberedTree
from .part import Handler, Part
from .session import Session


class History(Part):
    """Does no work until the browser opens the panel."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._numbered: NumberedTree | None = None
        self._is_open = False
        self._is_stale = True
        self._stored_revision: int | None = None

    def handlers(self) -> dict[str, Handler]:
        # A node's number stays the same for the whole game, so none of these can go stale.
        return {
            "panel": Handler(self._open, timeless=True),
            "goto": Handler(lambda asked: self._session.go_to(self.node(asked)), timeless=True),
            "comment": Handler(self._comment, timeless=True),
            "download": Handler(self._download, timeless=True),
        }

    @property
    def numbered(self) -> NumberedTree:
        if not self._numbered or self._numbered.game is not self._session.game:
            self._numbered = NumberedTree(self._session.game)
        return self._numbered

    def node(self, message: Message) -> Node:
        node = self.numbered.node(message.get("node"))
        if node is None:
            raise CanfieldError("That position is not in this game.")
        return node

    def shown(self, game: Game) -> None:
        self._is_stale = True

    def store(self, game: Game) -> None:
        # With no new position, what has changed may be a comment.
        if self._is_open and game.revision == self._stored_revision:
            self._is_stale = True
            self._session.publish_soon()
        self._stored_revision = game.revision

    def fill(self, view: View) -> None:
        if not self._is_open:
            return
        if self._is_stale:
            self._is_stale = False
            self._session.feed.put("_tree", self.numbered.payload())
        view["node"] = self.numbered.number(current_node(self._session.game))

    def _open(self, message: Message) -> None:
        self._is_open, self._is_stale = message.get("open") is True, True
        self._session.feed.put("_tree", None)

    def _comment(self, message: Message) -> None:
        self._is_stale = True
        set_comment(self._session.game, self.node(message), read_comment(message.get("text")))

    def _download(self, _message: Message) -> None:
        from ...view.export import replay_page

        game, feed = self._session.game, self._session.feed
        name = f"canfield-{game.deal or 'game'}.html"
        # The page goes out with the answer and is then dropped, so that no later view carries it.
        feed.put("_page", Page(name=name, html=replay_page(game)))
        self._session.publish()
        feed.put("_page", None)
