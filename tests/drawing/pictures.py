"""Reading pictures back, as a browser would."""

import base64
from html.parser import HTMLParser
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


class Html(HTMLParser):
    """The tags and the text of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    @property
    def image(self):
        (image,) = [attributes for tag, attributes in self.tags if tag == "img"]
        return image

    @property
    def svg(self):
        prefix, data = self.image["src"].split(",")
        assert prefix == "data:image/svg+xml;base64"
        return base64.b64decode(data).decode()


def html_of(shown):
    return Html(shown._repr_mimebundle_()["text/html"])


def shapes(svg):
    """Every path drawn, as its attributes and the transforms above it, with <use> followed."""
    root = ElementTree.fromstring(svg)
    by_id = {element.get("id"): element for element in root.iter()}

    def walk(element, transforms):
        tag = element.tag.removeprefix(SVG)
        transforms += element.get("transform", "")
        if tag == "path":
            yield element.attrib, transforms
        elif tag == "use":
            yield from walk(by_id[element.get("href")[1:]], transforms)
        elif tag != "defs":
            for child in element:
                yield from walk(child, transforms)

    return list(walk(root, ""))


def cards_drawn(svg):
    """Each card in the picture, as (its text or None for a back, x, y)."""
    found = []
    for group in ElementTree.fromstring(svg).findall(f"{SVG}g"):
        if group.get("transform", "").startswith("matrix(.5"):
            x, y = map(float, group.get("transform")[:-1].split()[-2:])
            parts = [use.get("href") for use in group]
            card = None if parts == ["#_back"] else parts[2][-1] + parts[-1][-1]
            found.append((card, x - 50, y))
    return found


def faces(diagram):
    return [card for card, _, _ in cards_drawn(diagram.to_svg()) if card]
