"""Snapshots and MHTML archives, built by hand."""

DOCUMENT, ELEMENT, TEXT = 9, 1, 3


def archive(*parts, end="--b--\r\n", headers=""):
    head = f'MIME-Version: 1.0\r\n{headers}Content-Type: Multipart/Related;\r\n\tboundary="b"\r\n\r\nA preamble.\r\n'
    return (head + "".join(f"--b\r\n{part}\r\n" for part in parts) + end).encode("latin-1")


def part(body, *headers, kind="text/html"):
    return "\r\n".join([f"Content-Type: {kind}", *headers, "", body])


class Capture:
    """A result of `DOMSnapshot.captureSnapshot`, a node at a time. Every node has a box."""

    def __init__(self):
        self.documents, self.strings = [], {}
        self.open_document()

    def string(self, text):
        return self.strings.setdefault(text, len(self.strings))

    def open_document(self, frame_id="F", base=""):
        columns = ("parentIndex", "nodeType", "nodeName", "nodeValue", "backendNodeId", "attributes")
        self.nodes = {column: [] for column in columns}
        self.layout = {"nodeIndex": [], "bounds": []}
        names = {"frameId": self.string(frame_id), "baseURL": self.string(base)}
        self.documents.append(names | {"nodes": self.nodes, "layout": self.layout})
        self._add(-1, DOCUMENT, "#document", "", {})

    def element(self, name, parent=0, attributes=None, **rare):
        index = self._add(parent, ELEMENT, name, "", attributes or {})
        for name, value in rare.items():
            column = self.nodes.setdefault(name, {"index": [], "value": []})
            column["index"].append(index)
            column["value"].append(self.string(value) if isinstance(value, str) else value)
        return index

    def text(self, words, parent=0):
        return self._add(parent, TEXT, "#text", words, {})

    def result(self):
        return {"documents": self.documents, "strings": list(self.strings)}

    def _add(self, parent, kind, name, value, attributes):
        index = len(self.nodes["parentIndex"])
        pairs = [self.string(text) for pair in attributes.items() for text in pair]
        row = (parent, kind, self.string(name), self.string(value), index + 1, pairs)
        for column, cell in zip(self.nodes.values(), row, strict=False):
            column.append(cell)
        self.layout["nodeIndex"].append(index)
        self.layout["bounds"].append([0, 0, 800, 600])
        return index
