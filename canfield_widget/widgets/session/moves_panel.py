"""The Moves panel: the lines tried, going to any position, comments, and the game as a page."""

from ...engine import CanfieldError, Game
from ...engine.tree import Node, read_comment, walk
from ...engine.wording.phrases import counted
from ...view.board import Page, View
from ...view.intents import Message
from ...view.tree import NumberedTree
from .session import Handler, Part, Session


class MovesPanel(Part):
    """Does no work until the browser opens the panel."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._numbered: NumberedTree | None = None
        self._is_open = False
        self._listed: int | None = None  # the session's count of changes when the tree was sent
        self._deleted: list[Node] = []

    def handlers(self) -> dict[str, Handler]:
        # A node's number stays the same for the whole game, so those that name one cannot go stale.
        return {
            "panel": Handler(self._open, timeless=True),
            "goto": Handler(lambda asked: self._session.go_to(self.node(asked)), timeless=True),
            "comment": Handler(self._comment, timeless=True),
            "delete": Handler(self._delete),
            "restore": Handler(self._restore),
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

    def replaced(self, game: Game) -> None:
        self._listed, self._deleted = None, []

    def fill(self, view: View) -> None:
        if not self._is_open:
            return
        if self._listed != self._session.changes:
            self._listed = self._session.changes
            self._session.feed.put("_tree", self.numbered.payload())
        view["node"] = self.numbered.number(self._session.game.tree.current)
        view["canRestore"] = bool(self._deleted)

    def _open(self, message: Message) -> None:
        self._is_open, self._listed = message.get("open") is True, None
        self._session.feed.put("_tree", None)

    def _comment(self, message: Message) -> None:
        node, text = self.node(message), read_comment(message.get("text"))
        with self._session.game.editing():
            node.comment = text

    def _delete(self, _message: Message) -> None:
        """Delete the row that the list shows as current: a move, with the draws folded into it."""
        game = self._session.game_in_play()
        first = game.tree.current
        while (up := first.parent) and up.move and up.move.is_draw:
            if len(up.children) > 1 or up.is_annotated:
                break
            first = up
        with game.editing() as tree:
            tree.cut(first)
            self._deleted.append(first)
        count = sum(1 for _ in walk(first))
        self._session.say(f"Deleted {counted(count, 'move')}. Restore line takes that back.")

    def _restore(self, _message: Message) -> None:
        if not self._deleted:
            raise CanfieldError("No line has been deleted.")
        with self._session.game.editing() as tree:
            node = tree.graft(self._deleted.pop())
            if node.parent is tree.current:
                tree.current.latest = node
                tree.go_to(tree.current)
        self._session.say("The line is back in the list.")

    def _download(self, _message: Message) -> None:
        from ...view.export import replay_page

        game, feed = self._session.game, self._session.feed
        name = f"canfield-{game.deal or 'game'}.html"
        # The page goes out with the answer and is then dropped, so that no later view carries it.
        feed.put("_page", Page(name=name, html=replay_page(game)))
        self._session.publish()
        feed.put("_page", None)
