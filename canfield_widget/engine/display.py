"""The engine's one lazy reach into `drawing`, so that its objects show as pictures."""


class Pictured:
    __slots__ = ()

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        from ..drawing import mime_bundle

        return mime_bundle(self)
